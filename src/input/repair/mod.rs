//! Changes a test until it meets its rules. The generator draws values by their types and then
//! repairs them, and the shrinker repairs each of its edits, so only this module knows how a rule
//! can be met. They differ in their `Chooser`.

mod calls;
mod members;
mod ranges;
mod runs;
mod shapes;
pub mod solve;
mod totals;
mod values;

use super::rules::interval::Interval;
use super::rules::view::{Indexes, View};
use super::schema::types::Type;
use super::schema::value::Value;
use super::schema::{Instance, Schema};

pub use self::ranges::{even_share, may_hold, nearest_size};
pub use self::shapes::{rank_as_permutation, with_letters};

/// One repair can undo another, so there are several rounds.
const MOST_ROUNDS: usize = 30;
/// A large test gets fewer, since a round takes long and its values seldom clash.
const MOST_TURNS: usize = 2_000_000;

/// The maker of the choices that the rules leave open.
pub trait Chooser {
    /// A number in `range` for this field, whose `present` one lies outside it.
    fn number(&mut self, field: usize, range: Interval, present: i128) -> i128;
    /// A number under `count`, or 0 if there is none.
    fn index(&mut self, count: usize) -> usize;
    /// A new value of the type, or `None` from a chooser that may add nothing.
    fn fresh(&mut self, ty: &Type) -> Option<Value>;
    fn may_add(&self) -> bool;
}

/// The state of a repair.
struct Repair<'a> {
    schema: &'a Schema,
    test: &'a mut Instance,
    chooser: &'a mut dyn Chooser,
    indexes: Indexes,
    has_changed: bool,
    is_first_round: bool,
    /// The number of places at which rules were tried.
    turns: usize,
}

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
    schema.measure_sizes(test);
}

/// Restores patterns, permutations and orders, which an edit by a shrinker pays no heed to.
pub fn repair_shapes(schema: &Schema, test: &mut Instance, chooser: &mut dyn Chooser) {
    Repair::new(schema, test, chooser).shapes();
}

impl<'a> Repair<'a> {
    fn new(schema: &'a Schema, test: &'a mut Instance, chooser: &'a mut dyn Chooser) -> Repair<'a> {
        Repair {
            schema,
            test,
            chooser,
            indexes: Indexes::default(),
            has_changed: false,
            is_first_round: true,
            turns: 0,
        }
    }

    fn view(&self) -> View<'_> {
        View::new(self.schema, self.test, &self.indexes)
    }

    /// A path into a string leads to the string.
    fn value_mut(&mut self, path: &[usize]) -> Option<&mut Value> {
        let mut value = self.test.args.get_mut(path[0])?;
        for at in &path[1..] {
            match value {
                Value::List(items) => value = items.get_mut(*at)?,
                _ => break,
            }
        }
        Some(value)
    }

    fn set(&mut self, path: &[usize], new: Value) -> Option<()> {
        match (self.value_mut(path)?, new) {
            (Value::Str(text), Value::Char(letter)) => {
                let at = *path.last()?;
                text.get(at..at + 1)?;
                text.replace_range(at..at + 1, letter.encode_utf8(&mut [0; 4]));
            }
            (old, new) => *old = new,
        }
        Some(())
    }
}
