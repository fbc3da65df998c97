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
    let typed: Vec<String> = params
        .iter()
        .map(|param| format!("{}: {}", param.name, param.ty))
        .collect();
    let mut problem = format!(
        "# Copy the statement's constraints here, and stress can generate valid inputs.\n\
         signature: \"{name}({}) -> {returns}\"\nconstraints: |\n",
        typed.join(", ")
    );
    for param in params {
        for rule in first_rules(&param.name, &param.ty, &mut indexes(params)) {
            problem += &format!("  {rule}\n");
        }
    }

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

/// Names for indexes, none of which a parameter has.
fn indexes(params: &[Param]) -> impl Iterator<Item = String> + Clone {
    let names = ["i", "j", "k"]
        .map(String::from)
        .into_iter()
        .chain((1..).map(|number| format!("i{number}")));
    names.filter(|name| params.iter().all(|param| param.name != *name))
}

/// Modest bounds on a value and its parts, for the user to replace.
fn first_rules(
    value: &str,
    ty: &Type,
    indexes: &mut (impl Iterator<Item = String> + Clone),
) -> Vec<String> {
    let longest = if value.contains('[') { 10 } else { 1000 };
    let length = format!("0 <= {value}.length <= {longest}");
    match &ty.kind {
        Kind::List(item) => {
            let item_value = format!("{value}[{}]", indexes.next().unwrap_or_default());
            [vec![length], first_rules(&item_value, item, indexes)].concat()
        }
        Kind::Tuple(fields) | Kind::Choice(fields) => {
            let rules =
                |(at, field)| first_rules(&format!("{value}[{at}]"), field, &mut indexes.clone());
            fields.iter().enumerate().flat_map(rules).collect()
        }
        Kind::Int | Kind::Long | Kind::Float => vec![format!("-1000 <= {value} <= 1000")],
        Kind::String => vec![length, format!("{value} in \"a-z\"")],
        Kind::Char => vec![format!("{value} in \"a-z\"")],
        Kind::Bool => Vec::new(),
    }
}

fn example(ty: &Type) -> Value {
    match &ty.kind {
        Kind::Int | Kind::Long => Value::Int(1),
        Kind::Char => Value::Char('a'),
        Kind::String => Value::Str("abc".into()),
        Kind::List(item) => Value::List(vec![example(item); 2]),
        Kind::Tuple(fields) => Value::List(fields.iter().map(example).collect()),
        Kind::Float | Kind::Bool | Kind::Choice(_) => Value::blank(ty),
    }
}
