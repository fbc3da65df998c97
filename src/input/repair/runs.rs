//! Makes values rise through all the rows at once.

use super::ranges::type_of;
use super::state::Repair;
use crate::input::rules::view::IndexCursor;
use crate::input::schema::rule_set::RisingRun;
use crate::input::schema::value::Value;

impl Repair<'_> {
    pub(super) fn runs(&mut self) {
        for run in &self.schema.rules.runs {
            self.run(run);
        }
    }

    /// Sorts the values, and then pushes apart those that lie too close.
    fn run(&mut self, run: &RisingRun) -> Option<()> {
        let mut places = Vec::new();
        let mut numbers = Vec::new();
        let mut cursor = IndexCursor::new([&run.fields[0].0], 0);
        while cursor.advance(self.view()) {
            for (field, step) in &run.fields {
                numbers.push(self.view().get(field)?.1.as_int()?);
                places.push((self.view().path(field)?, *step, type_of(self.schema, field)));
            }
        }
        if (1..numbers.len()).all(|at| numbers[at - 1].saturating_add(places[at].1) <= numbers[at])
        {
            return None;
        }
        numbers.sort_unstable();
        let mut least = i64::MIN;
        for (number, (_, step, ty)) in numbers.iter_mut().zip(&places) {
            *number = least
                .saturating_add(*step)
                .max(ty.int_range(&self.test.sizes).0)
                .max(*number);
            least = *number;
        }
        let mut most = i64::MAX;
        for (number, (path, step, ty)) in numbers.into_iter().zip(&places).rev() {
            let number = number.min(most).min(ty.int_range(&self.test.sizes).1);
            most = number.saturating_sub(*step);
            self.set(path, Value::Int(number));
        }
        self.has_changed = true;
        Some(())
    }
}
