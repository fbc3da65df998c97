//! The rules of judging, as pure functions. Nothing here runs a program or knows of threads.

#[cfg(test)]
mod tests;

use std::time::Duration;

/// Beside other jobs a run may go this far past the time limit, to show whether it was merely near it.
const GRACE: f64 = 1.3;

/// How much a solution's answer counts where a task has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Say {
    Reference,
    Vote,
    None,
}

/// What is known of a solution when its say is decided.
#[derive(Clone, Copy, Default)]
pub struct Credentials {
    pub is_reference: bool,
    pub is_expected_wrong: bool,
    /// The solution gave a wrong answer on a case that has an answer.
    pub was_wrong: bool,
    /// The solution is the same file as another, which has the say for both.
    pub is_second_name: bool,
    /// A student handed it in, and a class can share one mistake.
    pub is_handed_in: bool,
    /// The problem names a reference that cannot be used, and no vote stands in for that.
    pub lacks_reference: bool,
}

pub fn say(of: Credentials) -> Say {
    if of.is_expected_wrong || of.was_wrong || of.is_second_name || of.lacks_reference {
        Say::None
    } else if of.is_reference {
        Say::Reference
    } else if of.is_handed_in {
        Say::None
    } else {
        Say::Vote
    }
}

/// Why a task has no answer from the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingReference {
    NoneIsNamed,
    /// The reference passed a limit, or was spared an input that is too large for it.
    TooSlow,
    /// The reference crashed, or its answer is unsound.
    Failed,
}

/// How a vote ends.
#[derive(Debug, PartialEq)]
pub enum Election {
    /// The largest group gives the right answer.
    Won,
    Tied,
    /// There is nothing that anybody may be held to.
    Void,
}

/// `sizes` has the number of voters for each answer, the largest first.
pub fn election(
    sizes: &[usize],
    reference: MissingReference,
    first_has_passed_a_case: bool,
) -> Election {
    match (reference, sizes) {
        (MissingReference::Failed, _) | (_, []) => Election::Void,
        // Nothing at all speaks for one voter's word, unless it has passed a case.
        (MissingReference::NoneIsNamed, [1]) if first_has_passed_a_case => Election::Won,
        (_, [1]) => Election::Void,
        (_, [_]) => Election::Won,
        (MissingReference::NoneIsNamed, [most, next, ..]) if most > next => Election::Won,
        // Whoever names a reference does not want a majority to overrule anybody.
        (_, [_, _, ..]) => Election::Tied,
    }
}

/// What happens to a solution's numbers when they grow large, from the least sound to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arithmetic {
    /// Numbers wrap around or are rounded, and leave no trace.
    Unguarded,
    /// The sanitizers see most overflows, and are asked before anybody is blamed.
    Sanitized,
    Exact,
}

/// Whether a majority is believed even on an input that is large enough to overflow.
pub fn outvotes_at_any_size(majority: Arithmetic, minority: Arithmetic) -> bool {
    majority == Arithmetic::Exact
        || (majority, minority) == (Arithmetic::Sanitized, Arithmetic::Sanitized)
}

/// Whether the usual sums, products, powers and factorials of the input fit in 32 bits, and the
/// answers show no larger number at work, such as a modulus.
pub fn is_too_small_to_wrap(input: &[u8], answers: [&[u8]; 2]) -> bool {
    // Both 9⁹ and 9! fit, and so does 2 to the power of this many items.
    const LARGEST_NUMBER: u64 = 9;
    const MOST_ITEMS: u64 = 30;

    let mut items = 0;
    let mut product = 1_u64;
    for word in words(input) {
        let (magnitude, length) = match magnitude(word) {
            Some(magnitude) => (magnitude, 1),
            None => (1, word.len() as u64),
        };
        items += length;
        product = product.saturating_mul(magnitude.max(1));
        if magnitude > LARGEST_NUMBER || items > MOST_ITEMS || product > i32::MAX as u64 {
            return false;
        }
    }
    !answers.into_iter().any(has_large_number)
}

/// Whether the text has a fraction, or a number whose square does not fit in 32 bits.
pub fn has_large_number(text: &[u8]) -> bool {
    words(text)
        .filter_map(magnitude)
        .any(|number| number > 46_340)
}

/// The numbers and words of a text, without the names of a function's parameters.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|byte| *byte == b'\n');
    let values = lines.filter_map(|line| line.splitn(2, |byte| *byte == b'=').last());
    let words =
        values.flat_map(|line| line.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.'));
    words.filter(|word| !word.is_empty())
}

/// A fraction is rounded however small it is, so it counts as huge.
fn magnitude(word: &[u8]) -> Option<u64> {
    let word = str::from_utf8(word).ok()?;
    let is_number = word.starts_with(|letter: char| letter.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(u64::MAX))
}

/// What the trusted solutions did on one input. Those that passed a limit are left out.
#[derive(Clone, Copy, Default)]
pub struct Endings {
    /// How many crashed, or returned their language's null.
    pub failed: usize,
    /// How many gave an empty answer, though no case expects one.
    pub empty: usize,
    pub answered: usize,
}

/// Whether most solutions found no answer. One alone is more likely at fault itself.
pub fn breaks_a_guarantee(endings: Endings) -> bool {
    let without_answer = endings.failed + endings.empty;
    // Where every answer is empty, that may well be the right one.
    let is_unanimous = endings.failed + endings.answered == 0;
    !is_unanimous && without_answer >= 2 && without_answer > endings.answered
}

/// What bears on whether a slow run is the solution's own doing.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// Other threads may be running programs at the same time.
    pub has_company: bool,
    pub is_expected_slow: bool,
    /// The solution has run out of time with the machine to itself.
    pub is_known_slow: bool,
}

/// The multiple of the time limit at which a first run is stopped.
pub fn grace(pace: Pace) -> f64 {
    if pace.has_company && !pace.is_expected_slow {
        GRACE
    } else {
        1.0
    }
}

/// Whether other jobs may have pushed the run over the time limit.
pub fn retries_alone(pace: Pace, was_stopped: bool, cpu: Duration, limit: Duration) -> bool {
    if !pace.has_company || pace.is_expected_slow {
        false
    } else if was_stopped {
        !pace.is_known_slow
    } else {
        cpu > limit
    }
}
