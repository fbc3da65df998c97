//! Mends each place at which a rule is broken, by changing the values that it names.

use std::borrow::Cow;

use super::ranges::{Ranges, type_of};
use super::shapes::has_shape;
use super::state::Repair;
use crate::input::check::conform;
use crate::input::rules::solve;
use crate::input::rules::view::{IndexCursor, View};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::{Access, Evaluated, Expression, Step, Total};
use crate::input::schema::algebra::interval::{Interval, saturate};
use crate::input::schema::rule_set::Rule;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

const MOST_TRIES: usize = 12;
/// A list is not lengthened past this, whatever a rule asks.
const LONGEST: i128 = 25_000_000;
/// A rule that is beyond repair in this many places is given up for the round.
const MOST_FAILURES: usize = 50;

const TURNS_FOR_A_MEND: usize = 2;

/// A rule, with the totals worked out that do not change from place to place.
pub(super) struct ReadyRule<'a> {
    rule: &'a Rule,
    condition: Cow<'a, Condition>,
}

/// What a new value for one part has to meet.
struct PartDemand<'a> {
    part: &'a Expression,
    conditions: Vec<&'a Condition>,
    /// The parts that will be chosen later, which count as anything that their types allow.
    open: &'a [Expression],
}

/// The conditions that must still hold when `part` changes: those in which it has the last word.
pub(super) fn conditions_on<'a>(rules: &'a [ReadyRule], part: &Expression) -> Vec<&'a Condition> {
    let own = rules
        .iter()
        .filter(|ready| ready.rule.parts.last() == Some(part));
    own.map(|ready| &*ready.condition).collect()
}

impl Repair<'_> {
    pub(super) fn rules(&mut self) {
        let all = &self.schema.rules;
        let ready = |rule| ReadyRule {
            rule,
            condition: self.view().with_totals(rule),
        };
        let mut rules: Vec<ReadyRule> = all.input.iter().chain(&all.implied).map(ready).collect();
        rules.sort_by_key(|ready| turn_of(ready.rule));
        for ready in &rules {
            let parts = &ready.rule.parts;
            let demands = (0..parts.len()).map(|at| {
                let mut conditions = conditions_on(&rules, &parts[at]);
                conditions.extend((at + 1 < parts.len()).then_some(&*ready.condition));
                PartDemand {
                    part: &parts[at],
                    conditions,
                    open: &parts[at + 1..],
                }
            });
            let demands: Vec<PartDemand> = demands.collect();
            let mut cursor = IndexCursor::of(ready.rule);
            let mut failures = 0;
            let stands_alone = self.stands_alone(ready.rule, &rules);
            while failures < MOST_FAILURES && cursor.advance(self.view()) {
                self.turns += 1;
                if !self.view().holds(&ready.condition) {
                    let is_exchanged = self.exchange(ready).is_some();
                    let is_mended = is_exchanged
                        || self.mend_pair(ready.rule).is_some()
                        || self.mend(ready, &demands, &rules);
                    self.has_changed |= is_mended && !(is_exchanged && stands_alone);
                    failures += usize::from(!is_mended);
                    self.turns += TURNS_FOR_A_MEND;
                }
            }
        }
    }

    /// Whether nothing else speaks of the rule's parameter, so that an exchange in it needs no further round.
    fn stands_alone(&self, rule: &Rule, rules: &[ReadyRule]) -> bool {
        let Some(each) = &rule.each else { return false };
        let is_shared = |part: &Expression| {
            part.subject()
                .is_some_and(|access| access.param == each.param)
        };
        rules
            .iter()
            .filter(|other| other.condition.any(&is_shared))
            .count()
            == 1
            && self.schema.rules.columns.is_empty()
            && !self.schema.params[each.param].ty.any(&has_shape)
    }

    /// Changes as little as will do: the last part, or one other, or the last two, and so on. Failing
    /// those, the last part meets just this rule, and the next round mends what that breaks.
    fn mend(&mut self, ready: &ReadyRule, demands: &[PartDemand], rules: &[ReadyRule]) -> bool {
        let Some((last, earlier)) = demands.split_last() else {
            return false;
        };
        if self.meet(last, rules).is_some() {
            return true;
        }
        // An earlier item of the same list has been settled already.
        let field = |demand: &PartDemand| demand.part.access().map(|access| access.field);
        let mut others = earlier
            .iter()
            .rev()
            .filter(|demand| field(demand) != field(last));
        let is_met = others.any(|demand| {
            let alone = PartDemand {
                open: &[],
                conditions: demand.conditions.clone(),
                ..*demand
            };
            self.meet(&alone, rules).is_some()
        });
        let heedless = PartDemand {
            conditions: vec![&ready.condition],
            ..*last
        };
        is_met
            || (0..earlier.len()).rev().any(|start| {
                demands[start..]
                    .iter()
                    .all(|demand| self.meet(demand, rules).is_some())
            })
            || last.conditions.len() > 1 && self.meet(&heedless, rules).is_some()
            || self.replace_row(ready.rule).is_some()
    }

    /// Gives the second item of a pair a number that suits every first item, and not just this one.
    fn mend_pair(&mut self, rule: &Rule) -> Option<()> {
        let across = rule.across.as_ref()?;
        let is_second = |part: &&Expression| matches!(part, Expression::Value(own) if own.indexes().eq(across.indexes()));
        let part = rule.parts.iter().rev().find(is_second)?;
        let access = part.access()?;
        let ty = type_of(self.schema, access);
        if !matches!(ty.kind, Kind::Int | Kind::Long) || !ty.one_of.is_empty() {
            return None;
        }
        let indexes = self.indexes.clone();
        let view = View {
            indexes: &indexes,
            ..self.view()
        };
        let mut cursor = IndexCursor::new(&rule.each, 0);
        let mut conditions = Vec::new();
        while cursor.advance(view) {
            let mut condition = rule.condition.clone();
            condition.rewrite(&mut |leaf| match leaf {
                _ if leaf == part => Some(leaf.clone()),
                Expression::Value(_) | Expression::Index(_) => {
                    view.number(leaf).ok().map(Expression::Number)
                }
                _ => None,
            });
            conditions.push(condition);
        }
        self.turns += conditions.len();
        let demand = PartDemand {
            part,
            conditions: conditions.iter().collect(),
            open: &[],
        };
        let (path, room) = (self.view().path(access)?, self.room(part).ok()?);
        // The numbers near the present one may all be taken, so the search then starts elsewhere.
        for _ in 0..MOST_TRIES {
            if let Some(new) = self.solve(&demand, None) {
                return self.set(&path, Value::Int(saturate(new)));
            }
            let width = (room.high - room.low + 1).clamp(1, i64::MAX.into());
            let start = room.low + self.chooser.index(width as usize) as i128;
            self.set(&path, Value::Int(saturate(start)));
        }
        None
    }

    /// Two values of one row that are in the wrong order change places, which keeps their spread.
    fn exchange(&mut self, ready: &ReadyRule) -> Option<()> {
        let Condition::Compare(comparison) = &*ready.condition else {
            return None;
        };
        let (Relation::Less | Relation::AtMost, Expression::Value(low), Expression::Value(high)) =
            (comparison.relation, &comparison.left, &comparison.right)
        else {
            return None;
        };
        let view = self.view();
        let (low_type, larger) = view.get(low)?;
        let (high_type, smaller) = view.get(high)?;
        let is_held = |access: &Access| {
            let mut fields = self
                .schema
                .rules
                .columns
                .iter()
                .flat_map(|column| &column.fields);
            fields.any(|field| field.field == access.field)
        };
        if low.field == high.field || smaller == larger || is_held(low) != is_held(high) {
            return None;
        }
        let fits = |ty, value| conform::fits(self.schema, self.test, ty, value);
        if !low.indexes().eq(high.indexes())
            || !fits(low_type, &smaller)
            || !fits(high_type, &larger)
        {
            return None;
        }
        let changes = [
            (view.path(low)?, smaller.into_owned()),
            (view.path(high)?, larger.into_owned()),
        ];
        changes
            .into_iter()
            .try_for_each(|(path, value)| self.set(&path, value))
    }

    /// No row of this alternative may fit the sizes, while one of another does.
    fn replace_row(&mut self, rule: &Rule) -> Option<()> {
        let mut row = rule.each.clone()?;
        let at = row
            .steps
            .iter()
            .rposition(|step| matches!(step, Step::Alternative(_)))?;
        row.steps.truncate(at);
        let fresh = self.chooser.fresh(type_of(self.schema, &row))?;
        self.set(&self.view().path(&row)?, fresh)
    }

    pub(super) fn ranges(&self) -> Ranges<'_> {
        Ranges {
            schema: self.schema,
            sizes: &self.test.sizes,
        }
    }

    fn meet(&mut self, demand: &PartDemand, rules: &[ReadyRule]) -> Option<()> {
        match demand.part {
            Expression::Value(access) => {
                let ty = type_of(self.schema, access);
                match ty.kind {
                    Kind::Int | Kind::Long if ty.one_of.is_empty() => {
                        self.meet_with_integer(demand, access)
                    }
                    _ => self.meet_by_trial(demand, access, ty),
                }
            }
            Expression::Length(access) => {
                let length = self.solve(demand, None)?;
                self.resize(access, length)
            }
            Expression::Total(total) => {
                let mut goal = self.solve(demand, None)?;
                // What one count gains, another of the same letters may lose, so it goes halfway.
                let is_rival = |other: &Expression| {
                    other != demand.part
                        && matches!(other, Expression::Total(_))
                        && other.subject() == demand.part.subject()
                };
                if matches!(**total, Total::Count { .. })
                    && demand.conditions.iter().any(|one| one.any(&is_rival))
                {
                    goal -= (goal - self.view().number(demand.part).ok()?) / 2;
                }
                self.reach(demand.part, total, goal, rules)
            }
            // The sizes were settled before the values were drawn.
            _ => (!demand.open.is_empty()).then_some(()),
        }
    }

    /// What the part may be, going by its type.
    pub(super) fn room(&self, part: &Expression) -> Evaluated {
        let room = self.ranges().of(part, None)?;
        Ok(match part {
            Expression::Length(_) if self.chooser.may_add() => room.meet(Interval::up_to(LONGEST)),
            Expression::Length(_) => room.meet(Interval::up_to(self.view().number(part)?)),
            _ => room,
        })
    }

    fn leaf(&self, demand: &PartDemand, tried: Interval, leaf: &Expression) -> Evaluated {
        match leaf {
            _ if leaf == demand.part => Ok(tried),
            _ if demand.open.contains(leaf) => self.room(leaf),
            _ => self.view().leaf(leaf),
        }
    }

    /// A number that meets the demand. With a `field` the chooser has a say, and otherwise it is
    /// the nearest to the present one.
    fn solve(&mut self, demand: &PartDemand, field: Option<usize>) -> Option<i128> {
        let present = self.view().number(demand.part).ok()?;
        let room = self.room(demand.part).ok()?;
        let narrowed = demand.conditions.iter().map(|condition| {
            solve::narrow(condition, demand.part, &|leaf| {
                self.leaf(demand, room, leaf)
            })
        });
        let range = narrowed.fold(room, Interval::meet);
        let wish = match field {
            Some(field) if !range.is_empty() && !range.contains(present) => {
                self.chooser.number(field, range, present)
            }
            _ => present,
        };
        solve::nearest(range, wish, &|tried| {
            let leaves = |leaf: &Expression| self.leaf(demand, tried, leaf);
            demand
                .conditions
                .iter()
                .all(|condition| solve::is_possible(condition, &leaves))
        })
    }

    fn holds_all(&self, demand: &PartDemand) -> bool {
        demand.conditions.iter().all(|condition| match demand.open {
            [] => self.view().holds(condition),
            _ => self.view().number(demand.part).is_ok_and(|own| {
                solve::is_possible(condition, &|leaf| {
                    self.leaf(demand, Interval::of(own), leaf)
                })
            }),
        })
    }

    fn meet_with_integer(&mut self, demand: &PartDemand, access: &Access) -> Option<()> {
        let path = self.view().path(access)?;
        let is_distinct = matches!(access.steps.last(), Some(Step::Item(_))) && {
            let mut list = access.clone();
            list.steps.pop();
            type_of(self.schema, &list).distinct
        };
        // A rule that says the same of every item would only move to another with the trade.
        let is_of_place = !access.is_every()
            || demand
                .conditions
                .iter()
                .flat_map(|one| one.leaves())
                .any(|leaf| {
                    leaf != demand.part && leaf.any(&|inner| matches!(inner, Expression::Index(_)))
                });
        if is_distinct && is_of_place && self.trade_places(demand, &path).is_some() {
            return Some(());
        }
        // A count that is drawn from its whole range would make every row huge.
        let is_count = type_of(self.schema, access).count_field.is_some();
        let new = Value::Int(saturate(
            self.solve(demand, (!is_count).then_some(access.field))?,
        ));
        let (at, list) = path.split_last()?;
        if is_distinct
            && let Some(Value::List(items)) = self.value_mut(list)
            && access.indexes().all(|index| index.is_of_sizes())
            && let Some(holder) = items.iter().position(|item| *item == new)
        {
            items.swap(*at, holder);
        }
        self.set(&path, new)
    }

    /// In a permutation every number is taken, so an item can change only by trading with another.
    fn trade_places(&mut self, demand: &PartDemand, path: &[usize]) -> Option<()> {
        let (at, list) = path.split_last()?;
        let length = self.value_mut(list)?.items().len();
        for _ in 0..MOST_TRIES {
            // The later items are still to be looked at in this round.
            let other = match length - at - 1 {
                0 => self.chooser.index(length),
                later => at + 1 + self.chooser.index(later),
            };
            for is_undoing in [false, true] {
                if let Value::List(items) = self.value_mut(list)? {
                    items.swap(*at, other);
                }
                if !is_undoing && self.holds_all(demand) {
                    return Some(());
                }
            }
        }
        None
    }

    /// For letters, words, floats and sets, where no arithmetic says what would do.
    fn meet_by_trial(&mut self, demand: &PartDemand, access: &Access, ty: &Type) -> Option<()> {
        let path = self.view().path(access)?;
        let old = self.view().get(access)?.1.into_owned();
        if self.holds_all(demand) {
            return Some(());
        }
        let mut listed: Vec<Value> = match old {
            Value::Char(_) => ty.letter_values(),
            Value::Bool(flag) => vec![Value::Bool(!flag)],
            _ => ty.one_of.clone(),
        };
        let first = self.chooser.index(listed.len());
        listed.rotate_left(first);
        let fresh_ones = if listed.is_empty() { MOST_TRIES } else { 0 };
        listed.extend(self.other_sides(demand, ty));
        for at in 0..listed.len() + fresh_ones {
            // An equal value is the last resort under `<=`, and the only one under `==`.
            let tried = match at.checked_sub(fresh_ones) {
                Some(at) => Some(listed[at].clone()),
                None => self.chooser.fresh(ty),
            };
            if tried.and_then(|tried| self.set(&path, tried)).is_some() && self.holds_all(demand) {
                return Some(());
            }
        }
        self.set(&path, old);
        None
    }

    /// The whole values that the part is compared with, where they are of its type.
    fn other_sides(&self, demand: &PartDemand, ty: &Type) -> Vec<Value> {
        let sides = demand
            .conditions
            .iter()
            .flat_map(|condition| condition.sides());
        let values = sides.flat_map(|side| self.view().whole_value(side).map(Cow::into_owned));
        values
            .filter(|value| conform::fits(self.schema, self.test, ty, value))
            .collect()
    }

    pub(super) fn resize(&mut self, access: &Access, length: i128) -> Option<()> {
        let ty = type_of(self.schema, access);
        let path = self.view().path(access)?;
        let present = self.value_mut(&path)?.length()? as i128;
        if length > present {
            let fresh = self.chooser.fresh(&ty.with_length(saturate(length)))?;
            return self.set(&path, fresh);
        }
        match self.value_mut(&path)? {
            Value::List(items) => items.truncate(length as usize),
            Value::Str(text) => *text = text.chars().take(length as usize).collect(),
            _ => return None,
        }
        Some(())
    }
}

/// Rules are mended in the order of the input, with a list's length before its items and the
/// totals after both.
fn turn_of(rule: &Rule) -> (bool, usize, Option<usize>) {
    let field = |part: Option<&Expression>| Some(part?.access()?.field);
    let has_total = rule
        .parts
        .iter()
        .any(|part| matches!(part, Expression::Total(_)));
    (
        has_total,
        field(rule.parts.last()).unwrap_or(0),
        field(rule.parts.first()),
    )
}
