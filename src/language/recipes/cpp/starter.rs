//! A first C++ solution.

use crate::input::{Function, Kind, Type};
use crate::language::recipes::stub::{blank, identifier, parameters};

const RESERVED: &str = "and auto bool break case catch char class compl const continue default delete do double else \
    enum export extern false float for friend goto if inline int long namespace new not operator or private protected \
    public register requires return short signed sizeof static string struct switch template this throw true try \
    typedef union unsigned using vector virtual void volatile while xor";

pub fn starter(function: &Function) -> String {
    let name = identifier(&function.name, RESERVED);
    let params = parameters(function, RESERVED, |name, ty| {
        let by_reference = if is_container(ty) { "&" } else { "" };
        format!("{}{by_reference} {name}", spelt(ty))
    });
    let special = |ty: &Type, items: &str| match ty.kind {
        Kind::Char => Some("'\\0'".into()),
        _ if is_container(ty) => Some(format!("{}{{{items}}}", spelt(ty))),
        _ => ty.handover.node().map(|_| "nullptr".into()),
    };
    let (returns, body) = match &function.returns {
        Some(ty) => (
            spelt(ty),
            format!("        return {};\n", blank(ty, &special)),
        ),
        None => ("void".into(), String::new()),
    };
    format!("class Solution {{\npublic:\n    {returns} {name}({params}) {{\n{body}    }}\n}};\n")
}

fn is_container(ty: &Type) -> bool {
    !ty.parts().is_empty() && ty.handover.node().is_none()
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    if let Some(structure) = ty.handover.node() {
        return format!("{}*", structure.class().name);
    }
    match &ty.kind {
        Kind::Int => "int".into(),
        Kind::Long => "long long".into(),
        Kind::Float => "double".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "string".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => match ty.common_item() {
            Some(item) => format!("vector<{}>", spelt(item)),
            None => format!(
                "tuple<{}>",
                Vec::from_iter(ty.parts().iter().map(spelt)).join(", ")
            ),
        },
    }
}
