//! Gives each solution its ruling on a task.

use std::borrow::Cow;

use anyhow::Result;

use super::runs::{AnswerId, Runs, SolutionRun};
use super::solution_ruling::Ruling;
use super::standard::{Examination, Standard};
use super::unaided;
use crate::judge::check::{Comparison, excerpt};
use crate::judge::prepared::{BuiltProblem, FewSolutions, SolutionId};

use crate::input::Answer;
use crate::judge::policy::Say;
use crate::judge::prepared::Judge;
use crate::judge::task::Task;
use crate::problem::{Basis, Check, Verdict};
use crate::results::findings::{Doubt, Fault, Remark, SetAside, ShownInput};
use crate::results::records::Detail;

/// More witnesses would only slow the shrinker down.
const MOST_WITNESSES: usize = 3;

/// The rulings on one task, in the order of its runs.
pub struct Judgement {
    pub standard: Standard,
    pub rulings: Vec<Ruling>,
    pub runs: Runs,
}

/// Runs each solution in a fresh process, and rules on them all.
pub fn run_and_rule(judge: &mut Judge, task: &Task, solutions: &[SolutionId]) -> Result<Judgement> {
    let mut runs = Runs::default();
    for &id in solutions {
        if !judge.built.is_spared(id, task) {
            runs.add(id, judge.run_fairly(id, task)?)?;
        }
    }
    rule(judge, task, runs)
}

pub fn rule(judge: &mut Judge, task: &Task, runs: Runs) -> Result<Judgement> {
    let built = judge.built;
    let mut examination = Examination::new(judge, task, &runs);
    let (standard, comparisons) = examination.examine()?;
    let evidence = RulingEvidence {
        built,
        task,
        runs: &runs,
        standard: &standard,
        comparisons: &comparisons,
        soundness: &examination.soundness,
    };
    let mut rulings = evidence.rulings()?;
    if !matches!(standard, Standard::SetAside(_)) {
        for (ruling, run) in rulings.iter_mut().zip(&runs.all) {
            if let Some(stray) = &run.log.stray_file {
                built.note_of(
                    run.solution,
                    Remark::StrayFile {
                        file: stray.to_string(),
                    },
                );
            } else if let (Verdict::Unchecked, Ok(answer)) = (ruling.verdict, run.answer)
                && built[run.solution].is_chosen
                && !ruling.is_disputed
                && unaided::checker_passes_alone(judge, task, &*runs.answer(answer)?)?
            {
                ruling.verdict = Verdict::Ac;
                ruling.basis = Basis::Checker;
                ruling.detail.clone_from(&run.log.detail);
            }
        }
    }
    Ok(Judgement {
        standard,
        rulings,
        runs,
    })
}

impl Judgement {
    /// The same runs, with nobody passed or blamed.
    pub fn set_aside(
        self,
        built: &BuiltProblem,
        task: &Task,
        doubt: SetAside,
    ) -> Result<Judgement> {
        let standard = Standard::SetAside(doubt);
        let evidence = RulingEvidence {
            built,
            task,
            runs: &self.runs,
            standard: &standard,
            comparisons: &[],
            soundness: &[],
        };
        let rulings = evidence.rulings()?;
        Ok(Judgement {
            standard,
            rulings,
            ..self
        })
    }

    pub fn ruling(&self, solution: SolutionId) -> Option<&Ruling> {
        self.rulings
            .iter()
            .find(|ruling| ruling.solution == solution)
    }

    /// The answer that the solutions were held to, if there was one.
    pub fn right_answer<'a>(&'a self, task: &'a Task) -> Result<Option<Cow<'a, Answer>>> {
        Ok(match &self.standard {
            Standard::Expected => task.expected.as_ref().map(Cow::Borrowed),
            Standard::Given(_, agreement) => Some(self.runs.answer(agreement.answer)?),
            Standard::Tie(_) | Standard::SetAside(_) | Standard::Unknown => None,
        })
    }

    /// Notes whatever left the task without a right answer, for a command that keeps no rows of verdicts.
    pub fn note_if_undecided(&self, built: &BuiltProblem, task: &Task, place: &str) {
        if let Standard::Tie(_) = self.standard {
            built.note(
                None,
                Fault::Disagreement {
                    place: place.into(),
                },
            );
        }
        self.note_if_reference_failed(built, place);
        self.note_if_set_aside(built, task, place);
    }

    /// A reference that is not chosen has no row of its own to show that it gave no answer.
    pub fn note_if_reference_failed(&self, built: &BuiltProblem, place: &str) {
        let ruling = built
            .reference()
            .filter(|id| !built[*id].is_chosen)
            .and_then(|id| self.ruling(id));
        if let Some(ruling) = ruling.filter(|ruling| ruling.has_failed()) {
            let run = ruling.failed_run(place);
            match ruling.verdict.is_over_limit() {
                true => built.note_of(ruling.solution, Remark::ReferenceOverLimit(run)),
                false => built.note_of(ruling.solution, Doubt::ReferenceFailed(run)),
            }
        }
    }

    /// Notes that the task counts against nobody, if that is so. `place` names its input.
    pub fn note_if_set_aside(&self, built: &BuiltProblem, task: &Task, place: &str) {
        if let Standard::SetAside(cause) = &self.standard {
            let input = ShownInput {
                place: place.into(),
                excerpt: excerpt::of_input(&built.problem.interface, &task.input).text,
            };
            built.note(None, cause.clone().finding(input));
        }
    }
}

/// All that the rulings on one task are made from.
struct RulingEvidence<'a> {
    built: &'a BuiltProblem<'a>,
    task: &'a Task,
    runs: &'a Runs,
    standard: &'a Standard,
    comparisons: &'a [Comparison],
    soundness: &'a [Option<Comparison>],
}

impl RulingEvidence<'_> {
    fn rulings(&self) -> Result<Vec<Ruling>> {
        let mut rulings = Vec::with_capacity(self.runs.all.len());
        for run in &self.runs.all {
            rulings.push(self.ruling(run)?);
        }
        Ok(rulings)
    }

    fn ruling(&self, run: &SolutionRun) -> Result<Ruling> {
        let mut ruling = Ruling {
            detail: run.log.detail.clone(),
            ..Ruling::new(run.solution, Verdict::Unchecked)
        };
        if let Standard::Given(_, right) = self.standard {
            ruling.witnesses = self.witnesses(run.solution, right.solutions.iter().copied());
        }
        let (verdict, why) = match (self.standard, run.answer) {
            (_, Err(verdict @ (Verdict::Ce | Verdict::Skipped))) => (verdict, None),
            (Standard::SetAside(_), _) => (Verdict::Unchecked, Some(Detail::default())),
            (_, Err(Verdict::Wa)) if self.built.problem.interactor.is_some() => {
                ruling.basis = Basis::Checker;
                (Verdict::Wa, None)
            }
            (_, Err(verdict)) => (verdict, None),
            (_, Ok(answer)) => match &self.comparisons[answer.0] {
                Comparison::Accepted(checkers) => {
                    // A checker's score comes after an interactor's, but the lack of one does not.
                    let scored = checkers.as_ref().filter(|one| one.score.is_some());
                    ruling.approval = scored
                        .or(run.log.approval.as_ref())
                        .or(checkers.as_ref())
                        .cloned();
                    self.accept(&mut ruling, answer)?
                }
                Comparison::Wrong(detail) => {
                    ruling.basis = self.basis_of_refusal(answer)?;
                    (Verdict::Wa, Some((**detail).clone()))
                }
                Comparison::Broken(why) => (Verdict::Ie, Some(Detail::saying(why))),
                Comparison::Unavailable(why) => (Verdict::Skipped, Some(Detail::saying(why))),
            },
        };
        ruling.verdict = verdict;
        if let Some(why) = why {
            let Detail {
                stdout,
                stderr,
                transcript,
                ..
            } = run.log.detail();
            ruling.detail = Some(Box::new(Detail {
                transcript,
                stdout,
                stderr,
                ..why
            }));
        }
        Ok(ruling)
    }

    /// An answer that the check accepts is AC only if something besides itself says so.
    fn accept(&self, ruling: &mut Ruling, id: AnswerId) -> Result<(Verdict, Option<Detail>)> {
        let has_interactor = self.built.problem.interactor.is_some();
        match self.standard {
            _ if has_interactor && *self.runs.answer(id)? == Answer::Approved => {
                ruling.basis = Basis::Checker
            }
            Standard::Expected => ruling.basis = self.basis_of_expected(),
            Standard::Given(basis, _) if !ruling.witnesses.is_empty() => ruling.basis = *basis,
            // A solution that set the standard by itself needs a voter to confirm it.
            Standard::Given(..) => {
                let confirming = self.runs.all.iter().filter(|run| {
                    run.answer
                        .is_ok_and(|own| self.comparisons[own.0].is_accepted())
                        && self.built.say(run.solution) == Say::Vote
                });
                ruling.witnesses =
                    self.witnesses(ruling.solution, confirming.map(|run| run.solution));
                if !ruling.witnesses.is_empty() {
                    ruling.basis = Basis::Agreement;
                }
            }
            Standard::Tie(groups) => {
                let is_party = groups
                    .iter()
                    .any(|group| group.solutions.contains(&ruling.solution));
                let rival = groups
                    .iter()
                    .find(|group| !group.solutions.contains(&ruling.solution));
                if let (true, Some(rival)) = (is_party, rival) {
                    ruling.is_disputed = true;
                    ruling.witnesses.push(rival.solutions[0]);
                    let name = &self.built[rival.solutions[0]].name;
                    let why = match groups[0].solutions.len() > groups[1].solutions.len() {
                        true => "the majority may share an overflow or another slip",
                        false => "no answer has a majority",
                    };
                    let detail = Detail {
                        message: format!("{why}; {name} gives the one shown as expected"),
                        ..excerpt::of_answers(
                            &*self.runs.answer(rival.answer)?,
                            &*self.runs.answer(id)?,
                        )
                    };
                    return Ok((Verdict::Unchecked, Some(detail)));
                }
            }
            Standard::SetAside(_) | Standard::Unknown => {}
        }
        if ruling.basis != Basis::None {
            return Ok((Verdict::Ac, None));
        }
        let detail = Detail {
            got: excerpt::of_answer(&*self.runs.answer(id)?),
            ..Detail::default()
        };
        Ok((Verdict::Unchecked, Some(detail)))
    }

    fn basis_of_refusal(&self, id: AnswerId) -> Result<Basis> {
        let is_unsound = matches!(self.soundness[id.0], Some(Comparison::Wrong(_)));
        Ok(match self.standard {
            Standard::Expected => self.basis_of_expected(),
            Standard::Given(basis, _) if !is_unsound => *basis,
            _ if matches!(*self.runs.answer(id)?, Answer::Malformed(_)) => Basis::None,
            _ => Basis::Checker,
        })
    }

    fn basis_of_expected(&self) -> Basis {
        match *self.task.check {
            _ if self.built.problem.interactor.is_some() => Basis::Checker,
            Check::Builtin(_) => Basis::Expected,
            Check::Programs { .. } => Basis::Checker,
        }
    }

    /// Nobody is their own witness, under any name.
    fn witnesses(
        &self,
        solution: SolutionId,
        candidates: impl Iterator<Item = SolutionId>,
    ) -> FewSolutions {
        let others =
            candidates.filter(|other| self.built[*other].file != self.built[solution].file);
        others.take(MOST_WITNESSES).collect()
    }
}
