//! Writes a case as readable YAML that reads back the same.

use crate::input::{Answer, Input, Instance, Interface, Schema, Value};

const WIDTH: usize = 100;

/// `None` for text that is not UTF-8.
pub fn case_text(
    interface: &Interface,
    input: &Input,
    expected: Option<&Answer>,
) -> Option<String> {
    let mut out = String::from("input:");
    match (input, interface.schema()) {
        (Input::Typed(tests), Some(schema)) if tests.len() == 1 => {
            write_test(&mut out, schema, &tests[0], "  ")
        }
        (Input::Typed(tests), Some(schema)) => tests
            .iter()
            .for_each(|test| write_test(&mut out, schema, test, "  - ")),
        _ => out.push_str(&block(str::from_utf8(&interface.input_text(input)).ok()?)),
    }
    match expected {
        Some(Answer::Text(bytes)) => out.push_str(&format!(
            "\nexpected:{}",
            block(str::from_utf8(bytes).ok()?)
        )),
        Some(Answer::Value(value)) => {
            out.push_str("\nexpected: ");
            let mut line_start = out.len();
            write_value(&mut out, value, &mut line_start);
        }
        Some(Answer::Huge(_) | Answer::Malformed(_) | Answer::Approved) | None => {}
    }
    Some(out + "\n")
}

fn write_test(out: &mut String, schema: &Schema, test: &Instance, first_indent: &str) {
    for (at, (name, value)) in schema.fields(test).into_iter().enumerate() {
        let indent = if at == 0 {
            first_indent.into()
        } else {
            " ".repeat(first_indent.len())
        };
        let mut line_start = out.len();
        out.push_str(&format!("\n{indent}{name}: "));
        write_value(out, &value, &mut line_start);
    }
}

fn write_value(out: &mut String, value: &Value, line_start: &mut usize) {
    match value {
        Value::Str(text) => out.push_str(&scalar(text)),
        Value::Char(letter) => out.push_str(&scalar(&letter.to_string())),
        Value::List(items) => {
            out.push('[');
            for (at, item) in items.iter().enumerate() {
                if at > 0 && out.len() - *line_start > WIDTH - 12 {
                    *line_start = out.len();
                    out.push_str(",\n      ");
                } else if at > 0 {
                    out.push_str(", ");
                }
                write_value(out, item, line_start);
            }
            out.push(']');
        }
        Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Null => {
            out.push_str(&value.to_string())
        }
    }
}

/// Bare only where every YAML reader would take it as a string.
pub fn scalar(text: &str) -> String {
    const KEYWORDS: &[&str] = &[
        "null", "true", "false", "yes", "no", "on", "off", "y", "n", "nan", "inf",
    ];
    let is_word = text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_ascii_alphanumeric());
    if is_word && !KEYWORDS.contains(&text.to_ascii_lowercase().as_str()) {
        return text.into();
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if is_printable(letter) => letter.into(),
        _ => format!("\\u{:04x}", u32::from(letter)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn is_printable(letter: char) -> bool {
    !letter.is_control()
        && !matches!(
            letter,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Lines as they are, where a block keeps them exactly.
fn block(text: &str) -> String {
    let fits = !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && text
            .chars()
            .all(|letter| letter == '\n' || is_printable(letter));
    match text.strip_suffix('\n').filter(|_| fits) {
        Some(lines) => lines.split('\n').fold(" |".into(), |out, line| {
            out + if line.is_empty() { "\n" } else { "\n  " } + line
        }),
        None => format!(" {}", scalar(text)),
    }
}
