//! Reads the typed spelling of a `problem.yaml`: `sizes`, `input`, `output`, `tests` and `stdin`.
//!
//! ```yaml
//! sizes: { N: 1..100 }
//! input:
//!   a: { type: list, length: N, of: { type: int, range: 0..9 } }
//! stdin: |
//!   {N}
//!   {a}
//! ```
//!
//! The spelling is a stored format, so it stays as it is, and all that only it needs is in this
//! folder. It gives the same `Schema` as the notation does, but can state no rules.

pub mod span;
pub mod stdin_template;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::span::{SpanError, parse_span};
use self::stdin_template::parse_template;
use crate::input::{
    Alphabet, Bound, GraphRule, Interface, Kind, Order, Param, Schema, Signature, Size, Span,
    StdinFormat, Tests, Type, is_identifier, parse_integer, parse_type,
};
use crate::problem::Tolerance;
use crate::text::suggest;
use crate::workspace::yaml::{At, Fields};

const TYPE_KEYS: &[&str] = &[
    "type",
    "of",
    "range",
    "length",
    "alphabet",
    "distinct",
    "sorted",
    "graph",
    "decimals",
    "unordered",
    "tolerance",
];
const DEEPEST_TYPE: usize = 8;

pub fn read_interface(fields: &Fields) -> Result<Interface> {
    let refuse = |keys: &[&str], why: &str| {
        let found = keys.iter().find_map(|key| Some((key, fields.get(key)?)));
        found.map_or(Ok(()), |(key, at)| Err(at.error(format!("`{key}` {why}"))))
    };
    if let Some(function) = fields.get("function") {
        refuse(
            &["stdin", "tests", "files"],
            "is for stdin/stdout problems, but this one has a `function`",
        )?;
        let wanted = "the function's name";
        let name = Some(function.text(wanted)?.trim()).filter(|name| is_identifier(name));
        let schema = read_schema(fields, fields.require("input")?)?;
        let name = name.ok_or_else(|| function.unwanted(wanted))?;
        let returns = read_output(fields.require("output")?, &schema)?;
        let signature = Signature::of_function(name, schema.params.clone(), returns);
        return Ok(Interface::Function(schema, signature.into()));
    }
    refuse(
        &["output"],
        "needs a `function`; a program's output is compared as `check` says",
    )?;
    let Some(input) = fields.get("input") else {
        refuse(&["sizes", "stdin", "tests"], "needs an `input` to describe")?;
        return Ok(Interface::Stdio(None));
    };
    let schema = read_schema(fields, input)?;
    let stdin = fields.get("stdin").ok_or_else(|| {
        input.error("an `input` needs a `function` to go to, or a `stdin` template")
    })?;
    let wanted = "a template; start it with | on a line of its own, since YAML takes { for a map";
    let template = stdin.parse(wanted, |text| parse_template(text, &schema))?;
    Ok(Interface::Stdio(Some(StdinFormat { schema, template })))
}

pub fn read_schema(problem: &Fields, input: &At) -> Result<Schema> {
    let params = input.fields("the input's parts, each with its type", None)?;
    if params.entries.is_empty() {
        return Err(input.error("the input has no parts"));
    }
    let sizes = problem.read("sizes", |at| Ok(*at))?;
    let sizes = sizes
        .as_ref()
        .map(|at| at.fields("sizes, each with its range", None))
        .transpose()?;
    let sizes = sizes.as_ref().map_or(&[][..], |sizes| &sizes.entries);
    if let Some((name, at)) = sizes
        .iter()
        .chain(&params.entries)
        .find(|(name, _)| !is_identifier(name))
    {
        return Err(at.error(format!(
            "{name:?} cannot be a name; use letters, digits and _"
        )));
    }
    let mut reader = TypeReader {
        declared: sizes,
        params: &params.entries,
        sizes: Vec::new(),
        unfinished: Vec::new(),
    };
    for (name, at) in sizes {
        reader.size(name, at)?;
    }
    let mut schema = Schema::default();
    for (name, at) in &params.entries {
        schema.params.push(Param {
            name: name.to_string(),
            ty: reader.read_type(at, TypeUse::Input, 0)?,
        });
    }
    schema.sizes = reader.sizes;
    schema.tests = problem.read("tests", |at| read_tests(at, &schema))?;
    Ok(schema)
}

/// Constraints on the output are a guarantee about the right answer.
pub fn read_output(at: &At, schema: &Schema) -> Result<Type> {
    TypeReader {
        declared: &[],
        params: &[],
        sizes: schema.sizes.clone(),
        unfinished: Vec::new(),
    }
    .read_type(at, TypeUse::Output, 0)
}

pub fn read_tolerance(at: &At) -> Result<f64> {
    let wanted = "a tolerance, such as 1e-6";
    Tolerance::parse_error(at.text(wanted)?).map_err(|_| at.unwanted(wanted))
}

#[derive(Clone, Copy, PartialEq)]
enum TypeUse {
    Input,
    Output,
}

struct TypeReader<'a> {
    declared: &'a [(&'a str, At<'a>)],
    params: &'a [(&'a str, At<'a>)],
    /// Each after those that its range names.
    sizes: Vec<Size>,
    unfinished: Vec<String>,
}

impl TypeReader<'_> {
    /// The position of a size or integer parameter, which is read when it is first named.
    fn size(&mut self, name: &str, named_at: &At) -> Result<usize> {
        if let Some(known) = self.sizes.iter().position(|size| size.name == name) {
            return Ok(known);
        }
        if self.unfinished.iter().any(|other| other == name) || self.unfinished.len() > 32 {
            return Err(named_at.error(format!("the range of {name} depends on {name} itself")));
        }
        self.unfinished.push(name.into());
        let param = self.params.iter().position(|(param, _)| *param == name);
        let param_type = param
            .map(|at| self.read_type(&self.params[at].1, TypeUse::Input, 0))
            .transpose()?;
        if param_type
            .as_ref()
            .is_some_and(|ty| !matches!(ty.kind, Kind::Int | Kind::Long))
        {
            return Err(named_at.error(format!("{name} is used as a size, so it must be an int")));
        }
        let range = match (
            self.declared.iter().find(|(size, _)| *size == name),
            param_type,
        ) {
            (Some((_, at)), _) => self.span(at, false)?,
            (None, Some(ty)) => ty.range.unwrap_or(Span::between(0, i32::MAX.into())),
            (None, None) => {
                let names: Vec<&str> = self.declared.iter().map(|(name, _)| *name).collect();
                return Err(named_at.error(format!(
                    "{name} is not under `sizes`{}",
                    suggest(name, &names)
                )));
            }
        };
        self.unfinished.pop();
        self.sizes.push(Size {
            name: name.into(),
            range,
            param,
            formula: None,
            counts_up_to: None,
        });
        Ok(self.sizes.len() - 1)
    }

    fn span(&mut self, at: &At, may_be_real: bool) -> Result<Span> {
        let text = at.text("a range, such as 1..N")?;
        let span = read_span(at, text, |name| self.size(name, at))?;
        if !may_be_real
            && [span.low, span.high]
                .iter()
                .any(|bound| matches!(bound, Bound::Real(_)))
        {
            return Err(
                at.error("the ends of this range must be whole numbers that fit in 64 bits")
            );
        }
        Ok(span)
    }

    fn read_type(&mut self, at: &At, type_use: TypeUse, depth: usize) -> Result<Type> {
        if depth > DEEPEST_TYPE {
            return Err(at.error("the type is nested too deeply"));
        }
        if !at.is_map() {
            return at.parse("a type", |text| match text.trim() {
                "list" | "tuple" => Err(format!(
                    "a {text} needs `of`: write {{ type: {text}, of: ... }}"
                )),
                _ => parse_type(text),
            });
        }
        let fields = at.fields("a type", Some(TYPE_KEYS))?;
        let name = fields.require("type")?;
        let mut ty = match name.text("a type's name")?.trim() {
            "list" => Type::of(Kind::List(Box::new(self.read_type(
                fields.require("of")?,
                type_use,
                depth + 1,
            )?))),
            "tuple" => {
                let parts = fields.require("of")?.items("a list of the tuple's types")?;
                Type::of(Kind::Tuple(
                    parts
                        .map(|part| self.read_type(&part, type_use, depth + 1))
                        .collect::<Result<_>>()?,
                ))
            }
            _ if fields.get("of").is_some() => {
                return Err(name.unwanted("list or tuple, since there is an `of`"));
            }
            _ => name.parse("a type", parse_type)?,
        };
        for (key, value) in &fields.entries {
            self.constrain(&mut ty, key, value, type_use)?;
        }
        Ok(ty)
    }

    fn constrain(&mut self, ty: &mut Type, key: &str, at: &At, type_use: TypeUse) -> Result<()> {
        match (key, &ty.kind) {
            ("type" | "of", _) => {}
            ("range", Kind::Int | Kind::Long | Kind::Float) => {
                let span = self.span(at, ty.kind == Kind::Float)?;
                let is_too_wide = |bound| matches!(bound, Bound::Number(number) if i32::try_from(number).is_err());
                if ty.kind == Kind::Int && (is_too_wide(span.low) || is_too_wide(span.high)) {
                    return Err(
                        at.error("this range does not fit in an int, which has 32 bits; use long")
                    );
                }
                ty.range = Some(span);
            }
            ("length", Kind::String | Kind::List(_)) => ty.length = Some(self.span(at, false)?),
            ("alphabet", Kind::String | Kind::Char) => {
                ty.alphabet = Some(at.parse("characters and ranges, such as a-z", Alphabet::parse)?)
            }
            ("distinct", Kind::String | Kind::List(_)) => ty.distinct = at.read("true or false")?,
            ("sorted", Kind::String | Kind::List(_)) => {
                ty.order = at.read::<bool>("true or false")?.then_some(Order::Sorted)
            }
            ("decimals", Kind::Float) => ty.decimals = Some(at.read("a number of digits")?),
            ("graph", Kind::List(_)) => ty.graph = read_graph(at, ty)?,
            ("unordered" | "tolerance", _) if type_use == TypeUse::Input => {
                return Err(at.error(format!("`{key}` is for the output, not the input")));
            }
            ("unordered", Kind::List(_)) => ty.unordered = at.read("true or false")?,
            ("tolerance", _) if ty.any(&|part| part.kind == Kind::Float) => {
                ty.tolerance = Some(read_tolerance(at)?)
            }
            _ => return Err(at.error(format!("`{key}` does not apply to the type {ty}"))),
        }
        Ok(())
    }
}

fn read_span(
    at: &At,
    text: &str,
    mut size_named: impl FnMut(&str) -> Result<usize>,
) -> Result<Span> {
    parse_span(text, &mut size_named).map_err(|error| match error {
        SpanError::Size(placed) => placed,
        SpanError::Empty(_) | SpanError::NotABound(_) => at.error(error.to_string()),
    })
}

fn read_graph(at: &At, list: &Type) -> Result<Vec<GraphRule>> {
    let is_vertex = |field| {
        let end = list.item(0).and_then(|edge| edge.item(field));
        end.is_some_and(|end| matches!(end.kind, Kind::Int | Kind::Long) && end.range.is_some())
    };
    if !(is_vertex(0) && is_vertex(1)) {
        return Err(
            at.error("a graph's items must start with two ints that have a range, such as 1..N")
        );
    }
    let rule = |at: &At| match at.text("a rule")?.trim() {
        "simple" => Ok(GraphRule::Simple),
        "connected" => Ok(GraphRule::Connected),
        "tree" => Ok(GraphRule::Tree),
        "acyclic" => Ok(GraphRule::Acyclic),
        "directed" => Ok(GraphRule::Directed),
        _ => Err(at.unwanted("simple, connected, tree, acyclic or directed")),
    };
    at.one_or_many().iter().map(rule).collect()
}

fn read_tests(at: &At, schema: &Schema) -> Result<Tests> {
    let fields = at.fields("`count`, and perhaps `sum`", Some(&["count", "sum"]))?;
    let count = fields.require("count")?;
    let span = read_span(count, count.text("a range")?, |_| {
        Err(count.error("the count's range cannot name a size"))
    })?;
    let (fewest, most) = span.ints(&[]);
    if fewest < 1 {
        return Err(count.error("there must be at least one test"));
    }
    let mut sums = Vec::new();
    if let Some(sum) = fields.get("sum") {
        let names: Vec<&str> = schema.sizes.iter().map(|size| size.name.as_str()).collect();
        for (name, limit) in sum
            .fields("sizes, each with its greatest sum", Some(&names))?
            .entries
        {
            let most =
                parse_integer(limit.text("a number")?).ok_or_else(|| limit.unwanted("a number"))?;
            sums.extend(schema.size_named(name).map(|size| (size, most)));
        }
    }
    Ok(Tests {
        name: "tests".into(),
        count: (fewest as usize, most as usize),
        sums,
    })
}
