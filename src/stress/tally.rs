//! Counts what a search has seen, in bounded memory, to say when it has proved less than it seems.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::input::Answer;
use crate::judge::inputs::Making;
use crate::judge::inputs::Spans;
use crate::judge::{BuiltProblem, Task};
use crate::problem::{GeneratorCall, InputSource};
use crate::results::findings::{Doubt, Remark, Sameness};

const MOST_REMEMBERED: usize = 256;
/// Now and then tiny sizes leave a rule no room, which says nothing of the larger inputs.
const FEW_DROPPED: f64 = 0.01;
/// A generator that prints each input this many times in a row has tested less than it seems.
const MANY_REPEATS: u64 = 20;
const NEARLY_ALL: f64 = 0.95;
/// Fewer answers than this say little, since the first inputs are tiny.
const ENOUGH_ANSWERS: u64 = 50;

/// One thread's counts, or the sum of them all.
pub struct Tally {
    pub inputs: u64,
    pub checked: u64,
    pub set_aside: u64,
    pub tried_sizes: Spans,
    pub checked_sizes: Spans,
    pub solutions: Vec<SolutionCounts>,
    pub sources: Vec<SourceCounts>,
    /// What is made a second time is counted here, and never read.
    made_again: Vec<SourceCounts>,
    /// For an answer's hash, this has how often it was the right one, and its start.
    answers: HashMap<u64, (u64, String)>,
}

/// What one solution has been run on.
#[derive(Clone, Default)]
pub struct SolutionCounts {
    pub inputs: u64,
    pub passes: u64,
    pub sizes: Spans,
}

/// What one source of inputs has made.
#[derive(Clone, Default)]
pub struct SourceCounts {
    pub refused: u64,
    /// The number of indexes at which only inputs that had been tried came up.
    pub repeats: u64,
    /// Why the source once could not meet the constraints.
    pub impossible: Option<String>,
    /// The number of inputs for which it could not.
    pub given_up: u64,
    /// For each written rule, this counts the draws that were dropped because they broke it.
    pub dropped: BTreeMap<usize, u64>,
    made: u64,
    /// The number of inputs that differ from the one before.
    changes: u64,
    last_input: u64,
    /// The first different inputs, each as the size that a program was asked for and a hash.
    inputs: HashSet<(Option<u64>, u64)>,
}

impl Tally {
    pub fn new(solutions: usize, sources: usize) -> Tally {
        Tally {
            inputs: 0,
            checked: 0,
            set_aside: 0,
            tried_sizes: Spans::default(),
            checked_sizes: Spans::default(),
            solutions: vec![SolutionCounts::default(); solutions],
            sources: vec![SourceCounts::default(); sources],
            made_again: vec![SourceCounts::default(); sources],
            answers: HashMap::new(),
        }
    }

    pub fn sources_for(&mut self, is_new: bool) -> &mut [SourceCounts] {
        if is_new {
            &mut self.sources
        } else {
            &mut self.made_again
        }
    }

    /// An answer that is nearly always right is sure to be among the first few seen.
    pub fn count_answer(&mut self, answer: &Answer) {
        let key = hash(answer);
        if self.answers.len() < MOST_REMEMBERED || self.answers.contains_key(&key) {
            self.answers
                .entry(key)
                .or_insert_with(|| (0, answer.brief()))
                .0 += 1;
        }
    }

    pub fn absorb(&mut self, other: Tally) {
        self.inputs += other.inputs;
        self.checked += other.checked;
        self.set_aside += other.set_aside;
        self.tried_sizes.absorb(&other.tried_sizes);
        self.checked_sizes.absorb(&other.checked_sizes);
        for (own, theirs) in self.solutions.iter_mut().zip(other.solutions) {
            own.inputs += theirs.inputs;
            own.passes += theirs.passes;
            own.sizes.absorb(&theirs.sizes);
        }
        for (own, theirs) in self.sources.iter_mut().zip(other.sources) {
            own.refused += theirs.refused;
            own.repeats += theirs.repeats;
            own.impossible = own.impossible.take().or(theirs.impossible);
            own.made += theirs.made;
            own.changes += theirs.changes;
            own.given_up += theirs.given_up;
            for (rule, count) in theirs.dropped {
                *own.dropped.entry(rule).or_default() += count;
            }
            own.inputs.extend(theirs.inputs);
        }
        for (key, (count, shown)) in other.answers {
            self.answers.entry(key).or_insert((0, shown)).0 += count;
        }
    }

    pub fn note_weaknesses(&self, built: &BuiltProblem, sources: &[InputSource]) {
        for (counts, source) in self.sources.iter().zip(sources) {
            counts.note_weaknesses(built, source, sources.len() == 1);
        }
    }

    pub fn note_sameness(&self, built: &BuiltProblem) {
        if let Some((count, answer)) = self.answers.values().max()
            && self.checked >= ENOUGH_ANSWERS
            && *count as f64 >= NEARLY_ALL * self.checked as f64
        {
            built.note(
                None,
                Remark::SameAnswer {
                    answer: answer.clone(),
                    count: *count,
                    inputs: self.checked,
                },
            );
        }
    }
}

impl SourceCounts {
    pub fn add(&mut self, task: &Task, making: Making, generator_call: Option<&GeneratorCall>) {
        for rule in making.dropped_for {
            *self.dropped.entry(rule).or_default() += 1;
        }
        self.refused += making.refused;
        self.made += 1;
        if self.inputs.len() < MOST_REMEMBERED {
            let size = generator_call
                .filter(|call| call.generator.takes_size())
                .and_then(|call| call.size);
            let input = hash(&task.payload);
            self.changes += u64::from(std::mem::replace(&mut self.last_input, input) != input);
            self.inputs.insert((size, input));
        }
    }

    /// A rule that is met only by chance holds mostly in small inputs, so the search may miss large ones.
    fn note_filtering(&self, built: &BuiltProblem, source: &InputSource) {
        let Some(schema) = built
            .problem
            .interface
            .schema()
            .filter(|schema| schema.rules.need_repair())
        else {
            return;
        };
        let dropped: u64 = self.dropped.values().sum();
        if self.made == 0 || ((dropped + self.given_up) as f64) < FEW_DROPPED * self.made as f64 {
            return;
        }
        let dropped = self
            .dropped
            .iter()
            .map(|(rule, count)| (schema.rules.quote(*rule).to_string(), *count));
        let remark = Remark::Filtered {
            made: self.made,
            dropped: dropped.collect(),
            given_up: self.impossible.clone().map(|why| (self.given_up, why)),
        };
        built.note(Some(source.name()), remark);
    }

    fn note_weaknesses(&self, built: &BuiltProblem, source: &InputSource, is_only_source: bool) {
        let name = Some(source.name());
        let draws = self.refused + self.made;
        if draws == 0
            && let Some(why) = self.impossible.clone()
        {
            built.note(name, Doubt::GeneratorFailed { why });
        }
        self.note_filtering(built, source);
        // `auto` knows nothing of the validator's rule, but a program is written to meet it.
        let refusals_allowed = match source {
            InputSource::Auto | InputSource::Adversary(_) => 0.9 * draws as f64,
            InputSource::Program(_) => 0.0,
        };
        if self.refused > 0 && self.refused as f64 >= refusals_allowed {
            built.note(
                name,
                Remark::ValidatorRefused {
                    refused: self.refused,
                    draws,
                },
            );
        }
        // An adversary has one shape, and often only one input of each size.
        if let InputSource::Adversary(_) = source {
            return;
        }
        let (sizes, hashes): (HashSet<Option<u64>>, HashSet<u64>) =
            self.inputs.iter().copied().unzip();
        let distinct = self.inputs.len();
        let is_program = matches!(source, InputSource::Program(_));
        let is_all_known = (1..MOST_REMEMBERED).contains(&distinct);
        let runs = self.made;
        let has_one_input = hashes.len() == 1 && runs >= 3;
        if !has_one_input && is_all_known && distinct == sizes.len() && runs >= 3 * distinct as u64
        {
            built.note(name, Remark::SameInputs(Sameness::OneForEachSize));
        } else if has_one_input || is_program && is_all_known && runs >= MANY_REPEATS * self.changes
        {
            let distinct = hashes.len();
            // With nothing else to make inputs, the count of those checked would be an empty boast.
            // One that was only ever given the least size may have had no choice.
            let had_room = sizes.len() > 1 || sizes.contains(&None);
            match is_program && is_only_source && had_room {
                true => built.note(name, Doubt::GeneratorIgnoresSeed { runs, distinct }),
                false => built.note(name, Remark::SameInputs(Sameness::Few { runs, distinct })),
            }
        }
    }
}

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
