//! Edits that change whole numbers: one of them, or all those of a field.

use super::notable::NumberSources;
use super::{Editing, Editor};
use crate::input::repair::sizes::set_size;
use crate::input::schema::dimension::widen;
use crate::input::schema::part::{InputPart, visit};
use crate::input::schema::span::Bound;
use crate::input::schema::value::Value;

/// How far a number goes on a side that has no stated bound, unless the test has gone further.
const UNSTATED_REACH: i64 = 40;

impl Editing<'_> {
    pub(super) fn change_numbers(&mut self, part: &InputPart) -> Option<()> {
        let mut numbers = self.numbers_of(part);
        let at = self.rng.index(numbers.len());
        let present = *numbers.get(at)?;
        let mut others = self.some_numbers();
        others.extend([present, numbers[at.saturating_sub(1)]]);
        // An answer is often a threshold, such as the greatest number of some kind up to the input.
        if let Some(answer) = self.editor.answer {
            others.extend(vec![answer; others.len() / 2]);
        }
        let range = self.range_of(part, &numbers)?;
        let sources = NumberSources {
            range,
            hints: self.editor.hints,
            others: &others,
        };
        let chosen = sources.notable(self.rng, present);
        if part.outer.is_some() && self.rng.one_in(8) {
            self.replace_everywhere(present, chosen);
            return Some(());
        }
        let rng = &mut *self.rng;
        let greatest = numbers
            .iter()
            .map(|number| number.saturating_abs())
            .max()?
            .max(1);
        match if numbers.len() == 1 { 0 } else { rng.below(10) } {
            0..=4 => numbers[at] = chosen,
            5 => {
                let step = rng.pick(&[0, 0, 1, 1, -1, 2]);
                fill_from(&mut numbers, chosen, step, range);
            }
            6 => {
                let reach = rng.pick(&[1, 2, 5]);
                numbers.fill_with(|| chosen.saturating_add(rng.between(-reach, reach)));
            }
            7 => numbers
                .iter_mut()
                .for_each(|number| *number = sources.notable(rng, *number)),
            // The last two keep the numbers' order and equalities, and so often the kind of answer.
            8 => {
                let factor = (range.1 / greatest).max(1);
                numbers
                    .iter_mut()
                    .for_each(|number| *number = number.saturating_mul(factor));
            }
            _ => {
                let shift = match rng.below(3) {
                    0 => range.0.saturating_sub(*numbers.iter().min()?),
                    1 => range.1.saturating_sub(*numbers.iter().max()?),
                    _ => chosen.saturating_sub(present),
                };
                numbers
                    .iter_mut()
                    .for_each(|number| *number = number.saturating_add(shift));
            }
        }
        self.set_numbers(part, &numbers, range);
        Some(())
    }

    /// Puts all the part's numbers at the low end of their range, or at the high end, or leaves them.
    pub(super) fn take_to_an_end(&mut self, part: &InputPart) -> Option<()> {
        let mut numbers = self.numbers_of(part);
        let is_count = part.size.is_some_and(|size| self.editor.counts[size]);
        if is_count || !part.ty.one_of.is_empty() || self.rng.one_in(3) {
            return None;
        }
        let range = self.range_of(part, &numbers)?;
        let must_differ = part.outer.is_some_and(|list| list.distinct);
        let step = i64::from(must_differ || self.rng.one_in(4));
        match self.rng.one_in(2) {
            true => fill_from(&mut numbers, range.0, step, range),
            false => fill_from(&mut numbers, range.1, step, range),
        }
        self.set_numbers(part, &numbers, range);
        Some(())
    }

    /// Keeps what is equal so, in all the lists. The repair brings the new number into each one's range.
    fn replace_everywhere(&mut self, old: i64, new: i64) {
        let Editor { schema, parts, .. } = self.editor;
        for part in parts
            .iter()
            .filter(|part| part.outer.is_some() && part.ty.has_both_bounds())
        {
            let values = part.values_mut(schema, &mut self.test).into_iter();
            values
                .filter(|value| value.as_int() == Some(old))
                .for_each(|value| *value = Value::Int(new));
        }
    }

    fn numbers_of(&self, part: &InputPart) -> Vec<i64> {
        let mut numbers = Vec::new();
        visit(self.editor.schema, &self.test, &part.path, &mut |value| {
            numbers.extend(value.as_int())
        });
        numbers
    }

    /// A number from each part, and the sum of each list of them.
    fn some_numbers(&mut self) -> Vec<i64> {
        let mut some = Vec::new();
        for part in &self.editor.parts {
            let numbers = self.numbers_of(part);
            some.extend(numbers.get(self.rng.index(numbers.len())));
            if numbers.len() > 1 {
                let first = &numbers[..=self.rng.index(2 * numbers.len()).min(numbers.len() - 1)];
                some.extend(first.iter().copied().reduce(i64::saturating_add));
            }
        }
        some
    }

    /// The numbers that an edit may give the part, which has the `present` ones.
    fn range_of(&self, part: &InputPart, present: &[i64]) -> Option<(i64, i64)> {
        let Editor {
            schema,
            counts,
            main,
            ..
        } = self.editor;
        let (least, most) = present
            .iter()
            .fold(None, |span, number| Some(widen(span, (*number, *number))))?;
        let (mut low, mut high) = part.ty.int_range(&self.test.sizes);
        let mut span = part.ty.range;
        if let Some(size) = part.size {
            span = Some(schema.sizes[size].range);
            (low, high) = schema.sizes[size].range.ints(&self.test.sizes);
            if counts[size] {
                high = high.min(self.growth.length.max(2 * most));
            } else if *main == Some(size) {
                high = high.min(self.growth.main.max(most));
            }
        }
        // A right solution need not cope with more than the problem's own cases have shown.
        if span.is_none_or(|span| span.high == Bound::Highest) {
            high = high.min(most.max(UNSTATED_REACH));
        }
        if span.is_none_or(|span| span.low == Bound::Lowest) {
            low = low.max(least.min(-UNSTATED_REACH));
        }
        (low <= high).then_some((low, high))
    }

    fn set_numbers(&mut self, part: &InputPart, numbers: &[i64], (low, high): (i64, i64)) {
        let schema = self.editor.schema;
        let mut numbers = numbers.iter().map(|number| (*number).clamp(low, high));
        if let Some((size, number)) = part.size.and_then(|size| Some((size, numbers.next()?))) {
            return set_size(schema, &mut self.test, size, number);
        }
        for (value, number) in part
            .values_mut(schema, &mut self.test)
            .into_iter()
            .zip(numbers)
        {
            *value = Value::Int(number);
        }
    }
}

/// Makes the numbers go in even steps from `start`, or from the nearest number that leaves them room.
fn fill_from(numbers: &mut [i64], start: i64, step: i64, (low, high): (i64, i64)) {
    let rise = step * (numbers.len() as i64 - 1);
    let start = start
        .min(high.saturating_sub(rise.max(0)))
        .max(low.saturating_sub(rise.min(0)));
    for (steps, number) in (0..).zip(numbers) {
        *number = start.saturating_add(step * steps);
    }
}
