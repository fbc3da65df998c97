//! What a type can say of a whole list or string: an `Alphabet`, an `Order`, a `Pattern`, or that it
//! is a `graph`.
//!
//! To add a shape that is an arrangement of items or letters, as `sorted` and `rotated` are:
//!
//! 1. In `order.rs`, add a variant to `Order`, with an arm in `first_misplaced` and one in `impose`.
//! 2. In `parse/resolved/shapes/words.rs`, add a row to `SHAPES`.
//! 3. In `examples/descriptions.rs`, add a description to the end of `GALLERY`, so that the property
//!    tests generate, read back and shrink it.

pub mod alphabet;
pub mod graph;
pub mod order;
pub mod pattern;
