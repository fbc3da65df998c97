//! Works out from the rules how low and high each number and length can be. Those bounds go into
//! the types, so that most values meet their rules as they are drawn.

use std::collections::{BTreeMap, BTreeSet};

use super::lowering::Lowering;
use crate::input::parse::error::NotationError;
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::rules::solve;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{
    Access, Evaluated, Expression, NoValue, Step, Total,
};
use crate::input::schema::algebra::interval::{Interval, Operator};
use crate::input::schema::types::Kind;

/// Bounds that still move after this many rounds are right, though not the tightest.
const MOST_ROUNDS: usize = 12;

/// Something that has bounds of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoundSlot {
    Size(usize),
    Value(usize),
    Length(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

#[derive(Clone)]
pub struct SlotBounds {
    pub range: Interval,
    /// For each end, these are formulas of the sizes that bound it too.
    pub formulas: [Vec<Expression>; 2],
    /// The lines that made the range what it is.
    pub lines: BTreeSet<usize>,
}

pub struct Bounds<'a> {
    pub lowering: &'a Lowering<'a>,
    pub slots: BTreeMap<BoundSlot, SlotBounds>,
}

impl<'a> Bounds<'a> {
    pub fn of(lowering: &'a Lowering<'a>) -> Result<Bounds<'a>, NotationError> {
        let mut bounds = Bounds {
            lowering,
            slots: BTreeMap::new(),
        };
        let of_input =
            |rule: &&DraftRule| !lowering.speaks_of_answer(rule) && rule.role != RuleRole::Implied;
        let mut rules: Vec<DraftRule> = lowering.rules.iter().filter(of_input).cloned().collect();
        for _ in 0..MOST_ROUNDS {
            let mut has_moved = false;
            for rule in &mut rules {
                rule.condition = bounds.without_idle_options(rule);
                has_moved |= bounds.apply(rule)?;
            }
            if !has_moved {
                break;
            }
        }
        bounds.check_single_values(&rules)?;
        Ok(bounds)
    }

    /// The slot of a leaf that stands for every value of a field whose type can have a range.
    pub fn slot(&self, leaf: &Expression) -> Option<BoundSlot> {
        let is_free = |access: &Access| {
            access.is_every() && self.lowering.types[access.field].one_of.is_empty()
        };
        match leaf {
            Expression::Size(size) => Some(BoundSlot::Size(*size)),
            Expression::Value(access)
                if self.lowering.fields.is_integer(access.field) && is_free(access) =>
            {
                Some(BoundSlot::Value(access.field))
            }
            Expression::Length(access) if is_free(access) => Some(BoundSlot::Length(access.field)),
            _ => None,
        }
    }

    pub fn get(&self, slot: BoundSlot) -> SlotBounds {
        self.slots.get(&slot).cloned().unwrap_or(SlotBounds {
            range: if matches!(slot, BoundSlot::Length(_)) {
                Interval::from(0)
            } else {
                Interval::ALL
            },
            formulas: Default::default(),
            lines: BTreeSet::new(),
        })
    }

    pub fn range(&self, slot: BoundSlot) -> Interval {
        self.slots
            .get(&slot)
            .map_or_else(|| self.get(slot).range, |bounds| bounds.range)
    }

    fn length(&self, list: usize) -> Interval {
        match self.lowering.lengths.get(&list) {
            Some(formula) => self
                .evaluate(formula, None)
                .unwrap_or(Interval::ALL)
                .meet(Interval::from(0)),
            None => self.range(BoundSlot::Length(list)),
        }
    }

    /// The list that an index runs over.
    fn list_of(&self, index: &Expression, each: Option<&Access>) -> Option<usize> {
        let mut lists = self
            .lowering
            .fields
            .lists_around(each?.field)
            .into_iter()
            .zip(each?.indexes());
        Some(lists.find(|(_, own)| *own == index)?.0)
    }

    pub fn evaluate(&self, expression: &Expression, each: Option<&Access>) -> Evaluated {
        expression.evaluate(&|leaf| self.leaf(leaf, each))
    }

    fn leaf(&self, leaf: &Expression, each: Option<&Access>) -> Evaluated {
        let fields = self.lowering.fields;
        Ok(match leaf {
            Expression::Size(size) => self.range(BoundSlot::Size(*size)),
            Expression::Index(_) => self.list_of(leaf, each).map_or(Interval::ALL, |list| {
                let last = self.length(list).high.max(1) - 1;
                Interval::of(self.lowering.types[list].first_index).plus(Interval::new(0, last))
            }),
            Expression::Value(access) => {
                let ty = &self.lowering.types[access.field];
                let members = ty
                    .one_of
                    .iter()
                    .filter_map(|member| member.as_number().map(Interval::of));
                let flags = (ty.kind == Kind::Bool).then_some(Interval::new(0, 1));
                members
                    .reduce(Interval::hull)
                    .or(flags)
                    .unwrap_or_else(|| self.range(BoundSlot::Value(access.field)))
            }
            Expression::Length(access) => self.length(access.field),
            Expression::Total(total) => match &**total {
                Total::Count { .. } => Interval::from(0),
                Total::Fold {
                    operator,
                    term,
                    each,
                    first_index,
                } => {
                    let terms = self.evaluate(term, Some(each))?;
                    let lists = fields
                        .lists_around(each.field)
                        .into_iter()
                        .zip(each.indexes());
                    let own = lists.filter(|(_, index)| matches!(index, Expression::Index(level) if level >= first_index));
                    let mut turns = own
                        .map(|(list, _)| self.length(list))
                        .fold(Interval::of(1), Interval::times);
                    let is_whole = term
                        .leaves()
                        .iter()
                        .all(|leaf| leaf.subject().is_none_or(|access| access == each));
                    if !is_whole || each.is_in_alternative() {
                        turns.low = 0;
                    }
                    if *operator == Operator::Add {
                        terms.times(turns)
                    } else {
                        terms
                    }
                }
            },
            _ => return Err(NoValue::Undefined),
        })
    }

    /// Narrows the slots of one rule, and says whether any moved.
    fn apply(&mut self, rule: &DraftRule) -> Result<bool, NotationError> {
        let each = rule.each.as_ref();
        let leaves: Vec<&Expression> = rule.condition.leaves().collect();
        let mut lines = BTreeSet::from([rule.place.line]);
        for side in rule.condition.sides() {
            side.clone().rewrite(&mut |part| {
                lines.extend(
                    self.slot(part)
                        .into_iter()
                        .flat_map(|slot| self.get(slot).lines),
                );
                None
            });
        }
        if !solve::is_possible(&rule.condition, &|leaf| self.leaf(leaf, each)) {
            return Err(self.lowering.resolved.lines.unmeetable(lines, rule.place));
        }
        let mut narrowed = Vec::new();
        for leaf in leaves.iter().filter(|leaf| self.binds_every(rule, leaf)) {
            let range = solve::narrow(&rule.condition, leaf, &|leaf| self.leaf(leaf, each));
            narrowed.extend(self.slot(leaf).map(|slot| (slot, range)));
        }
        let mut formulas = Vec::new();
        if let Condition::Compare(comparison) = &rule.condition {
            for (low, high) in comparison.inequalities() {
                narrowed.extend(self.bound_by_total(rule, &low, &high));
                for (own, end, other) in [(&low, End::High, &high), (&high, End::Low, &low)] {
                    let (leaf, offset) = own.split_offset();
                    if let Some(slot) = self.slot(leaf)
                        && self.binds_every(rule, leaf)
                    {
                        let found = self.formulas(other, end, each).into_iter();
                        formulas.extend(found.map(|formula| (slot, end, formula.plus(-offset))));
                    }
                }
            }
        }
        let mut has_moved = false;
        for (slot, range) in narrowed {
            let mut bounds = self.get(slot);
            // Arithmetic on an open end gives a huge number, which is no bound.
            let low = if range.low < i64::MIN.into() {
                Interval::ALL.low
            } else {
                range.low
            };
            let high = if range.high > i64::MAX.into() {
                Interval::ALL.high
            } else {
                range.high
            };
            let range = bounds.range.meet(Interval::new(low, high));
            if range.is_empty() || range.low > i64::MAX.into() || range.high < i64::MIN.into() {
                lines.extend(bounds.lines);
                return Err(self.lowering.resolved.lines.unmeetable(lines, rule.place));
            } else if range != bounds.range {
                has_moved = true;
                bounds.range = range;
                bounds.lines.extend(&lines);
                self.slots.insert(slot, bounds);
            }
        }
        for (slot, end, formula) in formulas {
            has_moved |= self.add_formula(slot, end, formula);
        }
        Ok(has_moved)
    }

    /// No term of a sum is greater than the sum, if none is negative.
    fn bound_by_total(
        &self,
        rule: &DraftRule,
        low: &Expression,
        high: &Expression,
    ) -> Option<(BoundSlot, Interval)> {
        let Expression::Total(total) = low else {
            return None;
        };
        let Total::Fold { operator, term, .. } = &**total else {
            return None;
        };
        let slot = self.slot(term)?;
        let is_bound =
            *operator == Operator::Max || *operator == Operator::Add && self.range(slot).low >= 0;
        let most = self.evaluate(high, rule.each.as_ref()).ok()?.high;
        (is_bound
            && high
                .leaves()
                .iter()
                .all(|leaf| leaf.subject().is_none_or(|access| access.steps.is_empty())))
        .then_some((slot, Interval::up_to(most)))
    }

    /// The formulas of the sizes that bound an expression at one end.
    pub fn formulas(
        &self,
        expression: &Expression,
        end: End,
        each: Option<&Access>,
    ) -> Vec<Expression> {
        let (base, offset) = expression.split_offset();
        let of_length = |list: usize| match self.lowering.lengths.get(&list) {
            Some(formula) => vec![formula.clone()],
            None => self.get(BoundSlot::Length(list)).formulas[end as usize].clone(),
        };
        let found = match base {
            Expression::Number(_) => Vec::new(),
            _ if base.is_of_sizes() => vec![base.clone()],
            Expression::Value(access) => {
                self.get(BoundSlot::Value(access.field)).formulas[end as usize].clone()
            }
            Expression::Length(access) => of_length(access.field),
            Expression::Index(_) if end == End::High => {
                self.list_of(base, each).map_or(Vec::new(), |list| {
                    let first = i128::from(self.lowering.types[list].first_index);
                    of_length(list)
                        .into_iter()
                        .map(|length| length.plus(first - 1))
                        .collect()
                })
            }
            _ => Vec::new(),
        };
        found
            .into_iter()
            .map(|formula| formula.plus(offset))
            .collect()
    }

    fn add_formula(&mut self, slot: BoundSlot, end: End, formula: Expression) -> bool {
        let (base, offset) = formula.split_offset();
        // A size's range may name only an earlier size.
        let is_allowed = match (slot, base) {
            (_, Expression::Number(_)) => false,
            (BoundSlot::Size(own), Expression::Size(other)) => *other < own,
            (BoundSlot::Size(_), _) => false,
            (BoundSlot::Value(_) | BoundSlot::Length(_), _) => true,
        };
        let mut bounds = self.get(slot);
        if !is_allowed || implies(&bounds.formulas[end as usize], end, base, offset) {
            return false;
        }
        bounds.formulas[end as usize].retain(|known| known.split_offset().0 != base);
        bounds.formulas[end as usize].push(formula);
        self.slots.insert(slot, bounds);
        true
    }

    /// Whether the rule says something of each of the leaf's values. It says nothing of `n` in a
    /// test that has none of the rows which it compares with `n`.
    fn binds_every(&self, rule: &DraftRule, leaf: &Expression) -> bool {
        let own = leaf.access();
        !rule.condition.any(&|part| match part {
            Expression::Value(access) | Expression::Length(access) => {
                rule.condition
                    .sides()
                    .iter()
                    .any(|side| side.leaves().contains(&part))
                    && !self.exists_beside(access, own)
            }
            Expression::Total(total) => matches!(
                **total,
                Total::Fold {
                    operator: Operator::Min | Operator::Max,
                    ..
                }
            ),
            _ => false,
        }) && rule
            .each
            .as_ref()
            .is_none_or(|each| self.exists_beside(each, own))
    }

    fn exists_beside(&self, access: &Access, own: Option<&Access>) -> bool {
        let fields = self.lowering.fields;
        let alike = own.filter(|own| own.param == access.param);
        let shared = alike.map_or(0, |own| {
            own.steps
                .iter()
                .zip(&access.steps)
                .take_while(|(a, b)| a == b)
                .count()
        });
        let mut steps = access
            .steps
            .iter()
            .zip(fields.line(access.field))
            .skip(shared);
        steps.all(|(step, holder)| match step {
            Step::Field(_) => true,
            Step::Item(index @ Expression::Index(_)) => match self.list_of(index, own) {
                Some(parallel) => {
                    let extent = |list| {
                        Some((
                            self.lowering.lengths.get(&list)?,
                            self.lowering.types[list].first_index,
                        ))
                    };
                    extent(holder).is_some() && extent(holder) == extent(parallel)
                }
                None => self.length(holder).low > 0,
            },
            Step::Item(_) | Step::Alternative(_) => false,
        })
    }
}

/// Whether one of the formulas bounds an end at least as tightly as `base + offset`.
pub fn implies(formulas: &[Expression], end: End, base: &Expression, offset: i128) -> bool {
    formulas
        .iter()
        .map(Expression::split_offset)
        .any(|(own, own_offset)| {
            own == base
                && if end == End::High {
                    own_offset <= offset
                } else {
                    own_offset >= offset
                }
        })
}
