//! The simplest failing run of a generator so far, and the gate that changed draws must pass.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use bytes::Bytes;

use crate::input::draws::{Draw, Replay, Tape};
use crate::input::shrink::OrStopped;

/// What a generator drew and printed in one run.
#[derive(Clone)]
pub struct Played {
    pub tape: Tape,
    pub printed: Bytes,
}

/// Runs the generator and the solutions for the shrinker.
pub trait Player {
    /// Gives `None` if the generator fails on these draws, or prints an input that is refused.
    fn play(&mut self, replay: Replay, draws: &[Draw]) -> OrStopped<Option<Played>>;
    /// Whether the input that was played last shows the failure.
    fn still_fails(&mut self) -> OrStopped<bool>;
}

/// Every move offers its candidates here, so that none has to check progress or repeats itself.
pub struct DrawShrinker<'a> {
    player: &'a mut dyn Player,
    best: Rc<Played>,
    /// The number of steps that changed the input. Simpler draws that print the same are kept too.
    pub gains: usize,
    tried_draws: HashSet<u64>,
    passing_inputs: HashSet<u64>,
}

impl<'a> DrawShrinker<'a> {
    pub fn new(failing: Played, player: &'a mut dyn Player) -> DrawShrinker<'a> {
        DrawShrinker {
            player,
            best: Rc::new(failing),
            gains: 0,
            tried_draws: HashSet::new(),
            passing_inputs: HashSet::new(),
        }
    }

    /// The simplest failure so far, which stays as it is when a candidate is accepted.
    pub fn best(&self) -> Rc<Played> {
        Rc::clone(&self.best)
    }

    pub fn draw(&self, at: usize) -> Option<Draw> {
        self.best.tape.draws.get(at).copied()
    }

    /// Runs the generator alone, to see what a change does to its draws.
    pub fn probe(&mut self, draws: &[Draw]) -> OrStopped<Option<Tape>> {
        Ok(self
            .player
            .play(Replay::BySite, draws)?
            .map(|played| played.tape))
    }

    /// Tries the draws with some values changed. Gives false if a value is out of its range.
    pub fn attempt_values(
        &mut self,
        changes: impl IntoIterator<Item = (usize, i128)>,
    ) -> OrStopped<bool> {
        let mut draws = self.best.tape.draws.clone();
        for (at, value) in changes {
            match draws.get_mut(at) {
                Some(draw) if (draw.low..=draw.high).contains(&value) => draw.value = value,
                _ => return Ok(false),
            }
        }
        Ok(draws != self.best.tape.draws && self.attempt(Replay::BySite, &draws)?)
    }

    pub fn attempt(&mut self, replay: Replay, draws: &[Draw]) -> OrStopped<bool> {
        if !self.tried_draws.insert(hash((replay, draws))) {
            return Ok(false);
        }
        let Some(played) = self
            .player
            .play(replay, draws)?
            .filter(|new| is_simpler(new, &self.best))
        else {
            return Ok(false);
        };
        if played.printed != self.best.printed {
            if !self.passing_inputs.insert(hash(&played.printed)) || !self.player.still_fails()? {
                return Ok(false);
            }
            self.gains += 1;
        }
        self.best = Rc::new(played);
        Ok(true)
    }
}

/// The value of its range that is nearest to zero.
pub fn simplest(draw: &Draw) -> i128 {
    0.clamp(draw.low, draw.high)
}

/// The input counts first, since it is all that the user sees, and so it never grows.
fn is_simpler(new: &Played, old: &Played) -> bool {
    fn distances(played: &Played) -> impl Iterator<Item = u128> {
        played
            .tape
            .draws
            .iter()
            .map(|draw| draw.value.abs_diff(simplest(draw)))
    }
    // A minus sign comes before the digits in ASCII, but a number is no simpler for having one.
    fn letters(played: &Played) -> impl Iterator<Item = u8> {
        played
            .printed
            .iter()
            .map(|byte| if *byte == b'-' { u8::MAX } else { *byte })
    }
    (new.printed.len().cmp(&old.printed.len()))
        .then_with(|| letters(new).cmp(letters(old)))
        .then_with(|| new.tape.draws.len().cmp(&old.tape.draws.len()))
        .then_with(|| distances(new).cmp(distances(old)))
        .is_lt()
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
