//! The runs of several solutions on one task, gathered for a ruling.

use std::borrow::Cow;

use anyhow::Result;

use crate::input::Answer;
use crate::judge::prepared::SolutionId;
use crate::judge::running::{Ending, Run, RunLog};
use crate::problem::Verdict;
use crate::process::Spilled;

/// Once the outputs in memory come to this much, further ones wait on disk.
const TEXT_BYTES_HELD: usize = 8 << 20;
/// An output this short is not worth a file.
const SMALLEST_SPILLED: usize = 64 << 10;

/// A place among the different answers of a `Runs`.
#[derive(Clone, Copy, PartialEq)]
pub struct AnswerId(pub(super) usize);

/// One solution's run.
pub struct SolutionRun {
    pub solution: SolutionId,
    pub answer: Result<AnswerId, Verdict>,
    pub log: RunLog,
}

enum StoredAnswer {
    Held(Answer),
    Spilled(Spilled),
}

/// Equal answers are kept once, so that they are checked once and a class's outputs fit in memory.
#[derive(Default)]
pub struct Runs {
    /// The runs in the solutions' order, so that no ruling depends on who finished first.
    pub all: Vec<SolutionRun>,
    answers: Vec<StoredAnswer>,
    text_bytes_held: usize,
}

impl Runs {
    pub fn add(&mut self, solution: SolutionId, run: Run) -> Result<()> {
        let answer = match run.answer {
            Ok(answer) => Ok(self.store(answer)?),
            Err(verdict) => Err(verdict),
        };
        let log = RunLog {
            replies: Vec::new(),
            ..run.log
        };
        let place = self.all.partition_point(|other| other.solution < solution);
        self.all.insert(
            place,
            SolutionRun {
                solution,
                answer,
                log,
            },
        );
        Ok(())
    }

    pub fn of(&self, solution: SolutionId) -> Option<&SolutionRun> {
        self.all.iter().find(|run| run.solution == solution)
    }

    pub fn answer(&self, id: AnswerId) -> Result<Cow<'_, Answer>> {
        Ok(match &self.answers[id.0] {
            StoredAnswer::Held(answer) => Cow::Borrowed(answer),
            StoredAnswer::Spilled(file) => Cow::Owned(Answer::Text(file.map()?)),
        })
    }

    /// The solution's answer, if it ran and gave one.
    pub fn answer_of(&self, solution: SolutionId) -> Result<Option<Cow<'_, Answer>>> {
        let id = self.of(solution).and_then(|run| run.answer.ok());
        id.map(|id| self.answer(id)).transpose()
    }

    /// How the solution's run ended, if it ran.
    pub fn ending_of(&self, solution: SolutionId) -> Result<Option<Ending>> {
        Ok(match self.of(solution).map(|run| run.answer) {
            None => None,
            Some(Err(verdict)) => Some(Err(verdict)),
            Some(Ok(answer)) => Some(Ok(self.answer(answer)?.into_owned())),
        })
    }

    pub(super) fn answer_ids(&self) -> impl ExactSizeIterator<Item = AnswerId> + use<> {
        (0..self.answers.len()).map(AnswerId)
    }

    fn store(&mut self, answer: Answer) -> Result<AnswerId> {
        for id in self.answer_ids() {
            if *self.answer(id)? == answer {
                return Ok(id);
            }
        }
        if let Answer::Text(bytes) = &answer {
            self.text_bytes_held += bytes.len();
            let is_crowded = self.text_bytes_held > TEXT_BYTES_HELD && !self.answers.is_empty();
            if is_crowded && bytes.len() >= SMALLEST_SPILLED {
                self.answers
                    .push(StoredAnswer::Spilled(Spilled::new(bytes)?));
                return Ok(AnswerId(self.answers.len() - 1));
            }
        }
        self.answers.push(StoredAnswer::Held(answer));
        Ok(AnswerId(self.answers.len() - 1))
    }
}
