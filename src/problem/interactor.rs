//! The program that a solution talks to, in place of reading its input.

use std::path::PathBuf;

use super::check::{Check, Protocol};

/// An interactor is given the input, which the solution never sees.
#[derive(Clone, Debug, PartialEq)]
pub struct Interactor {
    pub program: PathBuf,
    pub protocol: Protocol,
    pub turns: Turns,
    /// Above 1, it may ask for the solution to be run again on an input of its own making.
    pub most_passes: u32,
    /// testlib makes the output file for every interactor, even one that has no use for it.
    pub ignores_output: bool,
    /// The cases have answers, so what a testlib interactor writes is an answer even with no checker.
    pub is_output_compared: bool,
}

/// When an interactor gets to speak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turns {
    /// The interactor runs beside the solution, and each reads what the other prints.
    Live,
    /// The solution reads its input as usual, and the interactor then reads all of its output.
    BetweenPasses,
}

impl Interactor {
    pub fn live(program: PathBuf, protocol: Protocol) -> Interactor {
        Interactor {
            program,
            protocol,
            turns: Turns::Live,
            most_passes: 1,
            ignores_output: false,
            is_output_compared: false,
        }
    }

    /// Whether it needs no right answer to go by. Under testlib's protocol a checker has the last word.
    pub fn decides_alone(&self, check: &Check) -> bool {
        self.protocol == Protocol::Icpc || check.checkers().is_empty() && !self.is_output_compared
    }
}
