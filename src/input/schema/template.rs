//! How a typed input is written as text, whether a `stdin` template or a `format` says so.

use super::definition::Schema;
use super::instance::Instance;
use super::types::{Kind, Type};
use super::value::Value;

/// The layout of one test in a program's input: fixed text, with places for sizes and values.
#[derive(Clone, Debug, PartialEq)]
pub struct Template(pub Vec<TemplatePiece>);

/// One part of a template, in the order in which it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum TemplatePiece {
    Literal(String),
    /// Unlike a newline in a literal, this is looked for when a text is read.
    LineEnd,
    Size(usize),
    /// `at` is a parameter or, inside a row, a field. A row of one value has none.
    Value {
        at: Option<usize>,
        layout: Layout,
    },
}

/// How one value is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// As the type decides: letters touch, other items have spaces between them, and rows have lines.
    ByType,
    ItemALine,
    /// One word, or a list of words with spaces between them.
    Words,
    /// A string that takes the rest of its line, and so may be empty or have spaces.
    RestOfLine,
    /// Each item of the list is written by these pieces.
    Rows(Vec<TemplatePiece>),
    /// A row is written by the pieces of the alternative that it takes.
    Alternatives(Vec<Vec<TemplatePiece>>),
}

impl Template {
    /// Whether it came from a `format`, which says where each line ends.
    pub fn knows_lines(&self) -> bool {
        self.0.iter().any(|piece| match piece {
            TemplatePiece::Value { layout, .. } => {
                matches!(layout, Layout::Rows(_) | Layout::Alternatives(_))
            }
            other => *other == TemplatePiece::LineEnd,
        })
    }

    pub fn render(&self, schema: &Schema, tests: &[Instance]) -> String {
        let mut out = if schema.tests.is_some() {
            format!("{}\n", tests.len())
        } else {
            String::new()
        };
        for test in tests {
            let param = |at: Option<usize>| Some((&schema.params[at?].ty, &test.args[at?]));
            write_pieces(&mut out, &self.0, &test.sizes, &param);
        }
        out
    }
}

fn write_pieces<'a>(
    out: &mut String,
    pieces: &[TemplatePiece],
    sizes: &[i64],
    field: &dyn Fn(Option<usize>) -> Option<(&'a Type, &'a Value)>,
) {
    // No rows make no line, where a row of no items makes an empty one.
    let mut has_no_rows = false;
    for piece in pieces {
        match piece {
            TemplatePiece::Literal(text) => match text.strip_prefix('\n') {
                Some(rest) if std::mem::take(&mut has_no_rows) => out.push_str(rest),
                _ => out.push_str(text),
            },
            TemplatePiece::LineEnd => out.push('\n'),
            TemplatePiece::Size(size) => out.push_str(&sizes[*size].to_string()),
            TemplatePiece::Value { at, layout } => {
                let Some((ty, value)) = field(*at) else {
                    continue;
                };
                has_no_rows = matches!(ty.kind, Kind::List(_))
                    && value.items().is_empty()
                    && (*layout == Layout::ItemALine || has_rows(ty))
                    && (out.is_empty() || out.ends_with('\n'));
                write_laid_out(out, ty, value, layout);
            }
        }
    }
}

fn write_laid_out(out: &mut String, ty: &Type, value: &Value, layout: &Layout) {
    match layout {
        Layout::ByType => write_value(out, ty, value, separator(ty)),
        Layout::ItemALine => write_value(out, ty, value, "\n"),
        Layout::Words | Layout::RestOfLine => write_value(out, ty, value, " "),
        Layout::Rows(pieces) => {
            for row in value.items() {
                write_row(out, pieces, ty.item(0).unwrap_or(ty), row);
            }
        }
        Layout::Alternatives(alternatives) => {
            let mut rows = ty.parts().iter().zip(alternatives);
            if let Some((row, pieces)) = rows.find(|(row, _)| row.is_taken_by(value)) {
                write_row(out, pieces, row, value);
            }
        }
    }
}

fn write_row(out: &mut String, pieces: &[TemplatePiece], ty: &Type, row: &Value) {
    write_pieces(out, pieces, &[], &|at| match at {
        Some(at) => Some((ty.item(at)?, row.items().get(at)?)),
        None => Some((ty, row)),
    });
}

fn separator(ty: &Type) -> &'static str {
    match (has_rows(ty), is_letters(ty)) {
        (true, _) => "\n",
        (_, true) => "",
        _ => " ",
    }
}

fn has_rows(ty: &Type) -> bool {
    matches!(&ty.kind, Kind::List(item) if !item.parts().is_empty())
}

pub fn is_letters(ty: &Type) -> bool {
    matches!(&ty.kind, Kind::List(item) if item.kind == Kind::Char)
}

fn write_value(out: &mut String, ty: &Type, value: &Value, between: &str) {
    match (value, ty.decimals) {
        (Value::Int(number), _) => out.push_str(itoa::Buffer::new().format(*number)),
        (Value::Float(real), Some(decimals)) => {
            out.push_str(&format!("{real:.*}", usize::from(decimals)))
        }
        (Value::Float(real), None) => out.push_str(&real.to_string()),
        (Value::Bool(flag), _) => out.push(if *flag { '1' } else { '0' }),
        (Value::Null, _) => out.push_str("null"),
        (Value::Char(letter), _) => out.push(*letter),
        (Value::Str(text), _) => out.push_str(text),
        (Value::List(items), _) => {
            for (at, item) in items.iter().enumerate() {
                out.push_str(if at == 0 { "" } else { between });
                let item_type = ty.item(at).unwrap_or(ty);
                write_value(out, item_type, item, separator(item_type));
            }
        }
    }
}
