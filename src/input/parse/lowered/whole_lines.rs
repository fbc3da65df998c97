//! Finds the strings of a `format` that cannot be read as one word.

use super::lowering::Lowering;
use crate::input::parse::error::NotationError;
use crate::input::schema::definition::Schema;
use crate::input::schema::template::{Layout, Template, TemplatePiece};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

impl Lowering<'_> {
    /// A string that may be empty or have spaces is not one word, so it must end its line.
    pub fn template(
        &self,
        mut pieces: Vec<TemplatePiece>,
        schema: &Schema,
    ) -> Result<Template, NotationError> {
        let least: Vec<i64> = schema.extents().iter().map(|ends| ends.0).collect();
        self.mark_whole_lines(&mut pieces, None, &least)?;
        Ok(Template(pieces))
    }

    fn mark_whole_lines(
        &self,
        pieces: &mut [TemplatePiece],
        holder: Option<usize>,
        least: &[i64],
    ) -> Result<(), NotationError> {
        let siblings = holder.map_or(&self.fields.params, |holder| &self.fields[holder].children);
        for position in 0..pieces.len() {
            let ends_line = pieces.get(position + 1) == Some(&TemplatePiece::LineEnd);
            let TemplatePiece::Value { at, layout } = &mut pieces[position] else {
                continue;
            };
            let field = siblings[at.unwrap_or(0)];
            let children = &self.fields[field].children;
            match layout {
                Layout::Rows(inner) => {
                    let is_tuple = matches!(self.types[children[0]].kind, Kind::Tuple(_));
                    self.mark_whole_lines(
                        inner,
                        Some(if is_tuple { children[0] } else { field }),
                        least,
                    )?;
                }
                Layout::Alternatives(rows) => {
                    for (inner, row) in rows.iter_mut().zip(children) {
                        self.mark_whole_lines(inner, Some(*row), least)?;
                    }
                }
                _ => {
                    let is_no_word = |field: &usize| is_no_word(&self.types[*field], least);
                    match self.fields.below(field).into_iter().find(is_no_word) {
                        Some(own)
                            if own == field
                                && ends_line
                                && self.types[own].kind == Kind::String =>
                        {
                            *layout = Layout::RestOfLine;
                        }
                        Some(own) => {
                            return Err(self.place_of(own).fault(format!(
                                "{} may be empty or have a space, so it must be a string that ends its line",
                                self.fields.spell(own)
                            )));
                        }
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_no_word(ty: &Type, least: &[i64]) -> bool {
    let is_split = |member: &Value| matches!(member, Value::Str(text) if text.is_empty() || text.contains(char::is_whitespace));
    ty.letters().is_some_and(|alphabet| {
        alphabet
            .letters()
            .iter()
            .any(|letter| letter.is_whitespace())
    }) || ty.one_of.iter().any(is_split)
        || ty.kind == Kind::String
            && ty.one_of.is_empty()
            && ty.length.is_none_or(|span| span.low.int(least) < 1)
}
