//! What every other layer speaks of: types, values, constraints, limits, verdicts and records.

pub mod conform;
pub mod graph;
pub mod limits;
pub mod notation;
pub mod schema;
pub mod types;
pub mod value;
