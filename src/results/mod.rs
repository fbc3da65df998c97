pub mod conclusion;
pub mod findings;
pub mod progress;
pub mod records;
pub mod scores;
pub mod shard;
