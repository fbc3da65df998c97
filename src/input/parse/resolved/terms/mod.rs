//! Turns written terms into expressions over fields.
//!
//! `chains` takes a claim apart into `Test`s, and `names` says what a written name stands for. A
//! `TermReader` then reads one test, with `references` for its values and `functions` for its calls.
//! Last, `indexes` finds the lists that the rule runs over.

pub mod chains;
mod functions;
pub mod indexes;
mod names;
pub mod reader;
mod references;
