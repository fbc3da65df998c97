//! What the two ways of counting instructions share.

pub const CHOICE: &str = "LADDER_COUNTER";

/// What was counted in one process.
pub enum InstructionCounts {
    /// The counter gave this total, and a driver has read each call's share for itself.
    Whole(u64),
    /// The counts before the first mark, between the marks, and after the last.
    Parts(Vec<u64>),
    /// The count cannot be trusted, for this reason.
    Lost(String),
}
