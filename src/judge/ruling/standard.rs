//! Finds what the answers to a task are held to, and compares each with that.

use std::cmp::Reverse;

use anyhow::Result;
use smallvec::{SmallVec, smallvec};

use super::doubt::{self, Dispute};
use super::runs::{AnswerId, Runs};
use crate::judge::check::Comparison;
use crate::judge::policy::{self, Election, MissingReference, Say};
use crate::judge::prepared::{FewSolutions, SolutionId};

use crate::input::Answer;
use crate::judge::prepared::Judge;
use crate::judge::task::Task;
use crate::problem::{Basis, Check};
use crate::results::findings::{InputDoubt, SetAside};

/// What the answers to one task are held to.
pub enum Standard {
    /// The task has its own answer.
    Expected,
    /// The reference gave the answer, or the largest group of voters did.
    Given(Basis, Agreement),
    /// No group of voters wins. The largest come first.
    Tie(Vec<Agreement>),
    /// The input or its saved answer is in doubt, so nobody is passed or blamed.
    SetAside(SetAside),
    /// No solution with a say gave a sound answer.
    Unknown,
}

/// Solutions whose answers agree, and the first one's answer.
pub struct Agreement {
    pub answer: AnswerId,
    pub solutions: FewSolutions,
}

/// One comparison for each different answer. There is seldom more than one.
type Comparisons = SmallVec<[Comparison; 2]>;

/// Gathers what the check says of each different answer, asking no more often than it must.
pub(super) struct Examination<'a, 'b> {
    judge: &'a mut Judge<'b>,
    task: &'a Task,
    runs: &'a Runs,
    /// An answer is sound if the check accepts it when it is also given as the expected one.
    pub soundness: SmallVec<[Option<Comparison>; 2]>,
}

impl<'a, 'b> Examination<'a, 'b> {
    pub fn new(judge: &'a mut Judge<'b>, task: &'a Task, runs: &'a Runs) -> Self {
        let soundness = smallvec![None; runs.answer_ids().len()];
        Examination {
            judge,
            task,
            runs,
            soundness,
        }
    }

    /// The standard, and how each different answer compares with it.
    pub fn examine(&mut self) -> Result<(Standard, Comparisons)> {
        let built = self.judge.built;
        if let Some(expected) = &self.task.expected {
            return match self.contradiction(expected)? {
                Some(doubt) => Ok(set_aside(doubt)),
                None => Ok((Standard::Expected, self.compare_with_expected(expected)?)),
            };
        }
        if let Some(doubt) = doubt::answer_is_in_a_file(built, self.runs) {
            return Ok(set_aside(doubt));
        }
        if let Some(doubt) = doubt::reference_breaks_guarantee(self.judge, self.task, self.runs)? {
            return Ok(set_aside(doubt));
        }
        if let Some(reference) = built.reference()
            && let Some(answer) = self.sound_answer_of(reference)?
        {
            let solutions = smallvec![reference];
            return self.hold_to(
                Basis::Reference,
                vec![Agreement { answer, solutions }],
                Election::Won,
            );
        }
        // An input on which a solution has always failed says nothing about its edit.
        if built.old_self().is_none()
            && let Some(doubt) = doubt::most_fail(self.judge, self.task, self.runs)?
        {
            return Ok(set_aside(doubt));
        }
        let groups = self.group_voters()?;
        let sizes: Vec<usize> = groups.iter().map(|group| group.solutions.len()).collect();
        let first = groups.first().map(|group| group.solutions[0]);
        let has_passed = first.is_some_and(|first| built.case_evidence.has_passed(first));
        match policy::election(&sizes, self.missing_reference(), has_passed) {
            Election::Void => Ok((Standard::Unknown, self.compare_with(None)?)),
            election => self.hold_to(Basis::Agreement, groups, election),
        }
    }

    fn missing_reference(&self) -> MissingReference {
        let Some(reference) = self.judge.built.reference() else {
            return MissingReference::NoneIsNamed;
        };
        match self.runs.of(reference).map(|run| run.answer) {
            None => MissingReference::TooSlow,
            Some(Err(verdict)) if verdict.is_over_limit() => MissingReference::TooSlow,
            Some(_) => MissingReference::Failed,
        }
    }

    /// Holds everyone to the first group's answer, unless their answers cast doubt on that.
    fn hold_to(
        &mut self,
        basis: Basis,
        mut groups: Vec<Agreement>,
        election: Election,
    ) -> Result<(Standard, Comparisons)> {
        // The first group is tried even in a tie, since an overflow may explain the tie.
        let comparisons = self.compare_with(Some(groups[0].answer))?;
        let dispute = Dispute {
            built: self.judge.built,
            task: self.task,
            runs: self.runs,
            giver: groups[0].solutions[0],
            right: &*self.runs.answer(groups[0].answer)?,
            basis,
            comparisons: &comparisons,
        };
        if let Some(doubt) = dispute.doubt()? {
            return Ok(set_aside(doubt));
        }
        let mut is_won = election == Election::Won;
        for loser in &groups[1..] {
            is_won &= !self.cannot_be_outvoted(loser, &groups[0], &comparisons)?;
        }
        if is_won {
            Ok((Standard::Given(basis, groups.swap_remove(0)), comparisons))
        } else {
            Ok((Standard::Tie(groups), self.compare_with(None)?))
        }
    }

    fn contradiction(&mut self, saved: &Answer) -> Result<Option<SetAside>> {
        let built = self.judge.built;
        let Some(reference) = built.built_reference().filter(|_| self.task.is_saved) else {
            return Ok(None);
        };
        let Some(answer) = self.sound_answer_of(reference)? else {
            return Ok(None);
        };
        let answer = self.runs.answer(answer)?;
        let is_contradicted = matches!(
            self.judge.compare(self.task, saved, &answer)?,
            Comparison::Wrong(_)
        );
        Ok(is_contradicted.then(|| {
            SetAside::InDoubt(InputDoubt::SavedAnswerContradicted {
                saved: saved.brief(),
                reference: built[reference].name.clone(),
                answer: answer.brief(),
            })
        }))
    }

    /// The largest group comes first.
    fn group_voters(&mut self) -> Result<Vec<Agreement>> {
        let mut groups: Vec<Agreement> = Vec::new();
        let mut group_of_answer: Vec<Option<usize>> = vec![None; self.soundness.len()];
        for run in &self.runs.all {
            let (Ok(answer), Say::Vote) = (run.answer, self.judge.built.say(run.solution)) else {
                continue;
            };
            if group_of_answer[answer.0].is_none() && self.is_sound(answer)? {
                let joined = self.agreeing_group(&groups, answer)?;
                if joined.is_none() && self.is_sound(answer)? {
                    group_of_answer[answer.0] = Some(groups.len());
                    groups.push(Agreement {
                        answer,
                        solutions: FewSolutions::new(),
                    });
                } else {
                    group_of_answer[answer.0] = joined;
                }
            }
            if let Some(group) = group_of_answer[answer.0] {
                groups[group].solutions.push(run.solution);
            }
        }
        groups.sort_by_key(|group| Reverse(group.solutions.len()));
        Ok(groups)
    }

    /// An answer that the checker fails to compare is left with that failure, and loses its vote.
    fn agreeing_group(&mut self, groups: &[Agreement], id: AnswerId) -> Result<Option<usize>> {
        let answer = self.runs.answer(id)?;
        for (at, group) in groups.iter().enumerate() {
            let theirs = self.runs.answer(group.answer)?;
            match self.judge.compare_both_ways(self.task, &theirs, &answer)? {
                Comparison::Accepted(_) => return Ok(Some(at)),
                Comparison::Wrong(_) => {}
                failure @ (Comparison::Broken(_) | Comparison::Unavailable(_)) => {
                    self.soundness[id.0] = Some(failure);
                    break;
                }
            }
        }
        Ok(None)
    }

    fn compare_with_expected(&mut self, expected: &Answer) -> Result<Comparisons> {
        let ids = self.runs.answer_ids();
        ids.map(|id| {
            self.judge
                .compare(self.task, expected, &*self.runs.answer(id)?)
        })
        .collect()
    }

    /// With no right answer, or where an answer is known to be unsound, its soundness is all there is.
    fn compare_with(&mut self, right: Option<AnswerId>) -> Result<Comparisons> {
        let mut comparisons = Comparisons::new();
        for id in self.runs.answer_ids() {
            // A checker may rightly fail when it is given a wrong answer as the expected one.
            let may_be_sound = !matches!(self.soundness[id.0], Some(Comparison::Wrong(_)));
            comparisons.push(match right {
                Some(right) if right != id && may_be_sound => {
                    let right = self.runs.answer(right)?;
                    self.judge
                        .compare(self.task, &right, &*self.runs.answer(id)?)?
                }
                _ => self.soundness_of(id)?.clone(),
            });
        }
        Ok(comparisons)
    }

    /// A majority cannot overrule an answer that the checker finds better than its own, nor one from
    /// which it may differ only because its numbers have wrapped around or been rounded.
    fn cannot_be_outvoted(
        &self,
        loser: &Agreement,
        winner: &Agreement,
        comparisons: &[Comparison],
    ) -> Result<bool> {
        let has_checker = matches!(*self.task.check, Check::Programs { .. });
        let losing = self.runs.answer(loser.answer)?;
        let winning = self.runs.answer(winner.answer)?;
        if has_checker && comparisons[loser.answer.0].is_accepted()
            || losing.wraps_to(&winning)
            || losing.rounds_like(&winning)
        {
            return Ok(true);
        }
        let [majority, minority] = [winner, loser]
            .map(|group| self.judge.built.arithmetic(group.solutions.iter().copied()));
        if policy::outvotes_at_any_size(majority, minority) {
            return Ok(false);
        }
        let input = self
            .judge
            .built
            .problem
            .interface
            .input_text(&self.task.input);
        Ok(!policy::is_too_small_to_wrap(
            &input,
            [&losing.text(), &winning.text()],
        ))
    }

    fn sound_answer_of(&mut self, solution: SolutionId) -> Result<Option<AnswerId>> {
        match self.runs.of(solution).map(|run| run.answer) {
            Some(Ok(answer)) if self.is_sound(answer)? => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    fn is_sound(&mut self, id: AnswerId) -> Result<bool> {
        Ok(self.soundness_of(id)?.is_accepted())
    }

    fn soundness_of(&mut self, id: AnswerId) -> Result<&Comparison> {
        let soundness = match self.soundness[id.0].take() {
            Some(known) => known,
            None => {
                let answer = self.runs.answer(id)?;
                let mut soundness = self.judge.compare(self.task, &answer, &answer)?;
                if let Comparison::Wrong(detail) = &mut soundness {
                    detail.expected.clear();
                }
                soundness
            }
        };
        Ok(self.soundness[id.0].insert(soundness))
    }
}

fn set_aside(doubt: SetAside) -> (Standard, Comparisons) {
    (Standard::SetAside(doubt), Comparisons::new())
}
