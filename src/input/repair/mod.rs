//! Changes a test until it meets its constraints.
//!
//! The generator repairs the values that it has drawn, and the shrinker each of its edits. Both call
//! `repair`, and differ only in their `Chooser`: the generator's chooses at random and draws new
//! values, while `LeastChange` takes the nearest number and adds nothing. Under `a is distinct`, the
//! first replaces a repeated item, and the second deletes it.
//!
//! A `Repair` holds the test, and each step has a file.
//!
//! | File | What it restores |
//! |---|---|
//! | `sizes/` | the room that the constraints need of the sizes, which the generator also plans by |
//! | `bounds` | the ranges of numbers and lengths |
//! | `repeats` | distinct items and simple graphs |
//! | `shapes` | orders, patterns, permutations and the links of nodes |
//! | `values`, `totals`, `runs` | the rules over expressions |
//! | `frequencies`, `calls` | `x in a` and its like, and the preconditions of methods |

mod bounds;
mod calls;
pub mod chooser;
pub mod deletion;
mod frequencies;
pub mod ranges;
mod repeats;
mod runs;
pub mod shapes;
pub mod sizes;
mod state;
#[cfg(test)]
mod tests;
mod totals;
mod values;
pub mod walk;

use self::chooser::Chooser;
use self::state::Repair;
use super::rules::view::measure_sizes;
use super::schema::definition::Schema;
use super::schema::instance::Instance;

/// One repair can undo another, so there are several rounds.
const MOST_ROUNDS: usize = 30;
/// A large test gets fewer, since a round takes long and its values seldom clash.
const MOST_TURNS: usize = 2_000_000;

/// What cannot be repaired is left for the check to name. No size changes if the chooser may add.
pub fn repair(schema: &Schema, test: &mut Instance, chooser: &mut dyn Chooser) {
    let mut repair = Repair::new(schema, test, chooser);
    // A chooser that may add has drawn the values by their types, so there is nothing to cut.
    if !repair.chooser.may_add() {
        cut_to_types(&mut repair);
    }
    if schema.rules.need_repair() {
        meet_rules(&mut repair);
    }
    measure_sizes(schema, test);
}

/// A deletion lowers a size, and so may put other values out of range.
fn cut_to_types(repair: &mut Repair) {
    repair.bounds();
    while repair.delete_repeats().is_some() || repair.delete_illegal_calls().is_some() {
        repair.bounds();
    }
    repair.shapes();
}

fn meet_rules(repair: &mut Repair) {
    for _ in 0..MOST_ROUNDS {
        repair.has_changed = false;
        repair.columns();
        repair.runs();
        repair.rules();
        repair.frequencies();
        repair.replace_illegal_calls();
        if !repair.has_changed {
            break;
        }
        repair.shapes();
        repair.is_first_round = false;
        if repair.turns > MOST_TURNS {
            break;
        }
    }
}
