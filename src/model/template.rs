//! The `stdin` template: how a typed input is written as text.

use compact_str::ToCompactString;

use super::schema::{Instance, Schema};
use super::types::{Kind, Type};
use super::value::Value;

/// The layout of one test in a program's input: fixed text, with places for sizes and values.
#[derive(Clone, Debug, PartialEq)]
pub struct Template(pub(super) Vec<Piece>);

/// One part of a template, in the order in which it is written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Literal(String),
    Size(usize),
    Param { at: usize, item_a_line: bool },
}

impl Template {
    pub fn parse(text: &str, schema: &Schema) -> Result<Template, String> {
        let text: String = text
            .trim_end()
            .lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect();
        let mut parts = text.split('{');
        let mut pieces = vec![Piece::Literal(parts.next().unwrap_or_default().into())];
        for part in parts {
            let (inside, literal) = part.split_once('}').ok_or("a { in the template has no }")?;
            let (name, style) = inside.split_once(':').unwrap_or((inside, ""));
            let name = name.trim();
            let style = style.trim();
            if !["", "lines"].contains(&style) {
                return Err(format!(
                    "{{{inside}}} has an unknown style; the only one is {{{name}:lines}}"
                ));
            }
            let param = schema.param_named(name).map(|at| Piece::Param {
                at,
                item_a_line: style == "lines",
            });
            let piece = param.or(schema.size_named(name).map(Piece::Size));
            pieces.push(
                piece.ok_or_else(|| {
                    format!("{{{name}}} is neither a size nor a part of the input")
                })?,
            );
            pieces.push(Piece::Literal(literal.into()));
        }
        let is_written = |param: usize| {
            pieces
                .iter()
                .any(|piece| matches!(piece, Piece::Param { at, .. } if *at == param))
        };
        match (0..schema.params.len()).find(|param| !is_written(*param)) {
            Some(param) => Err(format!(
                "the template never writes {{{}}}",
                schema.params[param].name
            )),
            None => Ok(Template(pieces)),
        }
    }

    pub fn render(&self, schema: &Schema, tests: &[Instance]) -> String {
        let mut out = if schema.tests.is_some() {
            format!("{}\n", tests.len())
        } else {
            String::new()
        };
        for test in tests {
            // No rows make no line, where a row of no items makes an empty one.
            let mut has_no_rows = false;
            for piece in &self.0 {
                match piece {
                    Piece::Literal(text) => {
                        let rest = text
                            .strip_prefix('\n')
                            .filter(|_| std::mem::take(&mut has_no_rows));
                        out.push_str(rest.unwrap_or(text));
                    }
                    Piece::Size(size) => out.push_str(&test.sizes[*size].to_string()),
                    Piece::Param { at, item_a_line } => {
                        let ty = &schema.params[*at].ty;
                        let value = &test.args[*at];
                        let is_rows =
                            matches!(ty.kind, Kind::List(_)) && (*item_a_line || has_rows(ty));
                        has_no_rows = is_rows
                            && value.items().is_empty()
                            && (out.is_empty() || out.ends_with('\n'));
                        write_value(&mut out, ty, value, *item_a_line);
                    }
                }
            }
        }
        out
    }
}

fn has_rows(ty: &Type) -> bool {
    matches!(&ty.kind, Kind::List(item) if !item.parts().is_empty())
}

pub(super) fn is_letters(ty: &Type) -> bool {
    matches!(&ty.kind, Kind::List(item) if item.kind == Kind::Char)
}

fn write_value(out: &mut String, ty: &Type, value: &Value, item_a_line: bool) {
    match (value, ty.decimals) {
        (Value::Int(number), _) => out.push_str(&number.to_compact_string()),
        (Value::Float(real), Some(decimals)) => {
            out.push_str(&format!("{real:.*}", usize::from(decimals)))
        }
        (Value::Float(real), None) => out.push_str(&real.to_string()),
        (Value::Bool(flag), _) => out.push(if *flag { '1' } else { '0' }),
        (Value::Char(letter), _) => out.push(*letter),
        (Value::Str(text), _) => out.push_str(text),
        (Value::List(items), _) => {
            let between = if item_a_line || has_rows(ty) {
                "\n"
            } else if is_letters(ty) {
                ""
            } else {
                " "
            };
            for (at, item) in items.iter().enumerate() {
                out.push_str(if at == 0 { "" } else { between });
                write_value(out, ty.item(at).unwrap_or(ty), item, false);
            }
        }
    }
}
