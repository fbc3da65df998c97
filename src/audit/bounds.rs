//! Finds the ends of ranges, and the kinds of answer, that some legal input has and no case does.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::proofs::{Gap, Proof};
use super::trials::Trials;
use crate::input::{Answer, AnswerWord, Input, RangeEnd, Reading, range_ends};
use crate::judge::{Task, read_text};
use crate::problem::Problem;

/// With more different words than this, they are the answer's data, and not its kinds.
const MOST_WORDS: usize = 6;
const WORDS_READ: usize = 200;
/// Each class of inputs, by its most bytes. Cases whose only `Yes` is on three numbers say little.
const LENGTHS: [(usize, &str); 4] = [
    (16, "tiny"),
    (80, "short"),
    (2000, "long"),
    (usize::MAX, "very long"),
];
/// An answer to a very long input counts as one to a long input.
const LONG: usize = 2;

/// Something that an input or its answer has.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// A position among the range ends.
    End(usize),
    /// With the input's position among the `LENGTHS`, where answers are single words.
    Answer(AnswerKind, Option<usize>),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum AnswerKind {
    Empty,
    Negative,
    Zero,
    One,
    Positive,
    Beyond32Bits,
    Word(String),
}

type Features = BTreeSet<Feature>;

/// A generated input that may become a case.
struct Candidate<'a> {
    task: &'a Task,
    features: Features,
    variety: usize,
}

/// Knows the features of one problem's inputs.
struct Surveyor<'a> {
    problem: &'a Problem,
    ends: Vec<RangeEnd<'a>>,
    has_unchecked_cases: bool,
    has_single_answers: bool,
}

/// Adds the holes to the `proofs` that show them, or to new ones. Gives the ends of sizes that nothing reached.
pub fn add(trials: &Trials, proofs: &mut Vec<Proof>) -> Vec<String> {
    let problem = &*trials.answering.problem;
    let mut answers = trials.generated.iter().flat_map(|one| &one.task.expected);
    let surveyor = Surveyor {
        has_unchecked_cases: trials.has_unchecked_cases(),
        has_single_answers: answers.all(|answer| answer.first_words(2).len() < 2),
        problem,
        ends: problem
            .interface
            .schema()
            .map(range_ends)
            .unwrap_or_default(),
    };
    let covered = Features::from_iter(
        trials
            .checked_cases
            .iter()
            .flat_map(|task| surveyor.features(task)),
    );
    let candidates = Vec::from_iter(trials.generated.iter().map(|one| Candidate {
        task: &one.task,
        features: surveyor.features(&one.task),
        variety: variety(&one.task.payload),
    }));
    let mut known = covered.clone();
    known.extend(
        candidates
            .iter()
            .flat_map(|one| one.features.iter().cloned()),
    );
    if BTreeSet::from_iter(known.iter().filter_map(word_of)).len() > MOST_WORDS {
        known.retain(|feature| word_of(feature).is_none());
    }
    let mut missing = &known - &covered;
    for proof in proofs
        .iter_mut()
        .filter(|proof| proof.task.expected.is_some())
    {
        proof
            .gaps
            .extend(surveyor.take(&mut missing, &surveyor.features(&proof.task)));
    }
    // A long input has nearly every end, but is taken only for those that no shorter one has.
    for (longest, _) in LENGTHS {
        while let Some(best) = best(&candidates, longest, &missing) {
            proofs.push(Proof {
                task: best.task.clone(),
                gaps: surveyor.take(&mut missing, &best.features),
            });
        }
    }
    let ends = surveyor.ends.iter().enumerate();
    let unreached =
        ends.filter(|(at, end)| end.is_of_a_size() && !known.contains(&Feature::End(*at)));
    unreached.map(|(_, end)| end.name.clone()).collect()
}

/// The one that closes the most holes. Of equals the most varied, which would catch the most besides.
fn best<'a>(
    candidates: &'a [Candidate<'a>],
    longest: usize,
    missing: &Features,
) -> Option<&'a Candidate<'a>> {
    let gain = |one: &Candidate| one.features.intersection(missing).count();
    let usable = candidates
        .iter()
        .filter(|one| one.task.payload.len() <= longest && gain(one) > 0);
    usable.min_by_key(|one| (Reverse((gain(one), one.variety)), one.task.payload.len()))
}

/// The number of different short runs of bytes near the start.
fn variety(payload: &[u8]) -> usize {
    HashSet::<&[u8]>::from_iter(payload.windows(3).take(LENGTHS[LONG].0)).len()
}

fn word_of(feature: &Feature) -> Option<&str> {
    match feature {
        Feature::Answer(AnswerKind::Word(word), _) => Some(word),
        _ => None,
    }
}

impl Surveyor<'_> {
    fn features(&self, task: &Task) -> Features {
        let length = LENGTHS
            .partition_point(|(longest, _)| *longest < task.payload.len())
            .min(LONG);
        let length = self.has_single_answers.then_some(length);
        let kinds = task.expected.iter().flat_map(kinds_of);
        let mut features = Features::from_iter(kinds.map(|kind| Feature::Answer(kind, length)));
        if let Some(schema) = self.problem.interface.schema()
            && let (Input::Typed(tests), _)
            | (_, Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _))) =
                (&task.input, &read_text(self.problem, &task.input))
        {
            let reached =
                (0..self.ends.len()).filter(|at| self.ends[*at].is_reached_by(schema, tests));
            features.extend(reached.map(Feature::End));
        }
        features
    }

    /// Makes holes of the missing features that are among these.
    fn take(&self, missing: &mut Features, features: &Features) -> Vec<Gap> {
        let taken = &*missing & features;
        missing.retain(|feature| !taken.contains(feature));
        taken
            .iter()
            .map(|feature| Gap::Bound {
                missing: self.name(feature),
                has_unchecked_cases: self.has_unchecked_cases,
            })
            .collect()
    }

    /// The words that follow "no case has".
    fn name(&self, feature: &Feature) -> String {
        let (kind, length) = match feature {
            Feature::End(at) => return self.ends[*at].name.clone(),
            Feature::Answer(kind, length) => (kind, length),
        };
        let kind = match kind {
            AnswerKind::Empty => "nothing",
            AnswerKind::Negative => "a negative number",
            AnswerKind::Zero => "0",
            AnswerKind::One => "1",
            AnswerKind::Positive => "a number from 2 to 2^31-1",
            AnswerKind::Beyond32Bits => "a number beyond 32 bits",
            AnswerKind::Word(word) => word,
        };
        match length {
            Some(length) => format!("{kind} as the answer to a {} input", LENGTHS[*length].1),
            None => format!("{kind} in its answer"),
        }
    }
}

fn kinds_of(answer: &Answer) -> Vec<AnswerKind> {
    if answer.is_empty() {
        return vec![AnswerKind::Empty];
    }
    let kind = |word| match word {
        AnswerWord::Whole(number) if i32::try_from(number).is_err() => {
            Some(AnswerKind::Beyond32Bits)
        }
        AnswerWord::Whole(..0) => Some(AnswerKind::Negative),
        AnswerWord::Whole(0) => Some(AnswerKind::Zero),
        AnswerWord::Whole(1) => Some(AnswerKind::One),
        AnswerWord::Whole(_) => Some(AnswerKind::Positive),
        AnswerWord::Fraction => None,
        // A null only stands where there is no value.
        AnswerWord::Other(word) if word == "null" => None,
        AnswerWord::Other(word) => Some(AnswerKind::Word(word.into())),
    };
    answer
        .first_words(WORDS_READ)
        .into_iter()
        .filter_map(kind)
        .collect()
}
