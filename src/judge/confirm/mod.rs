//! Makes sure of a failure before a solution is blamed for it.
//!
//! A wrong answer that rests on other solutions' word is only as good as that word. [`confirm`] runs
//! those witnesses under the `sanitizer`s, and asks `stability` whether they answer at random. Every
//! command calls it, and acts on the [`Confirmation`].

pub mod sanitizer;
pub mod stability;
mod witnesses;

pub use self::witnesses::{Confirmation, confirm, rule_and_confirm};
