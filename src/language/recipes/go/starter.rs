//! A first Go solution.

use crate::input::{Function, Kind, Type};
use crate::language::recipes::stub::{blank, identifier, parameters};

const RESERVED: &str = "break case chan const continue default defer else fallthrough for func go goto if import \
    init interface main map nil package range return select struct switch type var";

pub fn starter(function: &Function) -> String {
    let name = identifier(&function.name, RESERVED);
    let params = parameters(function, RESERVED, |name, ty| {
        format!("{name} {}", spelt(ty))
    });
    let special = |ty: &Type, items: &str| match ty.kind {
        _ if ty.handover.node().is_some() => Some("nil".into()),
        Kind::Char => Some("byte(0)".into()),
        _ if ty.parts().is_empty() => None,
        _ => Some(format!("{}{{{items}}}", spelt(ty))),
    };
    let (returns, body) = match &function.returns {
        Some(ty) => (
            format!(" {}", spelt(ty)),
            format!("\treturn {}\n", blank(ty, &special)),
        ),
        None => Default::default(),
    };
    format!("func {name}({params}){returns} {{\n{body}}}\n")
}

fn spelt(ty: &Type) -> String {
    if let Some(structure) = ty.handover.node() {
        return format!("*{}", structure.class().name);
    }
    match ty.kind {
        Kind::Int | Kind::Bool | Kind::String => ty.to_string(),
        Kind::Long => "int64".into(),
        Kind::Float => "float64".into(),
        Kind::Char => "byte".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => {
            format!("[]{}", ty.common_item().map_or("any".into(), spelt))
        }
    }
}
