//! What generating gives: an input, or why there is none.

use crate::input::check::violation::Violation;
use crate::input::schema::instance::Instance;

/// A valid input, and what it cost.
#[derive(Debug)]
pub struct Generated {
    pub tests: Vec<Instance>,
    /// For each draw that was dropped since a rule could not be met in it, this has the rule.
    pub dropped_for: Vec<usize>,
    /// How an adversary has shaped the parameters, in words.
    pub traits: Vec<String>,
}

/// Why no input was made.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("the problem has no such size")]
    NoSuchSize,
    #[error("{name} = {value} is outside {low}..{high}")]
    SizeOutOfRange {
        name: String,
        value: i64,
        low: i64,
        high: i64,
    },
    #[error("{name} = {value}, but its `sum` allows {most}")]
    SizeBeyondSum { name: String, value: i64, most: i64 },
    /// No sizes were found that leave the constraints room. The text names one that has none.
    #[error("{0}")]
    NoRoom(String),
    #[error("each `length` together asks for more than {limit} values, too many to generate")]
    TooHeavy { limit: i64 },
    /// Every draw broke a constraint. `rules` quotes the lines about the last one's parameter.
    #[error("no input was found that is valid: {violation}{rules}")]
    NoValidDraw { violation: Violation, rules: String },
    #[error("its input is not valid: {0}")]
    InvalidBlueprint(Violation),
}
