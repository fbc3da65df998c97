//! Moves that delete turns of the generator's loops, and lower the draws that count those turns.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::numbers::SHORT_TAPE;
use super::shrinker::DrawShrinker;
use crate::input::draws::{Draw, Replay};
use crate::input::shrink::OrStopped;

/// A site is taken to count nothing once this many of its draws have been found not to.
const PROBES_FOR_A_SITE: usize = 2;

/// A loop that a counter controls.
struct Loop {
    /// The positions of the draws of each turn.
    turns: Vec<Range<usize>>,
    /// One less on the counter takes this many turns away, as it does a row of a grid.
    turns_for_each: usize,
}

/// Where the turns that belong to one unit of a counter lie.
#[derive(Clone, Copy, PartialEq)]
enum LoopLayout {
    Rows,
    Columns,
}

/// A draw, and the loops that run fewer times when it is lower.
struct LoopCounter {
    at: usize,
    loops: Vec<Loop>,
}

/// Deletes long runs of turns, and then shorter ones, from all of a counter's loops at once.
pub fn delete_turns(shrinker: &mut DrawShrinker) -> OrStopped {
    let mut idle_probes: HashMap<i64, usize> = HashMap::new();
    let mut at = 0;
    while let Some(draw) = shrinker.draw(at) {
        let idle = idle_probes.entry(draw.site).or_default();
        if draw.value > draw.low && *idle < PROBES_FOR_A_SITE {
            match LoopCounter::find(shrinker, at)? {
                Some(counter) => delete_units(shrinker, counter)?,
                None => *idle += 1,
            }
        }
        at += 1;
    }
    Ok(())
}

fn delete_units(shrinker: &mut DrawShrinker, mut counter: LoopCounter) -> OrStopped {
    let mut length = counter.units().next_power_of_two();
    while length > 0 {
        let mut start = 0;
        while start < counter.units() {
            let run = start..counter.units().min(start + length);
            if !counter.delete(shrinker, run)? {
                start += length;
            } else if let Some(again) = LoopCounter::find(shrinker, counter.at)? {
                counter = again;
            } else {
                return Ok(());
            }
        }
        length /= 2;
    }
    Ok(())
}

impl LoopCounter {
    /// Lowers the draw by one, and sees which sites then draw less often.
    fn find(shrinker: &mut DrawShrinker, at: usize) -> OrStopped<Option<LoopCounter>> {
        let best = shrinker.best();
        let draws = &best.tape.draws;
        let mut lowered = draws.clone();
        match lowered.get_mut(at) {
            Some(draw) if draw.value > draw.low => draw.value -= 1,
            _ => return Ok(None),
        }
        let Some(tape) = shrinker.probe(&lowered)? else {
            return Ok(None);
        };
        let mut lost: HashMap<i64, isize> = HashMap::new();
        draws
            .iter()
            .for_each(|draw| *lost.entry(draw.site).or_default() += 1);
        tape.draws
            .iter()
            .for_each(|draw| *lost.entry(draw.site).or_default() -= 1);
        lost.retain(|site, count| *count > 0 && *site != draws[at].site);
        let is_lost = |position: &usize| lost.contains_key(&draws[*position].site);
        let Some(mut next) = (at + 1..draws.len()).find(is_lost) else {
            return Ok(None);
        };
        // The counter's next draw belongs to another test, with loops of its own.
        let end = (next..draws.len()).find(|later| draws[*later].site == draws[at].site);
        let draws = &draws[..end.unwrap_or(draws.len())];
        let mut loops = Vec::new();
        while let Some(first) = (next..draws.len()).find(is_lost) {
            let turns = turns_from(draws, first);
            next = turns.last().map_or(draws.len(), |last| last.end);
            let turns_for_each = (lost[&draws[first].site] as usize).min(turns.len());
            loops.push(Loop {
                turns,
                turns_for_each,
            });
        }
        Ok(Some(LoopCounter { at, loops }))
    }

    fn units(&self) -> usize {
        self.loops.iter().map(Loop::units).max().unwrap_or(0)
    }

    fn delete(&self, shrinker: &mut DrawShrinker, run: Range<usize>) -> OrStopped<bool> {
        let best = shrinker.best();
        let mut draws = best.tape.draws.clone();
        let counter = &mut draws[self.at];
        counter.value -= run.len() as i128;
        if counter.value < counter.low {
            return Ok(false);
        }
        let is_grid = self.loops.iter().any(|one| one.turns_for_each > 1);
        for layout in [LoopLayout::Rows, LoopLayout::Columns]
            .into_iter()
            .take(1 + usize::from(is_grid))
        {
            let mut is_kept = vec![true; draws.len()];
            for one in &self.loops {
                // A tree has a loop with no turn for its first vertex.
                let start = run.start.saturating_sub(self.units() - one.units());
                for turn in one.turns_of(start..start + run.len(), layout) {
                    is_kept[turn].fill(false);
                }
            }
            for source in [self.renumbered(&draws, &run), draws.clone()] {
                let kept = source
                    .into_iter()
                    .zip(&is_kept)
                    .filter(|(_, is_kept)| **is_kept);
                if shrinker.attempt(Replay::BySite, &Vec::from_iter(kept.map(|(draw, _)| draw)))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A site whose range ends near the count is taken to draw positions, which follow what they point at.
    fn renumbered(&self, draws: &[Draw], run: &Range<usize>) -> Vec<Draw> {
        let units = self.units() as i128;
        let mut ranges: HashMap<i64, (i128, i128)> = HashMap::new();
        let end = self
            .loops
            .iter()
            .flat_map(|one| one.turns.last())
            .map(|turn| turn.end)
            .max();
        let next_test =
            (end.unwrap_or(0)..draws.len()).find(|at| draws[*at].site == draws[self.at].site);
        let own = self.at + 1..next_test.unwrap_or(draws.len());
        for draw in &draws[own.clone()] {
            let (low, high) = ranges.entry(draw.site).or_insert((draw.low, draw.high));
            *low = draw.low.min(*low);
            *high = draw.high.max(*high);
        }
        let mut renumbered = draws.to_vec();
        for draw in &mut renumbered[own] {
            let (low, high) = ranges[&draw.site];
            let first_gone = low.min(1) + run.start as i128;
            if low >= 0 && (units - 2..=units + 1).contains(&high) && draw.value >= first_gone {
                draw.value = (draw.value - run.len() as i128).max(first_gone - 1);
            }
        }
        renumbered
    }
}

impl Loop {
    fn units(&self) -> usize {
        self.turns.len() / self.turns_for_each
    }

    fn turns_of(
        &self,
        units: Range<usize>,
        layout: LoopLayout,
    ) -> impl Iterator<Item = Range<usize>> {
        let is_chosen = move |at: &usize| match layout {
            LoopLayout::Rows => units.contains(&(at / self.turns_for_each)),
            LoopLayout::Columns => units.contains(&(at % self.units())),
        };
        (0..self.turns.len())
            .filter(is_chosen)
            .map(|at| self.turns[at].clone())
    }
}

/// Each draw at the site of `first` begins a turn. The last turn ends at a site that no other has met.
fn turns_from(draws: &[Draw], first: usize) -> Vec<Range<usize>> {
    let mut starts: Vec<usize> = (first..draws.len())
        .filter(|at| draws[*at].site == draws[first].site)
        .collect();
    let last = starts.last().copied().unwrap_or(first);
    let inside: HashSet<i64> = draws[first..last].iter().map(|draw| draw.site).collect();
    let end = (last + 1..draws.len()).find(|at| !inside.contains(&draws[*at].site));
    starts.push(end.unwrap_or(draws.len()));
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Deletes a few draws in a row, for a loop that ends by chance or that draws until it is content.
pub fn delete_neighbours(shrinker: &mut DrawShrinker) -> OrStopped {
    const LONGEST_RUN: usize = 6;
    for length in (1..=LONGEST_RUN).rev() {
        let mut start = 0;
        while shrinker.draw(start + length - 1).is_some() && shrinker.draw(3 * SHORT_TAPE).is_none()
        {
            let mut draws = shrinker.best().tape.draws.clone();
            draws.drain(start..start + length);
            if !shrinker.attempt(Replay::InOrder, &draws)? {
                start += 1;
            }
        }
    }
    Ok(())
}
