//! The `auto` generator: inputs made from a problem's types and constraints alone.
//!
//! `sizes` plans an input, with `needs` and `room` keeping the plan possible. `values` then draws
//! each test in one `style`, with `numbers`, `text`, `lists` and `graphs` for their own types.
//! Each of those adds methods to one `ValueGenerator`. Types nest, so a list or a graph calls back to
//! `ValueGenerator::value` for its items.

mod generator;
mod graphs;
mod lists;
mod needs;
mod numbers;
mod palette;
mod rng;
mod room;
mod scale;
mod sizes;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod window;

use crate::model::conform::check_input;
use crate::model::schema::{Instance, Schema};

pub use rng::Rng;
pub use scale::Scale;
pub use sizes::is_a_count;
use style::Style;

/// An input that meets the constraints, or a message naming one that cannot be met.
pub fn generate(schema: &Schema, rng: &mut Rng, scale: Scale) -> Result<Vec<Instance>, String> {
    // Rare mixes of constraints, such as distinct graphs, are met by chance rather than by design.
    const REDRAWS: usize = 12;
    let mut scale = scale;
    let mut redraws = 0;
    loop {
        let input = draw(schema, rng, scale)?;
        match check_input(schema, &input) {
            Ok(()) => return Ok(input),
            Err(violation) if redraws == REDRAWS => {
                return Err(format!("no input was found that is valid: {violation}"));
            }
            Err(_) => redraws += 1,
        }
        if let Scale::UpTo(level) | Scale::Reaching { level, .. } = &mut scale {
            *level = (*level / 2).max(redraws as i64 / 2);
        }
    }
}

fn draw(schema: &Schema, rng: &mut Rng, scale: Scale) -> Result<Vec<Instance>, String> {
    let plans = sizes::plan(schema, rng, scale)?;
    let tests = plans.into_iter().map(|plan| {
        let (style, level) = match scale {
            Scale::UpTo(level) | Scale::Reaching { level, .. } => (Style::draw(rng), level),
            Scale::Exactly { value, .. } => (Style::EVEN, value),
        };
        values::draw_test(schema, rng, style, level.max(0), plan)
    });
    Ok(tests.collect())
}
