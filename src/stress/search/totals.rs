//! Sums up a search that has ended.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::StressSearch;
use crate::judge::SolutionId;
use crate::results::findings::Remark;
use crate::results::records::{FEW_INPUTS, SolutionTotals, StressTotals};
use crate::stress::tally::Tally;

impl StressSearch<'_> {
    /// Whether each solution that `passed` was run on every input that the problem has.
    fn has_tried_all(&self, tally: &Tally, passed: &[SolutionId]) -> bool {
        let refused: u64 = tally.sources.iter().map(|source| source.refused).sum();
        self.supply.whole_space() == Some(tally.inputs + refused)
            && passed
                .iter()
                .all(|id| tally.solutions[id.0].inputs == tally.inputs)
    }

    pub(super) fn totals(&self, tally: &Tally, elapsed: Duration) -> StressTotals {
        let standings = self.standings;
        let built = standings.built;
        let survivors = standings
            .solutions
            .iter()
            .copied()
            .filter(|id| standings.has_survived(*id));
        let (unchecked, passed): (Vec<SolutionId>, Vec<SolutionId>) =
            survivors.partition(|id| tally.solutions[id.0].passes == 0);
        for &id in &passed {
            if let Some(one) = built[id].program()
                && one.program.has_server()
                && (one.server_use.mostly_restarts()
                    || standings.of(id).needs_fresh_process.load(Relaxed))
            {
                built.note_of(id, Remark::Restarts);
            }
        }
        let fewest = passed.iter().map(|id| tally.solutions[id.0].passes).min();
        let chosen = standings
            .solutions
            .iter()
            .filter(|id| built[**id].is_chosen);
        let solutions = chosen.map(|id| {
            let counts = &tally.solutions[id.0];
            SolutionTotals {
                solution: built[*id].name.clone(),
                inputs: counts.inputs,
                passed: counts.passes,
                most: self.supply.ruler.most(&counts.sizes),
            }
        });
        // A search that a tie or the reference ended has said why already.
        let has_other_cause = standings.first_tie.load(Relaxed) < u64::MAX
            || standings.end.load(Relaxed) < self.plan.inputs.unwrap_or(u64::MAX);
        // Whoever asks for only a few inputs needs no remark that they got only those.
        let asked = self
            .plan
            .inputs
            .map_or(u64::MAX, |inputs| self.plan.shard.share(inputs));
        // A longer search would only bring more repeats.
        let repeats = tally.sources.iter().map(|source| source.repeats).sum();
        if let Some(fewest) =
            fewest.filter(|fewest| fewest + repeats < FEW_INPUTS.min(asked) && !has_other_cause)
        {
            built.note(None, Remark::FewInputs { inputs: fewest });
        }
        StressTotals {
            is_whole_space: self.has_tried_all(tally, &passed),
            repeats,
            inputs: tally.inputs,
            planned: self.plan.inputs,
            checked: tally.checked,
            set_aside: tally.set_aside,
            filtered: tally
                .sources
                .iter()
                .flat_map(|source| source.dropped.values())
                .sum(),
            unchecked_solutions: built.names(&unchecked),
            seconds: elapsed.as_secs_f64(),
            generators: self
                .plan
                .sources
                .iter()
                .map(|source| source.name().into())
                .collect(),
            reference: standings.reference.map(|id| built[id].name.clone()),
            is_by_interactor: built.problem.is_decided_by_interactor(),
            solutions: solutions.collect(),
        }
    }
}
