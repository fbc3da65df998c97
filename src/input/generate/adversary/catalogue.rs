//! The known adversaries by name, and the blueprints that `stress` and its hunt start from.

use std::collections::HashSet;

use super::blueprint::{
    Blueprint, Ceiling, EdgeOrder, Graph, Habits, Numbers, Ranges, Reach, Text,
};
use super::generate_from;
use crate::input::generate::rng::Rng;
use crate::input::generate::sizes::is_a_count;
use crate::input::schema::definition::Schema;
use crate::input::schema::dimension::{Dimension, Quantity, dimensions};
use crate::input::schema::types::{Kind, Type};

const MANY_TESTS: &str = "many-tests";
const NEAR_MATCH: &str = "near-match";
/// Further dimensions go to their ends only together with these.
const MOST_DIMENSIONS_ALONE: usize = 8;
/// An input of this size shows which habits have anything to act on.
const PROBE: Ceiling = Ceiling {
    size: 64,
    weight: 20_000,
};

const fn numbers(numbers: Numbers) -> Habits {
    Habits {
        numbers,
        ..Habits::RANDOM
    }
}

const fn text(text: Text) -> Habits {
    Habits {
        text,
        ..Habits::RANDOM
    }
}

const fn graph(graph: Graph, edge_order: EdgeOrder) -> Habits {
    Habits {
        graph,
        edge_order,
        ..Habits::RANDOM
    }
}

const fn ranges(ranges: Ranges) -> Habits {
    Habits {
        ranges,
        ..Habits::RANDOM
    }
}

/// The named adversaries. The names are public interface: `--generator` takes them.
const ADVERSARIES: &[(&str, Habits)] = &[
    ("sorted", numbers(Numbers::Sorted)),
    ("reversed", numbers(Numbers::Reversed)),
    ("equal", numbers(Numbers::Equal)),
    ("largest", numbers(Numbers::Largest)),
    ("smallest", numbers(Numbers::Smallest)),
    ("mountain", numbers(Numbers::Mountain)),
    ("alternating", numbers(Numbers::Alternating)),
    ("cpp-hash", numbers(Numbers::CppHash)),
    ("python-dict-hash", numbers(Numbers::PythonDictHash)),
    ("python-set-hash", numbers(Numbers::PythonSetHash)),
    (
        "java-hash",
        Habits {
            text: Text::JavaHash,
            ..numbers(Numbers::JavaHash)
        },
    ),
    ("one-letter", text(Text::OneLetter)),
    (NEAR_MATCH, text(Text::OddLast)),
    ("periodic", text(Text::Periodic)),
    ("fibonacci", text(Text::Fibonacci)),
    ("close-words", text(Text::CloseWords)),
    ("maze", text(Text::Maze)),
    ("path", graph(Graph::Path, EdgeOrder::Forwards)),
    ("backward-path", graph(Graph::Path, EdgeOrder::Backwards)),
    ("star", graph(Graph::Star, EdgeOrder::Forwards)),
    ("binary-tree", graph(Graph::BinaryTree, EdgeOrder::Forwards)),
    (
        "caterpillar",
        graph(Graph::Caterpillar, EdgeOrder::Forwards),
    ),
    ("grid", graph(Graph::Grid, EdgeOrder::Shuffled)),
    ("fan", graph(Graph::Fan, EdgeOrder::Shuffled)),
    ("wide-ranges", ranges(Ranges::Wide)),
    ("narrow-ranges", ranges(Ranges::Narrow)),
    (MANY_TESTS, Habits::RANDOM),
];

/// Large inputs are dear, so each of these is extreme in every kind of value at once. Colliding
/// keys are not among them, since they show no wrong answer.
const EXTREMES: &[Habits] = &[
    Habits {
        graph: Graph::Path,
        text: Text::OneLetter,
        ..numbers(Numbers::Largest)
    },
    numbers(Numbers::Consecutive),
    Habits {
        graph: Graph::Star,
        text: Text::OneLetter,
        letter: 1,
        ..numbers(Numbers::Smallest)
    },
    Habits {
        graph: Graph::Path,
        text: Text::OneLetter,
        ranges: Ranges::Wide,
        ..numbers(Numbers::Largest)
    },
    Habits {
        graph: Graph::Caterpillar,
        text: Text::Halves,
        ranges: Ranges::Narrow,
        ..numbers(Numbers::Sorted)
    },
    Habits {
        graph: Graph::Path,
        edge_order: EdgeOrder::Backwards,
        text: Text::Periodic,
        ..numbers(Numbers::Reversed)
    },
    // The middle of a range is often zero, which makes all sums of runs equal.
    numbers(Numbers::Equal),
];

pub fn adversary_names() -> impl Iterator<Item = &'static str> {
    ADVERSARIES.iter().map(|(name, _)| *name)
}

/// The adversary's blueprint, in which the size `swept` is served first. Gives `None` if there is
/// no such adversary, or if it would make no difference to this problem's inputs.
pub fn named_blueprint(schema: &Schema, name: &str, swept: Option<usize>) -> Option<Blueprint> {
    let (_, habits) = ADVERSARIES.iter().find(|(own, _)| *own == name)?;
    let corners = Corners::of(schema);
    let is_swept = |one: &Dimension| swept.map(Quantity::Size).as_ref() == Some(&one.quantity);
    let first = corners.dimensions.iter().position(is_swept);
    if name == MANY_TESTS {
        return corners.many_tests(Reach::Least);
    }
    // A pattern is slowest to seek when it is half as long as the text.
    let others = if name == NEAR_MATCH && first.is_some() {
        Reach::Half
    } else {
        Reach::Most
    };
    let blueprint = with_habits(&corners.corner(first, Reach::Most, others), *habits);
    has_effect(schema, &blueprint).then_some(blueprint)
}

/// Random values, with every length at its most. A size that only bounds numbers goes half way, since
/// its end is often a trivial case, as a window as long as its list is.
pub fn typical_blueprint(schema: &Schema) -> Blueprint {
    let corners = Corners::of(schema);
    let mut typical = corners.largest();
    for (reach, dimension) in typical.reaches.iter_mut().zip(&corners.dimensions) {
        if let Quantity::Size(size) = dimension.quantity
            && !is_a_count(schema, size)
            && schema.main_size() != Some(size)
        {
            *reach = Reach::Half;
        }
    }
    typical
}

/// The least input, and then the largest in extreme shapes, in turns with each end of every dimension.
pub fn opening_blueprints(schema: &Schema) -> Vec<Blueprint> {
    let corners = Corners::of(schema);
    let largest = corners.largest();
    let all = corners.all();
    let mut opening = vec![
        with_habits(&all[0], numbers(Numbers::Smallest)),
        with_habits(&largest, EXTREMES[0]),
        largest.clone(),
    ];
    let extremes = different_ones(
        schema,
        EXTREMES[1..]
            .iter()
            .map(|habits| with_habits(&largest, *habits)),
    );
    // An array that is one too short, or a sum that overflows, may need a lopsided input too.
    let lopsided = different_ones(
        schema,
        all[1..]
            .iter()
            .map(|corner| with_habits(corner, EXTREMES[0])),
    );
    for turn in 0..extremes.len().max(lopsided.len()) {
        opening.extend(
            [lopsided.get(turn), extremes.get(turn)]
                .into_iter()
                .flatten()
                .cloned(),
        );
    }
    different_ones(schema, opening.into_iter())
}

/// Every corner, and every adversary that applies. Those that depend on two sizes come in each mix.
pub fn known_blueprints(schema: &Schema) -> Vec<Blueprint> {
    let corners = Corners::of(schema);
    let largest = corners.largest();
    let mut known = corners.all();
    for (name, habits) in ADVERSARIES {
        known.push(with_habits(&largest, *habits));
        if habits.text == Text::OneLetter || habits.text == Text::Maze {
            known.push(with_habits(
                &largest,
                Habits {
                    letter: 1,
                    ..*habits
                },
            ));
        }
        if *name == NEAR_MATCH {
            let halved = corners
                .alone()
                .map(|at| corners.corner(Some(at), Reach::Half, Reach::Most));
            known.extend(halved.map(|corner| with_habits(&corner, *habits)));
        }
    }
    for alternative in 0..most_alternatives(schema) {
        let habits = Habits {
            alternative: Some(alternative),
            ..ranges(Ranges::Wide)
        };
        known.push(with_habits(&largest, habits));
    }
    different_ones(schema, known.into_iter())
}

fn most_alternatives(schema: &Schema) -> usize {
    fn of(ty: &Type) -> usize {
        let own = if let Kind::Choice(rows) = &ty.kind {
            rows.len()
        } else {
            0
        };
        ty.parts().iter().map(of).fold(own, usize::max)
    }
    schema
        .params
        .iter()
        .map(|param| of(&param.ty))
        .max()
        .unwrap_or(0)
}

fn with_habits(corner: &Blueprint, habits: Habits) -> Blueprint {
    Blueprint {
        habits: vec![habits; corner.habits.len()],
        ..corner.clone()
    }
}

fn probe(schema: &Schema, blueprint: &Blueprint) -> Option<Vec<String>> {
    let generated = generate_from(schema, &mut Rng::new(0, 0), blueprint, PROBE);
    generated.ok().map(|generated| generated.traits)
}

fn has_effect(schema: &Schema, blueprint: &Blueprint) -> bool {
    probe(schema, blueprint).is_some_and(|traits| !traits.is_empty())
}

/// Leaves out each blueprint that has the sizes and the traits of an earlier one.
fn different_ones(schema: &Schema, blueprints: impl Iterator<Item = Blueprint>) -> Vec<Blueprint> {
    let dimensions = dimensions(schema);
    let mut seen = HashSet::new();
    let is_new = |blueprint: &Blueprint| {
        let Ok((count, plan)) = super::corners::plan(schema, &dimensions, blueprint, Ceiling::FULL)
        else {
            return false;
        };
        let lengths = dimensions.iter().zip(&blueprint.reaches);
        let lengths = lengths.filter(|(one, _)| one.quantity.type_in(schema).is_some());
        let lengths: Vec<Reach> = lengths.map(|(_, reach)| *reach).collect();
        let traits = probe(schema, blueprint).unwrap_or_default();
        seen.insert((count, plan.sizes, lengths, traits))
    };
    blueprints.filter(is_new).collect()
}

/// Makes the blueprints that differ only in their sizes. Each has one test, unless it says otherwise.
struct Corners {
    dimensions: Vec<Dimension>,
    params: usize,
}

impl Corners {
    fn of(schema: &Schema) -> Corners {
        Corners {
            dimensions: dimensions(schema),
            params: schema.params.len(),
        }
    }

    fn alone(&self) -> impl Iterator<Item = usize> {
        let all = 0..self.dimensions.len();
        all.filter(|at| self.dimensions[*at].quantity != Quantity::Tests)
            .take(MOST_DIMENSIONS_ALONE)
    }

    fn corner(&self, first: Option<usize>, own: Reach, others: Reach) -> Blueprint {
        let reach = |(at, dimension): (usize, &Dimension)| match dimension.quantity {
            _ if first == Some(at) => own,
            Quantity::Tests => Reach::Least,
            _ => others,
        };
        Blueprint {
            reaches: self.dimensions.iter().enumerate().map(reach).collect(),
            first,
            habits: vec![Habits::RANDOM; self.params],
        }
    }

    fn largest(&self) -> Blueprint {
        self.corner(None, Reach::Most, Reach::Most)
    }

    fn many_tests(&self, sizes: Reach) -> Option<Blueprint> {
        let tests = self
            .dimensions
            .iter()
            .position(|one| one.quantity == Quantity::Tests)?;
        Some(self.corner(Some(tests), Reach::Most, sizes))
    }

    /// The least and the largest come first.
    fn all(&self) -> Vec<Blueprint> {
        let mut all = vec![
            self.corner(None, Reach::Least, Reach::Least),
            self.largest(),
        ];
        for at in self.alone() {
            all.push(self.corner(Some(at), Reach::Most, Reach::Least));
            all.push(self.corner(Some(at), Reach::Least, Reach::Most));
            all.push(self.corner(Some(at), Reach::Most, Reach::Most));
        }
        all.extend(
            [Reach::Least, Reach::Most]
                .into_iter()
                .filter_map(|sizes| self.many_tests(sizes)),
        );
        all
    }
}
