//! Tries a checker before it is trusted: it must refuse something.
//!
//! A checker that prints its verdict and always exits 0 would pass every solution. So until a
//! checker has refused an answer, each one that it accepts is followed by decoys. The question
//! stays open to the end of a stage, since a problem may have inputs on which anything is right.

use std::path::Path;

use anyhow::Result;
use parking_lot::Mutex;

use super::{Comparison, decoys};
use crate::input::{Answer, Interface};
use crate::judge::task::Task;
use crate::results::findings::Doubt;

/// A checker that has refused nothing on this many answers gets no more decoys.
const MOST_TRIALS: usize = 50;

/// What the problem's checkers, or its interactor, have shown so far.
#[derive(Default)]
pub struct CheckerTrials(Mutex<Showing>);

#[derive(Default)]
struct Showing {
    trials: usize,
    has_refused: bool,
    /// Set once it has accepted two answers besides the expected one.
    doubt: Option<Doubt>,
    /// Set once it has accepted an answer and called it wrong.
    contradiction: Option<Doubt>,
}

impl CheckerTrials {
    /// Why the checker's approvals are worthless, if they are.
    pub fn doubt(&self) -> Option<Doubt> {
        let showing = self.0.lock();
        let unrefuted = if !showing.has_refused {
            showing.doubt.clone()
        } else {
            None
        };
        showing.contradiction.clone().or(unrefuted)
    }

    /// Learns from what the task's checker, if it has one, made of `got`. `ask` puts a decoy in its place.
    pub fn follow(
        &self,
        interface: &Interface,
        task: &Task,
        [expected, got]: [&Answer; 2],
        comparison: &Comparison,
        ask: &mut dyn FnMut(&Answer) -> Result<Comparison>,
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
        self.note_approval(checker, &approval.comment);
        if !self.begin_trial() {
            return Ok(());
        }
        let mut decoys = Vec::from(decoys::around(expected, interface));
        for decoy in decoys::tame(expected, &task.payload) {
            if !decoys.contains(&decoy) && ![expected, got].contains(&&decoy) {
                decoys.push(decoy);
            }
        }
        let mut approvals = Vec::new();
        for decoy in &decoys {
            match ask(decoy)? {
                Comparison::Accepted(Some(opinion)) if opinion.score == approval.score => {
                    approvals.push(opinion);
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
        // One answer besides the expected may well be right. Two, with none refused, need proof.
        let is_got_another = got.text().trim_ascii() != expected.text().trim_ascii();
        if let Some(opinion) = approvals.first()
            && (approvals.len() > 1 || is_got_another)
        {
            self.note_blind_approval(checker, &opinion.comment);
        }
        Ok(())
    }

    /// Whether decoys are still worth trying.
    pub fn begin_trial(&self) -> bool {
        let mut showing = self.0.lock();
        showing.trials += 1;
        !showing.has_refused && showing.trials <= MOST_TRIALS
    }

    pub fn note_refusal(&self) {
        self.0.lock().has_refused = true;
    }

    /// An approval whose own words refuse the answer discredits a program, whatever else it refuses.
    pub fn note_approval(&self, program: &Path, said: &str) {
        let word = said.split(|letter: char| !letter.is_alphanumeric()).next();
        if word.is_some_and(|word| ["wa", "wrong"].contains(&&*word.to_lowercase())) {
            (self.0.lock().contradiction).get_or_insert_with(|| doubt_of(program, said));
        }
    }

    pub fn note_blind_approval(&self, program: &Path, said: &str) {
        (self.0.lock().doubt).get_or_insert_with(|| doubt_of(program, said));
    }
}

fn doubt_of(program: &Path, said: &str) -> Doubt {
    Doubt::CheckerAcceptsAnything {
        checker: program.into(),
        said: said.into(),
    }
}
