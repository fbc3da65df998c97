//! A first Java solution.

use crate::input::{Function, Kind, Type};
use crate::language::recipes::stub::{blank, identifier, parameters};

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import int interface long native new null \
    package private protected public return short static super switch this throw throws true try void while";

pub fn starter(function: &Function) -> String {
    let name = identifier(&function.name, RESERVED);
    let params = parameters(function, RESERVED, |name, ty| {
        format!("{} {name}", spelt(ty))
    });
    let special = |ty: &Type, items: &str| match ty.kind {
        Kind::Char => Some("'\\0'".into()),
        Kind::Long => Some("0L".into()),
        _ if ty.parts().is_empty() || ty.handover.node().is_some() => None,
        _ => Some(format!("new {} {{{items}}}", spelt(ty))),
    };
    let (returns, body) = match &function.returns {
        Some(ty) => (
            spelt(ty),
            format!("        return {};\n", blank(ty, &special)),
        ),
        None => ("void".into(), String::new()),
    };
    format!("class Solution {{\n    public {returns} {name}({params}) {{\n{body}    }}\n}}\n")
}

fn spelt(ty: &Type) -> String {
    if let Some(structure) = ty.handover.node() {
        return structure.class().name.into();
    }
    match ty.kind {
        Kind::Int | Kind::Long | Kind::Char => ty.to_string(),
        Kind::Float => "double".into(),
        Kind::Bool => "boolean".into(),
        Kind::String => "String".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => {
            ty.common_item().map_or("Object".into(), spelt) + "[]"
        }
    }
}
