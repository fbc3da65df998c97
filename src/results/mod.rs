//! What commands find, as plain data that `report/` words.
//!
//! A command fills in one `Report` from `records/`, whose rows are the JSON output. What is no row is a
//! finding, from `findings/`. `scores/` adds the rows up, and `conclusion` gives the exit code.

pub mod conclusion;
pub mod findings;
pub mod progress;
pub mod records;
pub mod scores;
pub mod shard;
