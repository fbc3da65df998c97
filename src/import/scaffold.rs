//! The `problem.yaml` and the first case file of a new problem.

use anyhow::{Result, anyhow};

use crate::input::check::conform;
use crate::input::schema::nodes::{shape, written};
use crate::input::{
    Answer, Declaration, Described, Function, Input, Kind, Param, Subject, Type, Value, parse,
};
use crate::workspace::cases::case_writer::case_text;

pub fn stdin() -> [String; 2] {
    [
        include_str!("scaffolds/problem.yaml").into(),
        include_str!("scaffolds/basic.yaml").into(),
    ]
}

/// The starter returns a blank value, or changes nothing, and the case expects just that.
pub fn function(function: &Function) -> Result<[String; 2]> {
    let params = &function.params;
    let mut problem = format!(
        "# Copy the statement's constraints here, and stress can generate valid inputs.\n\
         signature: \"{function}\"\nconstraints: |\n"
    );
    for param in params {
        for rule in first_rules(&param.name, &param.ty, &mut indexes(params)) {
            problem += &format!("  {rule}\n");
        }
    }
    let subject = Subject::Function(Declaration::of_function(function.clone()).into());
    let described = parse::describe(subject, &[]).map_err(|fault| anyhow!(fault.message))?;
    let Described::Complete(interface) = described else {
        unreachable!("only a constraint can make a draft");
    };
    let args: Vec<Value> = params.iter().map(|param| example(&param.ty)).collect();
    let expected = match &function.returns {
        Some(returns) => Value::blank(returns),
        None => {
            let changed = params
                .iter()
                .zip(&args)
                .find(|(param, _)| matches!(param.ty.kind, Kind::List(_)));
            changed.map_or(Value::Null, |(param, value)| {
                written::from_data(&param.ty, value).into_owned()
            })
        }
    };
    let example = interface
        .schema()
        .map(|schema| conform::instance(schema, args, &[]));
    let input = Input::Typed(example.into_iter().collect());
    let case = case_text(&interface, &input, Some(&Answer::Value(expected))).unwrap_or_default();
    let case: String = case.lines().map(|line| format!("  {line}\n")).collect();
    Ok([
        problem,
        format!(
            "# A placeholder: `expected` is what the starter returns. Put a real example here.\n- name: example\n{case}"
        ),
    ])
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
        _ if ty.handover.whole().is_some() => vec![
            format!("0 <= {value}.size <= {longest}"),
            format!("-1000 <= {value}.val <= 1000"),
        ],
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
        Kind::List(item) => {
            let mut items = vec![example(item); 2];
            shape::settle(ty, &mut items);
            Value::List(items)
        }
        Kind::Tuple(fields) => Value::List(fields.iter().map(example).collect()),
        Kind::Float | Kind::Bool | Kind::Choice(_) => Value::blank(ty),
    }
}
