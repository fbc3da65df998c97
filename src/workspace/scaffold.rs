//! The `problem.yaml` and the first case file of a new problem.

use super::case_writer::case_text;
use crate::model::answer::Answer;
use crate::model::interface::Interface;
use crate::model::schema::{Input, Instance, Param, Schema};
use crate::model::source::Signature;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

pub fn stdin() -> [String; 2] {
    [
        include_str!("scaffolds/problem.yaml").into(),
        include_str!("scaffolds/basic.yaml").into(),
    ]
}

pub fn function(name: &str, params: &[Param], returns: &Type) -> [String; 2] {
    let sized = params
        .iter()
        .position(|param| matches!(param.ty.kind, Kind::List(_) | Kind::String));
    let mut problem = format!(
        "# Copy the statement's constraints here, and stress can generate valid inputs.\nfunction: {name}\n"
    );
    let size = (1..)
        .map(|letters| "N".repeat(letters))
        .find(|size| params.iter().all(|param| param.name != *size))
        .unwrap_or_default();
    problem += &sized
        .map(|_| format!("sizes: {{ {size}: 0..1000 }}\n"))
        .unwrap_or_default();
    problem += "input:\n";
    for (at, param) in params.iter().enumerate() {
        let length = if sized == Some(at) {
            format!(", length: {size}")
        } else {
            String::new()
        };
        problem += &format!("  {}: {}\n", param.name, spelt(&param.ty, &length, true));
    }
    problem += &format!("output: {}\n", spelt(returns, "", false));

    let signature = Signature {
        name: name.into(),
        params: Vec::new(),
        returns: returns.clone(),
    };
    let interface = Interface::Function(
        Schema {
            params: params.into(),
            ..Schema::default()
        },
        Box::new(signature),
    );
    let example = Instance {
        sizes: Vec::new(),
        args: params.iter().map(|param| example(&param.ty)).collect(),
    };
    let case = case_text(
        &interface,
        &Input::Typed(vec![example]),
        Some(&Answer::Value(Value::blank(returns))),
    )
    .unwrap_or_default();
    let case: String = case.lines().map(|line| format!("  {line}\n")).collect();
    [
        problem,
        format!(
            "# A placeholder: `expected` is what the starter returns. Put a real example here.\n- name: example\n{case}"
        ),
    ]
}

fn spelt(ty: &Type, length: &str, is_input: bool) -> String {
    match &ty.kind {
        Kind::List(item) => format!(
            "{{ type: list{length}, of: {} }}",
            spelt(item, "", is_input)
        ),
        Kind::Tuple(fields) => {
            let fields: Vec<String> = fields
                .iter()
                .map(|field| spelt(field, "", is_input))
                .collect();
            format!("{{ type: tuple, of: [{}] }}", fields.join(", "))
        }
        Kind::Int | Kind::Long | Kind::Float if is_input => {
            format!("{{ type: {ty}, range: -1000..1000 }}")
        }
        Kind::Char | Kind::String if is_input => format!("{{ type: {ty}{length}, alphabet: a-z }}"),
        Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => {
            ty.to_string()
        }
    }
}

fn example(ty: &Type) -> Value {
    match &ty.kind {
        Kind::Int | Kind::Long => Value::Int(1),
        Kind::Char => Value::Char('a'),
        Kind::String => Value::Str("abc".into()),
        Kind::List(item) => Value::List(vec![example(item); 2]),
        Kind::Tuple(fields) => Value::List(fields.iter().map(example).collect()),
        Kind::Float | Kind::Bool => Value::blank(ty),
    }
}
