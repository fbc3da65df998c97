//! Decides what a written name stands for.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Claim, Sign, Term, TermKind};
use crate::input::parse::resolved::fields::FieldTable;
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::types::Kind;
use crate::text::suggest;

pub const FUNCTIONS: [&str; 9] = [
    "min", "max", "abs", "len", "sum", "count", "gcd", "floor", "ceil",
];

impl FieldTable {
    /// Rewrites what a statement spells in its own way, now that the fields' names are known.
    pub fn respell(&self, term: &mut Term) {
        term.inner_mut()
            .into_iter()
            .for_each(|inner| self.respell(inner));
        let respelled = match &term.kind {
            TermKind::Name(name, indexes) if !self.has(name) => {
                self.respell_name(term, name, indexes)
            }
            TermKind::Call(name, arguments) if FUNCTIONS.contains(&&*name.to_lowercase()) => {
                Some(TermKind::Call(name.to_lowercase(), arguments.clone()))
            }
            // A statement writes n(n-1) for a product.
            TermKind::Call(name, arguments) if self.has(name) && arguments.len() == 1 => {
                let factor = term.beside(TermKind::Name(name.clone(), Vec::new()));
                Some(Term::binary(Operator::Multiply, factor, arguments[0].clone()).kind)
            }
            _ => None,
        };
        if let Some(kind) = respelled {
            term.kind = kind;
        }
    }

    fn respell_name(&self, term: &Term, name: &str, indexes: &[Term]) -> Option<TermKind> {
        if let Ok(flag) = name.to_lowercase().parse::<bool>() {
            return Some(TermKind::Integer(flag.into()));
        }
        // `x_{1}` may be the field `x_1`.
        let suffix = indexes.first().and_then(|index| match &index.kind {
            TermKind::Integer(number) => Some(number.to_string()),
            _ => index.bare_name().map(String::from),
        });
        for joint in ["_", ""] {
            let whole = suffix
                .as_ref()
                .map(|suffix| format!("{name}{joint}{suffix}"));
            if let Some(whole) = whole.filter(|whole| self.has(whole)) {
                return Some(TermKind::Name(whole, indexes[1..].to_vec()));
            }
        }
        let mut splits = name
            .rmatch_indices('_')
            .map(|(at, _)| (&name[..at], &name[at + 1..]));
        let (base, suffix) = splits.find(|(base, _)| self.has(base))?;
        let own = suffix.split('_').map(|index| {
            term.beside(index.parse().map_or_else(
                |_| TermKind::Name(index.into(), Vec::new()),
                TermKind::Integer,
            ))
        });
        Some(TermKind::Name(
            base.into(),
            own.chain(indexes.to_vec()).collect(),
        ))
    }

    /// `n == nums.length` gives a length a name, if no field has that one.
    pub fn name_lengths(&mut self, claim: &Claim) {
        let (groups, signs) = match claim {
            Claim::Chain(groups, signs) => (groups, signs),
            Claim::All(claims) => return claims.iter().for_each(|claim| self.name_lengths(claim)),
            Claim::About(..) | Claim::Any(_) | Claim::Where(..) | Claim::Before(..) => return,
        };
        let is_length = |term: &Term| match &term.kind {
            TermKind::Call(name, _) => name == "len",
            other => matches!(other, TermKind::Bars(_)),
        };
        let is_index = |name: &str| {
            let terms = claim.terms().into_iter().flat_map(Term::all);
            let indexes = terms
                .filter(|term| matches!(term.kind, TermKind::Name(..)))
                .flat_map(Term::inner);
            indexes
                .flat_map(Term::all)
                .any(|index| index.bare_name() == Some(name))
        };
        for (pair, _) in groups
            .windows(2)
            .zip(signs)
            .filter(|(_, sign)| **sign == Sign::Equal)
        {
            let mut sides = pair.iter().flatten();
            if !sides.clone().any(is_length) {
                continue;
            }
            for name in sides
                .by_ref()
                .filter_map(|side| without_offset(side).bare_name())
            {
                // A name that differs from a field's only in case is a slip, and is reported as one.
                let is_known = self
                    .names()
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(name));
                if !is_known && !is_index(name) {
                    let field = self.add(None, Kind::Long, 0);
                    self[field].name = Some(name.into());
                }
            }
        }
    }

    pub fn unknown_name(&self, place: Place, name: &str) -> NotationError {
        let mut names = self.names();
        names.retain(|known| *known != "#");
        let in_other_case = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        // A browser's copy of a subscript turns a_i into ai.
        let with_index = names.iter().find(|known| {
            name.strip_prefix(**known)
                .is_some_and(|rest| ["i", "j", "k"].contains(&rest))
        });
        let advice = match (in_other_case, with_index) {
            (Some(known), _) => format!("; did you mean {known}?"),
            (_, Some(known)) => format!("; did you mean {known}[{}]?", &name[known.len()..]),
            _ if name.ends_with(".val") && self.has("Node.val") => "; write Node.val for the values of all the nodes".into(),
            _ if ["i", "j"].contains(&name) => "; an index needs an item, as in a[i], and its range goes in brackets behind the rule".into(),
            _ => suggest(name, &names),
        };
        place.fault(format!(
            "{} is not the name of a field{advice}",
            crate::text::clip(name, 40)
        ))
    }

    pub fn is_index(&self, term: &Term) -> bool {
        term.bare_name().is_some_and(|name| !self.has(name))
    }

    /// Whether the term stands for every value of a field, as `a[i]` does, and `a[1]` and `g[i][i]` do not.
    pub fn is_whole_field(&self, term: &Term) -> bool {
        match &term.kind {
            TermKind::Name(name, indexes) => {
                let is_column = |index: &Term| {
                    let has_rows = |field: usize| {
                        let mut below = self.below(field).into_iter();
                        below.any(|inner| matches!(self[inner].ty.kind, Kind::Tuple(_)))
                    };
                    index.is_constant()
                        && self.is_function
                        && self.named(name).into_iter().any(has_rows)
                };
                indexes.iter().enumerate().all(|(at, index)| {
                    self.is_index(index) && !indexes[..at].contains(index) || is_column(index)
                })
            }
            _ => false,
        }
    }

    /// The fields that a name and its indexes lead to. Indexes beyond those are of the rows around.
    pub fn subject_fields(&self, term: &Term) -> Result<Vec<usize>, NotationError> {
        let TermKind::Name(name, indexes) = &term.kind else {
            return Err(term.place.fault("expected the name of a field"));
        };
        let mut fields = self.named(name);
        if fields.is_empty() {
            return Err(self.unknown_name(term.place, name));
        } else if !self.is_whole_field(term) {
            return Err(term.place.fault("this can be said of all the items, but not of one; write a new letter as the index"));
        }
        for index in indexes {
            let column = self
                .constant(index)
                .and_then(|value| usize::try_from(value.as_int()?).ok());
            let inside = |field: usize| {
                let children = &self[field].children;
                match (&self[field].ty.kind, column) {
                    (Kind::Tuple(_), Some(column)) => Vec::from_iter(children.get(column).copied()),
                    (Kind::List(_) | Kind::Tuple(_), _) => children.clone(),
                    _ => vec![field],
                }
            };
            fields = fields.into_iter().flat_map(inside).collect();
        }
        Ok(fields)
    }
}

fn without_offset(term: &Term) -> &Term {
    match &term.kind {
        TermKind::Binary(Operator::Add | Operator::Subtract, base, offset)
            if offset.is_constant() =>
        {
            base
        }
        _ => term,
    }
}
