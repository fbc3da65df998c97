//! Changes a test until it meets its rules. The generator draws values by their types and then
//! repairs them, and the shrinker repairs each of its edits, so only this module knows how a rule
//! can be met. They differ in their `Chooser`.

mod calls;
pub mod chooser;
mod members;
mod ranges;
mod runs;
mod shapes;
mod state;
mod totals;
mod values;

use self::chooser::Chooser;
use self::state::Repair;
use super::rules::view::measure_sizes;
use super::schema::definition::Schema;
use super::schema::instance::Instance;

pub use self::ranges::{even_share, may_hold, nearest_size};
pub use self::shapes::{rank_as_permutation, with_letters};

/// One repair can undo another, so there are several rounds.
const MOST_ROUNDS: usize = 30;
/// A large test gets fewer, since a round takes long and its values seldom clash.
const MOST_TURNS: usize = 2_000_000;

/// The sizes stay as they are. What cannot be repaired is left for the check to name.
pub fn repair(schema: &Schema, test: &mut Instance, chooser: &mut dyn Chooser) {
    let mut repair = Repair::new(schema, test, chooser);
    for _ in 0..MOST_ROUNDS {
        repair.has_changed = false;
        repair.columns();
        repair.runs();
        repair.rules();
        repair.members();
        repair.calls();
        if !repair.has_changed {
            break;
        }
        repair.shapes();
        repair.is_first_round = false;
        if repair.turns > MOST_TURNS {
            break;
        }
    }
    measure_sizes(schema, test);
}

/// Restores patterns, permutations and orders, which an edit by a shrinker pays no heed to.
pub fn repair_shapes(schema: &Schema, test: &mut Instance, chooser: &mut dyn Chooser) {
    Repair::new(schema, test, chooser).shapes();
}
