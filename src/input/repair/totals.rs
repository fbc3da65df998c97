//! Brings a sum, a least or greatest value, or a count to a given number.

use super::ranges::type_of;
use super::state::Repair;
use super::values::{ReadyRule, conditions_on};
use super::walk::with_letters;
use crate::input::rules::solve;
use crate::input::rules::view::{IndexCursor, count, is_counted_whole};
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{Access, Evaluated, Expression, Total};
use crate::input::schema::algebra::interval::{Interval, Operator, saturate};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// The terms of a fold, and the one part of each that is changed.
struct Terms<'a> {
    term: &'a Expression,
    lever: &'a Expression,
    conditions: Vec<&'a Condition>,
    each: &'a Access,
    first_index: usize,
    /// Where the term is one number that only its type bounds, this is its range in every row.
    free_range: Option<Interval>,
}

impl Repair<'_> {
    pub(super) fn reach(
        &mut self,
        part: &Expression,
        total: &Total,
        goal: i128,
        rules: &[ReadyRule],
    ) -> Option<()> {
        let change = goal - self.view().number(part).ok()?;
        let saved = self.indexes.clone();
        match total {
            _ if change == 0 => return Some(()),
            Total::Count { within, wanted } => self.change_count(within, wanted, change)?,
            Total::Fold {
                operator,
                term,
                each,
                first_index,
            } => {
                // In a sum of products, one factor alone may not be able to give enough.
                for lever in term
                    .leaves()
                    .into_iter()
                    .rev()
                    .filter(|leaf| leaf.access().is_some())
                {
                    let left = goal - self.view().number(part).ok()?;
                    let conditions = conditions_on(rules, lever);
                    let is_integer = |access| type_of(self.schema, access).one_of.is_empty();
                    let is_free = term == lever
                        && conditions.is_empty()
                        && matches!(lever, Expression::Value(access) if is_integer(access));
                    let terms = Terms {
                        term,
                        lever,
                        conditions,
                        each,
                        first_index: *first_index,
                        free_range: if is_free { self.room(lever).ok() } else { None },
                    };
                    match operator {
                        _ if left.signum() != change.signum() => break,
                        Operator::Add => self.change_sum(&terms, left),
                        _ => self.change_extreme(&terms, *operator, goal),
                    }
                }
            }
        }
        self.indexes = saved;
        // Terms that move in steps may stop short, which another round can make up for.
        (self.view().number(part) != Ok(goal - change)).then_some(())
    }

    fn each_term(&mut self, terms: &Terms, mut visit: impl FnMut(&mut Self, i128)) {
        let mut cursor = IndexCursor::new([terms.each], terms.first_index);
        while cursor.advance(self.view()) {
            self.turns += 1;
            if let Ok(present) = self.view().number(terms.term) {
                visit(self, present);
            }
        }
    }

    /// Either every term gives in proportion to what it can, or a few give all that they can.
    fn change_sum(&mut self, terms: &Terms, change: i128) {
        let mut spare = Vec::new();
        self.each_term(terms, |repair, present| {
            let room = terms
                .free_range
                .or_else(|| repair.term_at(terms, repair.lever_room(terms)?));
            let end = room.map_or(
                present,
                |room| if change > 0 { room.high } else { room.low },
            );
            spare.push((end.saturating_sub(present) * change.signum()).clamp(0, change.abs()));
        });
        let mut shares = vec![0; spare.len()];
        let whole = spare
            .iter()
            .fold(0i128, |sum, one| sum.saturating_add(*one));
        if self.chooser.index(3) < 2 && whole > 0 {
            // Rounding down keeps the shares from adding up to more than the change.
            let part = (change.abs() as f64 / whole as f64).min(1.0) * (1.0 - 1e-12);
            shares = spare
                .iter()
                .map(|one| (*one as f64 * part) as i128)
                .collect();
        }
        let mut left = change.abs() - shares.iter().sum::<i128>();
        let start = self.chooser.index(spare.len());
        for at in (start..spare.len()).chain(0..start) {
            let more = left.min(spare[at] - shares[at]);
            shares[at] += more;
            left -= more;
        }
        let mut shares = shares.into_iter();
        // What one term cannot give, or gives too much, is carried over to the next.
        let mut owed = 0;
        self.each_term(terms, |repair, present| {
            owed += shares.next().unwrap_or(0) * change.signum();
            if owed * change.signum() > 0 {
                let goal = present + owed;
                let within = if change > 0 {
                    Interval::from(goal)
                } else {
                    Interval::up_to(goal)
                };
                owed -= repair
                    .move_term(terms, within)
                    .map_or(0, |now| now - present);
            }
        });
    }

    fn change_extreme(&mut self, terms: &Terms, operator: Operator, goal: i128) {
        let within = match operator {
            Operator::Min => Interval::from(goal),
            _ => Interval::up_to(goal),
        };
        let mut count = 0;
        let mut is_reached = false;
        self.each_term(terms, |repair, _| {
            is_reached |= repair.move_term(terms, within) == Some(goal);
            count += 1;
        });
        let mut passed_over = self.chooser.index(count);
        self.each_term(terms, |repair, _| match passed_over {
            _ if is_reached => {}
            0 => is_reached = repair.move_term(terms, Interval::of(goal)) == Some(goal),
            _ => passed_over -= 1,
        });
    }

    /// Gives each leaf as it stands in the input, but the lever as `tried`.
    fn leaves_with_lever(
        &self,
        terms: &Terms,
        tried: Interval,
    ) -> impl Fn(&Expression) -> Evaluated {
        move |leaf| {
            if leaf == terms.lever {
                Ok(tried)
            } else {
                self.view().leaf(leaf)
            }
        }
    }

    fn lever_room(&self, terms: &Terms) -> Option<Interval> {
        let room = self.room(terms.lever).ok()?;
        let leaves = self.leaves_with_lever(terms, room);
        let narrowed = (terms.conditions.iter())
            .map(|condition| solve::narrow(condition, terms.lever, &leaves));
        Some(narrowed.fold(room, Interval::meet)).filter(|room| !room.is_empty())
    }

    fn term_at(&self, terms: &Terms, lever: Interval) -> Option<Interval> {
        let leaves = self.leaves_with_lever(terms, lever);
        terms.term.evaluate(&leaves).ok()
    }

    /// Moves the lever as little as brings the term `within`, or else as far as it goes that way.
    /// Gives the new term.
    fn move_term(&mut self, terms: &Terms, within: Interval) -> Option<i128> {
        let access = terms.lever.access()?;
        let ty = type_of(self.schema, access);
        let found = match terms.free_range {
            Some(range) => range.clamp(within.clamp(self.view().number(terms.lever).ok()?)),
            None => self.find_lever(terms, ty, within)?,
        };
        match (terms.lever, &ty.kind) {
            (Expression::Length(_), _) => self.resize(access, found)?,
            (_, Kind::Int | Kind::Long) => {
                self.set(&self.view().path(access)?, Value::Int(saturate(found)))?
            }
            (_, Kind::Bool) => self.set(&self.view().path(access)?, Value::Bool(found != 0))?,
            _ => return None,
        }
        self.view().number(terms.term).ok()
    }

    fn find_lever(&self, terms: &Terms, ty: &Type, within: Interval) -> Option<i128> {
        let room = self.lever_room(terms)?;
        let reachable = self.term_at(terms, room)?;
        let within = Interval::new(
            within.low.min(reachable.high),
            within.high.max(reachable.low),
        );
        let range = room.meet(solve::project(
            terms.term,
            within,
            terms.lever,
            &self.leaves_with_lever(terms, room),
        ));
        let members = || ty.one_of.iter().filter_map(Value::as_number);
        solve::nearest(range, self.view().number(terms.lever).ok()?, &|tried| {
            (ty.one_of.is_empty() || members().any(|member| tried.contains(member)))
                && self
                    .term_at(terms, tried)
                    .is_some_and(|term| !term.meet(within).is_empty())
                && (terms.conditions.iter())
                    .all(|one| solve::is_possible(one, &self.leaves_with_lever(terms, tried)))
        })
    }

    /// Replaces `change` values with the wanted one, or that many of it with others. Values that
    /// another rule counts are left alone while there are others.
    fn change_count(&mut self, within: &Access, wanted: &Value, change: i128) -> Option<()> {
        let ty = type_of(self.schema, within);
        let path = self.view().path(within)?;
        let mut value = std::mem::replace(self.value_mut(&path)?, Value::Bool(false));
        let counted = self.counted_values();
        let is_free =
            |ty: &Type, unit: &Value| counted.iter().all(|other| count(ty, unit, other) == 0);
        let mut free_count = 0;
        let mut kept = Vec::new();
        each_unit(ty, &mut value, wanted, &mut |ty, unit| {
            let is_free = is_free(ty, unit);
            free_count += i128::from(is_free);
            if is_free && free_count % (1 + free_count / 64) == 0 {
                kept.push(unit.clone());
            }
        });
        let may_change = |ty: &Type, unit: &Value| match count(ty, unit, wanted) {
            0 => change > 0 && (free_count < change || is_free(ty, unit)),
            _ => change < 0,
        };
        let mut candidates = 0;
        each_unit(ty, &mut value, wanted, &mut |ty, unit| {
            candidates += usize::from(may_change(ty, unit))
        });
        let mut needed = change.unsigned_abs() as usize;
        each_unit(ty, &mut value, wanted, &mut |ty, unit| {
            if needed == 0 || !may_change(ty, unit) {
                return;
            }
            if self.chooser.index(candidates) < needed {
                let new = match change > 0 {
                    true => self.wanted_unit(ty, wanted),
                    false => self.other_unit(ty, wanted, &kept, &is_free),
                };
                if let Some(new) = new {
                    *unit = new;
                    needed -= 1;
                }
            }
            candidates -= 1;
        });
        self.set(&path, value)
    }

    fn counted_values(&self) -> Vec<Value> {
        let parts = self.schema.rules.input.iter().flat_map(|rule| &rule.parts);
        let wanted = parts.filter_map(|part| match part {
            Expression::Total(total) => match &**total {
                Total::Count { wanted, .. } => Some(wanted.clone()),
                Total::Fold { .. } => None,
            },
            _ => None,
        });
        wanted.collect()
    }

    fn wanted_unit(&mut self, ty: &Type, wanted: &Value) -> Option<Value> {
        let has_it = |row: &&Type| {
            row.parts()
                .iter()
                .any(|field| field.literal() == Some(wanted))
        };
        match &ty.kind {
            Kind::Choice(rows) => self.chooser.fresh(rows.iter().find(has_it)?),
            _ => Some(wanted.clone()),
        }
    }

    /// A copy of a value that is there already keeps the mix that the input was drawn with.
    fn other_unit(
        &mut self,
        ty: &Type,
        wanted: &Value,
        kept: &[Value],
        is_free: &dyn Fn(&Type, &Value) -> bool,
    ) -> Option<Value> {
        let is_copied = !matches!(ty.kind, Kind::Choice(_));
        if let Some(copy) = kept.get(self.chooser.index(kept.len()))
            && is_copied
        {
            return Some(copy.clone());
        }
        let mut others: Vec<Value> = match wanted {
            _ if !is_copied => (0..8).filter_map(|_| self.chooser.fresh(ty)).collect(),
            Value::Char(_) => ty.letter_values(),
            Value::Bool(flag) => vec![Value::Bool(!flag)],
            Value::Int(number) if ty.one_of.is_empty() => {
                let room = self.ranges().values(ty);
                let near = (-3..=3).map(|step| room.clamp(i128::from(*number) + step));
                near.map(|number| Value::Int(saturate(number))).collect()
            }
            _ => ty
                .one_of
                .iter()
                .cloned()
                .chain(self.chooser.fresh(ty))
                .collect(),
        };
        others.retain(|other| count(ty, other, wanted) == 0);
        if others.iter().any(|other| is_free(ty, other)) {
            others.retain(|other| is_free(ty, other));
        }
        others.get(self.chooser.index(others.len())).cloned()
    }
}

/// Visits each letter, number, word or row that a count looks at.
fn each_unit(
    ty: &Type,
    value: &mut Value,
    wanted: &Value,
    visit: &mut dyn FnMut(&Type, &mut Value),
) {
    match value {
        _ if is_counted_whole(ty, wanted) => visit(ty, value),
        Value::Str(text) => with_letters(text, |letters| {
            for letter in letters {
                let mut unit = Value::Char(*letter);
                visit(ty, &mut unit);
                if let Value::Char(new) = unit {
                    *letter = new;
                }
            }
        }),
        Value::List(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                each_unit(ty.item(at).unwrap_or(ty), item, wanted, visit);
            }
        }
        Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Char(_) | Value::Null => {}
    }
}
