//! Reads a problem's stored texts against its description. One that breaks it shows that inputs
//! would be generated from a wrong description.

use anyhow::Result;

use super::built_problem::BuiltProblem;
use super::task::read_text;
use crate::model::limits::MIB;
use crate::model::records::WarningKind;
use crate::model::stdin_reader::Reading;
use crate::model::text::{counted, listed};
use crate::model::word_cursor::Mismatch;
use crate::process::pool;
use crate::workspace::cases::{Case, CaseInput};

/// The values of a text take up to sixteen times its size in memory.
const LARGEST_READ: u64 = 64 * MIB;
const MOST_AT_ONCE: usize = 4;

pub fn check(built: &BuiltProblem, cases: &[Case]) -> Result<()> {
    let is_described = built.problem.interface.schema().is_some();
    let texts = cases.iter().filter(|case| is_described && case.is_text());
    let (read, too_large): (Vec<&Case>, Vec<&Case>) =
        texts.partition(|case| case.is_within(LARGEST_READ));
    if !too_large.is_empty() {
        let names: Vec<&str> = too_large.iter().map(|case| &*case.name).collect();
        let message = format!(
            "cases over {} MiB are not read against the description: {}",
            LARGEST_READ / MIB,
            listed(&names)
        );
        built.warn(None, WarningKind::Constraints, message);
    }
    if read.is_empty() {
        return Ok(());
    }
    let jobs = built.harness.jobs.min(MOST_AT_ONCE).min(read.len());
    let mismatches = pool::map(jobs, read.len(), || (), |(), at| mismatch(built, read[at]))?;
    let mut broken = read
        .iter()
        .zip(mismatches)
        .filter_map(|(case, mismatch)| Some((case, mismatch?)));
    if let Some((case, mismatch)) = broken.next() {
        let message = format!(
            "{}; so {} the constraints in problem.yaml, from which inputs are generated",
            case.at_line(mismatch.line, &mismatch.message),
            match broken.count() {
                0 => "this case breaks".into(),
                others => format!("this and {} break", counted(others, "other case")),
            }
        );
        built.warn(None, WarningKind::Constraints, message);
    }
    Ok(())
}

fn mismatch(built: &BuiltProblem, case: &Case) -> Result<Option<Mismatch>> {
    let (CaseInput::Ready(input), _) = case.load(&built.problem, &[])? else {
        return Ok(None);
    };
    Ok(match read_text(&built.problem, &input) {
        Some(
            Reading::Rewrapped(_, mismatch)
            | Reading::Invalid(_, mismatch)
            | Reading::Unreadable(mismatch),
        ) => Some(mismatch),
        Some(Reading::Valid(_) | Reading::Ambiguous) | None => None,
    })
}
