//! Finds the function or the type in a Go solution, and writes the code that calls it.

use super::reading::{CONSTRUCTOR, functions};
use super::supplied::field_name;
use crate::input::{Function, Kind, MOST_NEW_NODES, Signature, Structure, Type, Usage};
use crate::language::plan::BuildJob;
use crate::language::reading::choice::Unfound;
use crate::language::reading::declared::Declared;
use crate::language::reading::names::same_name;
use crate::language::wire::description::result_may_change;

pub fn main_file(job: &BuildJob, signature: &Signature) -> Result<String, Unfound> {
    let all = functions(&job.source.text);
    let find = |function: &Function, class: Option<&str>| choose(job, &all, function, class);
    let first = find(signature.first_function(), Some(&signature.entry.name))?;
    let class = first.class.as_deref();
    let constructor = all
        .iter()
        .find(|one| one.name == CONSTRUCTOR && one.class.is_none());
    // The statement that declares `object`, from the constructor's arguments.
    let construct = match (class, constructor) {
        (None, _) => "object := 0; _ = object".into(),
        (Some(_), Some(found)) => format!("object := {}", call("", found)),
        (Some(class), None) => format!("object := new({class})"),
    };
    let body = match &signature.usage {
        Usage::Once(_)
        | Usage::RoundTrip {
            shares_object: false,
            ..
        } => {
            let sent_back = signature.sent_back().map(|at| {
                format!(
                    ", {}",
                    tagged(&format!("a{at}"), &signature.entry.params[at].ty)
                )
            });
            let (run, result) = kept(first, signature.first_function());
            let reply =
                sent_back.map_or(result.clone(), |param| format!("[]any{{{result}{param}}}"));
            format!(
                "{}\nreturn func() {{ {construct}; {run} }}, func() any {{ return {reply} }}",
                read(first)
            )
        }
        Usage::RoundTrip {
            methods,
            shares_object: true,
        } => {
            let second = find(&methods[1], class)?;
            format!(
                "{}\nvar back {}\nreturn func() {{ {construct}; result = {}; {{ a0 := result; back = {} }} }}, func() any {{ return []any{{result, back}} }}",
                read(first),
                second.returns,
                call("object.", first),
                call("object.", second)
            )
        }
        Usage::Calls(methods) => {
            let owner = class.ok_or_else(|| Unfound::Method {
                path: job.source.path.clone(),
                name: first.name.clone(),
            })?;
            let mut cases = String::new();
            for (at, method) in methods.iter().enumerate() {
                let found = find(method, class)?;
                let (run, result) = kept(found, method);
                let may_change = result_may_change(method);
                cases += &format!(
                    "case {at}:\n{}\nreturn func(object *{owner}) {{ {run} }}, func() any {{ return {result} }}, {may_change}\n",
                    read(found)
                );
            }
            let pointer = if constructor.is_some_and(|found| !found.returns.starts_with('*')) {
                "&"
            } else {
                ""
            };
            format!(
                "{}\nreturn ladderdriver.Calls(json, func() *{owner} {{ {construct}; return {pointer}object }}, \
                 func(method int) (func(*{owner}), func() any, bool) {{ switch method {{\n{cases}}}; return nil, nil, false }})",
                constructor.map(arguments).unwrap_or_default()
            )
        }
    };
    let classes = String::from_iter(signature.structures().into_iter().map(links_entry));
    Ok(format!(
        "package main\nimport \"./ladderdriver\"\nfunc main() {{\n\
         ladderdriver.Serve(map[string][]string{{{classes}}}, {MOST_NEW_NODES}, func(json *ladderdriver.Reader) (func(), func() any) {{\n{body}\n}})\n}}\n"
    ))
}

/// A structure's entry in the driver's map from each type of node to its links.
fn links_entry(structure: Structure) -> String {
    let class = structure.class();
    let links = class
        .links
        .iter()
        .map(|link| format!("{:?}", field_name(link)));
    format!(
        "{:?}: {{{}}},",
        class.name,
        Vec::from_iter(links).join(", ")
    )
}

/// Of several with the name, it prefers a method of `class`, and then a free function.
fn choose<'a>(
    job: &BuildJob,
    all: &'a [Declared],
    wanted: &Function,
    class: Option<&str>,
) -> Result<&'a Declared, Unfound> {
    let is_of_class = |found: &Declared| {
        found
            .class
            .as_deref()
            .zip(class)
            .is_some_and(|(own, class)| same_name(own, class))
    };
    let arity = wanted.params.len();
    let named = all
        .iter()
        .filter(|found| same_name(&found.name, &wanted.name));
    let best = named.min_by_key(|found| {
        (
            found.params.len() != arity,
            !is_of_class(found),
            found.class.is_some(),
            found.name != wanted.name,
        )
    });
    match best {
        Some(found) if found.params.len() == arity => Ok(found),
        Some(found) => Err(Unfound::Arity {
            place: job.source.path.clone(),
            name: found.name.clone(),
            taken: found.params.len(),
            wanted: arity,
        }),
        None => {
            let names = all.iter().map(|found| found.name.as_str());
            Err(Unfound::function(&job.source.path, &wanted.name, names))
        }
    }
}

/// Declares and reads a function's arguments.
fn arguments(found: &Declared) -> String {
    let params = found.params.iter().enumerate();
    params
        .map(|(at, param)| format!("var a{at} {}; json.Read(&a{at}); ", param.ty))
        .collect()
}

/// Declares its result too.
fn read(found: &Declared) -> String {
    match found.returns.as_str() {
        "void" => arguments(found),
        ty => format!("{}var result {ty}; _ = result", arguments(found)),
    }
}

fn call(object: &str, found: &Declared) -> String {
    let object = if found.class.is_some() { object } else { "" };
    let arguments = Vec::from_iter((0..found.params.len()).map(|at| format!("a{at}")));
    format!("{object}{}({})", found.name, arguments.join(", "))
}

/// The statement that makes the call, and the expression for what it gave.
fn kept(found: &Declared, function: &Function) -> (String, String) {
    match &function.returns {
        Some(ty) if found.returns != "void" => (
            format!("result = {}", call("object.", found)),
            tagged("result", ty),
        ),
        _ => (call("object.", found), "nil".into()),
    }
}

/// Go's letters are numbers, so the driver must be told which it is to write.
fn tagged(value: &str, ty: &Type) -> String {
    match ty.any(&|part| part.kind == Kind::Char)
        && !ty.any(&|part| matches!(part.kind, Kind::Tuple(_)))
    {
        true => format!("ladderdriver.Letters{{Value: {value}}}"),
        false => value.into(),
    }
}
