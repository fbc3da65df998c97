//! Keeps the inputs whose answers were of a rare kind, since their neighbours are worth trying.
//!
//! Threads finish in any order, but a seed must give the same inputs. So what is learnt is taken in
//! the order of the steps, and a step draws only on those well before it, for which it waits.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::input::{Answer, AnswerWord, Input, Instance, Rng};

pub const HEAVIEST_KEPT: usize = 300;
/// A new kind of answer seldom comes this late, and looking for one slows quick solutions.
pub const LAST_STEP: u64 = 20_000;
/// Learning also ends once the kept inputs weigh this much, so memory stays flat.
const MOST_WEIGHT: usize = 200_000;
/// A step never draws on this many steps before it, so that several threads can start.
const LEAST_LAG: u64 = 8;

/// What is remembered of an answer.
#[derive(Clone, Copy)]
pub struct AnswerGist {
    /// Answers are of one kind if they start with the same words, or with numbers of like size.
    kind: u64,
    pub first_number: Option<i64>,
}

/// An input, and what its answer was like.
pub struct Lesson {
    pub tests: Vec<Instance>,
    pub answer: AnswerGist,
    weight: usize,
}

#[derive(Default)]
pub struct Learner(Mutex<Learnt>);

#[derive(Default)]
struct Learnt {
    /// Every step before this has been learnt from.
    next_step: u64,
    early: BTreeMap<u64, Option<Lesson>>,
    /// By the kind of answer and the weight's number of bits, since an answer that is common on tiny inputs may be rare on longer ones.
    times_seen: HashMap<(u64, u32), u64>,
    /// In the order of their steps.
    kept: Vec<(u64, Arc<Lesson>)>,
    weight: usize,
}

/// The step draws on those before this.
fn horizon(step: u64) -> u64 {
    (step - step / 4).saturating_sub(LEAST_LAG).min(LAST_STEP)
}

/// This many steps from `step` on draw on none of each other.
pub fn independent_steps(step: u64) -> u64 {
    step / 4 + LEAST_LAG
}

impl AnswerGist {
    pub fn of(answer: &Answer) -> AnswerGist {
        const WORDS: usize = 3;
        let mut hasher = DefaultHasher::new();
        let mut first_number = None;
        for word in answer.first_words(WORDS) {
            match word {
                AnswerWord::Whole(number) => {
                    first_number.get_or_insert(number);
                    let digits = number.unsigned_abs().checked_ilog2().map(|bits| bits / 4);
                    (number.clamp(-2, 3), digits).hash(&mut hasher);
                }
                other => other.hash(&mut hasher),
            }
        }
        AnswerGist {
            kind: hasher.finish(),
            first_number,
        }
    }
}

impl Lesson {
    pub fn new(input: Input, answer: AnswerGist) -> Option<Lesson> {
        let weight = input.weight().max(1);
        match input {
            Input::Typed(tests) if weight <= HEAVIEST_KEPT => Some(Lesson {
                tests,
                answer,
                weight,
            }),
            Input::Typed(_) | Input::Text(_) => None,
        }
    }
}

impl Learner {
    /// Every step must be given, with a lesson or without. Only the first word on a step counts.
    pub fn add(&self, lessons: impl IntoIterator<Item = (u64, Option<Lesson>)>) {
        let learnt = &mut *self.0.lock();
        for (step, lesson) in lessons {
            if step == learnt.next_step {
                learnt.take_next(lesson);
            } else if step > learnt.next_step {
                learnt.early.entry(step).or_insert(lesson);
            }
            while let Some(lesson) = learnt.early.remove(&learnt.next_step) {
                learnt.take_next(lesson);
            }
        }
    }

    pub fn is_ready_for(&self, step: u64) -> bool {
        horizon(step) <= self.0.lock().next_step
    }

    pub fn pick(&self, step: u64, rng: &mut Rng) -> Option<Arc<Lesson>> {
        let kept = &self.0.lock().kept;
        let usable = kept.partition_point(|(own, _)| *own < horizon(step));
        Some(kept[..usable].get(rng.index(usable))?.1.clone())
    }
}

impl Learnt {
    /// The first, second, fourth and so on of a kind are kept, so a common kind has hardly more than a rare one.
    fn take_next(&mut self, lesson: Option<Lesson>) {
        if let Some(lesson) = lesson.filter(|_| self.weight < MOST_WEIGHT) {
            let times = self
                .times_seen
                .entry((lesson.answer.kind, lesson.weight.ilog2()))
                .or_default();
            *times += 1;
            if times.is_power_of_two() {
                /// What is spent on keeping any input, in values.
                const OVERHEAD: usize = 10;
                self.weight += lesson.weight + OVERHEAD;
                self.kept.push((self.next_step, lesson.into()));
            }
        }
        self.next_step += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Value;

    fn lesson(step: u64) -> (u64, Option<Lesson>) {
        let test = Instance {
            sizes: Vec::new(),
            args: vec![Value::Int(step as i64)],
        };
        (
            step,
            Lesson::new(
                Input::Typed(vec![test]),
                AnswerGist {
                    kind: u64::from(step == 77),
                    first_number: None,
                },
            ),
        )
    }

    fn picks(learner: &Learner, step: u64) -> Vec<Value> {
        let pick =
            |stream| learner.pick(step, &mut Rng::new(0, stream)).unwrap().tests[0].args[0].clone();
        (0..200).map(pick).collect()
    }

    #[test]
    fn a_rare_answer_is_picked_often_whatever_the_order_of_the_lessons() {
        let (forwards, backwards) = (Learner::default(), Learner::default());
        forwards.add((0..1000).map(lesson));
        backwards.add((1..3000).rev().map(lesson));
        assert!(!backwards.is_ready_for(500));
        backwards.add([lesson(0)]);
        assert_eq!(picks(&forwards, 500), picks(&backwards, 500));
        let rare = picks(&forwards, 500)
            .into_iter()
            .filter(|value| *value == Value::Int(77));
        assert!(rare.count() > 10);
    }

    #[test]
    fn independent_steps_never_wait_for_each_other() {
        assert!((0..10_000).all(|step| horizon(step + independent_steps(step) - 1) <= step));
    }
}
