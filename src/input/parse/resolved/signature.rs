//! The fields of a function's input, and the names that constraints give to their parts.

use super::resolver::Resolver;
use crate::input::parse::error::NotationError;
use crate::input::parse::parsed::syntax::{Claim, Sign, Term, TermKind};
use crate::input::schema::call::{Signature, Usage};
use crate::input::schema::definition::Param;
use crate::input::schema::types::{Kind, Type};

const MOST_COLUMNS: i128 = 16;

impl Resolver {
    pub fn read_signature(&mut self, params: &[Param], signature: &Signature) {
        self.fields.is_function = true;
        for param in params {
            let field = self.add_type(None, &param.ty);
            self.name_value(field, &param.name);
            self.fields.params.push(field);
        }
        self.fields.answer = self.add_type(None, &signature.answer);
        match &signature.usage {
            Usage::Calls(methods) => self.name_methods(methods),
            Usage::Once(_) | Usage::RoundTrip { .. } => self.name_answer(),
        }
    }

    /// A field of the input may have taken the name.
    pub fn name_answer(&mut self) {
        if !self.fields.has("answer") {
            let answer = self.fields.answer;
            self.fields[answer].name = Some("answer".into());
        }
    }

    fn add_type(&mut self, parent: Option<usize>, ty: &Type) -> usize {
        let field = self.fields.add(parent, ty.kind.clone(), 0);
        self.fields[field].ty = ty.clone();
        for part in ty.parts() {
            self.add_type(Some(field), part);
        }
        field
    }

    /// Reads `times[i] = (u, v, w)`, and says whether the claim was of that form.
    pub fn name_columns(&mut self, claim: &Claim) -> Result<bool, NotationError> {
        let Some([row, tuple]) = two_equal(claim) else {
            return Ok(false);
        };
        let (TermKind::Name(..), TermKind::Tuple(columns)) = (&row.kind, &tuple.kind) else {
            return Ok(false);
        };
        let names: Option<Vec<&str>> = columns.iter().map(Term::bare_name).collect();
        let (Some(names), true) = (names, self.fields.is_function) else {
            return Ok(false);
        };
        for field in self.fields.subject_fields(row)? {
            if !self.make_row(field, names.len()) {
                return Err(row.place.fault(format!(
                    "{} is not a list of {} values",
                    self.fields.spell(field),
                    names.len()
                )));
            }
            for (at, name) in names.iter().enumerate() {
                self.give_name(self.fields[field].children[at], columns[at].place, name)?;
            }
        }
        Ok(true)
    }

    /// Under `a[i].length == 2`, `a[i][0]` and `a[i][1]` are fields with bounds of their own.
    pub fn find_columns(&mut self, claims: &[Claim]) {
        let terms: Vec<&Term> = claims
            .iter()
            .flat_map(Claim::terms)
            .flat_map(Term::all)
            .collect();
        for [length, count] in claims.iter().filter_map(two_equal) {
            if let (
                TermKind::Call(function, arguments),
                TermKind::Integer(count @ 1..=MOST_COLUMNS),
            ) = (&length.kind, &count.kind)
                && let [
                    row @ Term {
                        kind: TermKind::Name(name, indexes),
                        ..
                    },
                ] = &arguments[..]
                && function == "len"
                && !indexes.is_empty()
            {
                let picks_a_column = |term: &&Term| {
                    matches!(&term.kind, TermKind::Name(own, inner)
                        if own == name && inner.get(indexes.len()).is_some_and(Term::is_constant))
                };
                if !terms.iter().any(picks_a_column) {
                    continue;
                }
                for field in self.fields.subject_fields(row).unwrap_or_default() {
                    self.make_row(field, *count as usize);
                }
            }
        }
    }

    /// Turns a list into a tuple of its items, and says whether the field now is one of that many.
    fn make_row(&mut self, field: usize, count: usize) -> bool {
        let ty = &self.fields[field].ty;
        if self.fields.is_function
            && matches!(ty.kind, Kind::List(_))
            && ty.handover.whole().is_none()
        {
            let item = self
                .fields
                .nested_type(self.fields[field].children[0], &|field| {
                    &self.fields[field].ty
                });
            self.fields[field].ty = Type::of(Kind::Tuple(Vec::new()));
            for _ in 1..count {
                self.add_type(Some(field), &item);
            }
        }
        matches!(self.fields[field].ty.kind, Kind::Tuple(_))
            && self.fields[field].children.len() == count
    }
}

fn two_equal(claim: &Claim) -> Option<[&Term; 2]> {
    match claim {
        Claim::Chain(groups, signs)
            if *signs == [Sign::Equal] && groups.iter().all(|group| group.len() == 1) =>
        {
            Some([&groups[0][0], &groups[1][0]])
        }
        _ => None,
    }
}
