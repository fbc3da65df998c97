//! Turns a name and its indexes into the way to a value.

use std::collections::BTreeMap;

use super::reader::{Sort, TermReader, sort_of};
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Term, TermKind};
use crate::input::parse::resolved::drafts::RuleRole;
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

impl TermReader<'_> {
    /// A name that no field has is an index if it stands in brackets. In a length it is the row's number.
    pub fn bare_index(&mut self, term: &Term, name: &str) -> Option<Expression> {
        if let RuleRole::LengthOf(list) = self.role {
            if name != "i" {
                return None;
            }
            let rows = self.fields.lists_around(list).pop()?;
            return Some(self.index(format!("#{rows}")));
        }
        if self.indexes.iter().any(|known| known == name) {
            return Some(self.index(name.into()));
        }
        let terms = self.test?.terms().into_iter().flat_map(Term::all);
        let indexed = terms.filter(|other| matches!(other.kind, TermKind::Name(..)));
        let is_in_brackets = indexed
            .flat_map(Term::inner)
            .flat_map(Term::all)
            .any(|index| index == term);
        is_in_brackets.then(|| self.index(name.into()))
    }

    pub fn index(&mut self, name: String) -> Expression {
        let known = self.indexes.iter().position(|known| *known == name);
        Expression::Index(known.unwrap_or_else(|| {
            self.indexes.push(name);
            self.indexes.len() - 1
        }))
    }

    fn choose(&mut self, key: String, options: &[usize]) -> usize {
        let (taken, count) = self.choices.entry(key).or_insert((0, options.len()));
        *count = (*count).max(options.len());
        options[*taken % options.len()]
    }

    /// Written indexes lead into the field as far as they can, and any others are of the rows around it.
    pub fn value(
        &mut self,
        term: &Term,
        wants_length: bool,
    ) -> Result<(Expression, Sort), NotationError> {
        let fields = self.fields;
        let TermKind::Name(name, written) = &term.kind else {
            return Err(term.place.fault("expected a name"));
        };
        let named = self.choose(name.clone(), &fields.named(name));
        let around = fields.lists_around(named);
        let depth = std::iter::successors(Some(named), |field| {
            let opens = fields.is_sequence(*field) || self.fields.is_function;
            if opens {
                fields[*field].children.first().copied()
            } else {
                None
            }
        });
        let mut depth = depth.count() - 1;
        if wants_length && fields[named].ty.kind == Kind::String && !around.is_empty() {
            depth = 0;
        }
        let outer_count = written.len().saturating_sub(depth);
        if outer_count > around.len() {
            return Err(written[0].place.fault(format!(
                "{name} has too many indexes; it is not a list of that depth"
            )));
        }
        let mut given = BTreeMap::new();
        for (list, index) in around[around.len() - outer_count..].iter().zip(written) {
            given.insert(*list, self.number(index)?);
        }
        let mut field = named;
        for index in &written[outer_count..] {
            let children = &fields[field].children;
            field = match (fields.is_sequence(field), self.fields.constant(index)) {
                (true, _) => {
                    given.insert(field, self.number(index)?);
                    children[0]
                }
                (false, Some(Value::Int(column))) => {
                    let column = usize::try_from(column)
                        .ok()
                        .and_then(|column| children.get(column));
                    *column.ok_or_else(|| {
                        index
                            .place
                            .fault(format!("{} has no such item", fields.spell(field)))
                    })?
                }
                (false, _) if self.fields.is_index(index) && !children.is_empty() => self.choose(
                    format!("[{}]", index.bare_name().unwrap_or_default()),
                    children,
                ),
                (false, _) => {
                    return Err(index
                        .place
                        .fault("expected a number, or a new letter for every item"));
                }
            };
        }
        let access = fields.access(field, |list| {
            given
                .remove(&list)
                .unwrap_or_else(|| self.index(format!("#{list}")))
        });
        Ok((Expression::Value(access), sort_of(&fields[field].ty.kind)))
    }

    /// Every number, letter or string below a list.
    pub fn items_of(
        &mut self,
        list: Expression,
        place: Place,
    ) -> Result<(Expression, Sort), NotationError> {
        let fields = self.fields;
        let Some(list) = list.access() else {
            return Err(place.fault("expected a list"));
        };
        let mut field = list.field;
        while matches!(fields[field].ty.kind, Kind::List(_)) {
            field = fields[field].children[0];
        }
        if sort_of(&fields[field].ty.kind) == Sort::List {
            return Err(place.fault(format!(
                "{} has rows of several fields; name one of them",
                fields.spell(list.field)
            )));
        }
        let mut known = list.indexes().cloned();
        let mut level = 0;
        let access = fields.access(field, |_| {
            known.next().unwrap_or_else(|| {
                level += 1;
                self.index(format!("@{level}"))
            })
        });
        Ok((Expression::Value(access), sort_of(&fields[field].ty.kind)))
    }
}
