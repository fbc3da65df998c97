//! Makes the input with a given index.
//!
//! `order` fills the schedule's order for it, with what is `at_hand` and what the `learner` has kept. One
//! that was `seen` before is made again in another way. A `small_space` is simply gone through.

mod at_hand;
pub mod learner;
pub mod order;
mod seen;
mod small_space;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use self::at_hand::AtHand;
use self::learner::{AnswerGist, Learner};
pub use self::order::shapes_of;
use self::order::{InputSpace, SourceOrder};
use self::seen::Seen;
use super::plan::StressPlan;
use super::schedule::{self, Manner};
use super::tally::SourceCounts;
use crate::input::{Blueprint, Input, Interface, Rng, Schema, opening_blueprints};
use crate::judge::inputs::{self, Made, Ruler, Spans};
use crate::judge::{BuiltProblem, Judge, Task};
use crate::problem::{GeneratorCall, InputSource};
use crate::process::fault::is_fatal;
use crate::workspace::cases::Case;

/// Nothing says what sizes a plain-text problem allows.
const LARGEST_TEXT_SIZE: u64 = 1000;
const LARGEST_UNDECLARED_SIZE: u64 = 1_000_000;
/// How often an index is made, while it gives only inputs that have been tried.
const MOST_ATTEMPTS: u64 = 24;
const MOST_PROGRAM_ATTEMPTS: u64 = 4;

/// The largest size that a source is asked for.
pub fn largest_size(interface: &Interface) -> u64 {
    match interface.schema().map(Schema::main_size) {
        Some(Some(_)) => inputs::generator_size(interface, u64::MAX),
        Some(None) => LARGEST_UNDECLARED_SIZE,
        None => LARGEST_TEXT_SIZE,
    }
}

/// Deals a plan's sources their turns. An input depends only on its index, on the inputs and answers
/// before it, and on how large an input the reference has been found to take.
pub struct Supply<'a> {
    plan: &'a StressPlan,
    pub ruler: Ruler<'a>,
    pub learner: Learner,
    at_hand: AtHand,
    pub seen: Seen,
    /// Every input that the description allows, if those are few.
    small_space: Option<Vec<Input>>,
    is_broken: Vec<AtomicBool>,
    /// The first is the problem's own. With a `max`, a second is kept within that.
    descriptions: Vec<InputSpace>,
    /// Each is a position in `descriptions`, and a blueprint at the ends of that one's sizes.
    corners: Vec<(usize, Blueprint)>,
    /// An input may be run without the reference, since nothing but the reference's answer is lost.
    pub spares_reference: bool,
    largest_allowed: u64,
    largest_within_max: u64,
}

/// A task of the search, and how it was made.
pub struct Supplied<'a> {
    pub index: u64,
    pub source: &'a InputSource,
    pub size: u64,
    pub spans: Spans,
    /// The input is meant to be large, so a reference that is too slow on it casts no doubt on it.
    pub may_outgrow_reference: bool,
    pub generator_call: Option<GeneratorCall>,
    pub task: Task,
    /// Known once it has been run.
    pub answer: Option<AnswerGist>,
}

impl<'a> Supply<'a> {
    pub fn new(
        built: &'a BuiltProblem,
        cases: &[Case],
        plan: &'a StressPlan,
    ) -> Result<Supply<'a>> {
        let problem = &*built.problem;
        let schema = problem.interface.schema();
        let max = problem
            .reference
            .as_ref()
            .map(|one| &one.max)
            .filter(|max| !max.is_empty());
        let narrowed = schema.zip(max).map(|(schema, max)| max.narrow(schema));
        let size_within_max = match &narrowed {
            Some(schema) => schema
                .main_size()
                .map(|main| schema.extents()[main].1.max(0) as u64),
            None => max.and_then(|max| max.generator_size),
        };
        let descriptions: Vec<InputSpace> = schema
            .cloned()
            .into_iter()
            .chain(narrowed)
            .map(|schema| InputSpace::new(schema, &plan.sources[0]))
            .collect();
        let mut corners = Vec::new();
        if let InputSource::Auto = plan.sources[0] {
            // Of each two the smaller comes first, since a failure there is the quicker to shrink.
            for (at, description) in descriptions.iter().enumerate().rev() {
                let blueprints = opening_blueprints(&description.schema).into_iter();
                corners.extend(
                    blueprints
                        .enumerate()
                        .map(|(turn, corner)| (turn, at, corner)),
                );
            }
            corners.sort_by_key(|(turn, ..)| *turn);
        }
        let corners = corners
            .into_iter()
            .map(|(_, at, corner)| (at, corner))
            .collect();
        let at_hand = AtHand::of(built, cases)?;
        let small_space = match plan.sources[..] {
            [InputSource::Auto] if max.is_none() => {
                small_space::in_order(&problem.interface, &at_hand, plan.seed)
            }
            _ => None,
        };
        Ok(Supply {
            plan,
            ruler: Ruler::new(problem),
            learner: Learner::default(),
            at_hand,
            seen: Seen::default(),
            small_space,
            is_broken: plan.sources.iter().map(|_| false.into()).collect(),
            descriptions,
            corners,
            // Only the reference can say whether an answer exists, or what sizes a plain text may have.
            // And where an old self gives no answer, there is no difference to find.
            spares_reference: built.old_self().is_none()
                && schema.map_or(max.is_some(), |schema| !schema.rules.answer.must_exist),
            largest_allowed: largest_size(&problem.interface),
            largest_within_max: size_within_max.unwrap_or(u64::MAX),
        })
    }

    /// The number of inputs that the description allows, if they are so few that all are supplied.
    pub fn whole_space(&self) -> Option<u64> {
        self.small_space.as_ref().map(|all| all.len() as u64)
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_broken
            .iter()
            .all(|is_broken| is_broken.load(Relaxed))
    }

    /// Whether the input is planned to be a large one.
    pub fn is_heavy(&self, index: u64) -> bool {
        schedule::is_milestone(index)
            || schedule::corner(index, self.corners.len(), self.largest_allowed).is_some()
    }

    /// Gives `None` if the validator refuses the input, or its source has broken. The reference has
    /// been found to take sizes up to `largest`. The input may be a repeat, until `unless_tried` has seen it.
    pub fn make(
        &self,
        judge: &mut Judge,
        index: u64,
        largest: u64,
        counts: &mut [SourceCounts],
    ) -> Result<Option<Supplied<'a>>> {
        let Some(all) = &self.small_space else {
            return self.attempt(judge, index, 0, largest, counts);
        };
        let task = inputs::if_valid(judge, all[index as usize].clone())?;
        counts[0].refused += u64::from(task.is_none());
        Ok(task.map(|task| {
            let spans = self.ruler.measure(&task, None);
            Supplied {
                index,
                source: &self.plan.sources[0],
                size: self.ruler.size(&spans),
                spans,
                may_outgrow_reference: false,
                generator_call: None,
                task,
                answer: None,
            }
        }))
    }

    /// The input if it is new, and else a new one in its place. Every earlier index must have come here first.
    pub fn unless_tried(
        &self,
        judge: &mut Judge,
        mut input: Supplied<'a>,
        largest: u64,
        counts: &mut [SourceCounts],
    ) -> Result<Option<Supplied<'a>>> {
        let index = input.index;
        let mut attempt = 0;
        while !self.seen.claim(&input.task.payload, index) {
            attempt += 1;
            let is_program = input.generator_call.is_some();
            if attempt == MOST_ATTEMPTS || is_program && attempt == MOST_PROGRAM_ATTEMPTS {
                counts[0].repeats += 1;
                return Ok(None);
            }
            match self.attempt(judge, index, attempt, largest, counts)? {
                Some(other) => input = other,
                None => return Ok(None),
            }
        }
        Ok(Some(input))
    }

    fn attempt(
        &self,
        judge: &mut Judge,
        index: u64,
        attempt: u64,
        largest: u64,
        counts: &mut [SourceCounts],
    ) -> Result<Option<Supplied<'a>>> {
        let sources = &self.plan.sources;
        let mut rng = Rng::new(self.plan.seed, index ^ attempt.reverse_bits());
        let has_auto = matches!(sources[0], InputSource::Auto);
        let corners = if attempt == 0 { &self.corners[..] } else { &[] };
        let corner =
            schedule::corner(index, corners.len(), self.largest_allowed).map(|at| &corners[at]);
        let turn = match corner {
            Some(_) => 0,
            None => schedule::generator(index, sources.len(), has_auto, &mut rng),
        };
        if self.is_broken[turn].load(Relaxed) {
            return Ok(None);
        }
        // Small sizes are the ones that run out of inputs.
        let size = schedule::size(index, &mut rng).saturating_add(attempt * attempt);
        let size = size.min(self.largest_allowed);
        let manner = match sources[turn] {
            InputSource::Auto => schedule::manner(index, size, &mut rng),
            InputSource::Adversary(_) | InputSource::Program(_) => Manner::Drawn,
        };
        let rare = match manner {
            Manner::FromRareAnswer => self.learner.pick(self.plan.shard.share(index), &mut rng),
            _ => None,
        };
        let cases = &self.at_hand.cases;
        let earlier = match manner {
            Manner::FromCase => cases.get(rng.index(cases.len())).map(Vec::as_slice),
            _ => rare.as_ref().map(|lesson| &lesson.tests[..]),
        };
        let is_large = corner.map_or(schedule::may_outgrow_reference(index, size), |(at, _)| {
            *at == 0
        });
        let may_outgrow_reference = is_large && self.spares_reference;
        let mut order = SourceOrder {
            at_hand: &self.at_hand,
            earlier,
            earlier_answer: rare.as_ref().and_then(|lesson| lesson.answer.first_number),
            manner,
            rng,
            size,
            largest: self.largest_allowed,
            description: self.descriptions.first(),
            generator_call: None,
        };
        if !may_outgrow_reference {
            order.largest = order.largest.min(largest);
            order.size = size.min(largest);
            order.description = self.descriptions.last();
        }
        if !may_outgrow_reference && sources[turn].program().is_some() {
            order.size = order.size.min(self.largest_within_max);
        }
        let made = match corner {
            Some((_, blueprint))
                if may_outgrow_reference || !is_large || self.descriptions.len() == 1 =>
            {
                let most = if may_outgrow_reference {
                    u64::MAX
                } else {
                    largest
                };
                order.fill_at_corner(judge, blueprint, most)
            }
            _ => order.fill(judge, &sources[turn]),
        };
        let counts = &mut counts[turn];
        match made {
            Ok(Made::Task(task, making)) => {
                counts.add(&task, making, order.generator_call.as_ref());
                let spans = self.ruler.measure(&task, order.generator_call.as_ref());
                return Ok(Some(Supplied {
                    index,
                    source: &sources[turn],
                    size: if corner.is_some() || manner.edits() {
                        self.ruler.size(&spans)
                    } else {
                        order.size
                    },
                    spans,
                    may_outgrow_reference,
                    generator_call: order.generator_call,
                    task,
                    answer: None,
                }));
            }
            Ok(Made::Refused { refused, .. }) => counts.refused += refused,
            Ok(Made::Impossible(why)) => {
                counts.given_up += 1;
                counts.impossible = Some(why);
            }
            // Several threads may meet one fault at once.
            Err(error) if !is_fatal(&error) && self.is_broken[turn].swap(true, Relaxed) => {}
            Err(error) => inputs::note_broken_source(judge.built, &sources[turn], error)?,
        }
        Ok(None)
    }
}
