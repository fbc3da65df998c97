//! Draws the values of one test, once its sizes are known.

use crate::model::schema::{Instance, Schema};
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

use super::generator::ValueGenerator;
use super::rng::Rng;
use super::sizes::TestSizes;
use super::style::Style;

/// Whatever could not be drawn is left for the check of the whole input to name.
pub fn draw_test(
    schema: &Schema,
    rng: &mut Rng,
    style: Style,
    level: i64,
    plan: TestSizes,
) -> Instance {
    let mut order: Vec<usize> = (0..schema.params.len()).collect();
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
        windows: Vec::new(),
        palettes: Vec::new(),
        numbers: Vec::new(),
        strings: Vec::new(),
        has_copied_latest: false,
        last_changed: 0,
        spare_letters: Vec::new(),
    };
    for (done, &at) in order.iter().enumerate() {
        generator.test.args[at] = generator.argument(at, &order[..done], plan.budget);
    }
    generator.test
}

impl ValueGenerator<'_> {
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
}

/// The value or a random part of it, if that has the type `wanted`.
fn part_like<'v>(rng: &mut Rng, ty: &Type, value: &'v Value, wanted: &Type) -> Option<&'v Value> {
    if ty == wanted {
        return Some(value);
    }
    let at = rng.index(value.items().len());
    part_like(rng, ty.item(at)?, value.items().get(at)?, wanted)
}
