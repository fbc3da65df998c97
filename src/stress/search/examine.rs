//! Decides what an odd result means: who is to blame, and whether it holds in a fresh process.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::{Found, Outcomes, Search};
use crate::judge::vote::Truth;
use crate::judge::{Process, Runner};
use crate::model::problem::Answer;
use crate::model::records::Origin;
use crate::model::text::grouped;
use crate::model::verdict::Verdict;
use crate::stress::supply::Made;
use crate::stress::tally::Tally;
use crate::stress::trial::{self, Claim, Failure};

/// A reference that runs out of time at this size is not slow but stuck.
const TINY: u64 = 3;

impl Search<'_> {
    /// Deals with a crash or an exceeded limit. Gives false if the entrant is excused.
    pub(super) fn examine_failure(
        &self,
        runner: &mut Runner,
        entrant: usize,
        made: &Made,
        verdict: Verdict,
    ) -> Result<bool> {
        let (built_problem, solution) = (
            self.built_problem,
            &self.built_problem.entrants[entrant].solution,
        );
        let (is_reference, is_too_large) = (
            built_problem.reference == Some(entrant),
            matches!(verdict, Verdict::Tle | Verdict::Mle),
        );
        // A worker that leaks runs out of memory sooner or later, whatever the input.
        if verdict == Verdict::Mle
            && trial::answer(runner, entrant, &made.task, Process::Fresh)?.is_some()
        {
            return Ok(false);
        }
        if is_too_large && is_reference && made.size > TINY {
            self.supply.largest.fetch_min(made.size / 2, Relaxed);
            let message = format!(
                "the reference got {verdict} at size {}, so later inputs were smaller",
                grouped(made.size)
            );
            built_problem.warn(Some(&solution.name), "reference", message);
            return Ok(false);
        }
        if is_too_large
            && !is_reference
            && (solution.expectation.is_slow() || !built_problem.entrants[entrant].is_chosen)
        {
            self.standings[entrant]
                .largest
                .fetch_min(made.size / 2, Relaxed);
            return Ok(false);
        }
        if !self.is_standing(entrant, made.index) {
            return Ok(false);
        }
        let process = if verdict == Verdict::Tle {
            Process::Alone
        } else {
            Process::Fresh
        };
        let panel = self.panel(runner, entrant, made)?;
        // An input that the reference cannot answer proves nothing against another solution.
        if panel.is_empty() && !is_reference && built_problem.working_reference().is_some() {
            return Ok(false);
        }
        if !self.confirm(runner, entrant, &panel, made, process)? {
            if !is_too_large && verdict != Verdict::Ole {
                self.distrust(entrant);
            }
        } else if is_reference && is_too_large {
            self.end.fetch_min(made.index, Relaxed);
        }
        Ok(true)
    }

    /// Those who can say what `suspect` should have answered: the reference, or up to two that agree.
    fn panel(&self, runner: &mut Runner, suspect: usize, made: &Made) -> Result<Vec<usize>> {
        let built_problem = self.built_problem;
        let is_fit = |at: &usize| match built_problem.working_reference() {
            Some(reference) => reference == *at,
            None => {
                self.is_standing(*at, made.index)
                    && built_problem.entrants[*at]
                        .solution
                        .expectation
                        .permitted
                        .is_empty()
            }
        };
        let (mut panel, mut answers) = (Vec::new(), Vec::new());
        for witness in (0..self.standings.len())
            .filter(|at| *at != suspect)
            .filter(is_fit)
            .take(2)
        {
            if let Some(answer) = trial::answer(runner, witness, &made.task, Process::Reused)?
                && runner.is_sound(&made.task, &answer)?
            {
                panel.push(witness);
                answers.push(answer);
            }
        }
        if let [first, second] = &answers[..]
            && !runner.agree(&made.task, first, second)?
        {
            panel.clear();
        }
        Ok(panel)
    }

    pub(super) fn examine(
        &self,
        runner: &mut Runner,
        made: &Made,
        outcomes: &Outcomes,
        tally: &mut Tally,
    ) -> Result<()> {
        let answers: Vec<Option<&Answer>> = outcomes
            .iter()
            .map(|outcome| outcome.as_ref()?.as_ref().ok())
            .collect();
        tally.inputs += 1;
        let reference = self.built_problem.working_reference();
        if reference.is_some_and(|at| answers[at].is_none()) {
            return Ok(());
        }
        let truth = runner.truth(&made.task, &answers)?;
        if let Some(reference) = reference
            && !matches!(&truth, Truth::Given(givers) if givers[0] == reference)
        {
            // Its answer is unsound, so this input proves nothing against the others.
            return self.examine_alone(runner, reference, made, &answers);
        }
        for (suspect, _) in truth.unvouched(&answers) {
            self.examine_alone(runner, suspect, made, &answers)?;
        }
        let panel = match truth {
            Truth::Given(givers) => givers,
            Truth::Tied(camps) => return self.examine_tie(runner, made, camps, &answers, tally),
            Truth::Unknown => return Ok(()),
        };
        let Some(expected) = answers[panel[0]] else {
            return Ok(());
        };
        if answers.iter().flatten().count() > 1 {
            tally.count_answer(expected);
        }
        for (suspect, got) in answers
            .iter()
            .enumerate()
            .filter_map(|(at, got)| Some((at, (*got)?)))
        {
            if got != expected
                && self.is_standing(suspect, made.index)
                && !runner.accepts(&made.task, expected, got)?
                && !self.confirm(runner, suspect, &panel, made, Process::Fresh)?
            {
                self.distrust_changed(runner, made, &[&[suspect], &panel[..]].concat(), &answers)?;
            }
        }
        Ok(())
    }

    /// Judges an answer that there is no other to hold to.
    fn examine_alone(
        &self,
        runner: &mut Runner,
        suspect: usize,
        made: &Made,
        answers: &[Option<&Answer>],
    ) -> Result<()> {
        if let Some(got) = answers[suspect]
            && self.is_standing(suspect, made.index)
            && !runner.is_sound(&made.task, got)?
            && !self.confirm(runner, suspect, &[], made, Process::Fresh)?
        {
            self.distrust_changed(runner, made, &[suspect], answers)?;
        }
        Ok(())
    }

    fn examine_tie(
        &self,
        runner: &mut Runner,
        made: &Made,
        camps: Vec<Vec<usize>>,
        answers: &[Option<&Answer>],
        tally: &mut Tally,
    ) -> Result<()> {
        tally.checked += 1;
        let (place, voters) = (self.standings.len(), camps.concat());
        if self.found.lock().unwrap_or_else(PoisonError::into_inner)[place]
            .as_ref()
            .is_some_and(|(index, _)| *index < made.index)
        {
            return Ok(());
        }
        let claim = Claim::Disagree(camps);
        if claim
            .test(
                runner,
                &made.task,
                &self.built_problem.problem.limits,
                Process::Fresh,
            )?
            .is_none()
        {
            return self.distrust_changed(runner, made, &voters, answers);
        }
        // Two can never outvote each other, but more may on another input.
        if voters.len() == 2
            && (0..place)
                .filter(|at| self.is_standing(*at, made.index))
                .count()
                == 2
        {
            self.end.fetch_min(made.index, Relaxed);
        }
        self.record(place, made, claim, None, &voters);
        Ok(())
    }

    /// Tries again in fresh processes, and records the failure if it is real.
    fn confirm(
        &self,
        runner: &mut Runner,
        suspect: usize,
        panel: &[usize],
        made: &Made,
        process: Process,
    ) -> Result<bool> {
        let Some(failure) = trial::failure(
            runner,
            suspect,
            panel,
            &made.task,
            &self.built_problem.problem.limits,
            process,
        )?
        else {
            return Ok(false);
        };
        self.standings[suspect]
            .failed_at
            .fetch_min(made.index, Relaxed);
        if self.built_problem.entrants[suspect].is_chosen
            || self.built_problem.reference == Some(suspect)
        {
            let claim = Claim::Fails {
                suspect,
                verdict: failure.verdict,
                panel: panel.into(),
            };
            self.record(
                suspect,
                made,
                claim,
                Some(failure),
                &[&[suspect], panel].concat(),
            );
        }
        Ok(true)
    }

    fn record(
        &self,
        place: usize,
        made: &Made,
        claim: Claim,
        failure: Option<Failure>,
        involved: &[usize],
    ) {
        let needs_fresh = involved
            .iter()
            .any(|at| self.standings[*at].needs_fresh_process.load(Relaxed));
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if found[place]
            .as_ref()
            .is_none_or(|(index, _)| made.index < *index)
        {
            let origin = Origin::Generated {
                generator: self.supply.name(made.generator).into(),
                index: made.index,
            };
            let process = if needs_fresh {
                Process::Fresh
            } else {
                Process::Reused
            };
            found[place] = Some((
                made.index,
                Found {
                    claim,
                    task: made.task.clone(),
                    failure,
                    origin,
                    recipe: made.recipe.clone(),
                    process,
                },
            ));
        }
    }

    /// Distrusts those of `entrants` whose answer in a fresh process is not the one in `answers`.
    fn distrust_changed(
        &self,
        runner: &mut Runner,
        made: &Made,
        entrants: &[usize],
        answers: &[Option<&Answer>],
    ) -> Result<()> {
        for &entrant in entrants {
            if trial::answer(runner, entrant, &made.task, Process::Fresh)?.as_ref()
                != answers[entrant]
            {
                self.distrust(entrant);
            }
        }
        Ok(())
    }

    fn distrust(&self, entrant: usize) {
        let was_fresh = self.standings[entrant]
            .needs_fresh_process
            .swap(true, Relaxed);
        let (kind, message) = match self.built_problem.problem.interface.signature() {
            Some(_) if !was_fresh => (
                "state",
                "it failed in a reused process but not in a fresh one, so it keeps state between calls; \
                 LeetCode reuses the process too",
            ),
            Some(_) => return,
            None => (
                "unstable",
                "it failed on an input once, but not when it was run again; is it random, or is its behaviour undefined?",
            ),
        };
        self.built_problem.warn(
            Some(&self.built_problem.entrants[entrant].solution.name),
            kind,
            message.into(),
        );
    }
}
