//! The parts that every language's starter function is written from.

use crate::input::{Function, Kind, Type, Value};

/// Drivers ignore case and underscores, so they still find a function that is named so.
pub fn identifier(name: &str, reserved: &str) -> String {
    match reserved.split_whitespace().any(|word| word == name) {
        true => format!("{name}_"),
        false => name.into(),
    }
}

/// The parameters, each as `declare` writes it from its name and type.
pub fn parameters(
    function: &Function,
    reserved: &str,
    declare: impl Fn(&str, &Type) -> String,
) -> String {
    let params = function.params.iter();
    let declared = params.map(|param| declare(&identifier(&param.name, reserved), &param.ty));
    Vec::from_iter(declared).join(", ")
}

/// `Value::blank`, as an expression. `special` is given a type and the expressions of its items,
/// and writes it unless the language writes it as JSON does.
pub fn blank(ty: &Type, special: &dyn Fn(&Type, &str) -> Option<String>) -> String {
    let mut items = Vec::new();
    if matches!(ty.kind, Kind::Tuple(_)) {
        for field in ty.parts() {
            let written_as = match ty.common_item() {
                Some(common) if field.parts().is_empty() => common,
                _ => field,
            };
            items.push(blank(written_as, special));
        }
    }
    let items = items.join(", ");
    special(ty, &items).unwrap_or_else(|| match ty.parts() {
        _ if ty.handover.node().is_some() => "null".into(),
        [] => Value::blank(ty).to_string(),
        _ => format!("[{items}]"),
    })
}
