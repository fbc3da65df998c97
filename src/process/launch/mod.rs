//! Starts programs. A `launcher` is this binary started again, which holds no test data. The harness
//! sends it requests over a `channel`, and it `spawn`s and confines each program.

pub mod channel;
pub mod launcher;
pub mod spawn;
pub mod this_binary;
