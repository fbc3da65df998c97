//! The state that all the values of one test are drawn with.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::adversary::SetLength;
use super::palette::Palette;
use super::rng::Rng;
use super::sizes::WEIGHT_LIMIT;
use super::style::{Leaning, Style};
use super::window::Window;
use crate::input::check::conform;
use crate::input::repair::sizes::room;
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::span::Bound;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// The drawer of one test's values. It remembers what it has drawn, because bugs show where
/// values repeat or nearly do, and independent draws almost never give that.
pub struct ValueGenerator<'a> {
    pub schema: &'a Schema,
    pub rng: &'a mut Rng,
    pub style: Style,
    /// The sizes, and the arguments drawn so far.
    pub test: Instance,
    /// The longest that a list gets by choice.
    pub level: i64,
    /// While above zero, the style is set aside so that this many different values can turn up.
    pub wanted: i64,
    /// Whether the value being drawn is a whole parameter.
    pub is_parameter: bool,
    pub decimals: u8,
    pub windows: SmallVec<[((i64, i64), Window); 2]>,
    pub palettes: Vec<(usize, Palette)>,
    /// What later values may copy.
    pub numbers: Vec<i64>,
    pub strings: Vec<CompactString>,
    pub has_copied_latest: bool,
    pub last_changed: usize,
    pub spare_letters: Vec<char>,
    /// The latest value of each field that gives a local length.
    pub counts: Vec<(usize, i64)>,
    /// For such a field, this has the most that it is drawn as.
    pub shares: Vec<(usize, i64)>,
    /// For each field that a repair has chosen a number for, this says where such numbers fall.
    pub leanings: Vec<(usize, Leaning)>,
    /// An adversary has set these lengths.
    pub set_lengths: Vec<SetLength<'a>>,
    /// An adversary has shaped the values, so a repair changes them as little as it can.
    pub keeps_shape: bool,
}

/// How many draws may be spent on finding `count` different values. Using up a whole type takes
/// about count · ln(count) of them, and more where its values are not equally likely.
pub fn patience(count: usize) -> usize {
    64 * count + 2000
}

impl ValueGenerator<'_> {
    pub fn is_uniform(&self) -> bool {
        self.style.is_even || self.wanted > 0
    }

    pub fn uniformly<T>(&mut self, wanted: i64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.wanted;
        self.wanted = wanted.max(before);
        let drawn = draw(self);
        self.wanted = before;
        drawn
    }

    pub fn fits(&self, ty: &Type, value: &Value) -> bool {
        conform::fits(self.schema, &self.test, ty, value)
    }

    pub fn length(&mut self, ty: &Type, budget: i64) -> usize {
        let length = self
            .local_length(ty)
            .unwrap_or_else(|| self.free_length(ty, budget));
        let allowed = ty.pattern.as_ref().and_then(|pattern| {
            pattern.nearest_length(length as i64, room::declared_lengths(ty, &self.test.sizes))
        });
        allowed.map_or(length, |allowed| allowed as usize)
    }

    /// Where values must differ and do not, their lengths are left free to help.
    pub fn set_length(&self, ty: &Type, low: i64, high: i64) -> Option<i64> {
        if self.wanted != 0 {
            return None;
        }
        self.set_lengths
            .iter()
            .find_map(|set| set.of(ty, low, high))
    }

    /// A length that follows a row's number is left to the repair, since rows are drawn in no order.
    fn local_length(&self, ty: &Type) -> Option<usize> {
        let formula = ty.local_length.as_ref()?;
        if formula
            .leaves()
            .iter()
            .any(|leaf| matches!(leaf, Expression::Index(_)))
        {
            return Some(room::declared_lengths(ty, &self.test.sizes).0 as usize);
        }
        let length = formula.of_known(|leaf| match leaf {
            Expression::Size(size) => Some(self.test.sizes[*size]),
            other => {
                let field = other.access()?.field;
                Some(self.counts.iter().find(|(own, _)| *own == field)?.1)
            }
        })?;
        (0..=WEIGHT_LIMIT)
            .contains(&length)
            .then_some(length as usize)
    }

    fn free_length(&mut self, ty: &Type, budget: i64) -> usize {
        let sizes = &self.test.sizes;
        let (low, high) = room::declared_lengths(ty, sizes);
        if low >= high {
            return low as usize;
        }
        let (low, high) = room::lengths(ty, sizes);
        let follows_a_size = ty.length.is_some_and(|span| span.high.size().is_some());
        let reach = match ty.length.filter(|span| span.high != Bound::Highest) {
            _ if self.wanted > 0 => low.saturating_add(self.wanted.ilog2() as i64 + 2),
            _ if !ty.graph.is_empty() && self.style.is_even => {
                low.saturating_mul(3).max(self.level)
            }
            _ if follows_a_size => high,
            _ if self.style.is_even => low.saturating_add(room::SHORT),
            None if !self.is_parameter && ty.kind == Kind::String => self.level.min(room::SHORT),
            _ => self.level.max(low.saturating_add(self.level / 2)),
        };
        // Items of free length need some of the budget too.
        let typical = self.level.isqrt();
        let item_weight = ty
            .item(0)
            .map_or(1, |item| room::weight(item, sizes, typical));
        let affordable = if self.wanted > 0 {
            high
        } else {
            budget / item_weight
        };
        if let Some(set) = self.set_length(ty, low, high.min(affordable)) {
            return set as usize;
        }
        let high = high.min(reach).min(affordable).max(low);
        (match (self.wanted > 0, self.style.is_even) {
            (true, _) => self.rng.between(low, high),
            (false, true) => high,
            (false, false) => self.rng.extent(low, high),
        }) as usize
    }
}
