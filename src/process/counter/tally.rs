//! What the two ways of counting instructions share.

pub const CHOICE: &str = "LADDER_COUNTER";

/// What was counted in one process.
pub enum Tally {
    /// The counter gave this total, and a driver has read each call's share for itself.
    Whole(u64),
    /// These are the counts before the first mark, between the marks, and after the last.
    Parts(Vec<u64>),
    /// The count cannot be trusted, for this reason.
    Lost(String),
}
