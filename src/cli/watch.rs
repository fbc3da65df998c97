//! `ladder judge --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::choose;
use super::judge::{Args, judge_all};
use super::options::Options;
use super::session::Session;
use crate::model::conclusion::Conclusion;
use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;

/// An editor saves in several steps.
const QUIET_TIME: Duration = Duration::from_millis(100);

type Changes = BTreeSet<PathBuf>;

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
    let mut session = Session::open(options, console)?;
    let settings = session.workspace.here.join("ladder.yaml");
    let mut folders = vec![(
        settings.parent().unwrap_or(&settings).to_path_buf(),
        RecursiveMode::NonRecursive,
    )];
    for loaded in session.problems(args.problem.as_deref())? {
        // A file's folder is watched, since editors replace the file itself.
        let outside = loaded
            .problem
            .solutions
            .iter()
            .filter_map(|solution| solution.path.parent());
        folders.extend(outside.map(|folder| (folder.into(), RecursiveMode::NonRecursive)));
        folders.extend(
            loaded
                .folders
                .into_iter()
                .map(|folder| (folder, RecursiveMode::Recursive)),
        );
    }
    for (folder, mode) in folders.iter().filter(|(folder, _)| folder.is_dir()) {
        watcher
            .watch(folder, *mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    drop(session);
    let mut changes = Changes::from([settings]);
    loop {
        let judged = judge_changes(args, options, console, &changes);
        interrupt::check()?;
        if let Err(error) = &judged {
            console.complain("error", &format!("{error:#}"));
        }
        if judged.unwrap_or(true) {
            console.show(|page| page.paragraph(PLAIN, 0, "watching for changes; Ctrl-C stops\n\n"));
        }
        changes = next_changes(&events)?;
    }
}

/// Gives false if the changes affect nothing.
fn judge_changes(
    args: &Args,
    options: &Options,
    console: &Console,
    changes: &Changes,
) -> Result<bool> {
    let mut session = Session::open_quietly(options, console)?;
    let mut problems = choose::cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    if !changes.iter().any(|path| path.ends_with("ladder.yaml")) {
        let outputs: Vec<PathBuf> = session
            .outputs
            .iter()
            .flat_map(std::path::absolute)
            .collect();
        let changes: Vec<&Path> = changes
            .iter()
            .filter(|path| !outputs.contains(path))
            .map(PathBuf::as_path)
            .collect();
        problems.retain_mut(|(loaded, cases)| narrow(loaded, cases, &changes));
    }
    if !problems.is_empty() {
        judge_all(&session, &problems, None)?;
    }
    Ok(!problems.is_empty())
}

/// Keeps the solutions or the cases that changed, or all if something else of the problem's did.
fn narrow(loaded: &mut LoadedProblem, cases: &mut Vec<Case>, changes: &[&Path]) -> bool {
    let problem = &mut loaded.problem;
    let is_solution = |path: &Path| {
        problem
            .solutions
            .iter()
            .any(|solution| solution.path == path)
    };
    let is_unchosen = |path: &Path| {
        problem
            .unchosen
            .iter()
            .any(|solution| solution.path == path)
    };
    let is_reference = |path: &Path| {
        problem
            .reference
            .as_ref()
            .is_some_and(|reference| reference.solution.path == path)
    };
    let holds =
        |case: &Case, path: &Path| case.file().with_extension("") == path.with_extension("");
    let is_inside = |path: &Path| loaded.folders.iter().any(|folder| path.starts_with(folder));
    let own: Vec<&Path> = changes
        .iter()
        .copied()
        .filter(|path| {
            is_solution(path) || is_reference(path) || is_inside(path) && !is_unchosen(path)
        })
        .collect();
    if own
        .iter()
        .all(|path| is_solution(path) && !is_reference(path))
    {
        problem
            .solutions
            .retain(|solution| own.contains(&solution.path.as_path()));
    } else if own
        .iter()
        .all(|path| loaded.cases.iter().any(|case| holds(case, path)))
    {
        cases.retain(|case| own.iter().any(|path| holds(case, path)));
    }
    !problem.solutions.is_empty() && !cases.is_empty()
}

fn next_changes(events: &Receiver<notify::Result<Event>>) -> Result<Changes> {
    let mut changes = Changes::new();
    loop {
        interrupt::check()?;
        match events.recv_timeout(QUIET_TIME) {
            Ok(Ok(Event {
                kind: EventKind::Access(access),
                ..
            })) if access != AccessKind::Close(AccessMode::Write) => {}
            Ok(Ok(event)) => changes.extend(event.paths),
            Ok(Err(_)) => {}
            Err(_) => {
                // Editors' swap files are hidden, end in a tilde, or are gone by now.
                changes.retain(|path| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    path.is_file() && !name.starts_with(['.', '#']) && !name.ends_with('~')
                });
                if !changes.is_empty() {
                    return Ok(changes);
                }
            }
        }
    }
}
