//! Looks for what may be wrong with a stored case: a text that breaks the description, or a
//! character that a copy has left in it. No solution is blamed for failing on such a case.

use anyhow::Result;

use crate::input::{Input, Reading};
use crate::judge::prepared::BuiltProblem;
use crate::judge::task::{Task, read_text};
use crate::problem::{Check, Spacing, Verdict};
use crate::process::pool;
use crate::results::findings::{CaseFlaw, Remark};
use crate::text::{self, MIB, Mismatch};
use crate::workspace::cases::{Case, CaseInput};

/// The values of a text take up to sixteen times its size in memory.
const LARGEST_READ: u64 = 64 * MIB;
const MOST_AT_ONCE: usize = 4;

/// Reads the stored texts against the description, from which inputs would be generated.
pub fn check(built: &BuiltProblem, cases: &[Case]) -> Result<()> {
    let is_described = built.problem.interface.schema().is_some();
    let texts = cases.iter().filter(|case| is_described && case.is_text());
    let (read, too_large): (Vec<&Case>, Vec<&Case>) =
        texts.partition(|case| case.is_within(LARGEST_READ));
    if !too_large.is_empty() {
        let cases = too_large.iter().map(|case| case.name.clone()).collect();
        built.note(
            None,
            Remark::CasesTooLargeToRead {
                cases,
                mib: LARGEST_READ / MIB,
            },
        );
    }
    if read.is_empty() {
        return Ok(());
    }
    let jobs = built.harness.jobs.min(MOST_AT_ONCE).min(read.len());
    let misreadings = pool::map(
        jobs,
        read.len(),
        || (),
        |(), at| {
            Ok(match read[at].load(&built.problem, &[])? {
                (CaseInput::Ready(input), _) => misreading(built, &input),
                (CaseInput::Generated(_), _) => None,
            })
        },
    )?;
    let broken = read.iter().zip(misreadings);
    let broken: Vec<_> = broken
        .filter_map(|(case, how)| Some((case, how?)))
        .collect();
    if let Some((case, Misreading { mismatch, .. })) = broken.first() {
        let remark = Remark::CasesBreakDescription {
            mismatch: case.at_line(mismatch.line, &mismatch.message),
            others: broken.len() - 1,
        };
        built.note(None, remark);
    }
    if let Some((case, _)) = broken.iter().find(|(_, how)| !how.fits_format) {
        built.case_evidence.add_misfit_case(&case.name);
    }
    Ok(())
}

/// What, besides the solution, could have caused a failure on the case.
pub fn flaw(built: &BuiltProblem, case: &Case, task: &Task, verdict: Verdict) -> Option<CaseFlaw> {
    if let (Verdict::Wa, Some(rule)) = (verdict, built.problem.rule_needing_checker()) {
        return Some(CaseFlaw::NeedsChecker { rule: rule.clone() });
    }

    if let Some(flaw) = pasted_character(built, case, task, verdict) {
        return Some(flaw);
    }
    let Misreading { mismatch, .. } = (case.is_text() && case.is_within(LARGEST_READ))
        .then(|| misreading(built, &task.input))??;
    Some(CaseFlaw::BreaksDescription {
        mismatch: case.at_line(mismatch.line, &mismatch.message),
    })
}

/// Where a text parts from the description.
struct Misreading {
    mismatch: Mismatch,
    /// Only a value is out of bounds.
    fits_format: bool,
}

fn misreading(built: &BuiltProblem, input: &Input) -> Option<Misreading> {
    let (mismatch, fits_format) = match read_text(&built.problem, input)? {
        Reading::Valid(_) | Reading::Ambiguous => return None,
        Reading::Invalid(_, mismatch) => (mismatch, true),
        Reading::Rewrapped(_, mismatch) | Reading::Unreadable(mismatch) => (mismatch, false),
    };
    Some(Misreading {
        mismatch,
        fits_format,
    })
}

fn pasted_character(
    built: &BuiltProblem,
    case: &Case,
    task: &Task,
    verdict: Verdict,
) -> Option<CaseFlaw> {
    let problem = &built.problem;
    let is_meant = problem.validator.is_some()
        || !problem.input_validators.is_empty()
        || matches!(&*task.check, Check::Builtin(rules) if rules.spacing == Spacing::Exact);
    if is_meant {
        return None;
    }
    let answer = if verdict == Verdict::Wa {
        task.expected.as_ref()
    } else {
        None
    };
    let (is_in_answer, (line, character)) =
        match first_pasted(&problem.interface.input_text(&task.input)) {
            Some(place) => (false, place),
            None => (true, first_pasted(&answer?.text())?),
        };
    let file = if is_in_answer {
        case.files().last()?
    } else {
        case.file()
    };
    Some(CaseFlaw::PastedCharacter {
        file: text::shown(file),
        is_in_answer,
        line,
        character,
    })
}

/// The first such character, after its line's number.
fn first_pasted(bytes: &[u8]) -> Option<(usize, char)> {
    const DASHES: &str = "\u{2010}\u{2011}\u{2012}\u{2013}\u{2014}\u{2212}\u{fe63}\u{ff0d}";
    const LATIN_1_NO_BREAK_SPACE: &[u8] = b"\xa0";
    let lines = (1..).zip(bytes.split(|byte| *byte == b'\n'));
    for (number, line) in lines.filter(|(_, line)| !line.is_ascii()) {
        for chunk in line.utf8_chunks() {
            let mut letters = chunk.valid().chars().peekable();
            while let Some(letter) = letters.next() {
                let is_sign =
                    DASHES.contains(letter) && letters.peek().is_some_and(char::is_ascii_digit);
                if is_sign || text::is_invisible(letter) {
                    return Some((number, letter));
                }
            }
            if chunk.invalid() == LATIN_1_NO_BREAK_SPACE {
                return Some((number, '\u{a0}'));
            }
        }
    }
    None
}
