//! Finds the graphs that no line calls one, and checks the ends of every graph's edges.

use super::lowering::Lowering;
use crate::input::parse::error::{NotationError, Place};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::span::Bound;
use crate::input::schema::types::{GraphRule, Kind};

impl Lowering<'_> {
    /// Distinct pairs under `u < v` or `u != v` are a simple graph, whose room the generator knows.
    pub fn find_simple_graphs(&mut self) {
        for rule in self.rules.clone() {
            let Condition::Compare(one) = &rule.condition else {
                continue;
            };
            let (Expression::Value(from), Expression::Value(to)) = (&one.left, &one.right) else {
                continue;
            };
            let are_ends = [from, to]
                .iter()
                .all(|end| end.is_every() && self.is_vertex(end.field));
            let is_pair = |fields: &[usize]| {
                fields == [from.field, to.field] || fields == [to.field, from.field]
            };
            let row = self.fields[from.field]
                .parent
                .filter(|row| is_pair(&self.fields[*row].children));
            let list = match row.and_then(|row| self.fields[row].parent) {
                Some(list) => Some(&mut self.types[list]),
                None => self
                    .columns
                    .iter_mut()
                    .find(|column| is_pair(&column.fields))
                    .map(|column| &mut column.list),
            };
            if let Some(list) =
                list.filter(|list| list.distinct && !list.graph.contains(&GraphRule::Simple))
                && are_ends
                && matches!(one.relation, Relation::Less | Relation::Unequal)
            {
                list.graph.push(GraphRule::Simple);
                list.graph
                    .extend((one.relation == Relation::Unequal).then_some(GraphRule::Directed));
            }
        }
    }

    fn is_vertex(&self, field: usize) -> bool {
        let ty = &self.types[field];
        self.fields.is_integer(field) && ty.has_both_bounds() && ty.one_of.is_empty()
    }

    pub fn check_graph(&self, list: usize) -> Result<(), NotationError> {
        if self.types[list].graph.is_empty() {
            return Ok(());
        }
        let row = self.fields[list].children[0];
        let (ty, fields) = (&self.types[row], &self.fields[row].children);
        let has_two = ty
            .length
            .is_some_and(|span| matches!(span.low, Bound::Number(2..)));
        let ends = match ty.kind {
            Kind::List(_) if has_two => &fields[..1],
            Kind::Tuple(_) => fields.get(..2).unwrap_or_default(),
            _ => &[],
        };
        self.check_ends(self.place_of(list), ends)
    }

    pub fn check_ends(&self, place: Place, ends: &[usize]) -> Result<(), NotationError> {
        if ends.is_empty() || !ends.iter().all(|end| self.is_vertex(*end)) {
            return Err(place.fault("a graph's rows must start with two whole numbers that have bounds, as in 1 <= u, v <= n"));
        }
        let has_local_bound = self.rules.iter().any(|rule| {
            let leaves: Vec<&Expression> = rule.condition.leaves().collect();
            let mut fields = leaves.iter().filter_map(|leaf| leaf.access());
            fields.clone().any(|access| ends.contains(&access.field))
                && fields.any(|access| self.types[access.field].count_field.is_some())
        });
        match has_local_bound {
            true => Err(place.fault("a graph's vertices must be counted outside any group; for several graphs, use `t tests:`")),
            false => Ok(()),
        }
    }
}
