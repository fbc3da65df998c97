//! Draws the values of one test, once its sizes are known.

use std::collections::HashSet;

use compact_str::CompactString;

use crate::model::conform;
use crate::model::schema::{Instance, Schema};
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

use super::numbers::Window;
use super::sizes::Plan;
use super::style::{Style, arrange};
use super::text::{self, Palette};
use super::{Rng, room};

pub struct Drawer<'a> {
    pub schema: &'a Schema,
    pub rng: &'a mut Rng,
    pub style: Style,
    /// The sizes, and the arguments drawn so far.
    pub test: Instance,
    /// The longest that a list gets by choice.
    pub level: i64,
    /// While above zero, the style is set aside so that this many different values can turn up.
    pub wanted: i64,
    /// Whether the value being drawn is a whole parameter.
    pub is_parameter: bool,
    pub decimals: u8,
    pub windows: Vec<((i64, i64), Window)>,
    pub palettes: Vec<(usize, Palette)>,
    /// What later values may copy.
    pub numbers: Vec<i64>,
    pub strings: Vec<CompactString>,
    pub has_copied_latest: bool,
    pub last_changed: usize,
    pub spare_letters: Vec<char>,
}

/// Whatever could not be drawn is left for the check of the whole input to name.
pub fn draw_test(schema: &Schema, rng: &mut Rng, style: Style, level: i64, plan: Plan) -> Instance {
    let mut order: Vec<usize> = (0..schema.params.len()).collect();
    if !style.is_even {
        rng.shuffle(&mut order);
    }
    // Targets and start points drawn after the lists can be taken from them.
    if style.is_even || !rng.one_in(4) {
        order.sort_by_key(|at| schema.params[*at].ty.parts().is_empty());
    }
    let mut drawer = Drawer {
        schema,
        decimals: rng.pick(&[0, 1, 1, 2, 3, 6]),
        rng,
        style,
        test: Instance {
            sizes: plan.sizes,
            args: vec![Value::Bool(false); order.len()],
        },
        level,
        wanted: 0,
        is_parameter: true,
        windows: Vec::new(),
        palettes: Vec::new(),
        numbers: Vec::new(),
        strings: Vec::new(),
        has_copied_latest: false,
        last_changed: 0,
        spare_letters: Vec::new(),
    };
    for (done, &at) in order.iter().enumerate() {
        drawer.test.args[at] = drawer.argument(at, &order[..done], plan.budget);
    }
    drawer.test
}

/// How many draws may be spent on finding `count` different values. Using up a whole type takes
/// about count · ln(count) of them, and more where its values are not equally likely.
pub fn patience(count: usize) -> usize {
    64 * count + 2000
}

impl Drawer<'_> {
    pub fn is_uniform(&self) -> bool {
        self.style.is_even || self.wanted > 0
    }

    pub fn uniformly<T>(&mut self, wanted: i64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.wanted;
        self.wanted = wanted.max(before);
        let drawn = draw(self);
        self.wanted = before;
        drawn
    }

    pub fn fits(&self, ty: &Type, value: &Value) -> bool {
        conform::fits(self.schema, &self.test, ty, value)
    }

    fn argument(&mut self, at: usize, earlier: &[usize], budget: i64) -> Value {
        let schema = self.schema;
        if let Some(size) = schema.sizes.iter().position(|size| size.param == Some(at)) {
            return Value::Int(self.test.sizes[size]);
        }
        let ty = &schema.params[at].ty;
        if !ty.parts().is_empty() && !earlier.is_empty() && self.rng.percent(self.style.echo) {
            let source = self.rng.pick(earlier);
            let part = part_like(
                self.rng,
                &schema.params[source].ty,
                &self.test.args[source],
                ty,
            );
            if let Some(copy) = part.cloned().and_then(|part| self.near_copy(ty, part)) {
                return copy;
            }
        }
        self.is_parameter = true;
        self.value(ty, budget)
    }

    pub fn value(&mut self, ty: &Type, budget: i64) -> Value {
        match &ty.kind {
            Kind::Int | Kind::Long => Value::Int(self.integer(ty)),
            Kind::Float => Value::Float(self.float(ty)),
            Kind::Bool => Value::Bool(self.boolean()),
            Kind::Char => Value::Char(self.letter(ty)),
            Kind::String => Value::Str(self.string(ty, budget)),
            Kind::List(item) => Value::List(self.list(ty, item, budget)),
            Kind::Tuple(types) => {
                self.is_parameter = false;
                let share = budget / types.len().max(1) as i64;
                let mut fields: Vec<_> = types.iter().map(|ty| self.value(ty, share)).collect();
                for at in 1..fields.len() {
                    if self.style.orders_pairs && types[at - 1] == types[at] {
                        fields[at - 1..=at].sort();
                    }
                }
                Value::List(fields)
            }
        }
    }

    pub fn length(&mut self, ty: &Type, budget: i64) -> usize {
        let sizes = &self.test.sizes;
        let (low, high) = room::declared_lengths(ty, sizes);
        if low >= high {
            return low as usize;
        }
        let (low, high) = room::lengths(ty, sizes);
        let follows_a_size = ty.length.is_some_and(|span| span.high.size().is_some());
        let reach = match ty.length {
            _ if self.wanted > 0 => low.saturating_add(self.wanted.ilog2() as i64 + 2),
            _ if !ty.graph.is_empty() && self.style.is_even => {
                low.saturating_mul(3).max(self.level)
            }
            _ if follows_a_size => high,
            _ if self.style.is_even => low.saturating_add(text::SHORT),
            None if !self.is_parameter && ty.kind == Kind::String => self.level.min(text::SHORT),
            _ => self.level.max(low.saturating_add(self.level / 2)),
        };
        // Items of free length need some of the budget too.
        let typical = self.level.isqrt();
        let item_weight = ty
            .item(0)
            .map_or(1, |item| room::weight(item, sizes, typical));
        let affordable = if self.wanted > 0 {
            high
        } else {
            budget / item_weight
        };
        let high = high.min(reach).min(affordable).max(low);
        (match (self.wanted > 0, self.style.is_even) {
            (true, _) => self.rng.between(low, high),
            (false, true) => high,
            (false, false) => self.rng.extent(low, high),
        }) as usize
    }

    fn list(&mut self, ty: &Type, item: &Type, budget: i64) -> Vec<Value> {
        let length = self.length(ty, budget);
        let is_row = !std::mem::replace(&mut self.is_parameter, false);
        if length == 0 {
            return Vec::new();
        }
        let share = budget / length as i64;
        let looks_like_graph = || room::vertex_size(ty).is_some() && !ty.distinct;
        let is_graph = !ty.graph.is_empty() || (looks_like_graph() && self.rng.one_in(2));
        let mut items = match is_graph.then(|| self.edges(ty, length, share)).flatten() {
            Some(edges) => edges,
            None if ty.distinct => self.distinct_items(item, length, share),
            // Validators often ask for what `distinct` could have said.
            None if !is_row
                && !self.is_uniform()
                && self.rng.one_in(8)
                && self.has_room(ty, length) =>
            {
                self.distinct_items(item, length, share)
            }
            None => Vec::with_capacity(length),
        };
        while items.len() < length && !ty.distinct && ty.graph.is_empty() {
            items.push(self.item(item, &items, share));
        }
        let is_pair = is_row && length <= 3;
        if ty.sorted {
            items.sort();
        } else if is_pair && self.style.orders_pairs {
            items[..length.min(2)].sort();
        } else if self.style.is_even {
            self.rng.shuffle(&mut items);
        } else if !is_pair && self.wanted == 0 {
            arrange(self.rng, &mut items, !ty.distinct && !is_graph);
        }
        items
    }

    fn has_room(&self, list: &Type, length: usize) -> bool {
        let is_flat = list.parts().iter().all(|item| item.parts().is_empty());
        is_flat && room::count_items(list, &self.test.sizes) >= length as i64
    }

    fn item(&mut self, ty: &Type, earlier: &[Value], budget: i64) -> Value {
        let is_copy =
            !ty.parts().is_empty() && self.wanted == 0 && self.rng.percent(self.style.echo);
        let source = is_copy.then(|| self.style.source(self.rng, earlier.len()));
        let copy = source
            .flatten()
            .and_then(|at| self.near_copy(ty, earlier[at].clone()));
        copy.unwrap_or_else(|| self.value(ty, budget))
    }

    /// A list or tuple, unchanged or with one item changed, if that meets the constraints.
    fn near_copy(&mut self, ty: &Type, mut copy: Value) -> Option<Value> {
        self.is_parameter = false;
        if let Value::List(items) = &mut copy
            && !items.is_empty()
            && !self.rng.percent(self.style.exact)
        {
            let (at, other) = (self.rng.index(items.len()), self.rng.index(items.len()));
            match self.rng.below(4) {
                0 => items.swap(at, other),
                _ => items[at] = self.value(ty.item(at)?, items[at].weight() as i64),
            }
            let is_pair = items.len() <= 3 && self.style.orders_pairs;
            if ty.sorted {
                items.sort();
            } else if is_pair && items.get(1).is_some_and(|second| items[0] > *second) {
                items.swap(0, 1);
            }
        }
        self.fits(ty, &copy).then_some(copy)
    }

    /// Draws in style while that finds new values, and uniformly when it does not.
    fn distinct_items(&mut self, ty: &Type, length: usize, budget: i64) -> Vec<Value> {
        const STYLED_DRAWS: usize = 5;
        /// Up to here a scan is quicker than hashing.
        const SCANNED: usize = 32;
        if matches!(ty.kind, Kind::Int | Kind::Long) {
            let (low, high) = ty.int_range(&self.test.sizes);
            if room::width((low, high)) <= 2 * length as i64 {
                let mut all: Vec<Value> = (low..=high).map(Value::Int).collect();
                self.rng.shuffle(&mut all);
                all.truncate(length);
                return all;
            }
        }
        let mut items = Vec::with_capacity(length);
        let mut seen = HashSet::with_capacity(if length > SCANNED { length } else { 0 });
        let mut misses = 0;
        for _ in 0..patience(length) {
            let remembered = (self.numbers.len(), self.strings.len());
            let item = match misses < STYLED_DRAWS {
                true => self.item(ty, &items, budget),
                false => self.uniformly((length + misses / 64) as i64, |drawer| {
                    drawer.value(ty, budget)
                }),
            };
            let is_new = match length > SCANNED {
                true => seen.insert(item.clone()),
                false => !items.contains(&item),
            };
            if is_new {
                items.push(item);
                misses = 0;
            } else {
                self.numbers.truncate(remembered.0);
                self.strings.truncate(remembered.1);
                misses += 1;
            }
            if items.len() == length {
                break;
            }
        }
        items
    }
}

/// The value or a random part of it, if that has the type `wanted`.
fn part_like<'v>(rng: &mut Rng, ty: &Type, value: &'v Value, wanted: &Type) -> Option<&'v Value> {
    if ty == wanted {
        return Some(value);
    }
    let at = rng.index(value.items().len());
    part_like(rng, ty.item(at)?, value.items().get(at)?, wanted)
}
