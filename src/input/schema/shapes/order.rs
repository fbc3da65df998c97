//! The orders that a list's items, or a string's letters, may be required to have.
//!
//! An order is any arrangement that `first_misplaced` can check and `impose` can bring about. Checking,
//! generating, repairing and shrinking all go through those two, so a new one needs only a variant
//! here and its word in `parse/resolved/shapes/words.rs`. Two places know more of the orders that they
//! name, and do without for the rest: `repair/sizes/room.rs` counts fewer sorted lists than lists, and
//! `shrink/rearrange.rs` reorders a rotated one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// No item is less than the one before.
    Sorted,
    /// No item is greater than the one before.
    Descending,
    /// The list is a sorted one, with any number of items moved from its front to its back.
    Rotated,
}

impl Order {
    /// The first item that is out of place, and why.
    pub fn first_misplaced<T: Ord>(
        self,
        items: impl Iterator<Item = T> + Clone,
    ) -> Option<(usize, &'static str)> {
        let mut pairs = items.clone().zip(items.clone().skip(1));
        let (at, why) = match self {
            Order::Sorted => (
                pairs.position(|(before, after)| before > after)?,
                "is less than the one before, but they must be sorted",
            ),
            Order::Descending => (
                pairs.position(|(before, after)| before < after)?,
                "is greater than the one before, but they must be descending",
            ),
            Order::Rotated => {
                let drop = pairs.position(|(before, after)| before > after)?;
                let first = items.clone().next()?;
                let rest = items.skip(drop + 1);
                let nexts = rest.clone().skip(1).chain([first]);
                let later = rest.zip(nexts).position(|(item, next)| item > next)?;
                (
                    drop + later,
                    "is out of place, but they must be sorted and then rotated",
                )
            }
        };
        Some((at + 1, why))
    }

    /// Puts items in this order, and leaves them as they are if they have it. Items may be moved, or
    /// be overwritten with copies of others. A rotated list keeps the place of its least item.
    pub fn impose<T: Ord + Clone>(self, items: &mut [T]) {
        if self.first_misplaced(items.iter()).is_none() {
            return;
        }
        match self {
            Order::Sorted => items.sort_unstable(),
            Order::Descending => {
                items.sort_unstable();
                items.reverse();
            }
            Order::Rotated => {
                let least = (0..items.len()).min_by_key(|at| &items[*at]);
                items.sort_unstable();
                items.rotate_right(least.unwrap_or(0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotated_list_has_one_drop_and_ends_no_higher_than_it_starts() {
        let misplaced = |text: &str| {
            Order::Rotated
                .first_misplaced(text.chars())
                .map(|(at, _)| at)
        };
        for right in ["", "a", "abc", "cab", "bcab", "ba"] {
            assert_eq!(misplaced(right), None, "{right}");
        }
        assert_eq!(misplaced("bac"), Some(2));
        assert_eq!(misplaced("cba"), Some(1));
    }
}
