//! Runs the binary as a user would, in throw-away workspaces.

mod bundled;
mod case_files;
mod checkers;
mod conformance;
mod explain;
mod faults;
mod fixtures;
mod generators;
mod html;
mod languages;
mod machine;
mod output;
mod packages;
mod programs;
mod running;
mod sandbox;
mod scaffold;
mod shapes;
mod shards;
mod stored;
mod stress;
mod support;
mod timing;
mod verdicts;
mod voting;
