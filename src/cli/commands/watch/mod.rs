//! `ladder judge --watch`.

mod depends;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use self::depends::{CompilerReads, Dependencies, Failing, Survey};
use super::judge::{JudgeArgs, judge_all};
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::cli::stamps::{self, Stamps};
use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::results::conclusion::Conclusion;
use crate::workspace::choose;

/// An editor saves in several steps, so files have to look the same twice before they are used.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// What is remembered from one round of judging to the next.
#[derive(Default)]
struct Watch {
    /// How each problem's files looked when it was last judged.
    judged: HashMap<Arc<str>, Dependencies>,
    failing: HashMap<Arc<str>, Failing>,
    reads: CompilerReads,
    /// A folder is never forgotten, since one that is deleted may be made again.
    folders: BTreeSet<PathBuf>,
    is_unloadable: bool,
}

pub fn run(args: &JudgeArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    // A wrong call ends the command, where a file that turns bad later does not.
    let problems = Session::open(options, console, &args.problems)?.problems(&args.problems)?;
    let mut watch = Watch {
        folders: problems.into_iter().flat_map(|one| one.folders).collect(),
        ..Watch::default()
    };
    let mut last_error = None;
    loop {
        let started = SystemTime::now();
        let judged = watch.judge_changes(args, options, console, started);
        interrupt::check()?;
        let error = judged.as_ref().err().map(|error| format!("{error:#}"));
        let is_new_error = error.is_some() && error != last_error;
        if is_new_error && let Some(error) = error.as_ref() {
            console.complain("error", error);
        }
        last_error = error;
        let watched = Stamps::of(watch.paths(), started);
        if judged.unwrap_or(is_new_error) {
            console.show(|page| page.paragraph(PLAIN, 0, "watching for changes; Ctrl-C stops\n\n"));
        }
        wait_for_change(watched)?;
    }
}

impl Watch {
    /// Gives false if nothing that a verdict rests on has changed.
    fn judge_changes(
        &mut self,
        args: &JudgeArgs,
        options: &Options,
        console: &Console,
        since: SystemTime,
    ) -> Result<bool> {
        let was_unloadable = std::mem::replace(&mut self.is_unloadable, true);
        let mut session = Session::open_quietly(options, console, &args.problems)?;
        let problems = choose::cases(session.problems(&args.problems)?, &args.cases)?;
        self.is_unloadable = false;
        let mut affected = Vec::new();
        let mut still_failing = Vec::new();
        for (loaded, cases) in &problems {
            self.folders.extend(loaded.folders.iter().cloned());
            let now = self.survey(&session, since).of(loaded, cases);
            let mut loaded = loaded.clone();
            let mut cases = cases.clone();
            let before = self.judged.get(&loaded.problem.name);
            let failing = self.failing.entry(loaded.problem.name.clone()).or_default();
            if before.is_none_or(|before| now.narrow(before, failing, &mut loaded, &mut cases)) {
                affected.push((loaded, cases));
            } else if !failing.is_empty() {
                still_failing.push((loaded, cases));
            }
        }
        // After an error the user has to see that all is well again, even if nothing else is new.
        if affected.is_empty() && was_unloadable {
            affected.clone_from(&problems);
        } else if affected.is_empty() {
            return Ok(false);
        } else {
            affected.splice(..0, still_failing);
        }
        let judged = judge_all(&session, affected, args).and_then(|report| {
            for (name, failing) in &mut self.failing {
                *failing = Failing::of(&report, name);
            }
            session.finish(&report)
        });
        self.reads.extend(session.harness.builder.take_reads());
        for (loaded, cases) in &problems {
            let now = self.survey(&session, since).of(loaded, cases);
            self.judged.insert(loaded.problem.name.clone(), now);
        }
        judged.map(|_| true)
    }

    fn survey<'a>(&'a self, session: &'a Session, since: SystemTime) -> Survey<'a> {
        Survey {
            session,
            reads: &self.reads,
            since,
        }
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let below = self
            .folders
            .iter()
            .flat_map(|folder| stamps::entries(folder));
        below.chain(self.judged.values().flat_map(Dependencies::paths))
    }
}

fn wait_for_change(watched: Stamps) -> Result<()> {
    let mut last = watched.clone();
    loop {
        std::thread::sleep(BETWEEN_LOOKS);
        interrupt::check()?;
        let now = last.again();
        if now == last && now != watched {
            return Ok(());
        }
        last = now;
    }
}
