//! Decides what is called and what is judged, from the starter's functions and the examples.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Json;

use super::sections::{Example, Sections};
use super::types::{Clues, NoFunction, deduce};
use crate::import::statement::paraphrase::Paraphrase;
use crate::import::statement::pattern::pattern;
use crate::input::{Declaration, Function, Handover, Kind, Param, Structure, Type};
use crate::language::{Declared, DeclaredParam, same_name};
use crate::text::{counted, listed};
use crate::workspace::formats::leetcode_text::{counted_list, pieces};

/// The values of one call in an example. One that is not JSON is null here.
struct ExampleCall {
    arguments: Vec<Json>,
    result: Json,
}

fn json(text: &str) -> Json {
    serde_json::from_str(&text.replace('\'', "\""))
        .or_else(|_| serde_json::from_str(text))
        .unwrap_or_default()
}

impl ExampleCall {
    fn of(example: &Example) -> ExampleCall {
        ExampleCall {
            arguments: pieces(&example.input)
                .iter()
                .map(|piece| json(piece.value))
                .collect(),
            result: pieces(&example.output)
                .first()
                .map_or(Json::Null, |piece| json(piece.value)),
        }
    }
}

/// Also gives the constraints without which the examples cannot be read.
pub fn read(
    sections: &mut Sections,
    declared: &[Declared],
) -> Result<(Declaration, Vec<Paraphrase>)> {
    let text = sections.all_text();
    let api =
        pattern!(r"(?:API|helper function|pre-defined|given (?:a )?method)\b[^.(]{0,60}?\b(\w+)\(");
    let mut callbacks = api.captures_iter(&text).map(|found| found[1].to_string());
    if let Some(name) =
        callbacks.find(|name| !declared.iter().any(|own| same_name(&own.name, name)))
    {
        bail!("a solution must call the judge's {name}, and callback problems are not supported");
    }
    let calls: Vec<ExampleCall> = sections.examples.iter().map(ExampleCall::of).collect();
    let is_unnamed = pieces(&sections.examples[0].input)
        .iter()
        .all(|piece| piece.name.is_none());
    match &calls[0].arguments[..] {
        [names, arguments] if is_unnamed && names[0].is_string() && arguments[0].is_array() => {
            Ok((class(&text, declared, &calls)?, Vec::new()))
        }
        _ => match codec(&text, declared, &calls)? {
            Some(codec) => Ok((codec, Vec::new())),
            None => function(sections, declared, &calls),
        },
    }
}

/// `names` are the parameters', as the statement has them.
fn typed(
    name: &str,
    declared: &Declared,
    names: &[String],
    calls: &[ExampleCall],
    text: &str,
) -> Result<Function> {
    let mut params = Vec::new();
    for (at, (param, name)) in declared.params.iter().zip(names).enumerate() {
        let ty = deduce(&Clues {
            name,
            written: &param.ty,
            examples: calls
                .iter()
                .filter_map(|call| call.arguments.get(at))
                .collect(),
            text,
            is_result: false,
        })?;
        params.push(Param {
            name: name.clone(),
            ty: ty.with_context(|| format!("{name} has no type"))?,
        });
    }
    let returns = deduce(&Clues {
        name: "the answer",
        written: if declared.is_constructor() {
            "void"
        } else {
            &declared.returns
        },
        examples: calls.iter().map(|call| &call.result).collect(),
        text,
        is_result: true,
    })?;
    Ok(Function {
        name: name.into(),
        params,
        returns,
    })
}

fn camel_case(name: &str) -> String {
    let capital = |found: &regex::Captures| found[1].to_uppercase();
    pattern!(r"_+([a-z0-9])")
        .replace_all(name.trim_matches('_'), capital)
        .into()
}

/// How the statement spells a name. Rust and Go have spellings of their own.
fn spelling(name: &str, text: &str) -> String {
    let mut words = pattern!(r"(\w+)\(")
        .captures_iter(text)
        .map(|found| found[1].to_string());
    words
        .find(|word| same_name(word, name))
        .unwrap_or_else(|| camel_case(name))
}

fn class(text: &str, declared: &[Declared], examples: &[ExampleCall]) -> Result<Declaration> {
    if pattern!(r"(?i)returns? an? random|randomly").is_match(text) {
        bail!("its methods give random answers, which cannot be judged by comparing them");
    }
    let name = examples[0].arguments[0][0].as_str().unwrap_or_default();
    let calls_of = |wanted: &str| {
        let mut calls = Vec::new();
        for example in examples
            .iter()
            .filter(|example| example.arguments.len() == 2)
        {
            let names = example.arguments[0]
                .as_array()
                .into_iter()
                .flatten()
                .enumerate();
            for (at, _) in
                names.filter(|(_, own)| own.as_str().is_some_and(|own| same_name(own, wanted)))
            {
                let arguments = example.arguments[1][at]
                    .as_array()
                    .cloned()
                    .unwrap_or_default();
                calls.push(ExampleCall {
                    arguments,
                    result: example.result[at].clone(),
                });
            }
        }
        calls
    };
    let spelt = String::from_iter(
        examples
            .iter()
            .flat_map(|one| one.arguments.first()?.as_array())
            .flatten()
            .map(|own| format!("{}( ", own.as_str().unwrap_or_default())),
    ) + text;
    let has_class = declared
        .iter()
        .any(|one| one.class.as_deref() == Some(name));
    let own = declared
        .iter()
        .filter(|one| one.class.is_some() && (!has_class || one.class.as_deref() == Some(name)));
    let mut entry = Function {
        name: name.into(),
        params: Vec::new(),
        returns: None,
    };
    let mut methods: Vec<Function> = Vec::new();
    for one in own.filter(|one| !one.is_private) {
        let own_name = if one.is_constructor() {
            name.into()
        } else {
            spelling(&one.name, &spelt)
        };
        let calls = calls_of(&own_name);
        let is_public = spelt.contains(&format!("{own_name}("))
            && calls
                .first()
                .is_none_or(|call| call.arguments.len() == one.params.len());
        if is_public && methods.iter().all(|method| method.name != own_name) {
            let function = typed(
                &own_name,
                one,
                &parameter_names(&own_name, one, text),
                &calls,
                text,
            )?;
            match one.is_constructor() {
                true => entry = function,
                false => methods.push(function),
            }
        }
    }
    if methods.is_empty() {
        bail!("the starter has no method of a class {name}");
    }
    Ok(Declaration {
        entry,
        methods,
        judged: None,
    })
}

/// Constraints use the names in the prose, as of `void push(int val)`, or else the starter's.
fn parameter_names(method: &str, declared: &Declared, text: &str) -> Vec<String> {
    let head = regex::Regex::new(&format!(
        r"\b{}\(([^()]*\w [^()]*)\)",
        regex::escape(method)
    ))
    .ok();
    let list = head
        .and_then(|head| Some(head.captures(text)?[1].to_string()))
        .unwrap_or_default();
    let in_prose: Vec<&str> = list
        .split(',')
        .filter_map(|param| param.split_whitespace().next_back())
        .collect();
    let is_bounded =
        |name: &str| text.contains(&format!(" {name} <")) || text.contains(&format!(" {name},"));
    let name = |(at, param): (usize, &DeclaredParam)| {
        let own = camel_case(&param.name);
        match in_prose.get(at).filter(|name| {
            in_prose.len() == declared.params.len() && pattern!(r"^\w+$").is_match(name)
        }) {
            Some(name) if is_bounded(name) || !is_bounded(&own) => name.to_string(),
            _ => own,
        }
    };
    declared.params.iter().enumerate().map(name).collect()
}

fn codec(text: &str, declared: &[Declared], calls: &[ExampleCall]) -> Result<Option<Declaration>> {
    let find = |name: &str| {
        declared
            .iter()
            .find(|one| same_name(&one.name, name) && one.params.len() == 1)
    };
    let mut pairs = [["serialize", "deserialize"], ["encode", "decode"]].into_iter();
    let Some((names, (there, back))) =
        pairs.find_map(|names| Some((names, find(names[0]).zip(find(names[1]))?)))
    else {
        return Ok(None);
    };
    let stated = Declared {
        returns: Some(there.returns.clone())
            .filter(|ty| !ty.is_empty())
            .unwrap_or("string".into()),
        ..there.clone()
    };
    let example = pattern!(r"\bstrs\b|\burl\b")
        .find(text)
        .map(|name| name.as_str());
    let name = example.map_or_else(|| camel_case(&there.params[0].name), String::from);
    let first = typed(names[0], &stated, &[name], calls, text)?;
    let second = Function {
        name: names[1].into(),
        params: Vec::from_iter(first.returns.clone().map(|ty| Param {
            name: "encoded".into(),
            ty,
        })),
        returns: Some(first.params[0].ty.clone()),
    };
    let judged = if text.contains("same object") {
        "round trip on one object"
    } else {
        "round trip"
    };
    Ok(Some(Declaration {
        entry: Function {
            name: back.class.clone().unwrap_or("Codec".into()),
            params: Vec::new(),
            returns: None,
        },
        methods: vec![first, second],
        judged: Some(judged.into()),
    }))
}

/// A finished solution may have helpers, so the function is the one whose parameters are most like the example's.
/// Of several such, it is the one that the others do not call.
fn likeliest<'a>(declared: &'a [Declared], names: &[Option<&str>]) -> Result<&'a Declared> {
    let likeness = |one: &&Declared| {
        let is_named = |param: &&DeclaredParam| {
            names
                .iter()
                .flatten()
                .any(|name| same_name(name, &param.name))
        };
        let named = one.params.iter().filter(is_named).count();
        let is_in_place = one.class.as_deref().is_none_or(|class| class == "Solution");
        (
            is_in_place,
            !one.is_private,
            one.class.is_some(),
            named == one.params.len(),
            one.params.len() == names.len(),
            named,
            Reverse(one.mentions),
        )
    };
    ensure!(
        !declared.is_empty(),
        NoFunction("it has no function".into())
    );
    let functions = declared
        .iter()
        .filter(|one| !one.is_constructor() && !one.params.is_empty() && one.name != "main");
    functions
        .rev()
        .max_by_key(likeness)
        .context("the starter has no function with a parameter")
}

fn function(
    sections: &mut Sections,
    declared: &[Declared],
    calls: &[ExampleCall],
) -> Result<(Declaration, Vec<Paraphrase>)> {
    let text = sections.all_text();
    let first_input = sections.examples[0].input.clone();
    let given: Vec<Option<&str>> = pieces(&first_input)
        .iter()
        .map(|piece| piece.name)
        .collect();
    let found = likeliest(declared, &given)?;
    let mut readings = Vec::new();
    // An example may have one more value than the function takes: a cycle's start, or the list around a node.
    let skipped = match (&given[..], found.params.len()) {
        ([Some(head), Some("pos")], 1) => {
            readings.push(Paraphrase::needed(format!("-1 <= pos < {head}.size")));
            0
        }
        ([Some(head), Some(node @ "node")], 1) => {
            readings.push(Paraphrase::needed(format!("{node} in {head}")));
            1
        }
        (_, count) if count == given.len() => 0,
        (_, count) => {
            let names: Vec<&str> = given.iter().map(|name| name.unwrap_or("a value")).collect();
            bail!(
                "the first example gives {}, but {} takes {}",
                listed(&names),
                found.name,
                counted(count, "parameter")
            );
        }
    };
    let names = found.params.iter().zip(&given[skipped..]);
    let names: Vec<String> = names
        .map(|(param, given)| given.map_or_else(|| camel_case(&param.name), String::from))
        .collect();
    let own_calls = calls.iter().map(|call| ExampleCall {
        arguments: call.arguments.iter().skip(skipped).cloned().collect(),
        result: call.result.clone(),
    });
    let own_calls: Vec<ExampleCall> = own_calls.collect();
    let mut entry = typed(&camel_case(&found.name), found, &names, &own_calls, &text)?;
    if found.returns.is_empty() {
        guess_result(&mut entry, &text);
    }
    readings.extend(nodes_by_value(&entry, &own_calls[0]));
    let judged = judged(&entry, sections);
    let declaration = Declaration {
        judged,
        ..Declaration::of_function(entry)
    };
    Ok((declaration, readings))
}

/// An example's output does not show whether a list is returned, is made of nodes, or is a parameter's.
fn guess_result(entry: &mut Function, text: &str) {
    let nodes = entry
        .param_types()
        .find(|ty| ty.handover != Handover::Plain)
        .cloned();
    let is_list = entry
        .returns
        .as_ref()
        .is_some_and(|ty| matches!(ty.kind, Kind::List(_)));
    if is_list
        && pattern!(r"(?i)not (?:need to )?return anything|in.place|delete the given node")
            .is_match(text)
    {
        entry.returns = None;
    } else if is_list
        && nodes.is_some()
        && pattern!(r"(?i)return (?:the|its) (?:\w+ )?(?:root|head|tree|linked list|list\.)")
            .is_match(text)
    {
        entry.returns = nodes;
    }
}

/// An example gives a number for such a node.
fn nodes_by_value(entry: &Function, call: &ExampleCall) -> Vec<Paraphrase> {
    let values = entry.params.iter().zip(&call.arguments);
    let nodes = values.filter(|(param, _)| param.ty.handover != Handover::Plain);
    let (whole, single): (Vec<_>, Vec<_>) = nodes.partition(|(_, value)| value.is_array());
    let mut names: Vec<&str> = single
        .iter()
        .map(|(param, _)| param.name.as_str())
        .collect();
    let returns_node = entry
        .returns
        .as_ref()
        .is_some_and(|ty| ty.handover != Handover::Plain);
    names.extend((returns_node && !call.result.is_array()).then_some("answer"));
    match whole.first() {
        Some((holder, _)) if !names.is_empty() => {
            let line = format!("{} in {}", names.join(", "), holder.name);
            vec![Paraphrase::needed(line)]
        }
        _ => Vec::new(),
    }
}

fn judged(entry: &Function, sections: &mut Sections) -> Option<String> {
    let is_list = |param: &&Param| matches!(param.ty.kind, Kind::List(_));
    let list = entry.params.iter().find(is_list)?;
    let is_count = |ty: &Type| matches!(ty.kind, Kind::Int | Kind::Long);
    match &entry.returns {
        None if entry.params.iter().filter(is_list).count() == 1
            && list.ty.handover == Handover::Nodes(Structure::LinkedList) =>
        {
            None
        }
        None => Some(list.name.clone()),
        Some(ty) if *ty == list.ty && ty.has_nodes() && sections.prose.contains("deep copy") => {
            Some(format!("copy of {}", list.name))
        }
        Some(ty) if is_count(ty) => {
            let speaks_of_length = sections.prose.contains("new length");
            if speaks_of_length {
                // The items that count may stand in the output, or only in its explanation.
                for example in &mut sections.examples {
                    let items = pattern!(r"should be:?\s*(\[.*\])").captures(&example.explanation);
                    example
                        .output
                        .extend(items.map(|found| format!(", {} = {}", list.name, &found[1])));
                }
            }
            let is_counted = counted_list(&sections.examples[0].output)
                .is_some_and(|(_, items)| items.starts_with('['));
            (is_counted || speaks_of_length).then(|| format!("{}[:answer]", list.name))
        }
        Some(_) => None,
    }
}
