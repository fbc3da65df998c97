//! Finds the chains of comparisons that go on from each row into the next.

use super::lowering::Lowering;
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::algebra::interval::{Operator, saturate};
use crate::input::schema::rule_set::RisingRun;
use crate::input::schema::span::Bound;

/// A rule that `from + step <= to`, where `from` is in the same row or in the one before.
struct Link<'a> {
    from: usize,
    to: usize,
    step: i64,
    is_from_row_before: bool,
    rule: &'a DraftRule,
}

impl Lowering<'_> {
    /// Gives each run with the rule that its values must have room, which the sizes have to meet.
    pub fn runs(&self) -> Vec<(RisingRun, DraftRule)> {
        let links: Vec<Link> = self
            .rules
            .iter()
            .filter_map(|rule| self.link(rule))
            .collect();
        let starts = links.iter().filter(|link| link.is_from_row_before);
        starts.filter_map(|start| self.run(start, &links)).collect()
    }

    fn link<'a>(&self, rule: &'a DraftRule) -> Option<Link<'a>> {
        let Condition::Compare(comparison) = &rule.condition else {
            return None;
        };
        let [(low, high)] = &comparison.inequalities()[..] else {
            return None;
        };
        let ((Expression::Value(from), before), (Expression::Value(to), after)) =
            (low.split_offset(), high.split_offset())
        else {
            return None;
        };
        let offset = |access: &Access| match access.indexes().collect::<Vec<_>>()[..] {
            [index] if *index.split_offset().0 == Expression::Index(0) => {
                Some(index.split_offset().1)
            }
            _ => None,
        };
        let rows_apart = offset(to)? - offset(from)?;
        let is_link = from.param == to.param
            && before >= after
            && (0..=1).contains(&rows_apart)
            && rule.role == RuleRole::Stated;
        (is_link && self.fields.is_integer(to.field)).then_some(Link {
            from: from.field,
            to: to.field,
            step: saturate(before - after),
            is_from_row_before: rows_apart == 1,
            rule,
        })
    }

    fn run(&self, start: &Link, links: &[Link]) -> Option<(RisingRun, DraftRule)> {
        let mut fields = vec![(start.to, start.step)];
        while fields[fields.len() - 1].0 != start.from {
            let is_next = |link: &&Link| {
                !link.is_from_row_before
                    && link.from == fields[fields.len() - 1].0
                    && fields.iter().all(|(own, _)| *own != link.to)
            };
            fields.push(
                links
                    .iter()
                    .find(is_next)
                    .map(|link| (link.to, link.step))?,
            );
        }
        let run = RisingRun {
            fields: fields
                .iter()
                .map(|(field, step)| (self.fields.every(*field), *step))
                .collect(),
        };
        let low = self.types[start.to]
            .range
            .map_or(Bound::Lowest, |span| span.low)
            .into();
        let high = self.types[start.from]
            .range
            .map_or(Bound::Highest, |span| span.high)
            .into();
        let rows = self.lengths.get(&self.fields.line(start.to)[0])?.clone();
        let rise = Expression::Number(fields.iter().map(|(_, step)| i128::from(*step)).sum());
        let last = Expression::binary(
            Operator::Add,
            low,
            Expression::binary(Operator::Multiply, rows, rise),
        );
        let condition =
            Condition::numbers(last.plus(-i128::from(start.step)), Relation::AtMost, high);
        Some((
            run,
            DraftRule {
                condition,
                each: None,
                role: RuleRole::Implied,
                place: start.rule.place,
            },
        ))
    }
}
