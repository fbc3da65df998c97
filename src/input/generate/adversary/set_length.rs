//! A length that a blueprint fixes.

use super::blueprint::Reach;
use crate::input::schema::types::Type;

/// A type whose length is a dimension, or that gives such a length, and how far that is to go.
#[derive(Clone, Copy)]
pub struct SetLength<'a> {
    pub ty: &'a Type,
    pub reach: Reach,
    pub most: i64,
}

impl SetLength<'_> {
    /// The length within the room that there is, if this is the very type that it is set for.
    pub fn of(&self, ty: &Type, low: i64, high: i64) -> Option<i64> {
        std::ptr::eq(self.ty, ty).then(|| self.reach.within(low, high.min(self.most)))
    }
}
