//! Tries a checker before it is trusted: it must refuse something.
//!
//! A checker that prints its verdict and always exits 0 would pass every solution. So until a
//! checker has refused an answer, each one that it accepts is followed by decoys. The question
//! stays open to the end of a stage, since a problem may have inputs on which anything is right.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::{Comparison, compare, decoys};
use crate::judge::task::Task;
use crate::judge::thread::Judge;
use crate::model::answer::Answer;
use crate::model::findings::Doubt;

/// A checker that has refused nothing on this many answers gets no more decoys.
const MOST_TRIALS: usize = 50;

/// What the problem's checkers, or its interactor, have shown so far.
#[derive(Default)]
pub struct CheckerTrials(Mutex<Showing>);

#[derive(Default)]
struct Showing {
    trials: usize,
    has_refused: bool,
    /// Set once it has accepted an answer that only its word speaks for.
    doubt: Option<Doubt>,
}

impl CheckerTrials {
    fn showing(&self) -> MutexGuard<'_, Showing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why the checker's approvals are worthless, if they are.
    pub fn doubt(&self) -> Option<Doubt> {
        let showing = self.showing();
        showing.doubt.clone().filter(|_| !showing.has_refused)
    }

    /// Learns from what the task's checker, if it has one, made of `got`.
    pub(in crate::judge) fn follow(
        &self,
        judge: &mut Judge,
        task: &Task,
        [expected, got]: [&Answer; 2],
        comparison: &Comparison,
    ) -> Result<()> {
        let (Some(checker), Answer::Text(_) | Answer::Value(_)) =
            (task.check.checkers().first(), got)
        else {
            return Ok(());
        };
        let approval = match comparison {
            Comparison::Accepted(Some(approval)) => approval,
            Comparison::Wrong(_) if !matches!(expected, Answer::Huge(_)) => {
                self.note_refusal();
                return Ok(());
            }
            _ => return Ok(()),
        };
        // A score is given on purpose, where exit code 0 may be an oversight.
        if approval.score.is_none() && !self.showing().has_refused && !has_same_words(expected, got)
        {
            self.note_blind_approval(checker, &approval.comment);
        }
        if !self.begin_trial() {
            return Ok(());
        }
        let built = judge.built;
        let interface = &built.problem.interface;
        let wild = decoys::around(expected, interface);
        let mut wild_approvals = Vec::new();
        for decoy in wild.iter().chain(&decoys::tame(expected, &task.payload)) {
            match compare(
                &built.helpers,
                &mut judge.runner,
                interface,
                task,
                expected,
                decoy,
            )? {
                Comparison::Accepted(Some(opinion)) if opinion.score == approval.score => {
                    wild_approvals.extend(wild.contains(decoy).then_some(opinion));
                }
                // Another score is a refusal too.
                Comparison::Accepted(_) | Comparison::Wrong(_) => {
                    self.note_refusal();
                    return Ok(());
                }
                // A crash is no refusal: it may be all that stops a checker from printing "wrong".
                Comparison::Broken(_) | Comparison::Unavailable(_) => {}
            }
        }
        if let [opinion, _, ..] = &wild_approvals[..] {
            self.note_blind_approval(checker, &opinion.comment);
        }
        Ok(())
    }

    /// Whether decoys are still worth trying.
    pub(in crate::judge) fn begin_trial(&self) -> bool {
        let mut showing = self.showing();
        showing.trials += 1;
        !showing.has_refused && showing.trials <= MOST_TRIALS
    }

    pub(in crate::judge) fn note_refusal(&self) {
        self.showing().has_refused = true;
    }

    pub(in crate::judge) fn note_blind_approval(&self, program: &Path, said: &str) {
        self.showing()
            .doubt
            .get_or_insert(Doubt::CheckerAcceptsAnything {
                checker: program.into(),
                said: said.into(),
            });
    }
}

fn has_same_words(expected: &Answer, got: &Answer) -> bool {
    let (expected, got) = (expected.text(), got.text());
    let is_word = |word: &&[u8]| !word.is_empty();
    let words = expected.split(u8::is_ascii_whitespace).filter(is_word);
    words.eq(got.split(u8::is_ascii_whitespace).filter(is_word))
}
