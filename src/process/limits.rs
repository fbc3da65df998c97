//! What one run may use.

use std::time::Duration;

use crate::text::MIB;

/// What one run of a program may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes printed or returned.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            output: 64 * MIB,
        }
    }
}
