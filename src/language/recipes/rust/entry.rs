//! Finds the function or the type in a Rust solution, and writes the code that calls it.

use super::starter::spelt;
use crate::input::{Function, Signature, Type, Usage};
use crate::language::declared::{Declared, DeclaredParam, parameter_list};
use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::BuildJob;
use crate::language::source::Source;

/// The code that calls a solution.
pub struct EntryPoint {
    /// A debugger stops in the function of this name.
    pub name: String,
    pub code: String,
    pub repeats: (String, String),
}

/// How a function's arguments are read into a tuple named `copy`, and passed from it.
struct Passing {
    /// A reference borrows an owned copy. A type that is `_` is left to the compiler.
    types: Vec<String>,
    arguments: Vec<String>,
}

impl Passing {
    fn by_value(count: usize) -> Passing {
        Passing {
            types: vec!["_".into(); count],
            arguments: (0..count)
                .map(|at| format!("std::mem::take(&mut copy.{at})"))
                .collect(),
        }
    }

    fn tuple_type(&self) -> String {
        format!(
            "({})",
            String::from_iter(self.types.iter().map(|ty| format!("{ty},")))
        )
    }

    fn reading(&self) -> String {
        format!("({})", "json.item(),".repeat(self.types.len()))
    }

    fn call(&self, callee: &str) -> String {
        format!("{callee}({})", self.arguments.join(", "))
    }

    fn fill(&self, template: &str, call: &str) -> String {
        template
            .replace("ARGUMENT_TYPES", &self.tuple_type())
            .replace("READ_ARGUMENTS", &self.reading())
            .replace("CALL_FUNCTION", call)
    }

    fn called_once(&self, signature: &Signature, call: &str) -> String {
        let answer = match signature.sent_back() {
            Some(at) => format!("(&answers[last], &copies[last].{at})"),
            None => "answers[last]".into(),
        };
        self.fill(
            &include_str!("driver/entry_once.rs").replace("ANSWER", &answer),
            call,
        )
    }
}

/// Where the outline misses the function, as it does one that a macro or a module defines, the
/// compiler is asked for it in the usual places.
pub fn guesses(job: &BuildJob, signature: &Signature) -> Vec<String> {
    let name = outline::spelling(job.source, &signature.entry.name);
    let Some(name) =
        name.filter(|_| signature.methods().is_empty() && signature.sent_back().is_none())
    else {
        return Vec::new();
    };
    let passing = Passing::by_value(signature.entry.params.len());
    let callees = [format!("Solution::{name}"), format!("self::{name}")];
    callees
        .map(|callee| passing.called_once(signature, &passing.call(&callee)))
        .into()
}

fn definitions<'a>(outline: &'a Outline) -> Vec<Mention<'a>> {
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        outline::words(found.before).next_back() == Some("fn")
            && found.scopes.iter().all(|scope| segment(scope).is_some())
    });
    definitions
}

pub fn declared(text: &str) -> Vec<Declared> {
    let source = Source {
        text: text.into(),
        ..Source::default()
    };
    let outline = Outline::new(&source, Syntax::Rust);
    let declare = |found: &Mention| {
        let class = found.scopes.last().and_then(|scope| segment(scope));
        let open = outline.code[found.at..].find('(').unwrap_or(0);
        let (_, rest) = parameter_list(&outline.code, found.at + open + 1);
        let head = rest.split(['{', ';']).next().unwrap_or_default();
        let params = found.parameters.iter().skip(found.takes_self().into());
        Declared {
            class: class.map(String::from),
            name: class
                .filter(|_| found.name == "new")
                .unwrap_or(found.name)
                .into(),
            params: params
                .map(|written| DeclaredParam::with_colon(written))
                .collect(),
            returns: head
                .split_once("->")
                .map_or("void", |(_, ty)| ty.trim())
                .into(),
            is_private: !found.before.contains("pub") && class == Some("Solution"),
            mentions: 0,
        }
    };
    definitions(&outline).iter().map(declare).collect()
}

pub fn find(job: &BuildJob, signature: &Signature) -> Result<EntryPoint, String> {
    let outline = Outline::new(job.source, Syntax::Rust);
    let definitions = definitions(&outline);
    let chosen = outline.choose_all(&definitions, signature)?;
    let first = chosen[0];
    let path = first.scopes.iter().filter_map(|scope| segment(scope));
    let owner = Vec::from_iter(["self"].into_iter().chain(path)).join("::");
    let arity = if signature.methods().is_empty() {
        0
    } else {
        signature.entry.params.len()
    };
    let constructor = definitions.iter().find(|found| {
        found.name == "new" && found.parameters.len() == arity && found.scopes == first.scopes
    });
    let fresh = match constructor {
        Some(_) => format!("{owner}::new()"),
        None => format!("({owner} {{}})"),
    };
    let callee = |object: &str, found: &Mention| match found.takes_self() {
        true => format!("{object}.{}", found.name),
        false => format!("{owner}::{}", found.name),
    };
    let pass = |found, function| passing(&outline, found, function, signature.sent_back());
    let code = match &signature.usage {
        Usage::Once(_)
        | Usage::RoundTrip {
            shares_object: false,
            ..
        } => {
            let passing = pass(first, signature.first_function());
            passing.called_once(signature, &passing.call(&callee(&fresh, first)))
        }
        Usage::RoundTrip {
            methods,
            shares_object: true,
        } => {
            let object = if first.takes_self() { &fresh } else { "()" };
            let passing = pass(first, &methods[0]);
            let there = passing.call(&callee("object", first));
            let back = pass(chosen[1], &methods[1]).call(&callee("object", chosen[1]));
            let both = format!(
                "{{ let mut object = {object}; let text = {there}; let copy = &mut (text.clone(),); (text, {back}) }}"
            );
            passing.called_once(signature, &both)
        }
        Usage::Calls(methods) => {
            let mut arms = String::new();
            for (at, (found, method)) in chosen.iter().zip(methods).enumerate() {
                arms += &method_arm(
                    at,
                    method,
                    &pass(found, method),
                    &callee("object", found),
                    &owner,
                );
            }
            let template = include_str!("driver/entry_calls.rs")
                .replace("OWNER", &owner)
                .replace("READ_CALLS", &arms);
            match constructor {
                Some(found) => {
                    let passing = pass(found, &signature.entry);
                    passing.fill(&template, &passing.call(&format!("{owner}::new")))
                }
                None if arity == 0 => Passing::by_value(0).fill(&template, &fresh),
                None => {
                    return Err(outline.lacks(&format!("new, with {arity} parameters"), Vec::new()));
                }
            }
        }
    };
    Ok(EntryPoint {
        name: first.name.into(),
        code,
        repeats: outline.repeats(&definitions, first),
    })
}

fn method_arm(
    at: usize,
    method: &Function,
    passing: &Passing,
    callee: &str,
    owner: &str,
) -> String {
    let call = match &method.returns {
        None => format!("{{ {}; }}", passing.call(callee)),
        Some(ty) if ty.has_nodes() => {
            format!("crate::calls::Written::of({})", passing.call(callee))
        }
        Some(_) => passing.call(callee),
    };
    let (types, reading) = (passing.tuple_type(), passing.reading());
    format!(
        "{at} => crate::calls::pending({at}, {reading}, |object: &mut {owner}, copy: &mut {types}| {call}),\n"
    )
}

/// The name that a `mod` or `impl` block adds to a path. Other blocks, and tests, have none.
fn segment(scope: &str) -> Option<&str> {
    let is_impl = outline::words(scope).any(|word| word == "impl")
        && !outline::words(scope).any(|word| word == "fn");
    let name = outline::declared_name(scope, if is_impl { &["impl", "for"] } else { &["mod"] });
    name.filter(|_| !scope.contains("cfg(test)"))
}

/// The argument that is `sent_back` must still be there after the call.
fn passing(
    outline: &Outline,
    found: &Mention,
    function: &Function,
    sent_back: Option<usize>,
) -> Passing {
    let is_generic = outline.code[found.at + found.name.len()..]
        .split('(')
        .next()
        .is_some_and(|generics| generics.contains(char::is_uppercase));
    let written = found
        .parameters
        .iter()
        .skip(found.takes_self().into())
        .filter_map(|parameter| Some(parameter.split_once(':')?.1));
    let pass = |(at, (written, declared)): (usize, (&str, &Type))| {
        let written = without_lifetimes(written);
        let (argument, target) = match written.trim().strip_prefix('&').map(str::trim) {
            None if sent_back == Some(at) => (format!("Clone::clone(&copy.{at})"), "_"),
            None => (format!("std::mem::take(&mut copy.{at})"), "_"),
            Some(target) => match target.strip_prefix("mut ") {
                Some(target) => (format!("&mut copy.{at}"), target.trim()),
                None => (format!("&copy.{at}"), target),
            },
        };
        let owned = match target
            .strip_prefix('[')
            .and_then(|slice| slice.strip_suffix(']'))
        {
            _ if is_generic || written.contains("impl ") => spelt(declared),
            Some(item) if !item.contains(';') || item.starts_with('[') => format!("Vec<{item}>"),
            _ if target == "str" => "String".into(),
            _ => target.into(),
        };
        (owned, argument)
    };
    let (types, arguments) = written
        .zip(function.param_types())
        .enumerate()
        .map(pass)
        .unzip();
    Passing { types, arguments }
}

fn without_lifetimes(written: &str) -> String {
    let mut pieces = written.split('\'');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        text + piece.trim_start_matches(outline::is_word_letter)
    })
}
