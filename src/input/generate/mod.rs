//! The `auto` generator: inputs made from a problem's types and constraints alone.
//!
//! `generate` takes an `Rng` and a `Scale`, and gives a `Generated` or a `GenerateError`.
//!
//! 1. `sizes` plans the number of tests and their sizes, within the room that `repair::sizes` finds.
//! 2. `values` draws each test in one `Style`. Its `ValueGenerator` has a file of methods for each of
//!    `numbers`, `text`, `lists`, `graphs` and `nodes`, which call back to `value` for their items.
//! 3. `repair` makes the test meet its rules, with `choices` deciding what those leave open.
//! 4. The input is checked, and drawn again if it is not valid.
//!
//! `adversary` builds inputs that are meant to be hard, by the same steps. `edit` changes an input that
//! exists, and `every` lists all the inputs of a small problem. A seed must give the same
//! input in every release, so no draw from the `Rng` may be added, dropped or moved.

pub mod adversary;
mod choices;
pub mod edit;
mod every;
mod generator;
mod graphs;
mod lists;
mod nodes;
mod numbers;
pub mod outcome;
mod palette;
mod rng;
mod scale;
mod sizes;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod window;

use self::outcome::{GenerateError, Generated};
use self::style::Style;
use super::check::conform::check_input;
use super::schema::definition::Schema;
use super::schema::instance::{Input, Instance};

pub use self::every::every_test;
pub use self::rng::Rng;
pub use self::scale::Scale;
pub use self::sizes::is_a_count;

/// An input that meets the constraints, or why there is none.
pub fn generate(schema: &Schema, rng: &mut Rng, scale: Scale) -> Result<Generated, GenerateError> {
    // Rare mixes of constraints, such as distinct graphs, are met by chance rather than by design.
    const REDRAWS: usize = 12;
    // Small inputs are cheap, so a rule that is met only by chance gets more of them.
    const SMALL_REDRAWS: usize = 100;
    const SMALL_WEIGHT: usize = 200;
    const LARGE_WEIGHT: usize = 50_000;
    let mut scale = scale;
    let mut dropped_for = Vec::new();
    let mut redraws = 0;
    loop {
        let tests = draw(schema, rng, scale, redraws)?;
        let Err(violation) = check_input(schema, &tests) else {
            return Ok(Generated {
                tests,
                dropped_for,
                traits: Vec::new(),
            });
        };
        let most_redraws = match (violation.rule, Input::Typed(tests).weight()) {
            (Some(_), ..SMALL_WEIGHT) => SMALL_REDRAWS,
            // A repair that fails is slow, and an exact size cannot be drawn again smaller.
            (Some(_), LARGE_WEIGHT..) if matches!(scale, Scale::Exactly { .. }) => 1,
            _ => REDRAWS,
        };
        if redraws >= most_redraws {
            let rules = schema
                .rules
                .about(&violation.path[..violation.path.len().min(1)]);
            return Err(GenerateError::NoValidDraw { violation, rules });
        }
        redraws += 1;
        dropped_for.extend(violation.rule);
        if let Scale::UpTo(level) | Scale::Reaching { level, .. } = &mut scale {
            // The very least sizes often leave a rule no room, as one item does for `sum(a) == 0`.
            let least = if violation.rule.is_some() { 4 } else { 0 };
            *level = (*level / 2).max(redraws as i64 / 2).max(least);
        }
    }
}

fn draw(
    schema: &Schema,
    rng: &mut Rng,
    scale: Scale,
    redraws: usize,
) -> Result<Vec<Instance>, GenerateError> {
    let plans = sizes::plan(schema, rng, scale, redraws)?;
    let draw_test = |plan: sizes::TestSizes| {
        let (style, level) = match scale {
            Scale::UpTo(level) | Scale::Reaching { level, .. } => (Style::draw(rng, level), level),
            Scale::Exactly { value, .. } => (Style::EVEN, value),
        };
        values::draw_test(schema, rng, style, level.max(0), plan, None)
    };
    Ok(plans.into_iter().map(draw_test).collect())
}
