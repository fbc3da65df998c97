//! Says whether an input meets its schema.
//!
//! `conform` has the last word on every input, whoever made it, so a fault in a repair costs a draw and
//! never gives an illegal input. It checks each value by `type_check` and then the rules, and names the
//! first `Violation`. `stdin_reader` reads a program's input back from its text, and gives a `Reading`.

pub mod conform;
pub mod ends;
pub mod stdin_reader;
mod type_check;
pub mod violation;
