//! The choices that the generator makes for a repair.

use super::generator::ValueGenerator;
use super::style::Leaning;
use crate::input::repair::chooser::Chooser;
use crate::input::repair::sizes::room::SHORT;
use crate::input::schema::algebra::interval::Interval;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

impl ValueGenerator<'_> {
    fn leaning(&mut self, field: usize) -> Leaning {
        if let Some((_, known)) = self.leanings.iter().find(|(own, _)| *own == field) {
            return *known;
        }
        let reach = self.rng.pick(&[0, 0, 1, 3]);
        let leaning = match self.rng.below(5) {
            _ if self.style.is_even => Leaning::Anywhere,
            0 => Leaning::Low(reach),
            1 | 2 => Leaning::High(reach),
            _ => Leaning::Anywhere,
        };
        self.leanings.push((field, leaning));
        leaning
    }
}

impl Chooser for ValueGenerator<'_> {
    fn number(&mut self, field: usize, range: Interval, present: i128) -> i128 {
        let (mut low, mut high) = range.narrow_ends();
        if self.keeps_shape {
            return present.min(high.into()).max(low.into());
        }
        // A side that no rule bounds reaches only a modest way.
        let reach = self.modest_range().1;
        if high == i64::MAX || high == i64::from(i32::MAX) && low < high / 2 {
            high = low.max(0).saturating_add(reach).min(high);
        } else if low == i64::MIN || low == i64::from(i32::MIN) && high > low / 2 {
            low = high.min(0).saturating_sub(reach).max(low);
        }
        match self.leaning(field) {
            Leaning::Anywhere => {}
            Leaning::Low(reach) => high = high.min(low.saturating_add(reach)),
            Leaning::High(reach) => low = low.max(high.saturating_sub(reach)),
        }
        self.rng.between(low, high).into()
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.index(count)
    }

    fn fresh(&mut self, ty: &Type) -> Option<Value> {
        self.is_parameter = false;
        // A whole list is drawn in style, and a single value evenly, since it is to differ.
        let is_whole = ty
            .length
            .is_some_and(|span| span.low == span.high && span.low.size().is_none());
        let budget = SHORT * SHORT;
        Some(match is_whole && !ty.parts().is_empty() {
            true => self.value(ty, budget),
            false => self.uniformly(self.level.max(SHORT), |generator| {
                generator.value(ty, budget)
            }),
        })
    }

    fn may_add(&self) -> bool {
        true
    }
}
