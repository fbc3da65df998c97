//! Makes a failing input as simple as it can be while it still fails.
//!
//! A move, such as `delete::runs`, edits a test in its `plain` form and offers it to the `Shrinker`. That
//! has the edit repaired with the least change, and keeps it if it has a lower `Complexity`, is valid
//! and new, and still fails. So no move needs to know the constraints.
//!
//! An input with no description is shrunk by `draws` instead.

mod axis;
mod delete;
pub mod draws;
mod lower;
mod order;
mod places;
mod plain;
mod rearrange;
mod renumber;
mod shrinker;
mod substitute;
#[cfg(test)]
mod tests;
mod together;

use std::cell::Cell;

use self::shrinker::Shrinker;
use super::schema::definition::Schema;
use super::schema::instance::Instance;

pub use self::shrinker::{OrStopped, Stopped};

type Move = fn(&mut Shrinker) -> OrStopped;

/// Cheapest first. A stage runs only when those before it have nothing left to give. Within a stage
/// every move has its turn, so one that gains little at a time cannot starve one that gains much.
const STAGES: &[&[Move]] = &[
    &[
        substitute::start_of_chain,
        together::concentrate,
        delete::runs,
    ],
    &[
        lower::sizes,
        rearrange::join,
        lower::runs,
        delete::runs_with_guessed_indexes,
    ],
    &[
        lower::values,
        together::gaps,
        together::pairs,
        together::ratios,
        rearrange::reorder,
    ],
    &[
        substitute::values,
        delete::scattered,
        rearrange::fuse_columns,
        together::absorb,
    ],
    &[rearrange::rename, lower::values_thoroughly, together::trade],
];

/// `still_fails` is asked only about valid inputs that are simpler than the last one it accepted,
/// and never twice about one. `may_go_on` is asked before each candidate is built, since many in a
/// row may come to nothing. An error from either ends the shrink.
pub fn shrink<E>(
    schema: &Schema,
    input: Vec<Instance>,
    still_fails: &mut dyn FnMut(&[Instance]) -> Result<bool, E>,
    may_go_on: &dyn Fn() -> Result<(), E>,
) -> Result<Vec<Instance>, E> {
    let error = Cell::new(None);
    let stop = |reason| {
        error.set(Some(reason));
        Stopped
    };
    let mut ask = |input: &[Instance]| still_fails(input).map_err(stop);
    let may_go_on = || may_go_on().map_err(stop);
    let mut shrinker = Shrinker::new(schema, input, &mut ask, &may_go_on);
    while let Ok(true) = take_step(&mut shrinker) {}
    let simplest = shrinker.input;
    error.take().map_or(Ok(simplest), Err)
}

/// Runs stages up to the first that gains anything, and says whether one did.
fn take_step(shrinker: &mut Shrinker) -> OrStopped<bool> {
    let (steps, gains) = (shrinker.steps, shrinker.gains);
    delete::tests(shrinker)?;
    for stage in STAGES {
        run_stage(shrinker, stage)?;
        if shrinker.gains > gains {
            return Ok(true);
        }
    }
    // Whatever has changed, no single item of the result may be one that could go.
    if shrinker.steps > steps {
        run_stage(shrinker, &[delete::runs])?;
    }
    Ok(shrinker.gains > gains)
}

fn run_stage(shrinker: &mut Shrinker, stage: &[Move]) -> OrStopped {
    for test in 0..shrinker.input.len() {
        shrinker.focus_on(test);
        for step in stage {
            shrinker.persist();
            shrinker.insist();
            step(shrinker)?;
        }
    }
    Ok(())
}
