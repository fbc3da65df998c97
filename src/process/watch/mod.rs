//! Watches a running program. The `watchdog` holds what its process `tree` has used, as `procfs` shows it,
//! against the limits.

mod blocked;
mod hidden_memory;
pub mod procfs;
pub mod quota;
pub mod tree;
mod wall_clock;
pub mod watchdog;
