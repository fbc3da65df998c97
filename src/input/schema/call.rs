//! What a driver calls, and which part of the outcome is the answer.

use std::borrow::Cow;
use std::fmt;

use super::definition::Param;
use super::nodes::structure::Structure;
use super::nodes::written;
use super::types::{Kind, Type};
use super::value::Value;

/// The parameter of a design problem that holds its calls. It comes after the constructor's own.
pub const CALLS: &str = "calls";

/// A function, a method, or a constructor, which has its class's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: String,
    pub params: Vec<Param>,
    pub returns: Option<Type>,
}

/// The one description of a call that every language's driver is given.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// The callee, with only the parameters that are handed over. The schema has the whole input.
    pub entry: Function,
    pub usage: Usage,
    /// The written type of what is judged. For a class, it has a field for each method.
    pub answer: Type,
    /// A linked list's node may be reached in two ways, so that no one place can own it.
    pub shares_list_nodes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Usage {
    /// The entry is a function, which is called once.
    Once(Judged),
    /// The entry is a constructor, and the input's last parameter lists calls of these methods.
    Calls(Vec<Function>),
    /// The entry is a constructor. The second method must give back what the first was given.
    RoundTrip {
        methods: Box<[Function; 2]>,
        /// Otherwise a driver calls only the first, and the second gets a process of its own, so that
        /// only the text passes between them.
        shares_object: bool,
    },
}

/// A position here is one among the function's own parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judged {
    Result,
    /// The result must equal this parameter, share no node with it, and leave it as it was.
    CopyOf(usize),
    /// A parameter, as the function leaves it.
    Param(usize),
    /// The result says how many of this parameter's first items are judged.
    StartOf(usize),
}

impl Function {
    pub fn param_types(&self) -> impl Iterator<Item = &Type> + Clone {
        self.params.iter().map(|param| &param.ty)
    }

    /// The type of a row of `calls` that calls it: its name, and then its arguments.
    pub fn call_type(&self) -> Type {
        let name = Type {
            one_of: vec![Value::Str(self.name.as_str().into())],
            ..Type::of(Kind::String)
        };
        let fields = [name].into_iter().chain(self.param_types().cloned());
        Type::of(Kind::Tuple(fields.collect()))
    }

    /// The written type of its result. That of a function that returns nothing is always null.
    pub fn result_type(&self) -> Type {
        self.returns
            .as_ref()
            .map_or_else(Type::nothing, Type::written)
    }

    /// As `class` writes a constructor.
    pub fn head(&self) -> String {
        let typed = |param: &Param| format!("{}: {}", param.name, param.ty);
        let params: Vec<String> = self.params.iter().map(typed).collect();
        format!("{}({})", self.name, params.join(", "))
    }
}

/// As `signature` writes it.
impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.returns {
            Some(returns) => write!(out, "{} -> {returns}", self.head()),
            None => write!(out, "{} -> void", self.head()),
        }
    }
}

impl Signature {
    /// A function that is judged by what it returns.
    pub fn of_function(name: &str, params: Vec<Param>, returns: Type) -> Signature {
        Signature {
            answer: returns.written(),
            entry: Function {
                name: name.into(),
                params,
                returns: Some(returns),
            },
            usage: Usage::Once(Judged::Result),
            shares_list_nodes: false,
        }
    }

    /// The methods of a round trip whose halves run apart.
    pub fn separate_halves(&self) -> Option<&[Function; 2]> {
        match &self.usage {
            Usage::RoundTrip {
                methods,
                shares_object: false,
            } => Some(methods),
            Usage::Once(_) | Usage::Calls(_) | Usage::RoundTrip { .. } => None,
        }
    }

    /// What to build the second of `separate_halves` as, and what to read its reply as.
    pub fn second_half(&self) -> Option<[Signature; 2]> {
        let [there, back] = self.separate_halves()?;
        let reversed = Usage::RoundTrip {
            methods: Box::new([back.clone(), there.clone()]),
            shares_object: false,
        };
        let with = |entry: &Function, usage| Signature {
            entry: entry.clone(),
            usage,
            ..self.clone()
        };
        Some([
            with(&self.entry, reversed),
            with(back, Usage::Once(Judged::Result)),
        ])
    }

    /// A function has none.
    pub fn methods(&self) -> &[Function] {
        match &self.usage {
            Usage::Once(_) => &[],
            Usage::Calls(methods) => methods,
            Usage::RoundTrip { methods, .. } => &**methods,
        }
    }

    /// The function that a whole solution must have, which for a class is its first method.
    pub fn first_function(&self) -> &Function {
        self.methods().first().unwrap_or(&self.entry)
    }

    /// The parameter that the driver sends back after the call, beside the result.
    pub fn sent_back(&self) -> Option<usize> {
        match self.usage {
            Usage::Once(Judged::CopyOf(at) | Judged::Param(at) | Judged::StartOf(at)) => Some(at),
            Usage::Once(Judged::Result) | Usage::Calls(_) | Usage::RoundTrip { .. } => None,
        }
    }

    fn types(&self) -> impl Iterator<Item = &Type> {
        let functions = [&self.entry].into_iter().chain(self.methods());
        functions.flat_map(|function| function.param_types().chain(&function.returns))
    }

    /// The structures that the call has, each once.
    pub fn structures(&self) -> Vec<Structure> {
        let is_used = |structure: &Structure| {
            let mut found = self.types().filter_map(Type::nested_nodes);
            found.any(|(own, _)| own == *structure)
        };
        Structure::ALL.into_iter().filter(is_used).collect()
    }

    /// The position of the method that a row of `calls` calls.
    pub fn method_of(&self, call: &Value) -> Option<usize> {
        let Some(Value::Str(name)) = call.items().first() else {
            return None;
        };
        self.methods()
            .iter()
            .position(|method| method.name == *name)
    }

    /// A row of `calls` as in `put(1, 2)`.
    pub fn spell_method_call(&self, call: &Value) -> Option<String> {
        Some(spell_call(
            &self.methods()[self.method_of(call)?],
            &call.items()[1..],
        ))
    }

    /// The rows of `calls` among an input's values. Only a design problem has them.
    pub fn calls_in<'a>(&self, args: &'a [Value]) -> Option<&'a [Value]> {
        match self.usage {
            Usage::Calls(_) => args.last().map(Value::items),
            Usage::Once(_) | Usage::RoundTrip { .. } => None,
        }
    }

    /// The type of the answer to one input. For a class it lists a null for the constructor, and
    /// then each call's result, which is slow to build for many calls.
    pub fn answer_type(&self, args: &[Value]) -> Cow<'_, Type> {
        let Some(calls) = self.calls_in(args) else {
            return Cow::Borrowed(&self.answer);
        };
        let results = calls
            .iter()
            .filter_map(|call| self.answer.item(self.method_of(call)?));
        let fields = [Type::nothing()].into_iter().chain(results.cloned());
        Cow::Owned(Type {
            tolerance: self.answer.tolerance,
            ..Type::of(Kind::Tuple(fields.collect()))
        })
    }

    /// The right answer, where that is a part of the input.
    pub fn evident_answer(&self, args: &[Value]) -> Option<Value> {
        let (param, value) = match &self.usage {
            Usage::Once(Judged::CopyOf(at)) => (&self.entry.params[*at], &args[*at]),
            Usage::RoundTrip { methods, .. } => (&methods[0].params[0], &args[0]),
            Usage::Once(_) | Usage::Calls(_) => return None,
        };
        Some(written::from_data(&param.ty, value).into_owned())
    }
}

/// A call of a method or a constructor, as in `put(1, 2)`.
pub fn spell_call(function: &Function, args: &[Value]) -> String {
    let spell = |(ty, value)| written::from_data(ty, value).to_string();
    let args: Vec<String> = function.param_types().zip(args).map(spell).collect();
    format!("{}({})", function.name, args.join(", "))
}
