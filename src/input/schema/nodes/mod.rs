//! Trees, linked lists and graphs of nodes.
//!
//! Each has three forms. Its **data** is a plain list with a row for each node, on which rules, the
//! generator and the shrinker work. It is **written** in cases, answers and messages as LeetCode
//! writes it. It is **linked** on its way to and from a driver.

pub mod linked;
mod node_types;
pub mod rows;
pub mod shape;
pub mod structure;
#[cfg(test)]
mod tests;
pub mod written;
