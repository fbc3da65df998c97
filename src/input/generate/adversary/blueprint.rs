//! What a hard input is like, apart from how large it is.

use crate::input::generate::rng::Rng;
use crate::input::generate::sizes::FULL_WEIGHT;

/// Declares a habit's values together with the list of them, from which a mutation picks.
macro_rules! habit {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$value_doc])* $value,)*
        }

        impl $name {
            const ALL: &[$name] = &[$($name::$value,)*];
        }
    };
}

habit! {
    /// How far along its range a dimension goes.
    Reach {
        Least,
        SquareRoot,
        Half,
        Most,
    }
}

habit! {
    /// What a list's numbers, or a lone number, are like.
    Numbers {
        Random,
        Sorted,
        Reversed,
        Mountain,
        Equal,
        Largest,
        Smallest,
        Consecutive,
        Alternating,
        CppHash,
        PythonDictHash,
        PythonSetHash,
        JavaHash,
    }
}

habit! {
    /// What strings are like.
    Text {
        Random,
        OneLetter,
        OddLast,
        OddFirst,
        Halves,
        Periodic,
        Fibonacci,
        /// Each word of a list is one letter away from many others.
        CloseWords,
        /// The rows of a grid leave one winding corridor.
        Maze,
        JavaHash,
    }
}

habit! {
    /// The shape of a list of edges, or of parents.
    Graph {
        Random,
        Path,
        Star,
        BinaryTree,
        Caterpillar,
        Grid,
        /// A path of light edges, and a heavier short cut from its start to each vertex.
        Fan,
    }
}

habit! {
    /// The order in which a graph's edges are listed.
    EdgeOrder {
        Forwards,
        Backwards,
        Shuffled,
    }
}

habit! {
    /// How far apart two like numbers of a row are.
    Ranges {
        Random,
        Wide,
        Narrow,
    }
}

/// How one parameter's values are shaped. Each habit applies only where the type has a use for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Habits {
    pub numbers: Numbers,
    pub text: Text,
    /// A text is mostly made of the letter at this place in its alphabet.
    pub letter: usize,
    pub graph: Graph,
    pub edge_order: EdgeOrder,
    pub ranges: Ranges,
    /// Every row takes the alternative at this place.
    pub alternative: Option<usize>,
}

impl Habits {
    pub const RANDOM: Habits = Habits {
        numbers: Numbers::Random,
        text: Text::Random,
        letter: 0,
        graph: Graph::Random,
        edge_order: EdgeOrder::Forwards,
        ranges: Ranges::Random,
        alternative: None,
    };

    fn mutate(&mut self, rng: &mut Rng) {
        const MOST_CHOICES: usize = 4;
        match rng.below(9) {
            0 | 1 => self.numbers = rng.pick(Numbers::ALL),
            2 | 3 => self.text = rng.pick(Text::ALL),
            4 => self.letter = rng.index(MOST_CHOICES),
            5 => self.graph = rng.pick(Graph::ALL),
            6 => self.edge_order = rng.pick(EdgeOrder::ALL),
            7 => self.ranges = rng.pick(Ranges::ALL),
            _ => self.alternative = rng.index(MOST_CHOICES + 1).checked_sub(1),
        }
    }
}

/// A blueprint is tried and changed on small inputs, and then built again at full size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blueprint {
    /// There is one for each of the schema's dimensions.
    pub(super) reaches: Vec<Reach>,
    /// Where the dimensions compete, as under `n * m <= 10^5`, this one is served first.
    pub(super) first: Option<usize>,
    /// There is one for each parameter.
    pub(super) habits: Vec<Habits>,
}

impl Blueprint {
    /// The same sizes, with random values, which every rule has the best chance to allow.
    pub fn without_habits(&self) -> Blueprint {
        Blueprint {
            habits: vec![Habits::RANDOM; self.habits.len()],
            ..self.clone()
        }
    }

    /// A blueprint that differs in one size or one habit, or now and then in two.
    pub fn mutated(&self, rng: &mut Rng) -> Blueprint {
        let mut changed = self.clone();
        for _ in 0..=rng.below(3) / 2 {
            let dimension = rng.index(self.reaches.len());
            let param = rng.index(self.habits.len());
            match (rng.below(8), changed.reaches.get_mut(dimension)) {
                (0 | 1, Some(reach)) => *reach = rng.pick(Reach::ALL),
                (2, Some(_)) => changed.first = rng.one_in(2).then_some(dimension),
                _ => changed
                    .habits
                    .get_mut(param)
                    .into_iter()
                    .for_each(|habits| habits.mutate(rng)),
            }
        }
        changed
    }
}

/// How large a blueprint is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ceiling {
    /// No dimension goes past this by choice, except that a graph gets two edges for each vertex.
    pub size: i64,
    /// The input holds at most about this many values.
    pub weight: i64,
}

impl Ceiling {
    /// As large as the constraints allow, short of an input that would take long to make.
    pub const FULL: Ceiling = Ceiling {
        size: i64::MAX,
        weight: FULL_WEIGHT,
    };

    /// An input about as heavy as an ordinary one of that size, even if it is a list of lists.
    pub fn light(size: i64) -> Ceiling {
        const LEAST_WEIGHT: i64 = 1000;
        Ceiling {
            size,
            weight: size.saturating_mul(20).clamp(LEAST_WEIGHT, FULL_WEIGHT),
        }
    }

    pub fn at(size: i64) -> Ceiling {
        Ceiling {
            size,
            ..Ceiling::FULL
        }
    }
}

impl Reach {
    pub(super) fn within(self, low: i64, high: i64) -> i64 {
        let wish = match self {
            Reach::Least => low,
            Reach::SquareRoot => high.max(0).isqrt(),
            Reach::Half => high / 2,
            Reach::Most => high,
        };
        wish.min(high).max(low)
    }
}
