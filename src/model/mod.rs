//! What every other layer speaks of: types, values, constraints, limits, verdicts and records.

pub mod alphabet;
pub mod answer;
pub mod call;
pub mod conclusion;
pub mod conform;
pub mod dimension;
pub mod draws;
pub mod error;
pub mod generator;
pub mod graph;
pub mod interface;
pub mod limits;
pub mod maximum;
pub mod nodes;
pub mod notation;
pub mod order;
pub mod pattern;
pub mod problem;
pub mod progress;
pub mod raw_bytes;
pub mod records;
pub mod rules;
pub mod schema;
pub mod shard;
pub mod signature;
pub mod source;
pub mod stdin_reader;
pub mod template;
#[cfg(test)]
pub mod testing;
pub mod text;
mod type_check;
pub mod types;
pub mod value;
pub mod verdict;
pub mod word_cursor;
