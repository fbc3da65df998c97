//! A file for each command: its flags, and a `run` that calls down and gives a `Conclusion`.

pub mod audit;
pub mod compare;
pub mod doctor;
pub mod exec;
pub mod explain;
pub mod generate;
pub mod init;
pub mod judge;
pub mod list;
pub mod listen;
pub mod merge;
pub mod new;
mod new_from_statement;
pub mod run;
pub mod scale;
pub mod shrink;
pub mod stress;
pub mod watch;
