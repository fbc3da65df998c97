//! Draws the values of one test, once its sizes are known.

use smallvec::SmallVec;

use super::adversary::Guide;
use super::generator::ValueGenerator;
use super::rng::Rng;
use super::sizes::TestSizes;
use super::style::{Spread, Style};
use crate::input::repair::repair;
use crate::input::repair::sizes::room;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// Whatever could not be drawn is left for the check of the whole input to name.
pub fn draw_test(
    schema: &Schema,
    rng: &mut Rng,
    style: Style,
    level: i64,
    plan: TestSizes,
    mut guide: Option<&mut Guide>,
) -> Instance {
    let mut order: SmallVec<[usize; 8]> = (0..schema.params.len()).collect();
    if !style.is_even {
        rng.shuffle(&mut order);
    }
    // Targets and start points drawn after the lists can be taken from them.
    if style.is_even || !rng.one_in(4) {
        order.sort_by_key(|at| schema.params[*at].ty.parts().is_empty());
    }
    let mut generator = ValueGenerator {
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
        windows: SmallVec::new(),
        palettes: Vec::new(),
        numbers: Vec::with_capacity(32),
        strings: Vec::new(),
        has_copied_latest: false,
        last_changed: 0,
        spare_letters: Vec::new(),
        counts: Vec::new(),
        shares: Vec::new(),
        leanings: Vec::new(),
        set_lengths: guide
            .as_ref()
            .map(|guide| guide.lengths.clone())
            .unwrap_or_default(),
        keeps_shape: false,
    };
    for (done, &at) in order.iter().enumerate() {
        let mut value = generator.argument(at, &order[..done], plan.budget);
        if let Some(guide) = &mut guide {
            value = guide.reshape(&mut generator, at, value);
            generator.keeps_shape = guide.has_shaped_anything();
        }
        generator.test.args[at] = value;
    }
    if !schema.rules.need_repair() {
        return generator.test;
    }
    let mut test = Instance {
        sizes: generator.test.sizes.clone(),
        args: std::mem::take(&mut generator.test.args),
    };
    // The generator's own checks of a value still read the parameters that hold sizes.
    generator.test.args = test
        .args
        .iter()
        .map(|arg| Value::Int(arg.as_int().unwrap_or(0)))
        .collect();
    repair(schema, &mut test, &mut generator);
    test
}

impl ValueGenerator<'_> {
    fn argument(&mut self, at: usize, earlier: &[usize], budget: i64) -> Value {
        let schema = self.schema;
        if let Some(size) = schema.sizes.iter().position(|size| size.param == Some(at)) {
            return Value::Int(self.test.sizes[size]);
        }
        let ty = &schema.params[at].ty;
        if let Some(copy) = self.part_of_earlier_tree(ty, earlier) {
            return copy;
        }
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
            _ if !ty.one_of.is_empty() => self.member(ty),
            Kind::Choice(rows) => {
                let row = self.alternative(rows);
                self.value(row, budget)
            }
            Kind::Int | Kind::Long if ty.count_field.is_some() => {
                Value::Int(self.count(ty, budget))
            }
            Kind::Int | Kind::Long => Value::Int(self.integer(ty)),
            Kind::Float => Value::Float(self.float(ty)),
            Kind::Bool => Value::Bool(self.boolean()),
            Kind::Char => Value::Char(self.letter(ty)),
            Kind::String => Value::Str(self.string(ty, budget)),
            Kind::List(item) => Value::List(match ty.node_rows() {
                Some(structure) => self.nodes(ty, structure, budget),
                None => self.list(ty, item, budget),
            }),
            Kind::Tuple(types) => {
                self.is_parameter = false;
                let share = budget / types.len().max(1) as i64;
                // Local lengths multiply, as those of a grid do, so each gets a root of the share.
                let counts = types.iter().filter(|ty| ty.count_field.is_some()).count();
                let count_share = if counts > 1 {
                    share.max(0).isqrt()
                } else {
                    share
                };
                let share_of = |ty: &Type| {
                    if ty.count_field.is_some() {
                        count_share
                    } else {
                        share
                    }
                };
                let mut fields: Vec<_> = types
                    .iter()
                    .map(|ty| self.value(ty, share_of(ty)))
                    .collect();
                for at in 1..fields.len() {
                    self.stretch(&types[at - 1..=at], &mut fields[at - 1..=at]);
                    if self.style.orders_pairs
                        && types[at - 1] == types[at]
                        && types[at].local_length.is_none()
                    {
                        fields[at - 1..=at].sort();
                    }
                }
                Value::List(fields)
            }
        }
    }

    /// Two like numbers of a row are often the ends of a range. Some tests have only short ones,
    /// anywhere, and some only nearly whole ones.
    fn stretch(&mut self, types: &[Type], ends: &mut [Value]) {
        if self.style.spread == Spread::Mixed || self.wanted > 0 {
            return;
        }
        if let [Value::Int(start), Value::Int(end)] = ends
            && let Some([first, second]) =
                room::like_ranges([&types[0], &types[1]], &self.test.sizes)
        {
            let slack = (room::width(first) / 10).min(3);
            (*start, *end) = match self.style.spread {
                Spread::Wide => (
                    first.0 + self.rng.between(0, slack),
                    second.1 - self.rng.between(0, slack),
                ),
                _ => {
                    let start = self.rng.between(first.0, first.1);
                    (
                        start,
                        start
                            .saturating_add(self.rng.between(0, 1))
                            .min(second.1)
                            .max(second.0),
                    )
                }
            };
        }
    }

    fn member(&mut self, ty: &Type) -> Value {
        match ty.literal() {
            Some(only) => only.clone(),
            None => ty.one_of[self.letter_index(ty.one_of.len())].clone(),
        }
    }

    /// The alternatives are mixed as letters are, so one input may have nearly all of one kind.
    fn alternative<'t>(&mut self, rows: &'t [Type]) -> &'t Type {
        let first = self.letter_index(rows.len());
        let mut in_turn = rows.iter().cycle().skip(first).take(rows.len());
        in_turn
            .find(|row| room::has_a_value(row, &self.test.sizes))
            .unwrap_or(&rows[first])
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
