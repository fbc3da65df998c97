//! Turns a driver's reply into the answer that is judged.

use serde::de::IgnoredAny;
use serde_json::Value as Json;

use super::nodes::{Flaw, SentNodes};
use crate::input::schema::nodes::written;
use crate::input::{Answer, Function, Handover, Judged, Signature, Structure, Type, Usage, Value};
use crate::text::{clip, counted, escape_invalid};

/// `arguments` are those that the driver was sent. The first of a round trip's separate halves gives
/// the second's arguments, as a text.
pub fn answer(signature: &Signature, arguments: &[u8], reply: &[u8]) -> Answer {
    if let Some(methods) = signature.separate_halves() {
        let passed = second_halfs_arguments(methods, reply);
        return passed.map_or_else(|other| other, |passed| Answer::Text(passed.into()));
    }
    if signature.usage == Usage::Once(Judged::Result) && !signature.answer.has_nodes() {
        return Answer::returned(reply, &signature.answer);
    }
    let Ok(json) = parse(signature, reply) else {
        return unreadable(reply);
    };
    let ty = &signature.answer;
    let read = match &signature.usage {
        Usage::Once(Judged::Result) => read(&json, ty, "it returned")
            .map(|value| value_as_given(ty, arguments, &json).unwrap_or(value)),
        Usage::Once(Judged::Param(at)) => changed_param(signature, *at, arguments, &json[1]),
        Usage::Once(Judged::StartOf(at)) => {
            start_of_param(&signature.entry.params[*at].name, ty, &json)
        }
        Usage::Once(Judged::CopyOf(at)) => copy(signature, *at, arguments, &json),
        Usage::Calls(methods) => results(methods, ty, &json),
        Usage::RoundTrip { methods, .. } => round_trip(methods, ty, &json),
    };
    read.map_or_else(|other| other, Answer::Value)
}

fn unreadable(reply: &[u8]) -> Answer {
    let text = escape_invalid(reply);
    let message = format!("it gave {}, which cannot be read", clip(&text, 60));
    Answer::malformed(text, message)
}

/// A text goes on byte for byte, since a codec may put anything in it.
fn second_halfs_arguments([there, back]: &[Function; 2], reply: &[u8]) -> Result<Vec<u8>, Answer> {
    let ty = &back.params[0].ty;
    let is_text = reply.starts_with(b"\"") || reply == b"null";
    if !is_text || ty.has_nodes() {
        let json = serde_json::from_slice(reply).map_err(|_| unreadable(reply))?;
        let subject = format!("{} returned", there.name);
        let value = read(&json, &there.result_type(), &subject)?;
        let data = written::to_data(ty, value).map_err(|words| flawed(&subject, words))?;
        return Ok(super::arguments(&back.params, &[data]));
    }
    // A driver that writes any other escape can read it too, but may look for a string's end by its quote.
    let mut passed = vec![b'['];
    let mut bytes = reply.iter().copied();
    while let Some(byte) = bytes.next() {
        passed.push(byte);
        if byte == b'\\' {
            match bytes.next() {
                Some(b'"') => passed.extend(b"u0022"),
                escaped => passed.extend(escaped),
            }
        }
    }
    passed.push(b']');
    Ok(passed)
}

/// A codec's text is its own affair, and may have half of a surrogate pair, which no Rust string can.
fn parse(signature: &Signature, reply: &[u8]) -> serde_json::Result<Json> {
    if matches!(signature.usage, Usage::RoundTrip { .. }) && reply.starts_with(b"[\"") {
        let (_, decoded): (IgnoredAny, Json) = serde_json::from_slice(reply)?;
        return Ok(Json::Array(vec![Json::Null, decoded]));
    }
    serde_json::from_slice(reply)
}

/// A node of the input goes by the value that it was given with, whatever the function has put there since.
fn value_as_given(ty: &Type, arguments: &[u8], json: &Json) -> Option<Value> {
    let Handover::NodeOf(structure, holder) = ty.handover else {
        return None;
    };
    let returned = SentNodes::read(json, structure).ok()?;
    let number = returned.numbers[returned.linked.root?];
    let given = sent_argument(arguments, holder, structure)?;
    let at = given.numbers.iter().position(|own| *own == number)?;
    Some(Value::Int(given.linked.nodes[at].value))
}

/// A value of the type, or else the answer that stands for what was found.
type ReadValue = Result<Value, Answer>;

fn flawed(subject: &str, words: String) -> Answer {
    let message = format!("{subject} {words}");
    Answer::malformed(words, message)
}

/// `subject` starts a sentence about the value, as "it returned" does.
fn read(json: &Json, ty: &Type, subject: &str) -> ReadValue {
    typed(json, ty).map_err(|flaw| refused(flaw, json, ty, subject))
}

fn refused(flaw: Flaw, json: &Json, ty: &Type, subject: &str) -> Answer {
    let text = json.to_string();
    match (flaw, Answer::returned(text.as_bytes(), ty)) {
        (Flaw::Is(words), _) => flawed(subject, words),
        (Flaw::OtherType, huge @ Answer::Huge(_)) if !ty.has_nodes() => huge,
        (Flaw::OtherType, _) => {
            let message = format!("{subject} {}, which is not of type {ty}", clip(&text, 60));
            Answer::malformed(text, message)
        }
    }
}

fn typed(json: &Json, ty: &Type) -> Result<Value, Flaw> {
    let node_of_input = |structure, identify: fn(&SentNodes, usize) -> i64| {
        let sent = SentNodes::read(json, structure)?;
        match sent.linked.root {
            None => Ok(Value::Null),
            Some(root) if sent.is_from_input(root) => Ok(Value::Int(identify(&sent, root))),
            Some(_) => Err(Flaw::Is(
                "a new node, and not one of those that it was given".into(),
            )),
        }
    };
    match ty.handover {
        Handover::Nodes(structure) | Handover::Unseen(structure) => {
            SentNodes::read(json, structure)?.written(structure)
        }
        Handover::NodeOf(structure, _) => {
            node_of_input(structure, |sent, at| sent.linked.nodes[at].value)
        }
        Handover::CycleOf(_) => node_of_input(Structure::LinkedList, |sent, at| sent.numbers[at]),
        Handover::Plain if ty.has_nodes() => {
            let items = json.as_array().ok_or(Flaw::OtherType)?.iter();
            let items = items.map(|item| typed(item, &ty.parts()[0]));
            items.collect::<Result<_, _>>().map(Value::List)
        }
        Handover::Plain => Value::from_json(json, ty).ok_or(Flaw::OtherType),
    }
}

fn sent_argument(arguments: &[u8], at: usize, structure: Structure) -> Option<SentNodes> {
    let arguments: Json = serde_json::from_slice(arguments).ok()?;
    SentNodes::read(&arguments[at], structure).ok()
}

fn changed_param(signature: &Signature, at: usize, arguments: &[u8], json: &Json) -> ReadValue {
    let param = &signature.entry.params[at];
    let left = read(
        json,
        &signature.answer,
        &format!("it left {} as", param.name),
    )?;
    let Handover::NodeOf(structure, _) = param.ty.handover else {
        return Ok(left);
    };
    // The function could not reach the nodes before the one that it was given, so they are as they were.
    let given = sent_argument(arguments, at, structure)
        .unwrap_or_default()
        .linked;
    let before = given.nodes.iter().take(given.root.unwrap_or(0));
    let before = before.map(|node| Value::Int(node.value));
    Ok(Value::List(
        before.chain(left.items().iter().cloned()).collect(),
    ))
}

fn start_of_param(name: &str, ty: &Type, reply: &Json) -> ReadValue {
    let count = &reply[0];
    let items = reply[1].as_array().map_or(&[][..], Vec::as_slice);
    // What lies beyond the count may be anything, even of another type.
    match count.as_u64().and_then(|count| items.get(..count as usize)) {
        Some(start) => read(
            &start.into(),
            ty,
            &format!("it left the start of {name} as"),
        ),
        None => {
            let message = format!(
                "it returned {}, but left {} in {name}",
                clip(&count.to_string(), 60),
                counted(items.len(), "item")
            );
            Err(Answer::malformed(count.to_string(), message))
        }
    }
}

/// Reads a result that may have none of the input's own nodes.
fn read_new(json: &Json, ty: &Type, subject: &str) -> ReadValue {
    let sent = ty
        .handover
        .whole()
        .and_then(|structure| SentNodes::read(json, structure).ok());
    if sent.is_some_and(|sent| (0..sent.numbers.len()).any(|at| sent.is_from_input(at))) {
        return Err(flawed(
            subject,
            "some of the input's own nodes, where all must be new".into(),
        ));
    }
    read(json, ty, subject)
}

fn copy(signature: &Signature, at: usize, arguments: &[u8], reply: &Json) -> ReadValue {
    let ty = &signature.answer;
    let copy = read_new(&reply[0], ty, "it returned")?;
    let subject = format!("it left {} as", signature.entry.params[at].name);
    let left = read(&reply[1], ty, &subject)?;
    let given = ty.handover.whole().and_then(|structure| {
        sent_argument(arguments, at, structure)?
            .written(structure)
            .ok()
    });
    match given.as_ref() == Some(&left) {
        true => Ok(copy),
        false => Err(flawed(
            &subject,
            format!("{}, but may not change it", clip(&left.to_string(), 60)),
        )),
    }
}

fn round_trip([encode, decode]: &[Function; 2], ty: &Type, reply: &Json) -> ReadValue {
    // The encoding is the solution's own affair, and many give null for an empty tree.
    if !reply[0].is_null() {
        let subject = format!("{} returned", encode.name);
        read(&reply[0], &encode.result_type(), &subject)?;
    }
    read_new(&reply[1], ty, &format!("{} returned", decode.name))
}

/// The reply has each call's method, and then its result. `types` has a field for each method.
fn results(methods: &[Function], types: &Type, reply: &Json) -> ReadValue {
    let items = reply.as_array().map_or(&[][..], Vec::as_slice);
    // The constructor's place is a null, as on LeetCode.
    let mut results = vec![Value::Null];
    for [method, json] in items.as_chunks().0 {
        let at = method.as_u64().map_or(usize::MAX, |at| at as usize);
        let found = methods.get(at).zip(types.item(at));
        let (method, ty) =
            found.ok_or_else(|| flawed("it gave", "a reply that names no method".into()))?;
        let result = method
            .returns
            .as_ref()
            .map_or(Ok(Value::Null), |_| typed(json, ty));
        let subject = |number| format!("call {number}, to {}, returned", method.name);
        results.push(result.map_err(|flaw| refused(flaw, json, ty, &subject(results.len())))?);
    }
    Ok(Value::List(results))
}
