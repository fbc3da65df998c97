//! Makes up descriptions, which often cannot be met.

use crate::input::generate::Rng;

// In each of these lines, `_` stands for the value that it is about.
const FIRST_SIZE: &[&str] = &[
    "0 <= _ <= 6",
    "1 <= _ <= 1000",
    "_ == 3",
    "-2 <= _ <= 9",
    "0 <= _",
];
const SECOND_SIZE: &[&str] = &[
    "0 <= _ <= 9",
    "1 <= _ <= n",
    "n - 1 <= _ <= n + 3",
    "1 <= _ and n * _ <= 12",
    "2 <= _ <= 10^5",
];
const RANGES: &[&str] = &[
    "1 <= _ <= n",
    "0 <= _ < n",
    "m <= _ <= n",
    "-3 <= _ <= 3",
    "7 <= _ <= 7",
];
const LENGTHS: &[&str] = &[
    "_.length == n",
    "_.length == m",
    "_.length == n - 1",
    "_.length == 2 * m",
    "_.length <= n",
    "_.length == 2",
    "_.length <= 4",
    "1 <= _.length <= 10^18",
];
const ORDERS: &[&str] = &[
    "",
    "",
    "",
    "_ is sorted",
    "_ is distinct",
    "_ is increasing",
    "_ is rotated",
];
const ALPHABETS: &[&str] = &["_ in \"x\"", "_ in \"ba\"", "_ in \"α-ω\""];
const GRAPHS: &[&str] = &["_ is simple", "_ is connected", "_ is tree", "_ is acyclic"];
const NUMBER_RULES: &[&str] = &[
    "",
    "_ + n != m",
    "_ * n <= 12",
    "_ is even",
    "_ in {1, 2, 5}",
];
const LIST_RULES: &[&str] = &[
    "sum(_) <= 20",
    "_[z] != _[z+1]",
    "_[z] <= z + m",
    "count(_, 1) == 1",
    "max(_) - min(_) <= 2",
    "_ is permutation",
];

/// A function of two sizes and up to three other parameters, with constraints on each.
pub fn arbitrary_description(rng: &mut Rng) -> String {
    let mut maker = DescriptionMaker {
        rng,
        lines: Vec::new(),
    };
    maker.say("n", FIRST_SIZE);
    maker.say("m", SECOND_SIZE);
    let params: Vec<String> = (0..=maker.rng.index(3))
        .map(|at| format!("p{at}: {}", maker.some_type(&format!("p{at}"), &["i", "j"])))
        .collect();
    format!(
        "f(n: long, m: long, {}) -> int\n--\n{}",
        params.join(", "),
        maker.lines.join("\n")
    )
}

struct DescriptionMaker<'a> {
    rng: &'a mut Rng,
    lines: Vec<String>,
}

impl DescriptionMaker<'_> {
    fn say(&mut self, value: &str, options: &[&str]) {
        let line = options[self.rng.index(options.len())];
        self.lines.push(line.replace('_', value));
    }

    /// Gives a type for the value, and states its constraints. Each list uses up one of the indexes.
    fn some_type(&mut self, value: &str, indexes: &[&str]) -> String {
        match self.rng.index(if indexes.is_empty() { 6 } else { 12 }) {
            0 => ["int", "long", "float", "bool", "char", "string"][self.rng.index(6)].into(),
            1 | 2 => self.constrained(value, "long", &[RANGES, NUMBER_RULES]),
            3 => self.constrained(
                value,
                "float",
                &[RANGES, &["_ has 0 decimals", "_ has 2 decimals"]],
            ),
            4 => self.constrained(value, "char", &[ALPHABETS]),
            5 => self.constrained(value, "string", &[LENGTHS, ORDERS, ALPHABETS]),
            6 => {
                for end in 0..2 {
                    self.say(&format!("{value}[z][{end}]"), &RANGES[..2]);
                }
                self.constrained(value, "(long, long)[]", &[LENGTHS, GRAPHS, GRAPHS])
            }
            7..=9 => {
                self.say(&format!("{value}[z]"), RANGES);
                self.constrained(value, "long[]", &[LENGTHS, ORDERS, LIST_RULES])
            }
            _ => {
                let item = self.some_type(&format!("{value}[{}]", indexes[0]), &indexes[1..]);
                self.constrained(value, &format!("{item}[]"), &[LENGTHS, ORDERS])
            }
        }
    }

    fn constrained(&mut self, value: &str, ty: &str, kinds: &[&[&str]]) -> String {
        kinds.iter().for_each(|options| self.say(value, options));
        ty.into()
    }
}
