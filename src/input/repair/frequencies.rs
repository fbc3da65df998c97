//! Makes values occur in a list as often as a `Frequency` asks, by changing its keys or its items.

use std::collections::{HashMap, HashSet};

use super::ranges::type_of;
use super::sizes::room;
use super::state::Repair;
use crate::input::check::conform;
use crate::input::rules::census::{Census, each_value};
use crate::input::rules::view::Path;
use crate::input::schema::frequency::{Frequency, FrequencyKeys, Series};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

const MOST_DRAWS: usize = 12;

/// Where the values of a series stand, and what they may be.
struct Slots {
    /// The paths of one value's terms lie side by side.
    paths: Vec<Path>,
    /// One for each term.
    types: Vec<Type>,
    /// The values that no search has passed over yet, if they can be listed.
    untried: Box<dyn Iterator<Item = Value>>,
}

impl Repair<'_> {
    pub(super) fn frequencies(&mut self) {
        for rule in &self.schema.rules.frequencies {
            self.frequency(rule);
        }
    }

    fn frequency(&mut self, rule: &Frequency) -> Option<()> {
        let census = Census::of(self.view(), rule)?;
        self.turns += census.items.len();
        census.broken_keys().next()?;
        match &rule.keys {
            FrequencyKeys::Of(keys) if census.most == 0 => {
                self.keep_apart(keys, &census.keys, &census.items);
                let census = Census::of(self.view(), rule)?;
                self.keep_apart(&rule.counted, &census.items, &census.keys)
            }
            // Keys that took the values of items at random would soon repeat.
            FrequencyKeys::Of(keys)
                if !keys.is_distinct && self.move_keys(keys, &census).is_some() =>
            {
                Some(())
            }
            _ => self.change_items(rule, &census),
        }
    }

    /// `None` if the series has a term that cannot be set.
    fn slots(&self, series: &Series) -> Option<Slots> {
        let (accesses, view) = (series.accesses()?, self.view());
        let mut paths = Vec::new();
        let mut is_of_letters = false;
        each_value(view, series, |value| {
            is_of_letters = matches!(value, Value::Char(_));
            paths.extend(accesses.iter().flat_map(|access| view.path(access)));
        });
        let mut types =
            Vec::from_iter(accesses.iter().map(|one| type_of(self.schema, one).clone()));
        if is_of_letters {
            types[0] = Type {
                alphabet: types[0].letters().cloned(),
                ..Type::of(Kind::Char)
            };
        }
        let untried = match &types[..] {
            [only] => every_value(only.clone(), &self.test.sizes),
            _ => Box::new(std::iter::empty()),
        };
        Some(Slots {
            paths,
            types,
            untried,
        })
    }

    fn suits(&self, slots: &Slots, value: &Value) -> bool {
        let mut parts = slots.types.iter().zip(slots.parts_of(value));
        parts.all(|(ty, part)| conform::fits(self.schema, self.test, ty, part))
    }

    fn fill(&mut self, slots: &Slots, at: usize, value: &Value) {
        let paths = &slots.paths[at * slots.types.len()..];
        for (path, part) in paths.iter().zip(slots.parts_of(value)) {
            self.has_changed |= self.set(path, part.clone()).is_some();
        }
    }

    /// Draws a few values, and then goes on through all of them.
    fn find_value(&mut self, slots: &mut Slots, will_do: impl Fn(&Value) -> bool) -> Option<Value> {
        let draw = |_| {
            let parts = slots.types.iter().map(|ty| self.chooser.fresh(ty));
            let mut parts: Vec<Value> = parts.collect::<Option<_>>()?;
            Some(if parts.len() == 1 {
                parts.remove(0)
            } else {
                Value::List(parts)
            })
        };
        let drawn = (0..MOST_DRAWS).map_while(draw).find(&will_do);
        drawn.or_else(|| slots.untried.find(will_do))
    }

    /// Changes each of the series' `values` that is among the `others`.
    fn keep_apart(&mut self, series: &Series, values: &[Value], others: &[Value]) -> Option<()> {
        let mut slots = self.slots(series)?;
        let others: HashSet<&Value> = others.iter().collect();
        let mut taken: HashSet<Value> = values.iter().cloned().collect();
        let mut last = values.iter().find(|value| !others.contains(value)).cloned();
        for (at, value) in values
            .iter()
            .enumerate()
            .filter(|(_, value)| others.contains(value))
        {
            let is_free =
                |new: &Value| !(others.contains(new) || series.is_distinct && taken.contains(new));
            // New values may clash with each other if both series are of one list, but copies cannot.
            let may_be_new = self.is_first_round || series.is_distinct || last.is_none();
            // Where the others have every value, this series keeps one, which they then give up.
            let new = match may_be_new
                .then(|| self.find_value(&mut slots, is_free))
                .flatten()
            {
                Some(new) => last.insert(new),
                None if series.is_distinct => continue,
                None => last.get_or_insert_with(|| value.clone()),
            };
            taken.insert(new.clone());
            self.fill(&slots, at, new);
        }
        Some(())
    }

    /// Gives each broken key the value of an item that occurs often enough, if any does.
    fn move_keys(&mut self, keys: &Series, census: &Census) -> Option<()> {
        let slots = self.slots(keys)?;
        let will_do = |item: &&Value| census.allows(census.count(item)) && self.suits(&slots, item);
        let items = Vec::from_iter(census.items.iter().filter(will_do));
        items.first()?;
        for at in census.broken_keys() {
            let start = self.chooser.index(items.len());
            // Two such values must often differ, so an item that no parameter has comes first.
            let unused = (start..items.len())
                .chain(0..start)
                .take(1 + items.len() / census.keys.len())
                .find(|other| !self.test.args.contains(items[*other]));
            self.fill(&slots, at, items[unused.unwrap_or(start)]);
        }
        Some(())
    }

    /// The items that are too many become the keys that are lacking, and then spare items do.
    fn change_items(&mut self, rule: &Frequency, census: &Census) -> Option<()> {
        let mut slots = self.slots(&rule.counted)?;
        let mut plan = ItemPlan::of(rule, census);
        loop {
            let (at, value) = match (plan.surplus.pop(), plan.lacking.pop()) {
                (Some(at), Some(key)) => (at, key),
                (None, Some(key)) if !plan.spare.is_empty() => (
                    plan.spare.swap_remove(self.chooser.index(plan.spare.len())),
                    key,
                ),
                (None, _) => return Some(()),
                (Some(at), None) => {
                    let has_room = |new: &Value| plan.count(new) < census.most;
                    let with_room = plan.last.clone().filter(has_room);
                    let new = self.find_value(&mut slots, has_room).or(with_room)?;
                    if rule.keys == FrequencyKeys::Occurring {
                        plan.want(&new, census.least - 1, census);
                    }
                    (at, plan.last.insert(new).clone())
                }
            };
            if self.suits(&slots, &value) {
                self.fill(&slots, at, &value);
                *plan.counts.entry(value).or_default() += 1;
            }
        }
    }
}

impl Slots {
    fn parts_of<'v>(&self, value: &'v Value) -> &'v [Value] {
        match self.types.len() {
            1 => std::slice::from_ref(value),
            _ => value.items(),
        }
    }
}

/// Which items of a list must change, which may, and what they should become.
#[derive(Default)]
struct ItemPlan {
    /// Of the items that are not `surplus`.
    counts: HashMap<Value, i64>,
    surplus: Vec<usize>,
    spare: Vec<usize>,
    lacking: Vec<Value>,
    /// The value that was last found to have room, and may have more.
    last: Option<Value>,
}

impl ItemPlan {
    fn of(rule: &Frequency, census: &Census) -> ItemPlan {
        let mut seen = HashSet::new();
        let mut keys = Vec::from_iter(census.keys.iter().filter(|key| seen.insert(*key)));
        let is_of_all = rule.keys == FrequencyKeys::Occurring;
        // Only so many values can each occur often enough, and the others must go.
        if is_of_all {
            keys.truncate(census.items.len() / census.least.max(1) as usize);
            seen = keys.iter().copied().collect();
        }
        let mut plan = ItemPlan::default();
        for (at, item) in census.items.iter().enumerate() {
            let (least, most) = match (seen.contains(item), is_of_all) {
                (true, _) => (census.least, census.most),
                (false, true) => (0, 0),
                (false, false) => (0, i64::MAX),
            };
            let count = plan.counts.entry(item.clone()).or_default();
            if *count >= most {
                plan.surplus.push(at);
                continue;
            }
            plan.spare.extend((*count >= least).then_some(at));
            *count += 1;
        }
        keys.iter()
            .for_each(|key| plan.want(key, census.least, census));
        plan
    }

    fn count(&self, value: &Value) -> i64 {
        self.counts.get(value).copied().unwrap_or(0)
    }

    /// Adds as many copies to `lacking` as bring the key to that count, and as the list could hold.
    fn want(&mut self, key: &Value, count: i64, census: &Census) {
        let room = census.items.len() - self.lacking.len();
        let copies = count.saturating_sub(self.count(key)).clamp(0, room as i64);
        self.lacking
            .extend(std::iter::repeat_n(key.clone(), copies as usize));
    }
}

/// Numbers come from the one nearest to 0 upward, and then downward. Some kinds have no list.
fn every_value(ty: Type, sizes: &[i64]) -> Box<dyn Iterator<Item = Value>> {
    match ty.kind {
        Kind::Int | Kind::Long if ty.one_of.is_empty() => {
            let (low, high) = room::quotients(&ty, ty.int_range(sizes));
            let start = 0.min(high).max(low);
            let quotients = (start..=high).chain((low..start).rev());
            Box::new(quotients.map(move |own| Value::Int(room::dividend(&ty, own))))
        }
        Kind::Char => Box::new(ty.letter_values().into_iter()),
        _ => Box::new(ty.one_of.into_iter()),
    }
}
