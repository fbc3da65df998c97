//! Makes a plain text smaller by asking its generator for another, since nothing else knows what is legal.

use std::time::Duration;

use super::{Halt, Minimizer, check_time};
use crate::input::{Draw, Drawing, OrStopped, Played, Player, Replay, Stopped, Tape, shrink_draws};
use crate::judge::inputs::{self, InputRequest, Made};
use crate::judge::{Process, Task};
use crate::problem::GeneratorCall;
use crate::process::Stopwatch;
use crate::process::fault::is_fatal;
use crate::results::records::ShrunkBy;

const SEARCH_TIME: Duration = Duration::from_secs(2);
const SEEDS_FOR_EACH_SIZE: u64 = 60;
/// The size that the generator is asked for is shrunk as if it were a first draw, at this site.
const SITE_OF_SIZE: i64 = i64::MIN;

impl Minimizer<'_, '_> {
    pub(super) fn shrink_text(&mut self, time: Duration) -> Result<(), Halt> {
        let Some(found_by) = &self.catch.generator_call else {
            return Ok(());
        };
        let (task, tape) = match self.generate(found_by, Drawing::Recorded)? {
            Some((task, Some(tape)))
                if task.payload == self.catch.task.payload && !tape.draws.is_empty() =>
            {
                (task, tape)
            }
            _ => return self.search(found_by, time.min(SEARCH_TIME)),
        };
        self.by = Some(ShrunkBy::Draws);
        let size = if found_by.generator.takes_size() {
            found_by.size
        } else {
            None
        };
        let mut player = GeneratorPlayer {
            minimizer: self,
            found_by,
            size: size.map(|size| Draw {
                site: SITE_OF_SIZE,
                low: size.min(1).into(),
                high: size.into(),
                value: size.into(),
            }),
            clock: Stopwatch::start(),
            time,
            last: None,
            halt: None,
        };
        let failing = played(&task, tape, player.size);
        let _ = shrink_draws(failing, &mut player);
        player.halt.map_or(Ok(()), Err)
    }

    /// A generator need not work at sizes, or with draws, that the search itself never met.
    fn generate(
        &mut self,
        call: &GeneratorCall,
        drawing: Drawing,
    ) -> Result<Option<(Task, Option<Tape>)>, Halt> {
        match inputs::make(
            self.judge,
            InputRequest::Program(call, Process::Reused, drawing),
        ) {
            Ok(Made::Task(task, making)) => {
                let check = self.catch.task.check.clone();
                Ok(Some((Task { check, ..task }, making.tape)))
            }
            Err(error) if is_fatal(&error) => Err(error.into()),
            Ok(Made::Refused { .. } | Made::Impossible(_)) | Err(_) => Ok(None),
        }
    }

    /// Tries sizes from the smallest up, until one of them gives a failure.
    fn search(&mut self, found_by: &GeneratorCall, time: Duration) -> Result<(), Halt> {
        self.by = Some(ShrunkBy::Search);
        let clock = Stopwatch::start();
        let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
        for size in sizes.take_while(|size| Some(*size) <= found_by.size.max(Some(4))) {
            let had_one = self.smallest.is_some();
            for seed in 0..SEEDS_FOR_EACH_SIZE {
                check_time(clock, time)?;
                let generator_call = GeneratorCall {
                    seed: seed + size * SEEDS_FOR_EACH_SIZE,
                    size: found_by.size.map(|_| size),
                    ..found_by.clone()
                };
                let shortest = self
                    .smallest
                    .as_ref()
                    .unwrap_or(&self.catch.task)
                    .payload
                    .len();
                if let Some((task, _)) = self.generate(&generator_call, Drawing::Unrecorded)?
                    && task.payload.len() < shortest
                {
                    self.accept_if_it_fails(task)?;
                }
            }
            // One more size is tried, for generators that go by the seed alone.
            if had_one && size >= 4 {
                break;
            }
        }
        Ok(())
    }
}

/// Runs the generator program, and the solutions, for the shrinker of draws.
struct GeneratorPlayer<'m, 'a, 'b> {
    minimizer: &'m mut Minimizer<'a, 'b>,
    found_by: &'m GeneratorCall,
    /// A draw that stands for the first size that the generator was asked for, if it takes one.
    size: Option<Draw>,
    clock: Stopwatch,
    time: Duration,
    last: Option<Task>,
    halt: Option<Halt>,
}

impl GeneratorPlayer<'_, '_, '_> {
    fn stop(&mut self, halt: Halt) -> Stopped {
        self.halt = Some(halt);
        Stopped
    }
}

impl Player for GeneratorPlayer<'_, '_, '_> {
    fn play(&mut self, replay: Replay, draws: &[Draw]) -> OrStopped<Option<Played>> {
        check_time(self.clock, self.time).map_err(|halt| self.stop(halt))?;
        let (size, draws) = match draws.split_first() {
            Some((size, rest)) if size.site == SITE_OF_SIZE => {
                (Some(*size).filter(Draw::is_sound), rest)
            }
            _ => (self.size, draws),
        };
        let call = GeneratorCall {
            size: size.map(|size| size.value as u64).or(self.found_by.size),
            ..self.found_by.clone()
        };
        let made = self
            .minimizer
            .generate(&call, Drawing::Replayed(replay, draws));
        let Some((task, Some(tape))) = made.map_err(|halt| self.stop(halt))? else {
            return Ok(None);
        };
        Ok(Some(played(
            self.last.insert(task),
            tape,
            size.or(self.size),
        )))
    }

    fn still_fails(&mut self) -> OrStopped<bool> {
        let Some(task) = self.last.take() else {
            return Ok(false);
        };
        (self.minimizer.accept_if_it_fails(task)).map_err(|error| self.stop(error.into()))
    }
}

fn played(task: &Task, mut tape: Tape, size: Option<Draw>) -> Played {
    if let Some(size) = size {
        tape.draws.insert(0, size);
        for call in &mut tape.calls {
            call.draws = call.draws.start + 1..call.draws.end + 1;
        }
    }
    Played {
        tape,
        printed: task.payload.clone(),
    }
}
