//! Looks for edits of the right solutions that pass every case, and that some input exposes.
//!
//! Most edits that pass the cases change no answer, and would use up every trial. So the trials come in
//! rounds that grow, and an edit has its turn in a longer round only when all have had the shorter one.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::StageEnd;
use super::solutions::Standing;
use super::trials::{Mutant, Trials, cost};
use crate::input::Rng;
use crate::judge::{Build, BuildFor, BuiltProblem, Judge, Process, SolutionId};
use crate::language::Source;
use crate::language::slips::{Slip, slips};
use crate::process::pool;
use crate::results::records::SlipCounts;

/// About what a build takes, so that neither is spent out of proportion to the other.
const FIRST_ROUND: Duration = Duration::from_millis(100);

/// A slip that passes every case.
#[derive(Clone)]
pub struct Survivor {
    pub solution: SolutionId,
    pub slip: Slip,
    pub mutant: Mutant,
}

/// A survivor, and the position of the first generated input on which it is wrong.
pub struct Exposed {
    pub survivor: Survivor,
    pub trial: usize,
}

enum SlipFate {
    Untried,
    Unusable,
    Caught,
    Unexposed(Survivor),
    Exposed(Exposed),
}

pub fn hunt(
    trials: &Trials,
    built: &BuiltProblem,
    standing: &Standing,
    edited: &[SolutionId],
    seed: u64,
    end: StageEnd,
) -> Result<(Vec<Exposed>, SlipCounts)> {
    let harness = built.harness;
    let queue = in_turns(built, edited, seed);
    let mut rounds = rounds(trials).into_iter();
    let first_round = rounds.next().unwrap_or_default();
    harness.progress.begin(
        &format!("trying slips of {}", built.problem.name),
        queue.len() as u64,
    );
    let mut fates = pool::map(
        harness.jobs,
        queue.len(),
        || (),
        |(), at| {
            let (solution, slip) = &queue[at];
            harness.progress.advance(1);
            if end.has_come() {
                return Ok(SlipFate::Untried);
            }
            let original = &built[*solution].source;
            let source = Source {
                text: slip.apply(&original.text),
                ..original.clone()
            };
            let Build::Ready(program) =
                Build::of(harness, &built.problem, &source, BuildFor::Verdicts)?
            else {
                return Ok(SlipFate::Unusable);
            };
            let mutant = Mutant {
                program,
                slowness: standing.slowness(*solution),
            };
            // A judge keeps its processes for as long as it lives, so each edit gets a new one.
            let judge = &mut trials.judge();
            match mutant.try_on(judge, &trials.cases, Process::Reused)? {
                Some(stumble) if stumble.is_wrong() => Ok(SlipFate::Caught),
                Some(_) => Ok(SlipFate::Unusable),
                None => try_round(
                    judge,
                    trials,
                    Survivor {
                        solution: *solution,
                        slip: slip.clone(),
                        mutant,
                    },
                    first_round.clone(),
                ),
            }
        },
    )?;
    for round in rounds {
        let (open, settled): (Vec<_>, Vec<_>) = fates
            .into_iter()
            .partition(|fate| matches!(fate, SlipFate::Unexposed(_)));
        fates = settled;
        harness.progress.begin("exposing slips", open.len() as u64);
        fates.extend(pool::map(
            harness.jobs,
            open.len(),
            || (),
            |(), at| {
                harness.progress.advance(1);
                let SlipFate::Unexposed(survivor) = &open[at] else {
                    unreachable!("only those are open")
                };
                match end.has_come() {
                    true => Ok(SlipFate::Unexposed(survivor.clone())),
                    false => {
                        try_round(&mut trials.judge(), trials, survivor.clone(), round.clone())
                    }
                }
            },
        )?);
    }
    Ok(count(fates))
}

fn try_round(
    judge: &mut Judge,
    trials: &Trials,
    survivor: Survivor,
    round: Range<usize>,
) -> Result<SlipFate> {
    Ok(
        match survivor
            .mutant
            .try_on(judge, &trials.generated[round.clone()], Process::Reused)?
        {
            None => SlipFate::Unexposed(survivor),
            Some(stumble) if stumble.is_wrong() => SlipFate::Exposed(Exposed {
                survivor,
                trial: round.start + stumble.at,
            }),
            Some(_) => SlipFate::Unusable,
        },
    )
}

/// Each round is twice as long as the one before, up to a length after which the clock is looked at again.
fn rounds(trials: &Trials) -> Vec<Range<usize>> {
    const LONGEST_ROUND: Duration = Duration::from_secs(1);
    let mut rounds = Vec::new();
    let (mut start, mut spent, mut length) = (0, Duration::ZERO, FIRST_ROUND);
    for (at, trial) in trials.generated.iter().enumerate() {
        spent += cost(trial);
        if spent >= length || at + 1 == trials.generated.len() {
            rounds.push(start..at + 1);
            (start, spent, length) = (at + 1, Duration::ZERO, (2 * length).min(LONGEST_ROUND));
        }
    }
    rounds
}

/// The solutions and the kinds of slip take turns, so that a short audit has some of each.
fn in_turns(built: &BuiltProblem, edited: &[SolutionId], seed: u64) -> Vec<(SolutionId, Slip)> {
    let mut queue = Vec::new();
    for &id in edited {
        let source = &built[id].source;
        let Some(language) = built.harness.builder.languages.of_source(source) else {
            continue;
        };
        let mut own = slips(&source.text, language.syntax(), &language.recipe.slip_words);
        for of_one_kind in own.chunk_by_mut(|a, b| a.kind == b.kind) {
            Rng::new(seed, 0).shuffle(of_one_kind);
            queue.extend(
                of_one_kind
                    .iter()
                    .enumerate()
                    .map(|(turn, slip)| (turn, id, slip.clone())),
            );
        }
    }
    queue.sort_by_key(|(turn, id, slip)| (*turn, slip.kind, *id));
    queue.into_iter().map(|(_, id, slip)| (id, slip)).collect()
}

fn count(fates: Vec<SlipFate>) -> (Vec<Exposed>, SlipCounts) {
    let (mut exposed, mut counts) = (Vec::new(), SlipCounts::default());
    for fate in fates {
        match fate {
            SlipFate::Untried => counts.untried += 1,
            SlipFate::Unusable => counts.unusable += 1,
            SlipFate::Caught => counts.caught += 1,
            SlipFate::Unexposed(_) => counts.unexposed += 1,
            SlipFate::Exposed(one) => exposed.push(one),
        }
    }
    counts.exposed = exposed.len() as u64;
    (exposed, counts)
}
