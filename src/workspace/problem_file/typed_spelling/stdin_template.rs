//! Reads the `stdin` key: text with places for sizes and values, such as `{N}` and `{a:lines}`.

use crate::input::schema::template::{Layout, TemplatePiece};
use crate::input::{Schema, Template};

pub fn parse_template(text: &str, schema: &Schema) -> Result<Template, String> {
    let text: String = text
        .trim_end()
        .lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect();
    let mut parts = text.split('{');
    let mut pieces = vec![TemplatePiece::Literal(
        parts.next().unwrap_or_default().into(),
    )];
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
        let param = schema.param_named(name).map(|at| TemplatePiece::Value {
            at: Some(at),
            layout: if style == "lines" {
                Layout::ItemALine
            } else {
                Layout::ByType
            },
        });
        let piece = param.or(schema.size_named(name).map(TemplatePiece::Size));
        pieces.push(
            piece.ok_or_else(|| format!("{{{name}}} is neither a size nor a part of the input"))?,
        );
        pieces.push(TemplatePiece::Literal(literal.into()));
    }
    let is_written = |param: usize| {
        pieces
            .iter()
            .any(|piece| matches!(piece, TemplatePiece::Value { at, .. } if *at == Some(param)))
    };
    match (0..schema.params.len()).find(|param| !is_written(*param)) {
        Some(param) => Err(format!(
            "the template never writes {{{}}}",
            schema.params[param].name
        )),
        None => Ok(Template(pieces)),
    }
}
