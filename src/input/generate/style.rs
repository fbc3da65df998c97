//! The habits that all the values of one test share. Uniform draws almost never relate two values.

use super::rng::Rng;
use crate::input::schema::shapes::order::Order;

/// Below this level an input has too few values for nearly all of them to be of one kind.
pub const LOPSIDED_FROM: i64 = 8;

/// A style is drawn once for each test, so that its values share habits and tests differ in kind.
#[derive(Clone, Copy)]
pub struct Style {
    /// For timing: whole ranges and alphabets, with no repeats or order by design.
    pub is_even: bool,
    /// How often, in percent, a number or row follows from an earlier one.
    pub echo: u8,
    /// How often, in percent, a string does.
    pub text_echo: u8,
    /// How often, in percent, the one that it follows is the latest, which makes chains.
    pub chain: u8,
    /// How often, in percent, a copy is left unchanged.
    pub exact: u8,
    /// Whether the two ends of each pair are in order, as validators want of intervals.
    pub orders_pairs: bool,
    pub spread: Spread,
}

/// How widely a test's numbers lie, and so how long the ranges between them are.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Each range of numbers gets a window of its own.
    Mixed,
    /// Every number comes from its whole range, and the two ends of a row lie far apart.
    Wide,
    /// Numbers are small, or the two ends of a row lie close together.
    Tiny,
}

impl Style {
    pub const EVEN: Style = Style {
        is_even: true,
        echo: 0,
        text_echo: 100,
        chain: 0,
        exact: 0,
        orders_pairs: false,
        spread: Spread::Mixed,
    };

    pub fn draw(rng: &mut Rng, level: i64) -> Style {
        let (text_echo, chain, exact) = match rng.one_in(5) {
            true => (100, 100, 0),
            false => (
                rng.pick(&[0, 50, 85, 100, 100]),
                rng.pick(&[0, 50, 85, 95]),
                rng.pick(&[0, 0, 10, 50]),
            ),
        };
        Style {
            is_even: false,
            echo: rng.pick(&[0, 0, 0, 10, 30, 60, 95]),
            text_echo,
            chain,
            exact,
            orders_pairs: rng.one_in(3),
            spread: match (level >= LOPSIDED_FROM).then(|| rng.below(12)) {
                Some(0) => Spread::Wide,
                Some(1) => Spread::Tiny,
                _ => Spread::Mixed,
            },
        }
    }

    /// A coin toss, except in a sweep, where nothing may differ from one size to the next.
    pub fn chooses(&self, rng: &mut Rng) -> bool {
        self.is_even || rng.one_in(2)
    }

    /// Whether strings form one unbroken chain, which a small alphabet would fill with short cuts.
    pub fn is_one_chain(&self) -> bool {
        (self.text_echo, self.chain, self.exact) == (100, 100, 0)
    }

    /// Which of `count` earlier values the next one follows.
    pub fn source(&self, rng: &mut Rng, count: usize) -> Option<usize> {
        let latest = count.checked_sub(1)?;
        Some(match rng.percent(self.chain) {
            true => latest,
            false => rng.index(count),
        })
    }
}

/// Gives the items an order that the constraints ask for. A rotated list turns by a random amount.
pub fn put_in_order<T: Ord + Clone>(rng: &mut Rng, order: Order, items: &mut [T]) {
    if order == Order::Rotated {
        items.sort_unstable();
        items.rotate_left(rng.index(items.len()));
    } else {
        order.impose(items);
    }
}

/// Puts the items of a list, or the letters of a string, in one of the orders that trip code up.
pub fn arrange<T: Ord + Clone>(rng: &mut Rng, items: &mut [T], may_repeat: bool) {
    let length = items.len();
    if length < 2 {
        return;
    }
    match rng.below(20) {
        0..=3 => rng.shuffle(items),
        4 | 5 => items.sort(),
        6 => items.sort_by(|a, b| b.cmp(a)),
        7 => items.reverse(),
        8 => {
            items.sort();
            items.rotate_left(rng.index(length));
        }
        9 => {
            items.sort();
            items.swap(rng.index(length), rng.index(length));
        }
        10 => {
            let (rising, falling) = items.split_at_mut(rng.index(length));
            rising.sort();
            falling.sort_by(|a, b| b.cmp(a));
        }
        11 if may_repeat => {
            for at in 0..length / 2 {
                items[length - 1 - at] = items[at].clone();
            }
        }
        12 if may_repeat => {
            let period = 1 + rng.index(length.min(4));
            for at in period..length {
                items[at] = items[at - period].clone();
            }
        }
        _ => {}
    }
}

/// Where one field's numbers fall in the room that a rule leaves them. Under `p[i] < i`, the low
/// end gives a star and the high end a path.
#[derive(Clone, Copy)]
pub enum Leaning {
    Anywhere,
    /// At most this far from the low end.
    Low(i64),
    High(i64),
}
