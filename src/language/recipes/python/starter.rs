//! A first Python solution.

use crate::input::{Function, Kind, Type};
use crate::language::recipes::stub::{blank, identifier, parameters};

const RESERVED: &str = "and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return self try while with yield False None True";

pub fn starter(function: &Function) -> String {
    let name = identifier(&function.name, RESERVED);
    let params = parameters(function, RESERVED, |name, ty| {
        format!("{name}: {}", spelt(ty))
    });
    let special = |ty: &Type, _: &str| match ty.kind {
        Kind::Bool => Some("False".into()),
        _ => ty.handover.node().map(|_| "None".into()),
    };
    let (returns, body) = match &function.returns {
        Some(ty) => (spelt(ty), format!("return {}", blank(ty, &special))),
        None => ("None".into(), "pass".into()),
    };
    format!("class Solution:\n    def {name}(self, {params}) -> {returns}:\n        {body}\n")
}

fn spelt(ty: &Type) -> String {
    if let Some(structure) = ty.handover.node() {
        return format!("Optional[{}]", structure.class().name);
    }
    match ty.kind {
        Kind::Int | Kind::Long => "int".into(),
        Kind::Char | Kind::String => "str".into(),
        Kind::Float | Kind::Bool => ty.to_string(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => ty
            .common_item()
            .map_or("list".into(), |item| format!("List[{}]", spelt(item))),
    }
}
