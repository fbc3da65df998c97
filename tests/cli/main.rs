//! Runs the binary as a user would, in throw-away workspaces.

mod support;
