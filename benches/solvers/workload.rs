//! The dictionaries and queries that the solvers are timed on.

#[path = "../../cases/word-ladder/generators/common/mod.rs"]
mod generators;

pub type Solver = fn(&str, &str, &[String]) -> i32;

pub struct Workload {
    pub name: String,
    pub queries: Vec<(String, String)>,
    words: Vec<String>,
}

impl Workload {
    pub fn four_letter_english() -> Self {
        let words = include_str!("../../cases/word-ladder/words/four-letters.txt");
        Self::english("english-4", words, &[("cold", "warm"), ("head", "tail")])
    }

    /// Well-known puzzles: short ladders, long ones, and two that have none.
    pub fn five_letter_english() -> Self {
        let words = include_str!("../../cases/word-ladder/words/five-letters.txt");
        let queries = [
            ("black", "white"),
            ("chaos", "order"),
            ("false", "truth"),
            ("flour", "bread"),
            ("pound", "marks"),
            ("river", "shore"),
            ("sleep", "dream"),
            ("stone", "money"),
            ("tears", "smile"),
            ("witch", "fairy"),
        ];
        Self::english("english-5", words, &queries)
    }

    /// From corner to corner of a six-letter cube that is about two thirds full.
    pub fn dense(size: usize) -> Self {
        let mut random = generators::Random(1);
        let letters = random.shuffled_alphabet();
        let cube = generators::cube(&mut random, size, &letters);
        let text = |word| generators::text(word).to_owned();
        Self {
            name: format!("dense-{size}"),
            queries: vec![(text(&cube.begin), text(&cube.end))],
            words: cube.words.iter().map(text).collect(),
        }
    }

    fn english(name: &str, words: &str, queries: &[(&str, &str)]) -> Self {
        let owned = |&(begin, end): &(&str, &str)| (begin.to_owned(), end.to_owned());
        Self {
            name: name.to_owned(),
            queries: queries.iter().map(owned).collect(),
            words: words.lines().map(String::from).collect(),
        }
    }

    pub fn answers(&self, solver: Solver) -> Vec<i32> {
        let queries = self.queries.iter();
        queries
            .map(|(begin, end)| solver(begin, end, &self.words))
            .collect()
    }

    pub fn assert_agreement(&self, contenders: &[(&str, Solver)]) {
        let expected = self.answers(crate::set_pruning::ladder_length);
        for &(name, solver) in contenders {
            assert_eq!(self.answers(solver), expected, "{name} on {}", self.name);
        }
    }
}
