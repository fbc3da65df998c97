//! Narrows an alphabet for one test.

use super::rng::Rng;
use super::style::LOPSIDED_FROM;

/// A palette is the few positions in an alphabet that one test draws from, so that its letters
/// repeat. A position that it holds twice is drawn more often.
#[derive(Clone, Copy)]
pub struct Palette {
    positions: [usize; 6],
    /// Zero stands for the whole alphabet.
    count: usize,
    /// If this is above zero, the first position is drawn all but once in this many times.
    rarity: u64,
}

impl Palette {
    pub fn draw(rng: &mut Rng, letters: usize, is_wide: bool, level: i64) -> Palette {
        let mut positions = [0; 6].map(|_| rng.index(letters));
        match rng.below(4) {
            0 => positions = [0, 1, 2, 3, 4, 5].map(|at| at % letters),
            1 => positions[..2].copy_from_slice(&[0, letters - 1]),
            2 => positions[0] = letters - 1,
            _ => {}
        }
        let count = match letters {
            _ if is_wide => rng.pick(&[0, 0, 6]),
            ..=3 => rng.pick(&[0, 0, 3, 4, 5, 6, 6]),
            _ => rng.pick(&[0, 0, 0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 6]),
        };
        let rarity = if is_wide || level < LOPSIDED_FROM || !rng.one_in(5) {
            0
        } else {
            rng.pick(&[4, 10, 10, 50])
        };
        Palette {
            positions,
            count: if rarity > 0 { 0 } else { count },
            rarity,
        }
    }

    /// A position in an alphabet of this many letters.
    pub fn pick(self, rng: &mut Rng, letters: usize) -> usize {
        match self.count {
            _ if self.rarity > 0 && !rng.one_in(self.rarity) => self.positions[0],
            0 => rng.index(letters),
            count => rng.pick(&self.positions[..count]),
        }
    }
}
