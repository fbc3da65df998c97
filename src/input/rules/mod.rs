//! Works out the rules over expressions.
//!
//! A `View` is one test at one choice of indexes, and says whether a condition holds there. `broken`
//! words the first rule that does not, and `calls` finds the calls that break a precondition. A
//! `Census` counts what a `Frequency` is about. `solve`
//! needs no test: it finds the values of one unknown for which a condition can hold.

pub mod broken;
pub mod calls;
pub mod census;
pub mod solve;
pub mod view;
