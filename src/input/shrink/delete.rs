//! Moves that delete tests, items and runs of items.

use std::ops::Range;

use super::axis::{Axis, axes};
use super::places::{self, ValuePlace};
use super::renumber::{IndexFate, delete_and_renumber};
use super::shrinker::{OrStopped, Shrinker};
use super::substitute;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::shapes::graph;
use crate::input::schema::types::GraphRule;
use crate::input::schema::value::Value;

/// Up to this length, each position is tried with each other one.
const SHORT: usize = 12;

pub fn tests(shrinker: &mut Shrinker) -> OrStopped {
    let fewest = shrinker
        .schema
        .tests
        .as_ref()
        .map_or(1, |tests| tests.count.0);
    let mut run = shrinker.input.len();
    while run > 0 {
        let mut start = 0;
        while start < shrinker.input.len() && shrinker.input.len() > fewest {
            let count = run.min(shrinker.input.len() - start.max(fewest));
            if !shrinker.attempt_without_tests(start..start + count)? {
                start += count;
            }
        }
        run /= 2;
    }
    Ok(())
}

/// Deletes runs of items, and renumbers what is declared to point at them.
pub fn runs(shrinker: &mut Shrinker) -> OrStopped {
    heaviest_first(shrinker, |shrinker, axis, run| {
        let schema = shrinker.schema;
        shrinker.insist();
        if run.len() == 1 {
            // No single item may be left untried.
            shrinker.persist();
        }
        if let Some(size) = axis.size
            && axis.is_indexed
        {
            let beside = run.start.checked_sub(1).unwrap_or(run.end);
            for fate in [
                IndexFate::Dropped,
                IndexFate::Contracted,
                IndexFate::MergedInto(beside),
            ] {
                if shrinker
                    .attempt(|test| delete_and_renumber(schema, test, size, run.clone(), fate))?
                {
                    return Ok(true);
                }
            }
        } else if axis
            .lists
            .iter()
            .any(|list| has_no_spare_edge(list, &shrinker.test()))
        {
            return Ok(false);
        }
        if shrinker.attempt(|test| axis.delete(schema, test, run.clone()))? {
            return Ok(true);
        }
        // A parameter may hold the length though no constraint says so.
        let length = Value::Int(axis.length as i64);
        let test = shrinker.test();
        for holder in free_params(schema).filter(|at| test.args[*at] == length) {
            if shrinker.attempt(|test| {
                test.args[holder] = Value::Int((axis.length - run.len()) as i64);
                axis.delete(schema, test, run.clone())
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

/// Deletes runs of items, guessing that some numbers are indexes or counts though none says so.
pub fn runs_with_guessed_indexes(shrinker: &mut Shrinker) -> OrStopped {
    heaviest_first(shrinker, |shrinker, axis, run| {
        let schema = shrinker.schema;
        let test = shrinker.test();
        let mut numbers = places::integers(schema, &test);
        numbers.retain(|number| free_params(schema).any(|at| at == number.path[0]));
        let by_param = numbers.chunk_by(|a, b| a.path[0] == b.path[0]);
        for group in by_param.chain([numbers.as_slice()]) {
            // Indexes from 0, indexes from 1, and counts.
            for above in [run.start, run.start + 1, 0].map(|above| above as i64) {
                let moves = |number: &i64| *number > above && *number - 1 <= axis.length as i64;
                let moving = group
                    .iter()
                    .filter_map(|at| Some((at, at.int(&test).filter(moves)?)));
                if moving.clone().next().is_some()
                    && shrinker.attempt(|test| {
                        for (place, number) in moving {
                            place.set(test, Value::Int((number - run.len() as i64).max(above)))?;
                        }
                        axis.delete(schema, test, run.clone())
                    })?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    })
}

/// Offers runs along every axis, halving the weight of a run from one round to the next.
/// So no axis is searched finely while another could still lose much at once.
fn heaviest_first(
    shrinker: &mut Shrinker,
    try_run: impl Fn(&mut Shrinker, &Axis, Range<usize>) -> OrStopped<bool>,
) -> OrStopped {
    let mut found = axes(shrinker.schema, &shrinker.test());
    let heaviest = found.iter().map(|axis| axis.weight).max().unwrap_or(0);
    for run_weight in (0..=heaviest.next_power_of_two().ilog2())
        .rev()
        .map(|power| 1 << power)
    {
        let steps = shrinker.steps;
        let mut at = 0;
        let mut start = 0;
        while let Some(axis) = found.get(at) {
            let run = run_length(axis, run_weight).min(axis.length.saturating_sub(start));
            if run == 0 {
                at += 1;
                start = 0;
                shrinker.persist();
            } else if try_run(shrinker, axis, start..start + run)? {
                found = axes(shrinker.schema, &shrinker.test());
            } else {
                start += run;
            }
        }
        if shrinker.steps == steps && substitute::parameters(shrinker)? {
            found = axes(shrinker.schema, &shrinker.test());
        }
    }
    Ok(())
}

/// How many items weigh about `run_weight`, or 0 if the axis is too light or its items too heavy.
fn run_length(axis: &Axis, run_weight: usize) -> usize {
    let length = axis.length as u128;
    let weight = axis.weight.max(1) as u128;
    match run_weight as u128 {
        run_weight if run_weight >= 2 * weight => 0,
        run_weight => (run_weight * length / weight).min(length) as usize,
    }
}

/// Merges any two vertices; deletes any two items, or the run between them; and deletes a different
/// position from one list than from the others of its length.
pub fn scattered(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let test = shrinker.test();
    for axis in axes(schema, &test) {
        let positions: Vec<usize> = (0..axis.length.min(axis.weight)).collect();
        for (&first, &second) in places::pairs(&positions) {
            if shrinker.attempt(|test| {
                axis.delete_each(schema, test, 2, |_, at| at == first || at == second)
            })? || (second > first + 1
                && shrinker.attempt(|test| axis.delete(schema, test, first..second + 1))?)
                || (axis.length <= SHORT && crosswise(shrinker, &axis, first, second)?)
            {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn crosswise(shrinker: &mut Shrinker, axis: &Axis, first: usize, second: usize) -> OrStopped<bool> {
    let schema = shrinker.schema;
    for (gone, other) in [(first, second), (second, first)] {
        if let Some(size) = axis.size
            && axis.is_indexed
        {
            let fate = IndexFate::MergedInto(other);
            if shrinker
                .attempt(|test| delete_and_renumber(schema, test, size, gone..gone + 1, fate))?
            {
                return Ok(true);
            }
        }
        let odd_ones = if (2..=SHORT).contains(&axis.lists.len()) {
            axis.lists.len()
        } else {
            0
        };
        for odd in 0..odd_ones {
            let is_chosen = |list, at| at == if list == odd { gone } else { other };
            if shrinker.attempt(|test| axis.delete_each(schema, test, 1, is_chosen))? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The parameters that hold no size.
fn free_params(schema: &Schema) -> impl Iterator<Item = usize> {
    (0..schema.params.len()).filter(|at| schema.sizes.iter().all(|size| size.param != Some(*at)))
}

/// Finding this out edge by edge would take quadratic time.
fn has_no_spare_edge(list: &ValuePlace, test: &Instance) -> bool {
    let connects = |rule: &GraphRule| matches!(rule, GraphRule::Connected | GraphRule::Tree);
    list.ty.graph.iter().any(connects) && {
        let (first, last) = graph::vertices(list.ty, &test.sizes);
        list.length(test) as u64 <= last.abs_diff(first)
    }
}
