//! Which size is the main one: the size that `--size` sets, a sweep follows and stress grows.

use super::definition::Schema;
use super::types::Type;

impl Schema {
    /// The marked count that goes highest or, with none, the size with the widest range. Of several
    /// that tie, the first.
    pub fn main_size(&self) -> Option<usize> {
        let extents = self.extents();
        let merit = |size: &usize| match self.sizes[*size].counts_up_to {
            Some(most) => (true, most),
            None => (false, extents[*size].1.saturating_sub(extents[*size].0)),
        };
        let stated = (0..self.sizes.len()).filter(|size| self.sizes[*size].formula.is_none());
        stated.rev().max_by_key(merit)
    }

    /// Marks the sizes that give a length, since one that only bounds numbers says little. The marks
    /// stay when ranges are narrowed for a brute force, so the main size does too.
    ///
    /// The typed spelling marks none: its stored seeds rest on the widest size being the main one.
    pub fn mark_counts(&mut self) {
        for (size, (_, most)) in self.extents().into_iter().enumerate() {
            if self.gives_a_length(size) {
                self.sizes[size].counts_up_to = Some(most);
            }
        }
    }

    fn gives_a_length(&self, size: usize) -> bool {
        let follows = |ty: &Type| ty.length.is_some_and(|span| self.span_follows(span, size));
        self.params.iter().any(|param| param.ty.any(&follows))
    }
}
