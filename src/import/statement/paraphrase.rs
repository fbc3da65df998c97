//! A sentence of the statement, put into the notation, and kept only if the examples bear it out.

use super::pattern::pattern;
use crate::input::{GenerateError, Rng, Scale, Schema, generate};
use crate::text::clip;

pub const AS_RULE: &str =
    "Write it under `constraints` or enforce it with a `validator`, and then delete this line";

/// One thing that the statement says, and the lines of notation that are taken to say the same.
#[derive(Clone)]
pub struct Paraphrase {
    pub sentence: String,
    pub lines: Vec<String>,
    pub ground: Ground,
}

/// What a reading rests on, which decides what is said when it is kept, and when it is not.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// The examples cannot be read without it.
    Needed,
    Stated,
    /// The sentence implies it, so the user is told of it. With no lines, it was not understood.
    Implied,
    /// A word that is often about something else implies it. An example that breaks it shows that it was.
    Likely,
    /// Only a name for a length or a field. If it is wrong, the rules that need the name go unread.
    Hint,
    /// No rule can say it, and this is what to do.
    Unread(&'static str),
}

impl Paraphrase {
    fn new(sentence: &str, lines: Vec<String>, ground: Ground) -> Paraphrase {
        Paraphrase {
            sentence: sentence.into(),
            lines,
            ground,
        }
    }

    pub fn needed(line: String) -> Paraphrase {
        Paraphrase::new("", vec![line], Ground::Needed)
    }

    pub fn hint(line: String) -> Paraphrase {
        Paraphrase::new("", vec![line], Ground::Hint)
    }

    /// Where the notation's word settles what the sentence leaves open, the reading is only implied.
    pub fn stated(sentence: &str, lines: Vec<String>) -> Paraphrase {
        let count = |shape: &str| lines.iter().filter(|line| line.ends_with(shape)).count();
        let has_inequality = lines.iter().any(|line| line.contains("!="));
        let bans_loops = count(" is simple") > 0
            && !has_inequality
            && !pattern!("(?i)simple|loop|self").is_match(sentence);
        let allows_ties = count(" is sorted") + count(" is descending") > 0
            && pattern!(r"(?i)(?:^| )(?:in|de)creasing").is_match(sentence);
        let is_each_alone = count(" is distinct") > 1 && !has_inequality;
        let ground = match bans_loops || allows_ties || is_each_alone {
            true => Ground::Implied,
            false => Ground::Stated,
        };
        Paraphrase::new(sentence, lines, ground)
    }

    pub fn implied(sentence: &str, lines: Vec<String>) -> Paraphrase {
        Paraphrase::new(sentence, lines, Ground::Implied)
    }

    pub fn likely(sentence: &str, lines: Vec<String>) -> Paraphrase {
        Paraphrase::new(sentence, lines, Ground::Likely)
    }

    pub fn unread(sentence: &str, advice: &'static str) -> Paraphrase {
        Paraphrase::new(sentence, Vec::new(), Ground::Unread(advice))
    }
}

/// Why a reading is not kept.
pub enum Refusal {
    NotUnderstood,
    /// An example breaks it in this way.
    Broken(String),
}

/// Offers each reading to `keep`, until no more are taken: a rule may need a name that a later one gives.
pub fn sift(
    mut pending: Vec<Paraphrase>,
    mut keep: impl FnMut(&Paraphrase) -> Result<(), Refusal>,
) -> Vec<(Paraphrase, Refusal)> {
    loop {
        let count = pending.len();
        let refuse = |reading: Paraphrase| keep(&reading).err().map(|refusal| (reading, refusal));
        let refused = Vec::from_iter(pending.into_iter().filter_map(refuse));
        if refused.len() == count {
            return refused;
        }
        pending = refused.into_iter().map(|(reading, _)| reading).collect();
    }
}

/// The lines for `unread`, each with what to do about it.
pub fn unread_lines(refused: &[(Paraphrase, Refusal)], remedy: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (reading, refusal) in refused {
        let advice = match (reading.ground, refusal) {
            (Ground::Hint, _) | (Ground::Likely, Refusal::Broken(_)) => continue,
            (Ground::Unread(advice), _) => advice.into(),
            (_, Refusal::Broken(why)) => format!(
                "An example breaks this, as it was read: {}. {remedy}",
                clip(why, 120)
            ),
            (_, Refusal::NotUnderstood) => remedy.into(),
        };
        let line = format!("{} ({advice}.)", clip(&reading.sentence, 300));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

pub fn gap_line(what: &str, name: &str) -> String {
    format!("Nothing that was read gives {what} of {name} ({AS_RULE}.)")
}

/// A line for `unread`, if three attempts give no input.
pub fn why_not_generated(schema: &Schema) -> Option<String> {
    const LEVEL: i64 = 10;
    let attempt = |stream| generate(schema, &mut Rng::new(0, stream), Scale::UpTo(LEVEL));
    let why: GenerateError = attempt(0)
        .or_else(|_| attempt(1))
        .or_else(|_| attempt(2))
        .err()?;
    Some(format!(
        "No input can be generated: {why} (Loosen a constraint, or write a generator.)"
    ))
}

/// What the user is told of the readings that go beyond the statement's own words.
pub fn notes(kept: &[Paraphrase]) -> impl Iterator<Item = String> {
    let implied = kept
        .iter()
        .filter(|one| matches!(one.ground, Ground::Implied | Ground::Likely));
    implied.map(|one| {
        format!(
            "it took `{}` from: {}",
            one.lines.join("`, `"),
            clip(&one.sentence, 160)
        )
    })
}
