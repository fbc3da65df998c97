//! One input, with all that is needed to rule on its answers.

use std::sync::Arc;

use bytes::Bytes;

use crate::language::wire;
use crate::model::answer::Answer;
use crate::model::interface::Interface;
use crate::model::problem::{Check, Problem};
use crate::model::schema::Input;

/// A task owns its check, so that no command can judge a case by another case's rules.
#[derive(Clone)]
pub struct Task {
    pub input: Input,
    /// These bytes are what a solution is sent. For a text they are shared with `input`.
    pub payload: Bytes,
    pub check: Arc<Check>,
    pub expected: Option<Answer>,
    /// The expected answer was saved from a solution, so the reference may contradict it.
    pub is_saved: bool,
}

impl Task {
    /// A task with the problem's own check, and no expected answer.
    pub fn new(problem: &Problem, input: Input) -> Task {
        let payload = match (&problem.interface, &input) {
            (Interface::Function(..), Input::Typed(tests)) => {
                wire::arguments(tests.iter().flat_map(|test| &test.args)).into()
            }
            (Interface::Function(..), Input::Text(_)) | (Interface::Stdio(_), _) => {
                problem.interface.input_text(&input)
            }
        };
        Task {
            input,
            payload,
            check: problem.check.clone(),
            expected: None,
            is_saved: false,
        }
    }
}
