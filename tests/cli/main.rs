//! Runs the binary as a user would, in throw-away workspaces.

mod bundled;
mod case_files;
mod faults;
mod running;
mod sandbox;
mod shards;
mod stored;
mod stress;
mod support;
mod timing;
mod verdicts;
