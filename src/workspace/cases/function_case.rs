//! Reads a function's input and answer in each of the ways that a case may give them: by name, by
//! position, or as LeetCode's own text.

use anyhow::Result;

use super::values::{WrittenTest, read_data, read_value};
use crate::input::schema::nodes::written;
use crate::input::{
    Answer, Function, Handover, Interface, Judged, Kind, Schema, Signature, Usage, Value,
};
use crate::text::{counted, suggest};
use crate::workspace::formats::leetcode_text;
use crate::workspace::yaml::{At, Yaml};

/// Reads YAML that was made from the text at `at`, where any error is then said to be.
fn within<T>(at: &At, yaml: &str, read: impl FnOnce(&At) -> Result<T>) -> Result<T> {
    let parsed = Yaml::inline(yaml).and_then(|file| match file.settings()? {
        Some(root) => read(&root),
        None => anyhow::bail!("nothing is given"),
    });
    parsed.map_err(|error| at.error(format!("{error:#}")))
}

pub fn read_input(
    at: &At,
    interface: &Interface,
    schema: &Schema,
    signature: &Signature,
) -> Result<WrittenTest> {
    if let Some(text) = at.scalar() {
        if (schema.params.iter()).any(|param| param.ty.any(&|part| part.kind == Kind::String)) {
            at.check_not_cut()?;
        }
        return within(at, &leetcode_text::as_yaml(text), |at| {
            read_input(at, interface, schema, signature)
        });
    } else if !at.is_list() {
        return WrittenTest::read(at, interface, schema);
    }
    let values = match &signature.usage {
        Usage::Calls(methods) => read_calls(at, &signature.entry, methods)?,
        Usage::Once(_) | Usage::RoundTrip { .. } => {
            let whole = Function {
                params: schema.params.clone(),
                ..signature.first_function().clone()
            };
            read_arguments(at, &whole)?
        }
    };
    Ok(WrittenTest::of_values(values, schema))
}

fn read_arguments(at: &At, function: &Function) -> Result<Vec<Value>> {
    let items = at.items("a list of arguments, in [ ]")?;
    if items.len() != function.params.len() {
        let count = counted(items.len(), "argument");
        return Err(at.error(format!("this gives {count} to {}", function.head())));
    }
    let read = |(item, ty): (At, _)| read_data(&item, ty);
    items.zip(function.param_types()).map(read).collect()
}

/// Reads LeetCode's two lists: of names, and of each one's arguments. The constructor comes first.
fn read_calls(at: &At, constructor: &Function, methods: &[Function]) -> Result<Vec<Value>> {
    let [names, arguments] = &at.one_or_many()[..] else {
        return Err(at.error(
            "expected two lists: the names of the class and its methods, and their arguments",
        ));
    };
    let (names, arguments) = (names.one_or_many(), arguments.one_or_many());
    if names.len() != arguments.len() || names.is_empty() {
        let (names, lists) = (
            counted(names.len(), "name"),
            counted(arguments.len(), "list"),
        );
        return Err(at.error(format!("this has {names}, but {lists} of arguments")));
    }
    let known: Vec<&str> = methods.iter().map(|method| method.name.as_str()).collect();
    if known.contains(&names[0].text("the class's name")?) {
        return Err(names[0].unwanted(&format!(
            "{}, since the constructor comes first",
            constructor.name
        )));
    }
    let mut values = read_arguments(&arguments[0], constructor)?;
    let mut calls = Vec::new();
    for (name_at, arguments) in names.iter().zip(&arguments).skip(1) {
        let name = name_at.text("a method's name")?;
        let method = methods.iter().find(|method| method.name == name);
        let method = method.ok_or_else(|| {
            name_at.error(format!("{name:?} is not a method{}", suggest(name, &known)))
        })?;
        calls.push(Value::List(
            [
                vec![Value::Str(name.into())],
                read_arguments(arguments, method)?,
            ]
            .concat(),
        ));
    }
    values.push(Value::List(calls));
    Ok(values)
}

/// `input` is the case's own, unless that is generated.
pub fn read_answer(at: &At, signature: &Signature, input: Option<&WrittenTest>) -> Result<Answer> {
    let calls = input
        .and_then(WrittenTest::last_value)
        .map(std::slice::from_ref);
    if matches!(signature.usage, Usage::Calls(_)) && calls.is_none() {
        return Err(at.error("a design case can have `expected` only if its calls are written out"));
    }
    let ty = signature.answer_type(calls.unwrap_or_default());
    let read = |at: &At| {
        let value = read_value(at, &ty)?;
        if !ty.has_nodes() {
            return Ok(value);
        }
        // A tree may be written with nulls at its end, which an answer never has.
        let data = written::to_data(&ty, value).map_err(|why| at.error(why))?;
        Ok(written::from_data(&ty, &data).into_owned())
    };
    let answer = match (at.scalar(), &signature.usage) {
        (Some(text), Usage::Once(Judged::StartOf(_))) if !text.trim().starts_with('[') => {
            let (count, list) = leetcode_text::counted_list(text)
                .ok_or_else(|| at.unwanted("the items that count, or `2, nums = [1,2,_]`"))?;
            within(at, list, |list| {
                let start = list.items("a list")?.take(count);
                start
                    .map(|item| read_value(&item, &ty.parts()[0]))
                    .collect::<Result<_>>()
                    .map(Value::List)
            })
        }
        (Some(text), _) if matches!(ty.handover, Handover::CycleOf(_)) => {
            leetcode_text::cycle_start(text)
                .map_or(Ok(Value::Null), |index| within(at, index, read))
        }
        (Some(text), _) if !ty.parts().is_empty() && text.contains('[') => within(at, text, read),
        _ => read(at),
    };
    answer.map(Answer::Value)
}
