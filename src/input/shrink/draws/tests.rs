use std::collections::{HashMap, VecDeque};

use super::*;
use crate::input::draws::{Draw, Replay, Tape};
use crate::input::generate::Rng;

/// Hands out random or given numbers, as the drivers do.
struct ToySource {
    rng: Option<Rng>,
    given: HashMap<Option<i64>, VecDeque<i128>>,
    replay: Replay,
    tape: Tape,
}

impl ToySource {
    fn queue(&mut self, site: i64) -> &mut VecDeque<i128> {
        let key = (self.replay == Replay::BySite).then_some(site);
        self.given.entry(key).or_default()
    }

    fn draw(&mut self, site: i64, low: i128, high: i128) -> i128 {
        let value = match &mut self.rng {
            Some(rng) => low + i128::from(rng.below((high - low + 1) as u64)),
            None => self.queue(site).pop_front().unwrap_or(0).clamp(low, high),
        };
        self.tape.draws.push(Draw {
            site,
            low,
            high,
            value,
        });
        value
    }
}

struct Toy {
    generator: fn(&mut ToySource) -> Vec<i128>,
    fails: fn(&[i128]) -> bool,
    last: Vec<i128>,
    simplest: Vec<i128>,
}

impl Toy {
    fn run(&mut self, rng: Option<Rng>, replay: Replay, draws: &[Draw]) -> Played {
        let mut source = ToySource {
            rng,
            given: HashMap::new(),
            replay,
            tape: Tape::default(),
        };
        for draw in draws {
            source.queue(draw.site).push_back(draw.value);
        }
        self.last = (self.generator)(&mut source);
        Played {
            tape: source.tape,
            printed: format!("{:?}", self.last).into(),
        }
    }
}

impl Player for Toy {
    fn play(&mut self, replay: Replay, draws: &[Draw]) -> OrStopped<Option<Played>> {
        Ok(Some(self.run(None, replay, draws)))
    }

    fn still_fails(&mut self) -> OrStopped<bool> {
        let fails = (self.fails)(&self.last);
        if fails {
            self.simplest.clone_from(&self.last);
        }
        Ok(fails)
    }
}

/// Shrinks the first few failures, each of which must end as `simplest`.
#[track_caller]
fn assert_shrinks(
    generator: fn(&mut ToySource) -> Vec<i128>,
    fails: fn(&[i128]) -> bool,
    simplest: &[i128],
) {
    let mut toy = Toy {
        generator,
        fails,
        last: Vec::new(),
        simplest: Vec::new(),
    };
    let mut seeds = 0..;
    for _ in 0..5 {
        let failing = seeds.find_map(|seed| {
            let played = toy.run(Some(Rng::new(seed, 0)), Replay::InOrder, &[]);
            matches!(toy.still_fails(), Ok(true)).then_some(played)
        });
        assert!(shrink_draws(failing.unwrap(), &mut toy).is_ok());
        assert_eq!(toy.simplest, simplest);
    }
}

fn array(source: &mut ToySource) -> Vec<i128> {
    let length = source.draw(1, 1, 100);
    (0..length).map(|_| source.draw(2, -500, 500)).collect()
}

#[test]
fn an_array_keeps_only_what_fails_and_that_as_small_as_can_be() {
    assert_shrinks(
        array,
        |items| items.iter().any(|item| *item <= -480),
        &[-480],
    );
    let falls = |items: &[i128]| !items.is_sorted() && items.iter().all(|item| *item >= 0);
    assert_shrinks(array, falls, &[1, 0]);
}

#[test]
fn equal_items_fall_together() {
    let has_twins = |items: &[i128]| {
        (1..items.len()).any(|at| items[at] > 7 && items[..at].contains(&items[at]))
    };
    assert_shrinks(array, has_twins, &[8, 8]);
}

#[test]
fn parallel_arrays_lose_the_same_positions() {
    let two_arrays = |source: &mut ToySource| {
        let length = source.draw(1, 1, 60);
        let first: Vec<i128> = (0..length).map(|_| source.draw(2, 0, 9)).collect();
        first
            .into_iter()
            .chain((0..length).map(|_| source.draw(3, 0, 9)))
            .collect()
    };
    let has_pair = |items: &[i128]| {
        let (first, second) = items.split_at(items.len() / 2);
        first.iter().zip(second).any(|pair| pair == (&3, &8))
    };
    assert_shrinks(two_arrays, has_pair, &[3, 8]);
}

#[test]
fn a_tree_keeps_only_the_vertices_that_it_needs() {
    let parents = |source: &mut ToySource| {
        let count = source.draw(1, 2, 80);
        (1..count)
            .map(|child| source.draw(2, 0, child - 1))
            .collect()
    };
    let is_three_deep = |parents: &[i128]| {
        let up = |vertex: &i128| (*vertex > 0).then(|| parents[*vertex as usize - 1]);
        (1..=parents.len() as i128)
            .any(|vertex| std::iter::successors(Some(vertex), up).count() > 3)
    };
    assert_shrinks(parents, is_three_deep, &[0, 1, 2]);
}
