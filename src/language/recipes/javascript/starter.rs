//! A first JavaScript solution.

use crate::input::Function;
use crate::language::recipes::stub::{blank, identifier, parameters};

pub const RESERVED: &str = "break case catch class const continue default delete do else enum export extends \
    false finally for function if import in new null return super switch this throw true try typeof var void while with";

pub fn starter(function: &Function) -> String {
    let name = identifier(&function.name, RESERVED);
    let params = parameters(function, RESERVED, |name, _| name.into());
    format!(
        "var {name} = function ({params}) {{\n{}}};\n",
        body(function)
    )
}

pub fn body(function: &Function) -> String {
    let line = |ty| format!("  return {};\n", blank(ty, &|_, _| None));
    function.returns.as_ref().map(line).unwrap_or_default()
}
