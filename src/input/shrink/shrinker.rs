//! The state of a shrink: the simplest failing input so far, and the gate that candidates pass.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::rc::Rc;

use super::order::Complexity;
use super::plain;
use crate::input::check::conform::is_valid;
use crate::input::repair::chooser::LeastChange;
use crate::input::repair::repair;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;

/// A move is given up once it has built this many candidates in a row, of this much weight, with
/// nothing to ask.
const MOST_IDLE: usize = 12;
const MOST_IDLE_WEIGHT: usize = 1_000_000;

/// In a test above this weight, only a step that loses weight counts as a gain. Nobody reads its values
/// one by one, and putting them in their simplest order would take thousands of questions.
pub const READABLE_WEIGHT: usize = 64;
/// A move is given up after so many questions with no gain: the first of these, or the second divided
/// by the weight. A tiny test has few candidates, and gets them all.
const FEWEST_FRUITLESS: usize = 30;
const MOST_FRUITLESS_WEIGHT: usize = 3000;

/// The caller's wish for no more, as an error, so that `?` ends a move from any depth.
pub struct Stopped;

/// Every move returns this, since any question to the caller may end the shrink.
pub type OrStopped<T = ()> = Result<T, Stopped>;

/// The shrinker holds the simplest failing input so far. Every move offers its candidates here, so
/// that none has to check validity, progress or repeats itself.
pub struct Shrinker<'a> {
    pub schema: &'a Schema,
    pub input: Vec<Instance>,
    /// How many candidates have been accepted.
    pub steps: usize,
    /// How many of those were worth going over the earlier moves again.
    pub gains: usize,
    /// The test that moves work on, then its plain form and complexity.
    focus: usize,
    test: Rc<Instance>,
    complexity: Complexity,
    offered: HashSet<u64>,
    idle: usize,
    fruitless: usize,
    still_fails: &'a mut dyn FnMut(&[Instance]) -> OrStopped<bool>,
    may_go_on: &'a dyn Fn() -> OrStopped,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        schema: &'a Schema,
        input: Vec<Instance>,
        still_fails: &'a mut dyn FnMut(&[Instance]) -> OrStopped<bool>,
        may_go_on: &'a dyn Fn() -> OrStopped,
    ) -> Shrinker<'a> {
        let (sizes, args) = Default::default();
        Shrinker {
            schema,
            input,
            steps: 0,
            gains: 0,
            fruitless: 0,
            focus: 0,
            test: Rc::new(Instance { sizes, args }),
            complexity: Complexity::default(),
            offered: HashSet::new(),
            idle: 0,
            still_fails,
            may_go_on,
        }
    }

    pub fn focus_on(&mut self, test: usize) {
        self.focus = test;
        self.test = Rc::new(plain::flatten(self.schema, &self.input[test]));
        self.complexity = Complexity::of(self.schema, &self.test);
    }

    /// The test in focus, in plain form. It stays as it is when a candidate is accepted.
    pub fn test(&self) -> Rc<Instance> {
        Rc::clone(&self.test)
    }

    pub fn weight(&self) -> usize {
        self.complexity.weight
    }

    pub fn is_readable(&self) -> bool {
        self.weight() <= READABLE_WEIGHT
    }

    /// Starts counting idle work afresh.
    pub fn persist(&mut self) {
        self.idle = 0;
    }

    /// Starts counting the questions with no gain afresh.
    pub fn insist(&mut self) {
        self.fruitless = 0;
    }

    fn has_given_up(&self) -> bool {
        let weight = self.weight().max(1);
        self.idle > MOST_IDLE.max(MOST_IDLE_WEIGHT / weight)
            || self.fruitless > FEWEST_FRUITLESS.max(MOST_FRUITLESS_WEIGHT / weight)
    }

    /// Tries the test in focus with one edit, which gives `None` if it does not apply.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Instance) -> Option<()>) -> OrStopped<bool> {
        self.attempt_from(&self.test(), edit)
    }

    /// Edits an earlier state, whose places still hold after a success has sorted or deleted items.
    pub fn attempt_from(
        &mut self,
        base: &Instance,
        edit: impl FnOnce(&mut Instance) -> Option<()>,
    ) -> OrStopped<bool> {
        (self.may_go_on)()?;
        if self.has_given_up() {
            return Ok(false);
        }
        self.idle += 1;
        let mut candidate = base.clone();
        match edit(&mut candidate) {
            Some(()) => self.consider(&candidate),
            None => Ok(false),
        }
    }

    fn consider(&mut self, edited: &Instance) -> OrStopped<bool> {
        let mut spelled = plain::spell(self.schema, edited);
        repair(self.schema, &mut spelled, &mut LeastChange);
        let candidate = plain::flatten(self.schema, &spelled);
        let complexity = Complexity::of(self.schema, &candidate);
        if complexity >= self.complexity {
            return Ok(false);
        }

        let before = std::mem::replace(&mut self.input[self.focus], spelled);
        let is_accepted = self.offer()?;
        if is_accepted {
            if complexity.weight < self.weight() || self.is_readable() {
                self.gains += 1;
                self.insist();
            }
            self.test = Rc::new(candidate);
            self.complexity = complexity;
        } else {
            self.input[self.focus] = before;
        }
        Ok(is_accepted)
    }

    /// Tries the input without some of its tests. The focus must be set again afterwards.
    pub fn attempt_without_tests(&mut self, run: Range<usize>) -> OrStopped<bool> {
        (self.may_go_on)()?;
        let start = run.start;
        let deleted: Vec<Instance> = self.input.drain(run).collect();
        let is_accepted = self.offer()?;
        self.gains += usize::from(is_accepted);
        if !is_accepted {
            self.input.splice(start..start, deleted);
        }
        Ok(is_accepted)
    }

    fn offer(&mut self) -> OrStopped<bool> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.input);
        if !self.offered.insert(hash) || !is_valid(self.schema, &self.input) {
            return Ok(false);
        }
        self.persist();
        self.fruitless += 1;
        let is_accepted = (self.still_fails)(&self.input)?;
        self.steps += usize::from(is_accepted);
        Ok(is_accepted)
    }
}
