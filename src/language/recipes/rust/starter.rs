//! A first Rust solution.

use super::nodes;
use crate::input::{Function, Kind, Param, Type};
use crate::language::recipes::stub::{blank, identifier};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn starter(function: &Function) -> String {
    let name = snake_case(&function.name);
    let params = function
        .params
        .iter()
        .map(|param| parameter(function, param));
    let params = Vec::from_iter(params).join(", ");
    let (returns, body) = match &function.returns {
        Some(ty) => (
            format!(" -> {}", spelt(ty)),
            format!("        {}\n", blank(ty, &special)),
        ),
        None => Default::default(),
    };
    format!("impl Solution {{\n    pub fn {name}({params}){returns} {{\n{body}    }}\n}}\n")
}

fn parameter(function: &Function, Param { name, ty }: &Param) -> String {
    let is_changed = function.returns.is_none() && matches!(ty.kind, Kind::List(_));
    let by_reference = if is_changed { "&mut " } else { "" };
    format!("{}: {by_reference}{}", snake_case(name), spelt(ty))
}

/// A blank value that is not written as JSON would write it.
fn special(ty: &Type, items: &str) -> Option<String> {
    match ty.kind {
        _ if ty.handover.node().is_some() => Some("None".into()),
        Kind::Char => Some("'\\0'".into()),
        Kind::String => Some("String::new()".into()),
        _ if ty.parts().is_empty() => None,
        _ if ty.common_item().is_none() => Some(format!("({items})")),
        _ => Some(format!("vec![{items}]")),
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (at, letter) in name.char_indices() {
        if at > 0 && letter.is_uppercase() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    identifier(&snake, RESERVED)
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    if let Some(structure) = ty.handover.node() {
        return nodes::pointer(structure.class(), false);
    }
    match &ty.kind {
        Kind::Int => "i32".into(),
        Kind::Long => "i64".into(),
        Kind::Float => "f64".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "String".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => match ty.common_item() {
            Some(item) => format!("Vec<{}>", spelt(item)),
            None => format!(
                "({})",
                Vec::from_iter(ty.parts().iter().map(spelt)).join(", ")
            ),
        },
    }
}
