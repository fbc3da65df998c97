//! Acts on the runs of one input. Nothing is believed until it holds in fresh processes.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::standings::Standings;
use crate::judge::{
    Judge, Judgement, Process, Ruling, Runs, SolutionId, Standard, excerpt, rule, stability,
};
use crate::model::interface::Interface;
use crate::model::records::{Origin, WarningKind};
use crate::model::text::grouped;
use crate::model::verdict::{Basis, Verdict};
use crate::stress::finding::{Evidence, Failure, Finding};
use crate::stress::policy::{self, Step};
use crate::stress::supply::Supplied;
use crate::stress::tally::Tally;

/// One input, as the search looks at it.
pub struct Examiner<'a> {
    pub standings: &'a Standings<'a>,
    pub input: &'a Supplied<'a>,
}

impl Examiner<'_> {
    pub fn examine(&self, judge: &mut Judge, runs: Runs, tally: &mut Tally) -> Result<()> {
        let mut judgement = rule(judge, &self.input.task, runs)?;
        if self.has_news(&judgement) {
            let first = judgement;
            judgement = self.judge_afresh(judge, &first)?;
            if !self.finds_unstable(judge, &first, &judgement)? {
                self.act_on(&judgement)?;
            }
        }
        self.count(&judgement, tally)
    }

    fn has_news(&self, judgement: &Judgement) -> bool {
        let is_first_of_its_kind = match &judgement.standard {
            Standard::Tie(_) => {
                !self.reference_is_silent(judgement)
                    && self.input.index < self.standings.first_tie.load(Relaxed)
            }
            Standard::SetAside(doubt) => !self.standings.built.has_warned(doubt.kind),
            Standard::Expected | Standard::Given(..) | Standard::Unknown => false,
        };
        is_first_of_its_kind
            || judgement
                .rulings
                .iter()
                .any(|ruling| self.step(judgement, ruling) != Step::GoOn)
    }

    fn step(&self, judgement: &Judgement, ruling: &Ruling) -> Step {
        let part = self.standings.part(ruling.solution, self.input.index);
        policy::step(
            part,
            ruling.verdict,
            self.input.size,
            self.reference_is_silent(judgement),
        )
    }

    fn reference_is_silent(&self, judgement: &Judgement) -> bool {
        self.standings.reference.is_some()
            && !matches!(judgement.standard, Standard::Given(Basis::Reference, _))
    }

    fn judge_afresh(&self, judge: &mut Judge, first: &Judgement) -> Result<Judgement> {
        let task = &self.input.task;
        let mut runs = Runs::default();
        for ruling in &first.rulings {
            let id = ruling.solution;
            let is_foreseen = self.step(first, ruling) == Step::LowerSizes
                && self.standings.reference != Some(id);
            match ruling.verdict {
                // Nobody is blamed for this, so it is not worth the time limit a second time.
                Verdict::Tle if is_foreseen => self.lower_sizes(ruling),
                Verdict::Tle => {
                    runs.add(id, judge.run(id, task, &judge.options(Process::Alone))?)?
                }
                _ => runs.add(id, judge.run_fairly(id, task)?)?,
            }
        }
        rule(judge, task, runs)
    }

    /// Deals with each solution that did something else the second time. Gives true if one is
    /// random, since the others may then have been held to its whim.
    fn finds_unstable(
        &self,
        judge: &mut Judge,
        first: &Judgement,
        fresh: &Judgement,
    ) -> Result<bool> {
        let task = &self.input.task;
        let mut has_found = false;
        for (ruling, run) in first.rulings.iter().zip(&first.runs.all) {
            let id = ruling.solution;
            let fails_anyway = fresh
                .ruling(id)
                .is_some_and(|again| self.step(fresh, again) == Step::Blame);
            let (Some(before), Some(after)) =
                (first.runs.ending_of(id)?, fresh.runs.ending_of(id)?)
            else {
                continue;
            };
            if fails_anyway || !stability::differ(judge, task, &before, &after)? {
                continue;
            }
            let is_known_to_keep_state = self.standings.process(&[id]) == Process::Fresh;
            if run.log.is_reused
                && (is_known_to_keep_state || !stability::is_random(judge, task, id, &after)?)
            {
                self.stop_reusing(id, &stability::contrast(&before, &after));
                continue;
            }
            has_found = true;
            self.blame(
                id,
                Evidence::Unstable(Failure::of_unstable(ruling.clone(), before, after)),
                fresh,
            );
            if self.standings.reference == Some(id) {
                self.standings.end.fetch_min(self.input.index, Relaxed);
            }
        }
        Ok(has_found)
    }

    fn act_on(&self, judgement: &Judgement) -> Result<()> {
        let Supplied { index, task, .. } = self.input;
        for ruling in &judgement.rulings {
            match self.step(judgement, ruling) {
                Step::GoOn => {}
                Step::LowerSizes => self.lower_sizes(ruling),
                Step::Blame => {
                    let failure = Failure::of(judgement, task, ruling)?;
                    self.blame(ruling.solution, Evidence::Failure(failure), judgement);
                    if ruling.verdict.is_over_limit()
                        && self.standings.reference == Some(ruling.solution)
                    {
                        self.standings.end.fetch_min(*index, Relaxed);
                    }
                }
            }
        }
        if let Standard::SetAside(_) = judgement.standard {
            let place = format!(
                "input {} from {}",
                grouped(index + 1),
                self.input.source.name()
            );
            judgement.warn_if_set_aside(self.standings.built, task, &place);
        } else if !self.reference_is_silent(judgement)
            && let Some(tie) = Evidence::of_tie(judgement)?
        {
            self.standings.first_tie.fetch_min(*index, Relaxed);
            self.record(tie, judgement);
            // Two can never outvote each other, but more may on another input.
            let standing = self
                .standings
                .solutions
                .iter()
                .filter(|id| self.standings.part(**id, *index).is_standing);
            if standing.count() == 2 {
                self.standings.end.fetch_min(*index, Relaxed);
            }
        }
        Ok(())
    }

    fn count(&self, judgement: &Judgement, tally: &mut Tally) -> Result<()> {
        tally.inputs += 1;
        if let Standard::SetAside(_) = judgement.standard {
            tally.set_aside += 1;
        }
        if self.reference_is_silent(judgement) {
            return Ok(());
        }
        let mut is_checked = false;
        for ruling in &judgement.rulings {
            let is_passed = ruling.verdict == Verdict::Ac;
            tally.passes[ruling.solution.0] += u64::from(is_passed);
            is_checked |= self.standings.built[ruling.solution].is_chosen
                && (is_passed || ruling.verdict.is_failure() || ruling.is_disputed);
        }
        if is_checked {
            tally.checked += 1;
            if let Some(answer) = judgement.right_answer(&self.input.task)? {
                tally.count_answer(&answer);
            }
        }
        Ok(())
    }

    fn blame(&self, id: SolutionId, evidence: Evidence, judgement: &Judgement) {
        self.standings
            .of(id)
            .failed_at
            .fetch_min(self.input.index, Relaxed);
        if self.standings.built[id].is_chosen || self.standings.reference == Some(id) {
            self.record(evidence, judgement);
        }
    }

    fn record(&self, evidence: Evidence, judgement: &Judgement) {
        let Supplied {
            index,
            source,
            generator_call,
            task,
            ..
        } = self.input;
        let finding = Finding {
            process: self.standings.process(&evidence.involved()),
            evidence,
            task: task.clone(),
            origin: Origin::Generated {
                generator: source.name().into(),
                index: *index,
            },
            generator_call: generator_call.clone(),
            solutions: judgement
                .rulings
                .iter()
                .map(|ruling| ruling.solution)
                .collect(),
        };
        self.standings.record(*index, finding);
    }

    fn lower_sizes(&self, ruling: &Ruling) {
        let size = self.input.size;
        self.standings
            .of(ruling.solution)
            .largest
            .fetch_min(size / 2, Relaxed);
        if self.standings.reference == Some(ruling.solution) {
            let verdict = ruling.verdict;
            let message = format!(
                "the reference got {verdict} at size {}, so later inputs were smaller",
                grouped(size)
            );
            let built = self.standings.built;
            built.warn(
                Some(&built[ruling.solution].name),
                WarningKind::Reference,
                message,
            );
        }
    }

    fn stop_reusing(&self, id: SolutionId, contrast: &str) {
        self.standings
            .of(id)
            .needs_fresh_process
            .store(true, Relaxed);
        let built = self.standings.built;
        let (kind, cause) = match built.problem.interface {
            Interface::Function(..) => (
                WarningKind::State,
                "it failed in a reused process but in no fresh one, so it seems that it keeps state between calls, \
                 and LeetCode reuses the process too",
            ),
            Interface::Stdio(_) => (
                WarningKind::Unstable,
                "it failed in a fork server but in no fresh process; is it random, or is its behaviour undefined?",
            ),
        };
        let input = excerpt::indented_input(&built.problem.interface, &self.input.task.input);
        built.warn(
            Some(&built[id].name),
            kind,
            format!("{cause}\n  {contrast}, on the input{input}"),
        );
    }
}
