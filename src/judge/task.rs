//! One input, with all that is needed to rule on its answers.

use std::sync::Arc;

use bytes::Bytes;

use crate::input::check::stdin_reader;
use crate::input::{Answer, Input, Interface, Reading, Value};
use crate::language::wire;
use crate::problem::{CaseSetup, Check, GeneratorCall, Problem};

/// A task owns its check, so that no command can judge a case by another case's rules.
#[derive(Clone)]
pub struct Task {
    pub input: Input,
    /// The bytes that a solution is sent. For a text they are shared with `input`.
    pub payload: Bytes,
    pub check: Arc<Check>,
    pub setup: Arc<CaseSetup>,
    pub expected: Option<Answer>,
    /// An interactor is given the case's answer, whether or not anything is compared with it.
    pub answer_file: Option<Bytes>,
    /// The expected answer was saved from a solution, so the reference may contradict it.
    pub is_saved: bool,
    /// The expected answer is one that the problem's author wrote down.
    pub has_typed_answer: bool,
    /// The input is too large for the reference, which is neither run on it nor believed about it.
    pub is_beyond_reference: bool,
}

impl Task {
    /// A task with the problem's own check. Only a copy, a round trip or an interactor's
    /// approval is an expected answer from the start.
    pub fn new(problem: &Problem, input: Input) -> Task {
        let mut expected = problem
            .is_decided_by_interactor()
            .then_some(Answer::Approved);
        let payload = match (&problem.interface, &input) {
            (Interface::Function(schema, signature), Input::Typed(tests)) => {
                expected = signature.evident_answer(&tests[0].args).map(Answer::Value);
                wire::arguments(&schema.params, &tests[0].args).into()
            }
            (Interface::Function(..), Input::Text(_)) | (Interface::Stdio(_), _) => {
                problem.interface.input_text(&input)
            }
        };
        Task {
            is_beyond_reference: is_beyond_max(problem, &input),
            input,
            payload,
            check: problem.check.clone(),
            setup: problem.setup.clone(),
            expected,
            answer_file: None,
            is_saved: false,
            has_typed_answer: false,
        }
    }

    /// The values of a function's input. A text has none.
    pub fn args(&self) -> &[Value] {
        match &self.input {
            Input::Typed(tests) => tests.first().map_or(&[], |test| &test.args),
            Input::Text(_) => &[],
        }
    }

    /// With no description, only the size that its generator was asked for says how large it is.
    pub(super) fn note_generator_size(&mut self, problem: &Problem, made_by: &GeneratorCall) {
        let most = problem
            .reference
            .as_ref()
            .and_then(|one| one.max.generator_size);
        self.is_beyond_reference |= most.is_some() && made_by.size > most;
    }
}

fn is_beyond_max(problem: &Problem, input: &Input) -> bool {
    let max = problem.reference.as_ref().map(|one| &one.max);
    let Some((max, schema)) = max
        .filter(|max| !max.is_empty())
        .zip(problem.interface.schema())
    else {
        return false;
    };
    match (input, read_text(problem, input)) {
        (Input::Typed(tests), _) => !max.allow(schema, tests),
        (
            _,
            Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _) | Reading::Invalid(tests, _)),
        ) => !max.allow(schema, &tests),
        // Nothing says that such a text is within the bounds.
        (_, Some(Reading::Unreadable(_) | Reading::Ambiguous) | None) => true,
    }
}

/// A text, read against the problem's description. Without both there is nothing to read.
pub fn read_text(problem: &Problem, input: &Input) -> Option<Reading> {
    match (&problem.interface, input) {
        (Interface::Stdio(Some(format)), Input::Text(text)) => {
            Some(stdin_reader::read(format, text))
        }
        (Interface::Stdio(_) | Interface::Function(..), _) => None,
    }
}
