//! Has the right solutions confirm each proof, saves it as a case, and makes the report's rows.

use anyhow::Result;

use super::proofs::{Gap, Proof};
use super::solutions::Standing;
use crate::input::Answer;
use crate::judge::{BuiltProblem, Judge, SolutionId, Task, excerpt, run_and_rule, sanitizer};
use crate::language::slips::{Slip, SlipKind};
use crate::problem::Verdict;
use crate::process::pool;
use crate::results::findings::Doubt;
use crate::results::records::{Hole, HoleKind};
use crate::text;
use crate::workspace::store::regressions::{KeptFor, Regression, Regressions};

const MOST_NAMED_IN_NOTE: usize = 5;

pub struct Closer<'a> {
    pub built: &'a BuiltProblem<'a>,
    pub standing: &'a Standing,
    pub keep: Option<&'a Regressions>,
}

impl Closer<'_> {
    pub fn close_all(&self, proofs: Vec<Proof>) -> Result<Vec<Hole>> {
        let harness = self.built.harness;
        harness.progress.begin("confirming", proofs.len() as u64);
        let holes = pool::map(
            harness.jobs,
            proofs.len(),
            || Judge::new(self.built, harness.jobs),
            |judge, at| {
                harness.progress.advance(1);
                self.close(judge, &proofs[at])
            },
        )?;
        Ok(holes.concat())
    }

    fn close(&self, judge: &mut Judge, proof: &Proof) -> Result<Vec<Hole>> {
        let built = self.built;
        let mut task = Task {
            is_beyond_reference: Task::new(&built.problem, proof.task.input.clone())
                .is_beyond_reference,
            ..proof.task.clone()
        };
        let mut witnesses = self.standing.right(built);
        witnesses.retain(|id| !built.is_spared(*id, &task));
        let objection = self.confirm(judge, &mut task, &mut witnesses)?;
        let giver = self.giver(&task, &witnesses);
        let mut holes = Vec::from_iter(proof.gaps.iter().map(|gap| self.row(gap, &task, giver)));
        if let Some(why) = objection {
            let input = excerpt::of_input(&built.problem.interface, &task.input).text;
            built.note(None, Doubt::AuditAnswerUnsound { why, input });
            holes.retain(|hole| hole.kind == HoleKind::Solution);
        } else if let Some(doubt) = built.doubt_of_generated() {
            built.note(None, doubt);
            holes.iter_mut().for_each(|hole| hole.in_doubt = true);
        } else if let Some(keep) = self
            .keep
            .filter(|_| !witnesses.is_empty() && !holes.iter().any(|hole| hole.in_doubt))
        {
            let saved = self.save(keep, &task, &proof.gaps, giver)?;
            holes
                .iter_mut()
                .for_each(|hole| hole.saved = Some(saved.clone()));
        }
        Ok(holes)
    }

    /// Gives the task its answer if it has none, and says why if that answer cannot be relied on.
    /// A solution that is expected to be slow, and is, ceases to be one of the `witnesses`.
    fn confirm(
        &self,
        judge: &mut Judge,
        task: &mut Task,
        witnesses: &mut Vec<SolutionId>,
    ) -> Result<Option<String>> {
        let built = self.built;
        let Some(&first) = witnesses.first() else {
            return Ok(None);
        };
        if task.expected.is_none() {
            task.expected = judge.run_fairly(first, task)?.answer.ok();
        }
        for ruling in run_and_rule(judge, task, witnesses)?.rulings {
            let solution = &built[ruling.solution];
            let is_brute_force = built.reference() == Some(ruling.solution)
                || solution.solution.expectation.is_slow();
            if ruling.verdict.is_over_limit() && is_brute_force && ruling.solution != first {
                witnesses.retain(|id| *id != ruling.solution);
            } else if ruling.verdict != Verdict::Ac {
                let (name, verdict) = (&solution.name, ruling.verdict);
                return Ok(Some(match verdict {
                    Verdict::Wa => format!(
                        "{name} differs from the answer that {} gave",
                        built[first].name
                    ),
                    _ => format!("{name} gets {verdict} on an input that would show a hole"),
                }));
            }
        }
        let fault = sanitizer::first_fault(judge, first, task, false)?;
        Ok(fault.map(|fault| {
            format!("the sanitizers find a fault in the solution that gives the answers: {fault}")
        }))
    }

    /// The solution whose answer is saved. A vote is evidence and not proof, so its input is saved
    /// alone, to be voted on again.
    fn giver(&self, task: &Task, witnesses: &[SolutionId]) -> Option<SolutionId> {
        match witnesses {
            _ if task.expected == Some(Answer::Approved) => None,
            [only] => Some(*only),
            several => self
                .built
                .reference()
                .filter(|reference| several.contains(reference)),
        }
    }

    fn save(
        &self,
        keep: &Regressions,
        task: &Task,
        gaps: &[Gap],
        giver: Option<SolutionId>,
    ) -> Result<String> {
        let built = self.built;
        let mut guarded = Vec::from_iter(gaps.iter().map(|gap| guarded(built, gap)));
        guarded.dedup();
        if guarded.len() > MOST_NAMED_IN_NOTE {
            let others = guarded.split_off(MOST_NAMED_IN_NOTE);
            guarded.push(format!("and {} more", others.len()));
        }
        let regression = Regression {
            solution: match &gaps[0] {
                Gap::Solution { solution, .. } => &built[*solution].name,
                Gap::Slip { .. } => "slip",
                Gap::Bound { .. } => "bound",
            },
            reason: KeptFor::Guarding(&guarded.join("; ")),
            input: &task.input,
            expected: giver.and(task.expected.as_ref()),
            answered_by: giver.iter().map(|id| &*built[*id].name).collect(),
        };
        Ok(text::shown(&keep.save(&built.problem, &regression)?))
    }

    fn row(&self, gap: &Gap, task: &Task, giver: Option<SolutionId>) -> Hole {
        let built = self.built;
        let interface = &built.problem.interface;
        let bare = |kind, description| Hole {
            problem: built.problem.name.clone(),
            kind,
            description,
            input: interface.input_json(&task.input),
            excerpt: excerpt::of_input(interface, &task.input),
            expected: task.expected.as_ref().map(Answer::brief),
            got: None,
            answered_by: giver.map(|id| built[id].name.clone()),
            saved: None,
            solution: None,
            line: None,
            edit: None,
            in_doubt: false,
        };
        match gap {
            Gap::Bound {
                missing,
                has_unchecked_cases,
            } => {
                let case = if *has_unchecked_cases {
                    "case with an answer"
                } else {
                    "case"
                };
                bare(HoleKind::Bound, format!("no {case} has {missing}"))
            }
            Gap::Solution {
                solution,
                verdict,
                message,
            } => Hole {
                solution: Some(built[*solution].name.clone()),
                got: message.lines().next().map(String::from),
                in_doubt: !verdict.is_failure(),
                ..bare(
                    HoleKind::Solution,
                    format!("it passes every case, but gets {verdict}"),
                )
            },
            Gap::Slip {
                solution,
                slip,
                verdict,
                got,
            } => Hole {
                solution: Some(built[*solution].name.clone()),
                line: Some(slip.line),
                edit: Some(slip.lines(&built[*solution].source.text)),
                got: Some(got.clone().unwrap_or_else(|| verdict.to_string())),
                ..bare(HoleKind::Slip, slip_in_words(slip))
            },
        }
    }
}

/// A hole, as the note of the case that closes it names it.
fn guarded(built: &BuiltProblem, gap: &Gap) -> String {
    match gap {
        Gap::Solution { solution, .. } => format!("the fault of {}", built[*solution].name),
        Gap::Slip { solution, slip, .. } => format!(
            "{} at {}:{}",
            slip_in_words(slip),
            built[*solution].name,
            slip.line
        ),
        Gap::Bound { missing, .. } => missing.clone(),
    }
}

fn slip_in_words(slip: &Slip) -> String {
    let kind = match slip.kind {
        SlipKind::Comparison => "a wrong comparison",
        SlipKind::NarrowerType => "a narrower type",
        SlipKind::DroppedCondition => "a dropped condition",
        SlipKind::OffByOne => "a bound off by one",
        SlipKind::DroppedStatement => "a dropped statement",
        SlipKind::Constant => "a wrong constant",
        SlipKind::Operator => "a wrong operation",
        SlipKind::WrongVariable => "the wrong variable",
    };
    match slip.places() {
        1 => kind.into(),
        places => format!("{kind}, in all its {places} places"),
    }
}
