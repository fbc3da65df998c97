//! Shrinks an input by making its generator's random draws simpler, and running the generator again.
//!
//! Every candidate is then the generator's own output, so it is legal whatever its grammar. The idea
//! is that of Hypothesis: MacIver and Donaldson, "Test-Case Reduction via Test-Case Generation", 2020.

mod calls;
mod loops;
mod numbers;
mod shrinker;
#[cfg(test)]
mod tests;

use self::shrinker::DrawShrinker;
use super::OrStopped;

pub use self::shrinker::{Played, Player};

type DrawMove = fn(&mut DrawShrinker) -> OrStopped;

/// A stage runs only when those before it have nothing left to give.
const STAGES: &[&[DrawMove]] = &[
    &[
        numbers::first_of_each_site,
        calls::hoist,
        loops::delete_turns,
        calls::collapse,
    ],
    &[numbers::runs, numbers::each, numbers::together],
    &[
        loops::delete_neighbours,
        numbers::pairs,
        numbers::small_values,
    ],
];

/// The simplest failing input is the last one for which the player said that it still fails.
pub fn shrink_draws(failing: Played, player: &mut dyn Player) -> OrStopped {
    let mut shrinker = DrawShrinker::new(failing, player);
    let mut stage = 0;
    while let Some(moves) = STAGES.get(stage) {
        let gains = shrinker.gains;
        for step in *moves {
            step(&mut shrinker)?;
        }
        stage = if shrinker.gains > gains { 0 } else { stage + 1 };
    }
    Ok(())
}
