//! Runs programs under limits and confinement. All `unsafe` and all Linux calls live here.

mod attached;
mod channel;
mod command;
mod confine;
mod hidden_memory;
pub mod interrupt;
pub mod launcher;
pub mod left_files;
mod memfile;
mod outcome;
pub mod pool;
mod procfs;
mod resident;
mod resources;
mod scratch;
pub mod shortage;
mod slot;
mod spawn;
mod spill;
mod stopwatch;
mod suspend;
mod tree;
mod wall_clock;
mod watchdog;

pub use attached::{Stdin, stdin_is_file};
pub use command::Command;
pub use confine::Sandbox;
pub use memfile::Streams;
pub use outcome::{Breach, Outcome, Status};
pub use resident::Resident;
pub use resources::{low_limits, machine, raise_descriptor_limit};
pub use slot::Slot;
pub use spill::Spilled;
pub use stopwatch::Stopwatch;
pub use watchdog::MOST_THREADS;
