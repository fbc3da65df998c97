//! Draws integers, floats and booleans.

use super::generator::ValueGenerator;
use super::style::Spread;
use super::window::Window;
use crate::input::repair::ranges::even_share;
use crate::input::repair::sizes::room::{SHORT, dividend, grid, quotients};
use crate::input::schema::span::Bound;
use crate::input::schema::types::Type;
use crate::input::schema::words::round_to;

const MOST_DECIMALS: u8 = 9;

impl ValueGenerator<'_> {
    /// The range that integers of the type are drawn from.
    pub fn integer_range(&self, ty: &Type) -> (i64, i64) {
        let modest = self.modest_range();
        ty.range.map_or(modest, |span| {
            span.modest(ty.int_range(&self.test.sizes), modest.1)
        })
    }

    pub fn integer(&mut self, ty: &Type) -> i64 {
        let (low, high) = quotients(ty, self.integer_range(ty));
        dividend(ty, self.number_in((low, high.max(low))))
    }

    /// A number that gives the length of lists in its row. It is drawn as a length is.
    pub fn count(&mut self, ty: &Type, budget: i64) -> i64 {
        let (low, high) = ty.int_range(&self.test.sizes);
        let low = low.max(0).min(high);
        let reach = if self.style.is_even {
            SHORT
        } else {
            self.level
        };
        let budget = budget.min(self.share_of_sum(ty));
        let set = self.set_length(ty, low, high.min(budget));
        let high = high.min(low.saturating_add(reach)).min(budget).max(low);
        let count = if let Some(set) = set {
            set
        } else if self.style.is_even {
            high
        } else {
            self.rng.extent(low, high)
        };
        if let Some(field) = ty.count_field {
            self.counts.retain(|(own, _)| *own != field);
            self.counts.push((field, count));
        }
        count
    }

    /// Under `sum(k) <= 10^5`, rows that are drawn far longer than their share would only be cut again.
    fn share_of_sum(&mut self, ty: &Type) -> i64 {
        let known = self
            .shares
            .iter()
            .find(|(field, _)| Some(*field) == ty.count_field);
        known.map(|(_, share)| *share).unwrap_or_else(|| {
            let field = ty.count_field.unwrap_or(0);
            let even = even_share(self.schema, field, &self.test.sizes).unwrap_or(i64::MAX);
            let share = if self.style.is_even {
                even
            } else {
                even.saturating_mul(4)
            };
            self.shares.push((field, share));
            share
        })
    }

    pub fn boolean(&mut self) -> bool {
        self.letter_index(2) == 1
    }

    pub fn float(&mut self, ty: &Type) -> f64 {
        let modest = self.modest_range();
        let (low, high) = ty.range.map_or((modest.0 as f64, modest.1 as f64), |span| {
            let (low, high) = span.reals(&self.test.sizes);
            let stated = span.modest((low.floor() as i64, high.ceil() as i64), modest.1);
            match (span.low, span.high) {
                (Bound::Lowest, _) => (stated.0 as f64, high),
                (_, Bound::Highest) => (low, stated.1 as f64),
                _ => (low, high),
            }
        });
        let most = ty.decimals.unwrap_or(MOST_DECIMALS);
        let wish = if self.is_uniform() {
            most
        } else {
            self.decimals.min(most)
        };
        let choices = (wish..=most).chain((0..wish).rev());
        let mut grids = choices.filter_map(|decimals| grid(low, high, decimals));
        match grids.find(|((first, last), _)| first < last || (first == last && wish == most)) {
            Some((steps, scale)) => self.number_in(steps) as f64 / scale,
            None => {
                let share = self.number_in((0, 1 << 30)) as f64 / f64::from(1 << 30);
                let real = (low * (1.0 - share) + high * share).max(low).min(high);
                ty.decimals
                    .map_or(real, |decimals| round_to(real, decimals))
            }
        }
    }

    /// The range of a number that declares none.
    pub fn modest_range(&self) -> (i64, i64) {
        let reach = self.level.max(self.wanted).clamp(20, 1 << 24) * 2;
        (-reach, reach)
    }

    fn number_in(&mut self, range: (i64, i64)) -> i64 {
        if self.is_uniform() {
            return self.rng.between(range.0, range.1);
        }
        let echo = self.echoed_number();
        let number = match echo.filter(|number| (range.0..=range.1).contains(number)) {
            Some(number) => number,
            None => self.window(range).number(self.rng, range),
        };
        self.numbers.push(number);
        number
    }

    /// Types with one range share a window, so that their values meet.
    fn window(&mut self, range: (i64, i64)) -> Window {
        let known = self.windows.iter().find(|(known, _)| *known == range);
        let window = known.map(|(_, window)| *window).unwrap_or_else(|| {
            let window = match self.style.spread {
                Spread::Mixed => Window::draw(self.rng, range, self.level),
                Spread::Wide => Window::Within(range.0, range.1),
                Spread::Tiny => Window::tiny(self.rng, range),
            };
            self.windows.push((range, window));
            window
        });
        // A lone outlier among alike values is a test of its own.
        if self.rng.one_in(if self.is_parameter { 8 } else { 64 }) {
            return Window::Landmarks;
        }
        window
    }

    /// An earlier number, one next to it, or what a target often is: a sum or difference.
    fn echoed_number(&mut self) -> Option<i64> {
        let chance = if self.is_parameter {
            60
        } else {
            self.style.echo
        };
        if self.numbers.is_empty() || !self.rng.percent(chance) {
            return None;
        }
        let at = match self.is_parameter {
            true => self.rng.index(self.numbers.len()),
            false => self.style.source(self.rng, self.numbers.len())?,
        };
        let earlier = self.numbers[at];
        match self.rng.below(if self.is_parameter { 12 } else { 8 }) {
            0..=2 => Some(earlier),
            3 | 4 => earlier.checked_add(1),
            5 => earlier.checked_sub(1),
            6 if self.rng.one_in(2) => earlier.checked_neg(),
            6 => earlier.checked_sub(self.rng.pick(&self.numbers)),
            7..=10 => earlier.checked_add(self.rng.pick(&self.numbers)),
            _ => {
                let run = self.numbers[at..].iter().take(1 + self.rng.index(8));
                run.copied().reduce(i64::saturating_add)
            }
        }
    }
}
