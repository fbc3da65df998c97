//! JSON that is safe inside a `<script>` element, and short.

use serde_json::Value;

use crate::report::inert;
use crate::text::clip;

const LONGEST_SOURCE: usize = 64_000;

/// Without a `<`, nothing can close the element or open a comment in it.
pub fn for_script(mut value: Value) -> String {
    tidy(&mut value);
    value.to_string().replace('<', "\\u003c")
}

/// Spells out invisible characters, and drops the digits that no page shows.
fn tidy(value: &mut Value) {
    match value {
        Value::String(text) => *text = inert(text),
        Value::Number(number) if number.is_f64() => {
            let rounded = number.as_f64().map(|exact| format!("{exact:.3e}"));
            *value = rounded.and_then(|text| text.parse::<f64>().ok()).into();
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => fields.values_mut().for_each(tidy),
        _ => {}
    }
}

/// A solution's text as it is listed.
pub fn source(text: &str) -> String {
    clip(&text.replace("\r\n", "\n"), LONGEST_SOURCE)
}
