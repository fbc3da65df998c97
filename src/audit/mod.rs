//! Finds what a problem's cases would let through, each time with an input that proves it.
//!
//! 1. `solutions` judges the cases and stresses those that pass, which leaves the right ones.
//! 2. `trials` has the quickest of those answer the cases and many generated inputs.
//! 3. `slips` builds small edits of them all, and keeps each that passes the cases but not a trial.
//! 4. `proofs` shrinks the inputs, and shares them among the holes. `bounds` adds the ends of ranges and the
//!    kinds of answer that only trials have.
//! 5. `closing` has every right solution confirm each input, and saves it.

mod bounds;
mod closing;
mod proofs;
mod slips;
mod solutions;
mod trials;

use std::time::Duration;

use anyhow::Result;

use self::closing::Closer;
use self::solutions::Standing;
use self::trials::Trials;
use crate::judge::BuiltProblem;
use crate::problem::InputSource;
use crate::process::Stopwatch;
use crate::results::findings::Doubt;
use crate::results::records::{AuditTotals, Disagreement, Hole, SlipCounts};
use crate::stress::StressPlan;
use crate::workspace::cases::Case;
use crate::workspace::store::regressions::Regressions;
use std::sync::Arc;

/// The shares of the time that stressing the solutions, and making trials, may take.
const STRESS_SHARE: f64 = 0.15;
const TRIALS_SHARE: f64 = 0.22;
/// Slips are tried until this share of the time has gone, and inputs are shrunk until this one.
const SLIPS_UNTIL: f64 = 0.72;
const PROOFS_UNTIL: f64 = 0.92;

pub struct AuditPlan {
    pub seed: u64,
    pub time: Duration,
    pub sources: Vec<InputSource>,
    /// The solutions to edit, if any of them is right.
    pub chosen: Vec<Arc<str>>,
}

/// What an audit of one problem found.
#[derive(Default)]
pub struct Audited {
    pub totals: AuditTotals,
    pub holes: Vec<Hole>,
    pub disagreements: Vec<Disagreement>,
}

/// The moment at which a stage must end.
#[derive(Clone, Copy)]
struct StageEnd {
    clock: Stopwatch,
    at: Duration,
}

impl StageEnd {
    fn left(self) -> Duration {
        self.at.saturating_sub(self.clock.elapsed())
    }

    fn has_come(self) -> bool {
        self.left().is_zero()
    }
}

impl AuditPlan {
    fn search(&self, share: f64) -> StressPlan {
        StressPlan {
            time: Some(self.time.mul_f64(share)),
            shrinking: self.time.mul_f64(share / 2.0),
            ..StressPlan::new(self.seed, self.sources.clone())
        }
    }
}

/// The problem must have a description. The cases that close the holes are saved in `keep`.
pub fn audit(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &AuditPlan,
    keep: Option<&Regressions>,
) -> Result<Audited> {
    let mut standing = Standing::of_cases(built, cases)?;
    // However long the cases take to judge, the audit itself gets its time.
    let clock = Stopwatch::start();
    let until = |share| StageEnd {
        clock,
        at: plan.time.mul_f64(share),
    };
    standing.stress(built, cases, plan.search(STRESS_SHARE))?;

    let mut totals = AuditTotals {
        caught_solutions: built.names(&standing.caught),
        ..AuditTotals::default()
    };
    let trials = Trials::make(built, cases, &mut standing, plan.search(TRIALS_SHARE))?;
    let mut proofs = std::mem::take(&mut standing.broken);
    match &trials {
        None => built.note(None, Doubt::AuditNeedsRightSolution),
        Some(trials) => {
            totals.inputs = trials.generated.len() as u64;
            totals.has_few_inputs = trials.are_few;
            let edited = standing.editable(built, &plan.chosen);
            totals.edited = built.names(&edited);
            let (exposed, counts) = slips::hunt(
                trials,
                built,
                &standing,
                &edited,
                plan.seed,
                until(SLIPS_UNTIL),
            )?;
            let unconfirmed = proofs::add_slips(trials, exposed, &mut proofs, until(PROOFS_UNTIL))?;
            totals.slips = SlipCounts {
                exposed: counts.exposed - unconfirmed,
                unexposed: counts.unexposed + unconfirmed,
                ..counts
            };
            totals.unreached = bounds::add(trials, &mut proofs);
        }
    }
    let closer = Closer {
        built,
        standing: &standing,
        keep,
    };
    let holes = closer.close_all(proofs::merged(proofs))?;
    if let Some(reference) = built.reference() {
        let is_unconfirmed = |hole: &Hole| {
            hole.answered_by
                .as_ref()
                .is_some_and(|name| *name != built[reference].name)
        };
        totals.is_beyond_reference = holes.iter().any(is_unconfirmed);
    }
    totals.seconds = clock.elapsed().as_secs_f64();
    Ok(Audited {
        totals,
        holes,
        disagreements: standing.disagreements,
    })
}
