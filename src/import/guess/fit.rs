//! A guessed format, and what the samples hold in it.

/// One or more lines of a guessed format.
#[derive(Clone, Copy, PartialEq)]
pub enum GuessedLine {
    /// A line of this many single values.
    Values(usize),
    List(Count),
    Rows(Count, GuessedRow),
}

#[derive(Clone, Copy, PartialEq)]
pub enum GuessedRow {
    Fields(usize),
    List(Count),
    /// The first number says how many follow.
    Counted,
    /// The first word says how many follow, being one of a few.
    Alternatives,
}

/// A length, as `times * value + plus`. The single values of a test are numbered in order.
#[derive(Clone, Copy, PartialEq)]
pub struct Count {
    pub value: usize,
    pub times: i64,
    pub plus: i64,
}

/// A format that all the samples have, and what they hold in it.
pub struct FormatFit<'a> {
    pub has_tests: bool,
    pub items: Vec<GuessedLine>,
    /// For each test, this has its single values, and then the lines of each item.
    pub tests: Vec<(Vec<&'a str>, Vec<Lines<'a>>)>,
}

/// The words of some lines.
pub type Lines<'a> = &'a [Vec<&'a str>];

/// What a statement says of its format, where it does not say it all.
pub struct Outline {
    pub has_tests: bool,
    pub lines: Vec<OutlinedLine>,
}

#[derive(Clone, Copy)]
pub enum OutlinedLine {
    Values(usize),
    List,
    Rows,
    Any,
}

impl OutlinedLine {
    pub fn allows(self, line: GuessedLine) -> bool {
        match (self, line) {
            (OutlinedLine::Values(wanted), GuessedLine::Values(count)) => wanted == count,
            (OutlinedLine::List, GuessedLine::List(_))
            | (OutlinedLine::Rows, GuessedLine::Rows(..))
            | (OutlinedLine::Any, _) => true,
            _ => false,
        }
    }
}
