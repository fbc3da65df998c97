//! Moves for a recursive generator, which put a simpler call's draws in the place of a whole call's.

use std::cmp::Reverse;

use super::shrinker::DrawShrinker;
use crate::input::draws::{Call, Draw, Replay, Tape};
use crate::input::shrink::OrStopped;

/// A call's depth or size is sought among this many draws before it.
const COUNTERS_TRIED: usize = 2;
const MOST_LOWERED: i128 = 16;
const MOST_INNER_CALLS: usize = 12;

/// The calls of functions that call themselves, the largest first.
fn recursive_calls(tape: &Tape) -> Vec<&Call> {
    let mut calls: Vec<&Call> = tape.calls.iter().collect();
    calls.sort_by_key(|call| (call.function, call.draws.start, Reverse(call.draws.end)));
    let nested = calls.windows(2).filter(|pair| holds(pair[0], pair[1]));
    let mut functions: Vec<i64> = nested.map(|pair| pair[0].function).collect();
    functions.dedup();
    calls.retain(|call| functions.contains(&call.function));
    calls.sort_by_key(|call| Reverse(call.draws.len()));
    calls
}

fn holds(outer: &Call, inner: &Call) -> bool {
    outer.function == inner.function
        && outer.draws != inner.draws
        && outer.draws.start <= inner.draws.start
        && inner.draws.end <= outer.draws.end
}

fn replaced(tape: &Tape, call: &Call, with: &[Draw]) -> Vec<Draw> {
    [
        &tape.draws[..call.draws.start],
        with,
        &tape.draws[call.draws.end..],
    ]
    .concat()
}

/// Tries `attempt` on each recursive call. After a gain the calls are found anew.
fn for_each_call(
    shrinker: &mut DrawShrinker,
    attempt: impl Fn(&mut DrawShrinker, &Tape, &Call, &[&Call]) -> OrStopped<bool>,
) -> OrStopped {
    let mut nth = 0;
    'anew: loop {
        let best = shrinker.best();
        let calls = recursive_calls(&best.tape);
        while let Some(call) = calls.get(nth) {
            if attempt(shrinker, &best.tape, call, &calls)? {
                continue 'anew;
            }
            nth += 1;
        }
        return Ok(());
    }
}

/// Puts an inner call in the place of one that holds it. The outermost call may take its depth or
/// its size from an earlier draw, which must then be lowered to suit.
pub fn hoist(shrinker: &mut DrawShrinker) -> OrStopped {
    for_each_call(shrinker, |shrinker, tape, outer, calls| {
        let is_outermost = !calls.iter().any(|other| holds(other, outer));
        let inner_calls = calls.iter().filter(|inner| holds(outer, inner));
        for inner in inner_calls.take(MOST_INNER_CALLS) {
            let draws = replaced(tape, outer, &tape.draws[inner.draws.clone()]);
            if shrinker.attempt(Replay::InOrder, &draws)? {
                return Ok(true);
            }
            let earlier = if is_outermost { outer.draws.start } else { 0 };
            for at in (0..earlier).rev().take(COUNTERS_TRIED) {
                let Draw { low, value, .. } = draws[at];
                // One level less suits a depth, and the inner call's own count of draws a size.
                let by_size = value - (outer.draws.len() - inner.draws.len()) as i128;
                let near = (low.max(value - MOST_LOWERED)..value).rev();
                for value in [by_size]
                    .into_iter()
                    .filter(|value| *value >= low)
                    .chain(near)
                {
                    let mut lowered = draws.clone();
                    lowered[at].value = value;
                    if shrinker.attempt(Replay::InOrder, &lowered)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    })
}

/// Makes a call a leaf: with no draws, with the shortest call's, or with either end of its first.
pub fn collapse(shrinker: &mut DrawShrinker) -> OrStopped {
    for_each_call(shrinker, |shrinker, tape, call, calls| {
        let first = tape.draws[call.draws.start];
        let shortest = calls
            .iter()
            .rfind(|other| other.function == call.function)
            .unwrap_or(&call);
        let shortest = &tape.draws[shortest.draws.clone()];
        let mut leaves = vec![Vec::new(), shortest.to_vec()];
        for value in [first.low, first.high] {
            let choice = Draw { value, ..first };
            leaves.extend([vec![choice], [&[choice], shortest].concat()]);
        }
        for leaf in leaves.iter().filter(|leaf| leaf.len() < call.draws.len()) {
            if shrinker.attempt(Replay::InOrder, &replaced(tape, call, leaf))? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}
