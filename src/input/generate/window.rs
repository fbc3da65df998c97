//! Narrows a range of numbers for one test.

use super::rng::Rng;
use crate::input::repair::sizes::room;

/// A window is the part of a range that one test draws from, so that its numbers meet.
#[derive(Clone, Copy)]
pub enum Window {
    Within(i64, i64),
    /// At or next to the ends and zero.
    Landmarks,
    /// Each number of binary digits is as likely as any other.
    Magnitudes,
}

impl Window {
    pub fn draw(rng: &mut Rng, (low, high): (i64, i64), level: i64) -> Window {
        let reach = rng.pick(&[1, 2, 3, 5, 10, level / 2 + 1, level.saturating_mul(2)]);
        let around = |centre: i64| {
            Window::Within(
                centre.saturating_sub(reach).max(low),
                centre.saturating_add(reach).min(high),
            )
        };
        let zero = 0.clamp(low, high);
        // A part of an already small range would mostly be one value.
        if room::width((low, high)) <= level.saturating_add(2) && !rng.one_in(3) {
            return Window::Within(low, high);
        }
        match rng.below(20) {
            0..=6 => around(zero),
            7 => Window::Within(zero, zero.saturating_add(reach).min(high)),
            8 if low < 0 => Window::Within(zero.saturating_sub(reach).max(low), zero),
            9 => around(low),
            10 | 11 => around(high),
            12 => around(rng.between(low, high)),
            13 => Window::Within(low.midpoint(high), high),
            14 | 15 => Window::Landmarks,
            16 => Window::Magnitudes,
            _ => Window::Within(low, high),
        }
    }

    /// Two or three numbers, as near to zero as the range allows.
    pub fn tiny(rng: &mut Rng, (low, high): (i64, i64)) -> Window {
        let start = (-1).clamp(low, high);
        Window::Within(start, start.saturating_add(rng.between(1, 2)).min(high))
    }

    pub fn number(self, rng: &mut Rng, (low, high): (i64, i64)) -> i64 {
        let number = match self {
            Window::Within(low, high) => rng.between(low, high),
            Window::Landmarks => {
                let landmark = rng.pick(&[low, high, high, 0]);
                landmark.saturating_add(rng.pick(&[0, 0, 0, 1, -1]))
            }
            Window::Magnitudes => {
                let number = rng.between(low, high);
                number >> rng.below((u64::BITS - number.unsigned_abs().leading_zeros()).into())
            }
        };
        number.clamp(low, high)
    }
}
