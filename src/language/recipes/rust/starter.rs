//! A first Rust solution.

use super::nodes;
use crate::input::{Function, Kind, Param, Type};
use crate::language::recipes::stub::{blank, identifier};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn starter(function: &Function) -> String {
    let name = snake_case(&function.name);
    let declare = |Param { name, ty }: &Param| {
        let is_changed = function.returns.is_none() && matches!(ty.kind, Kind::List(_));
        let by_reference = if is_changed { "&mut " } else { "" };
        format!("{}: {by_reference}{}", snake_case(name), spelt(ty))
    };
    let params = Vec::from_iter(function.params.iter().map(declare)).join(", ");
    let special = |ty: &Type, items: &str| match ty.kind {
        _ if ty.handover.node().is_some() => Some("None".into()),
        Kind::Char => Some("'\\0'".into()),
        Kind::String => Some("String::new()".into()),
        _ if ty.parts().is_empty() => None,
        _ if ty.common_item().is_none() => Some(format!("({items})")),
        _ => Some(format!("vec![{items}]")),
    };
    let (returns, body) = match &function.returns {
        Some(ty) => (
            format!(" -> {}", spelt(ty)),
            format!("        {}\n", blank(ty, &special)),
        ),
        None => Default::default(),
    };
    format!("impl Solution {{\n    pub fn {name}({params}){returns} {{\n{body}    }}\n}}\n")
}

fn snake_case(name: &str) -> String {
    let split = |(at, letter): (usize, char)| {
        (at > 0 && letter.is_uppercase())
            .then_some('_')
            .into_iter()
            .chain(letter.to_lowercase())
    };
    identifier(
        &String::from_iter(name.char_indices().flat_map(split)),
        RESERVED,
    )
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
