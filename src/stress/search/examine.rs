//! Acts on the runs of one input. Nothing is believed until it holds in fresh processes.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::standings::Standings;
use crate::input::{Answer, Interface};
use crate::judge::{
    Confirmation, Ending, Judge, Judgement, Process, Ruling, Run, Runs, SolutionId, Standard,
    confirm, excerpt, rule, stability,
};
use crate::problem::{Basis, Verdict};
use crate::results::findings::{Doubt, Remark};
use crate::results::records::Origin;
use crate::stress::catch::{Catch, Evidence, Failure};
use crate::stress::policy::{self, SearchStep};
use crate::stress::supply::Supplied;
use crate::stress::supply::learner::AnswerGist;
use crate::stress::tally::Tally;
use crate::text::grouped;

/// One input, as the search looks at it.
pub struct Examiner<'a> {
    pub standings: &'a Standings<'a>,
    pub input: &'a Supplied<'a>,
}

impl Examiner<'_> {
    /// Gives the judgement that stands in the end.
    pub fn examine(&self, judge: &mut Judge, runs: Runs) -> Result<Judgement> {
        let first = rule(judge, &self.input.task, runs)?;
        if !self.has_news(&first) {
            return Ok(first);
        }
        let mut fresh = self.judge_afresh(judge, &first)?;
        if !self.finds_unstable(judge, &first, &fresh)? {
            fresh = self.confirm(judge, fresh)?;
            self.act_on(&fresh)?;
        }
        Ok(fresh)
    }

    fn confirm(&self, judge: &mut Judge, judgement: Judgement) -> Result<Judgement> {
        let Supplied {
            index, size, task, ..
        } = self.input;
        let built = self.standings.built;
        let will_blame = |ruling: &Ruling| self.step(&judgement, ruling) == SearchStep::Blame;
        let confirmation = confirm(judge, task, &judgement, will_blame)?;
        match confirmation {
            Confirmation::Holds => {}
            // A brute force that overflows on a large input may still be right on smaller ones.
            Confirmation::WitnessHasFault { witness, .. } => {
                let standing = self.standings.of(witness);
                standing.largest.fetch_min(size / 2, Relaxed);
                if *size <= policy::TINY {
                    self.standings.end.fetch_min(*index, Relaxed);
                }
            }
            // Randomness is the witness's own fault. What rests on its word is dropped after the search.
            Confirmation::WitnessIsRandom {
                witness,
                gave,
                other,
            } => {
                let failure = Failure::of_witness(witness, gave, other);
                self.record(Evidence::Unstable(failure), &judgement);
                return Ok(judgement);
            }
        }
        confirmation.apply(built, task, judgement)
    }

    fn has_news(&self, judgement: &Judgement) -> bool {
        let is_first_of_its_kind = match &judgement.standard {
            Standard::Tie(_) => {
                !self.reference_is_silent(judgement)
                    && self.input.index < self.standings.first_tie.load(Relaxed)
            }
            Standard::SetAside(cause) => !self.standings.has_example_of(cause),
            Standard::Expected | Standard::Given(..) | Standard::Unknown => false,
        };
        is_first_of_its_kind
            || self.is_spot_check()
            || judgement
                .rulings
                .iter()
                .any(|ruling| self.step(judgement, ruling) != SearchStep::GoOn)
    }

    /// Functions that leak in the same way agree, so a few inputs get fresh processes regardless.
    fn is_spot_check(&self) -> bool {
        const INDEXES: [u64; 2] = [9, 99];
        let built = self.standings.built;
        let may_leak = |id: &SolutionId| {
            built[*id]
                .program()
                .is_some_and(|one| !one.program.is_stateless())
        };
        INDEXES.contains(&self.input.index)
            && matches!(built.problem.interface, Interface::Function(..))
            && self.standings.solutions.iter().any(may_leak)
    }

    fn step(&self, judgement: &Judgement, ruling: &Ruling) -> SearchStep {
        let part = self.standings.part(ruling.solution, self.input.index);
        policy::step(
            part,
            ruling.verdict,
            self.input.size,
            self.reference_is_silent(judgement),
        )
    }

    /// Whether the reference was asked and gave no sound answer, which casts doubt on the input.
    fn reference_is_silent(&self, judgement: &Judgement) -> bool {
        let Some(reference) = self.standings.reference else {
            return false;
        };
        let is_too_large = match judgement.ruling(reference) {
            None => self.input.task.is_beyond_reference,
            Some(ruling) => ruling.verdict.is_over_limit() && self.input.may_outgrow_reference,
        };
        !is_too_large
            && !matches!(
                judgement.standard,
                Standard::Given(Basis::Reference, _) | Standard::Expected
            )
    }

    /// Solutions in other lanes are asked too, unless the reference has settled the matter.
    fn judge_afresh(&self, judge: &mut Judge, first: &Judgement) -> Result<Judgement> {
        let task = &self.input.task;
        let mut runs = Runs::default();
        for ruling in &first.rulings {
            let id = ruling.solution;
            let part = self.standings.part(id, self.input.index);
            let is_foreseen = self.step(first, ruling) == SearchStep::LowerSizes
                && (part.is_expected_slow || !part.is_reference);
            match ruling.verdict {
                // Nobody is blamed for this, so it is not worth the limit a second time.
                verdict if is_foreseen => runs.add(id, Run::never_started(verdict, ""))?,
                Verdict::Tle => {
                    runs.add(id, judge.run(id, task, &judge.options(id, Process::Alone))?)?
                }
                _ => runs.add(id, judge.run_fairly(id, task)?)?,
            }
        }
        let is_settled = matches!(first.standard, Standard::Given(Basis::Reference, _))
            || self.reference_is_silent(first);
        if !is_settled {
            for &id in self.standings.solutions.iter() {
                if first.ruling(id).is_none()
                    && self.standings.built.has_vote(id)
                    && self.standings.takes(id, self.input)
                {
                    runs.add(id, judge.run_fairly(id, task)?)?;
                }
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
        let is_program = matches!(self.standings.built.problem.interface, Interface::Stdio(_));
        let mut has_found = false;
        for (ruling, run) in first.rulings.iter().zip(&first.runs.all) {
            let id = ruling.solution;
            let fails_anyway = fresh
                .ruling(id)
                .is_some_and(|again| self.step(fresh, again) == SearchStep::Blame);
            let (Some(before), Some(after)) =
                (first.runs.ending_of(id)?, fresh.runs.ending_of(id)?)
            else {
                continue;
            };
            let is_quick_afresh = fresh.runs.of(id).is_some_and(|again| {
                again.answer.is_ok() && again.log.cpu < self.standings.built.limits(id).time / 4
            });
            if is_program && run.log.is_reused && before == Err(Verdict::Tle) && is_quick_afresh {
                self.standings
                    .of(id)
                    .needs_fresh_process
                    .store(true, Relaxed);
            }
            if fails_anyway || !stability::differ(judge, task, &before, &after)? {
                continue;
            }
            let is_known_to_keep_state = self.standings.process(&[id]) == Process::Fresh;
            if run.log.is_reused
                && (is_known_to_keep_state || !stability::is_random(judge, task, id, &after)?)
            {
                self.standings
                    .of(id)
                    .needs_fresh_process
                    .store(true, Relaxed);
                if !is_program {
                    // A witness is not judged, and its answers are sound in fresh processes.
                    if self.standings.built[id].is_chosen {
                        let leak = Failure::of_leak(ruling.clone(), before, after);
                        self.blame(id, Evidence::Unstable(leak), fresh);
                    } else {
                        self.standings.built.note_of(id, Remark::WitnessKeepsState);
                    }
                // A program that always does so in its server, and never elsewhere, is not at fault.
                } else if !self.repeats_in_server(judge, id, &before)? {
                    let built = self.standings.built;
                    let doubt = Doubt::ChangedOnlyInServer {
                        endings: stability::two_endings(&before, &after),
                        excerpt: excerpt::of_input(&built.problem.interface, &task.input).text,
                    };
                    built.note_of(id, doubt);
                }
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
                SearchStep::GoOn => {}
                SearchStep::LowerSizes => self.lower_sizes(ruling),
                SearchStep::Blame => {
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
        if let Standard::SetAside(cause) = &judgement.standard
            && self.standings.add_example(cause)
        {
            let place = format!(
                "input {} from {}",
                grouped(index + 1),
                self.input.source.name()
            );
            judgement.note_if_set_aside(self.standings.built, task, &place);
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

    /// The rulings, but for those on solutions that were excused this input as too large.
    fn finished<'a>(&self, judgement: &'a Judgement) -> impl Iterator<Item = &'a Ruling> {
        let rulings = judgement.rulings.iter();
        rulings.filter(|ruling| self.step(judgement, ruling) != SearchStep::LowerSizes)
    }

    /// Adds the input to the counts of these solutions.
    pub fn count_for(&self, members: &[SolutionId], judgement: &Judgement, tally: &mut Tally) {
        let is_silent = self.reference_is_silent(judgement);
        for ruling in self
            .finished(judgement)
            .filter(|ruling| members.contains(&ruling.solution))
        {
            let counts = &mut tally.solutions[ruling.solution.0];
            counts.inputs += 1;
            counts.passes += u64::from(ruling.verdict == Verdict::Ac && !is_silent);
            counts.sizes.absorb(&self.input.spans);
        }
    }

    /// Adds the input to the totals.
    pub fn count(&self, judgement: &Judgement, tally: &mut Tally) -> Result<()> {
        tally.inputs += 1;
        if let Standard::SetAside(_) = judgement.standard {
            tally.set_aside += 1;
            return Ok(());
        }
        let is_chosen = |ruling: &&Ruling| self.standings.built[ruling.solution].is_chosen;
        let mut chosen = self.finished(judgement).filter(is_chosen).peekable();
        if chosen.peek().is_some() {
            tally.tried_sizes.absorb(&self.input.spans);
        }
        let is_checked = |ruling: &Ruling| {
            ruling.verdict == Verdict::Ac || ruling.verdict.is_failure() || ruling.is_disputed
        };
        if !self.reference_is_silent(judgement) && chosen.any(is_checked) {
            tally.checked += 1;
            tally.checked_sizes.absorb(&self.input.spans);
            if let Some(answer) = judgement.right_answer(&self.input.task)?
                && *answer != Answer::Approved
            {
                tally.count_answer(&answer);
            }
        }
        Ok(())
    }

    /// The gist of the right answer or, where none is known, of any that was given.
    pub fn answer_gist(&self, judgement: &Judgement) -> Result<Option<AnswerGist>> {
        let mut answer = judgement.right_answer(&self.input.task)?;
        if let (None, Some(first)) = (&answer, judgement.rulings.first()) {
            answer = judgement.runs.answer_of(first.solution)?;
        }
        Ok(answer.map(|answer| AnswerGist::of(&answer)))
    }

    fn blame(&self, id: SolutionId, evidence: Evidence, judgement: &Judgement) {
        let standing = self.standings.of(id);
        let turn = self.turn_of(&evidence);
        standing.failed_at.fetch_min(turn, Relaxed);
        if turn > self.input.index {
            standing.largest.fetch_min(self.input.size / 2, Relaxed);
        }
        if self.standings.built[id].is_chosen || self.standings.reference == Some(id) {
            self.record(evidence, judgement);
        }
    }

    /// The index at which a failure counts as found.
    fn turn_of(&self, evidence: &Evidence) -> u64 {
        let is_over_limit = evidence
            .ruling()
            .is_some_and(|ruling| ruling.verdict.is_over_limit());
        policy::turn_of_failure(self.input.index, self.input.size, is_over_limit)
    }

    fn record(&self, evidence: Evidence, judgement: &Judgement) {
        let Supplied {
            index,
            source,
            generator_call,
            task,
            ..
        } = self.input;
        let mut solutions: Vec<SolutionId> = judgement
            .rulings
            .iter()
            .map(|ruling| ruling.solution)
            .collect();
        // The shrunk input may be small enough for a reference that was spared this one.
        solutions.extend(
            self.standings
                .reference
                .filter(|id| judgement.ruling(*id).is_none()),
        );
        let turn = self.turn_of(&evidence);
        let catch = Catch {
            process: self.standings.process(&evidence.involved()),
            evidence,
            task: task.clone(),
            origin: Origin::Generated {
                generator: source.name().into(),
                index: *index,
            },
            generator_call: generator_call.clone(),
            solutions,
        };
        self.standings.record((turn, *index), catch);
    }

    fn lower_sizes(&self, ruling: &Ruling) {
        let size = self.input.size;
        let before = self
            .standings
            .of(ruling.solution)
            .largest
            .fetch_min(size / 2, Relaxed);
        let part = self.standings.part(ruling.solution, self.input.index);
        if part.is_reference && !part.is_old_self && !part.is_expected_slow && before == u64::MAX {
            let verdict = ruling.verdict;
            (self.standings.built)
                .note_of(ruling.solution, Remark::ReferenceTooSlow { verdict, size });
        }
    }

    fn repeats_in_server(
        &self,
        judge: &mut Judge,
        id: SolutionId,
        ending: &Ending,
    ) -> Result<bool> {
        const TRIES: usize = 3;
        let task = &self.input.task;
        for _ in 0..TRIES {
            let again = judge.run(id, task, &judge.options(id, Process::Reused))?;
            if stability::differ(judge, task, ending, &again.answer)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
