//! Counts what a search has seen, in bounded memory, to warn when it has proved less than it seems.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::supply::{Made, Supply};
use crate::judge::BuiltProblem;
use crate::model::problem::Answer;
use crate::model::records::Warning;
use crate::model::text::{clip, counted, grouped};

const MOST_REMEMBERED: usize = 256;
const NEARLY_ALL: f64 = 0.95;
/// Fewer say little, since the first inputs are tiny.
const ENOUGH_ANSWERS: u64 = 50;

#[derive(Default)]
pub struct Tally {
    pub inputs: u64,
    pub checked: u64,
    generators: HashMap<usize, Counts>,
    /// By hash: how often the answer was right, and its start.
    answers: HashMap<u64, (u64, String)>,
}

/// Of one generator.
#[derive(Default)]
pub struct Counts {
    pub refused: u64,
    /// Why it once could not meet the constraints.
    pub impossible: Option<String>,
    made: u64,
    inputs: HashSet<u64>,
    sizes: HashSet<Option<u64>>,
}

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Counts {
    pub fn add(&mut self, made: &Made) {
        self.made += 1;
        if self.inputs.len().max(self.sizes.len()) < MOST_REMEMBERED {
            self.inputs.insert(hash(&made.task.payload));
            self.sizes
                .extend(made.recipe.as_ref().map(|recipe| recipe.size));
        }
    }
}

impl Tally {
    pub fn of_generator(&mut self, generator: usize) -> &mut Counts {
        self.generators.entry(generator).or_default()
    }

    /// An answer that is nearly always right is sure to be among the first few seen.
    pub fn count_answer(&mut self, answer: &Answer) {
        self.checked += 1;
        let key = hash(answer);
        if self.answers.len() < MOST_REMEMBERED || self.answers.contains_key(&key) {
            self.answers
                .entry(key)
                .or_insert_with(|| (0, clip(&answer.to_json().to_string(), 40)))
                .0 += 1;
        }
    }

    pub fn absorb(&mut self, other: Tally) {
        self.inputs += other.inputs;
        self.checked += other.checked;
        for (generator, theirs) in other.generators {
            let drawn = self.generators.entry(generator).or_default();
            drawn.refused += theirs.refused;
            drawn.impossible = drawn.impossible.take().or(theirs.impossible);
            drawn.made += theirs.made;
            drawn.inputs.extend(theirs.inputs);
            drawn.sizes.extend(theirs.sizes);
        }
        for (key, (count, shown)) in other.answers {
            self.answers.entry(key).or_insert((0, shown)).0 += count;
        }
    }

    pub fn warn(&self, built_problem: &BuiltProblem, supply: &Supply) {
        let percent = |part: u64, whole: u64| {
            format!(
                "{:.1}%",
                (1000.0 * part as f64 / whole as f64).floor() / 10.0
            )
        };
        let mut generators: Vec<_> = self.generators.iter().collect();
        generators.sort_by_key(|(generator, _)| **generator);
        for (generator, drawn) in generators {
            let (name, refused, distinct) =
                (supply.name(*generator), drawn.refused, drawn.inputs.len());
            let draws = refused + drawn.made;
            if let Some(why) = drawn.impossible.clone().filter(|_| draws == 0) {
                built_problem.warn(Some(name), Warning::GENERATOR, why);
            }
            // `auto` knows nothing of the validator's rule, but a program is written to meet it.
            if refused > 0 && (refused as f64 >= 0.9 * draws as f64 || name != "auto") {
                let share = percent(refused, draws);
                built_problem.warn(
                    Some(name),
                    "validator",
                    format!(
                        "the validator refused {share} of its {}",
                        counted(draws, "input")
                    ),
                );
            }
            if distinct == 1 && drawn.made >= 3 {
                let message = format!(
                    "its {} runs gave one distinct input; does it ignore its seed?",
                    grouped(drawn.made)
                );
                built_problem.warn(Some(name), "distinct", message);
            } else if distinct <= drawn.sizes.len()
                && drawn.made >= 3 * distinct as u64
                && (1..MOST_REMEMBERED).contains(&distinct)
            {
                built_problem.warn(
                    Some(name),
                    "distinct",
                    "it gave one distinct input for each size; does it ignore its seed?".into(),
                );
            }
        }
        if let Some((count, answer)) = self.answers.values().max()
            && self.checked >= ENOUGH_ANSWERS
            && *count as f64 >= NEARLY_ALL * self.checked as f64
        {
            let share = percent(*count, self.checked);
            let message = format!(
                "{share} of the inputs had the same answer, {answer}, so they test little; add a generator"
            );
            built_problem.warn(None, "same-answer", message);
        }
    }
}
