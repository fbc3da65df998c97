//! Rules over expressions: what a statement says of its input beyond the type of each value.

pub mod broken;
pub mod calls;
pub mod solve;
pub mod view;
