//! A repair in progress, and how it reads and changes its test.

use super::chooser::Chooser;
use super::walk::value_at;
use crate::input::rules::view::{Indexes, View};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;

/// The state of a repair.
pub struct Repair<'a> {
    pub schema: &'a Schema,
    pub test: &'a mut Instance,
    pub chooser: &'a mut dyn Chooser,
    pub indexes: Indexes,
    pub has_changed: bool,
    pub is_first_round: bool,
    /// The number of places at which rules were tried.
    pub turns: usize,
}

impl<'a> Repair<'a> {
    pub fn new(
        schema: &'a Schema,
        test: &'a mut Instance,
        chooser: &'a mut dyn Chooser,
    ) -> Repair<'a> {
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

    pub fn view(&self) -> View<'_> {
        View::new(self.schema, self.test, &self.indexes)
    }

    pub fn value_mut(&mut self, path: &[usize]) -> Option<&mut Value> {
        value_at(self.test, path)
    }

    pub fn set(&mut self, path: &[usize], new: Value) -> Option<()> {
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
