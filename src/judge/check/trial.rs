//! Tries a checker before it is trusted: it must refuse something.
//!
//! A checker that prints its verdict and always exits 0 would pass every solution. So until a
//! checker has refused an answer, each one that it accepts is followed by two decoys. The question
//! stays open to the end of a stage, since a problem may have inputs on which anything is right.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::{Comparison, compare, decoys};
use crate::judge::task::Task;
use crate::judge::thread::Judge;
use crate::model::answer::Answer;
use crate::model::findings::Doubt;

/// A checker that has refused nothing on this many answers is not tried on more.
const MOST_TRIALS: usize = 50;

/// What the problem's checkers have shown so far.
#[derive(Default)]
pub struct CheckerTrials(Mutex<Showing>);

#[derive(Default)]
struct Showing {
    trials: usize,
    has_refused: bool,
    /// Set once both decoys for one answer have been accepted.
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

    /// Learns from what the task's checker, if it has one, made of an answer.
    pub(in crate::judge) fn follow(
        &self,
        judge: &mut Judge,
        task: &Task,
        expected: &Answer,
        comparison: &Comparison,
    ) -> Result<()> {
        let Some(checker) = task.check.checkers().first() else {
            return Ok(());
        };
        let Comparison::Accepted(Some(approval)) = comparison else {
            return Ok(());
        };
        if !self.begin_trial() {
            return Ok(());
        }
        let built = judge.built;
        let interface = &built.problem.interface;
        let mut approvals = Vec::new();
        for decoy in decoys::around(expected, interface) {
            match compare(
                &built.helpers,
                &mut judge.runner,
                interface,
                task,
                expected,
                &decoy,
            )? {
                Comparison::Accepted(Some(opinion)) if opinion.score == approval.score => {
                    approvals.push(opinion)
                }
                // Another score is a refusal too.
                Comparison::Accepted(_) | Comparison::Wrong(_) => {
                    self.showing().has_refused = true;
                    return Ok(());
                }
                // A checker that crashes on rubbish passes none, and has refused none.
                Comparison::Broken(_) | Comparison::Unavailable(_) => {}
            }
        }
        if let [opinion, _] = &approvals[..] {
            self.showing()
                .doubt
                .get_or_insert(Doubt::CheckerAcceptsAnything {
                    checker: checker.clone(),
                    said: opinion.comment.clone(),
                });
        }
        Ok(())
    }

    fn begin_trial(&self) -> bool {
        let mut showing = self.showing();
        showing.trials += 1;
        !showing.has_refused && showing.trials <= MOST_TRIALS
    }
}
