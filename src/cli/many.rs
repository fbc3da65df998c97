//! Works through a command's problems. Where there are many, only the failures are shown, and small ones share the cores.

use std::collections::BTreeMap;

use anyhow::Result;
use parking_lot::Mutex;

use super::session::Session;
use crate::process::pool;
use crate::report::console::Console;
use crate::report::terminal::many::{self, Unshown};
use crate::results::records::Report;
use crate::results::shard::Shard;
use crate::workspace::LoadedProblem;

/// A problem with this many runs for each core keeps them all busy by itself.
const RUNS_TO_FILL_A_CORE: usize = 16;

/// What a command's work on a problem is like.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// It runs the cases, for which a small problem needs only one core.
    Judging,
    /// It needs the whole machine, and has little to say of a problem that passes.
    Checking,
    /// What it prints is the result, however the problem does.
    Measuring,
}

/// The parts of a report that are done, which are added and shown in the problems' order.
struct Finished<'a> {
    report: &'a mut Report,
    waiting: BTreeMap<usize, (Report, Console)>,
    next: usize,
    unshown: Unshown,
}

impl Session<'_> {
    /// `work_on` gets a problem's place in `problems`, and a report that has only that problem.
    pub fn work_through(
        &self,
        report: &mut Report,
        problems: &[LoadedProblem],
        work: Work,
        work_on: impl Fn(&Session, &mut Report, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let places = deal(report, problems);
        let blank = Report {
            warnings: Vec::new(),
            ..report.clone()
        };
        let part_of = |session: &Session, at: usize| {
            let mut part = blank.clone();
            session.work_on(&mut part, &problems[at], |part| work_on(session, part, at))?;
            anyhow::Ok(part)
        };
        if places.len() <= many::FEW_PROBLEMS || work == Work::Measuring {
            for at in places {
                report.absorb(part_of(self, at)?);
            }
            return Ok(());
        }
        let tally = self.console.count_problems(places.len());
        let finished = Mutex::new(Finished {
            report,
            waiting: BTreeMap::new(),
            next: 0,
            unshown: Unshown::default(),
        });
        let jobs = self.harness.jobs;
        let is_small = |turn: &usize| {
            let loaded = &problems[places[*turn]];
            work == Work::Judging
                && loaded.cases.len() * loaded.problem.solutions.len() < RUNS_TO_FILL_A_CORE * jobs
        };
        let turns = Vec::from_iter(0..places.len());
        for turns in turns.chunk_by(|a, b| is_small(a) && is_small(b)) {
            let at_once = jobs.min(turns.len());
            pool::map(
                at_once,
                turns.len(),
                || (),
                |(), at| {
                    let console = self.console.held();
                    let part = part_of(&self.one_of(at_once, &console), places[turns[at]])?;
                    let mut finished = finished.lock();
                    finished.waiting.insert(turns[at], (part, console));
                    finished.show_ready(self);
                    tally.advance();
                    Ok(())
                },
            )?;
        }
        self.console.show(|page| finished.lock().unshown.draw(page));
        Ok(())
    }
}

impl Finished<'_> {
    fn show_ready(&mut self, session: &Session) {
        while let Some((part, held)) = self.waiting.remove(&self.next) {
            if session.options.verbose || many::needs_showing(&part) {
                session.console.release(held);
            } else {
                self.unshown.add(&part);
            }
            self.report.absorb(part);
            self.next += 1;
        }
    }
}

/// The places of this shard's problems. Enough of them are dealt out whole, so that each is built only once.
fn deal(report: &mut Report, problems: &[LoadedProblem]) -> Vec<usize> {
    let shard = report
        .shard
        .filter(|shard| problems.len() as u64 / 2 >= shard.count);
    if shard.is_some() {
        let names = Vec::from_iter(problems.iter().map(|loaded| &*loaded.problem.name));
        report.dealt = Some(blake3::hash(names.join("\0").as_bytes()).to_hex()[..16].into());
    }
    let shard = shard.unwrap_or(Shard::WHOLE);
    (0..problems.len())
        .filter(|at| shard.has(*at as u64))
        .collect()
}
