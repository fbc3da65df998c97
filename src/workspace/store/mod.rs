//! Writes what `ladder` keeps for its user. Every write goes through `atomic`, so a file is whole or absent.

pub mod atomic;
pub mod baseline;
pub mod bundled;
pub mod regressions;
