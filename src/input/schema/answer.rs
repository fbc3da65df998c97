//! What a solution gives for an input, or should give.

use std::borrow::Cow;
use std::sync::LazyLock;

use bytes::Bytes;
use compact_str::CompactString;
use regex::bytes::Regex;
use smallvec::SmallVec;

use super::types::{Kind, Type};
use super::value::Value;
use crate::text::{clip, escape_invalid};

/// A number as JSON writes one that may be beyond 64 bits, or beyond JavaScript's exact range.
static HUGE_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9](\.[0-9]+)?e\+?[0-9]{2,}|[0-9]{17,}").expect("valid"));

/// A program's output, or what a function returned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Text(Bytes),
    Value(Value),
    /// JSON that has the problem's type, but for a whole number that does not fit in 64 bits.
    Huge(String),
    Malformed(Box<Malformed>),
    /// An interactor has accepted the whole conversation, so nothing is left to compare.
    Approved,
}

/// What a function gave that cannot be right for any input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Malformed {
    /// JSON, or words for a structure that cannot be written.
    pub text: String,
    pub message: String,
}

/// One word of an output, or one item of a returned value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnswerWord {
    /// One of more than 64 bits is taken as the nearest that fits.
    Whole(i64),
    Fraction,
    /// Such as `Yes` or `true`. Only the start of a long one is kept.
    Other(CompactString),
}

impl AnswerWord {
    fn read(word: &[u8]) -> AnswerWord {
        const LONGEST: usize = 16;
        if let Some(whole) = read_integer(word).filter(|_| word != b"-") {
            let magnitude = whole.magnitude.min(i64::MAX as u128) as i64;
            return AnswerWord::Whole(if whole.is_positive {
                magnitude
            } else {
                -magnitude
            });
        }
        let start = CompactString::from_utf8_lossy(&word[..word.len().min(LONGEST)]);
        match start.contains('.') && start.parse::<f64>().is_ok() {
            true => AnswerWord::Fraction,
            false => AnswerWord::Other(start),
        }
    }
}

/// Stress asks this of every answer, so a value is not written out as JSON first.
fn add_words(value: &Value, most: usize, words: &mut SmallVec<[AnswerWord; 4]>) {
    match value {
        Value::Int(number) => words.push(AnswerWord::Whole(*number)),
        Value::Float(_) => words.push(AnswerWord::Fraction),
        Value::List(items) => {
            for item in items {
                if words.len() >= most {
                    break;
                }
                add_words(item, most, words);
            }
        }
        Value::Bool(_) | Value::Char(_) | Value::Str(_) | Value::Null => {
            words.push(AnswerWord::read(value.to_string().as_bytes()))
        }
    }
}

impl Answer {
    pub fn first_words(&self, most: usize) -> SmallVec<[AnswerWord; 4]> {
        let Answer::Value(value) = self else {
            return words(&self.text())
                .take(most)
                .map(AnswerWord::read)
                .collect();
        };
        let mut first = SmallVec::new();
        add_words(value, most, &mut first);
        first
    }

    /// Reads what a function returned.
    pub fn returned(json: &[u8], returns: &Type) -> Answer {
        if let Some(value) = read_value(json, returns) {
            Answer::Value(value)
        } else if read_value(&HUGE_NUMBER.replace_all(json, b"0"), returns).is_some() {
            Answer::Huge(escape_invalid(json))
        } else {
            let text = escape_invalid(json);
            let message = format!(
                "it returned {}, which is not of type {returns}",
                clip(&text, 60)
            );
            Answer::malformed(text, message)
        }
    }

    pub fn malformed(text: String, message: String) -> Answer {
        Answer::Malformed(Box::new(Malformed { text, message }))
    }

    /// Whether the function returned its language's null.
    pub fn is_null(&self) -> bool {
        matches!(self, Answer::Malformed(malformed) if malformed.text == "null")
    }

    /// Whether it is a blank output, an empty list or an empty string.
    pub fn is_empty(&self) -> bool {
        match self {
            Answer::Text(bytes) => bytes.trim_ascii_start().is_empty(),
            Answer::Value(Value::Str(text)) => text.is_empty(),
            Answer::Value(value) => value.length() == Some(0) || *value == Value::Null,
            Answer::Huge(_) | Answer::Malformed(_) | Answer::Approved => false,
        }
    }

    /// Whether it holds a whole number that the type has too few bits for.
    pub fn overflows(&self, returns: &Type) -> bool {
        match self {
            Answer::Value(value) => overflows(value, returns),
            Answer::Huge(_) => true,
            Answer::Text(_) | Answer::Malformed(_) | Answer::Approved => false,
        }
    }

    /// Whether `wrapped` is what this answer becomes when some of its numbers wrap around in 32 or
    /// 64 bits, which keeps their lowest 32.
    pub fn wraps_to(&self, wrapped: &Answer) -> bool {
        self.differs_only_where(wrapped, number_wraps_to)
    }

    /// Whether they differ only in whole numbers that are too large for a float to tell apart.
    pub fn rounds_like(&self, other: &Answer) -> bool {
        self.differs_only_where(other, |own, theirs| {
            let Some((own, theirs)) = read_integer(own).zip(read_integer(theirs)) else {
                return false;
            };
            // A float keeps 53 bits, and a few steps lose the last of those.
            own.is_positive == theirs.is_positive
                && (1 << 50..u128::MAX).contains(&own.magnitude)
                && own.magnitude.abs_diff(theirs.magnitude) <= own.magnitude >> 50
        })
    }

    /// Whether `other` is what a float would have made of this answer, and not the reverse.
    pub fn rounds_to(&self, other: &Answer) -> bool {
        // Some languages print a float's every digit, and some the fewest that tell it apart.
        let fits_float = |word: &[u8]| {
            read_integer(word).is_some_and(|whole| {
                let float = whole.magnitude as f64;
                float as u128 == whole.magnitude || float.to_string() == whole.magnitude.to_string()
            })
        };
        self.rounds_like(other)
            && self.differs_only_where(other, |own, theirs| !fits_float(own) && fits_float(theirs))
    }

    fn differs_only_where(&self, other: &Answer, explains: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        let (own_text, other_text) = (self.text(), other.text());
        let mut other_words = words(&other_text);
        let mut differs = false;
        for own in words(&own_text) {
            match other_words.next() {
                Some(word) if word == own => {}
                Some(word) if explains(own, word) => differs = true,
                _ => return false,
            }
        }
        differs && other_words.next().is_none()
    }

    /// A program's output as it is, or a function's answer as JSON.
    pub fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Answer::Text(bytes) => Cow::Borrowed(bytes),
            Answer::Value(value) => Cow::Owned(value.to_string().into()),
            Answer::Huge(json) => Cow::Borrowed(json.as_bytes()),
            Answer::Malformed(malformed) => Cow::Borrowed(malformed.text.as_bytes()),
            Answer::Approved => Cow::Borrowed(b""),
        }
    }

    /// The start of the answer as JSON, for a message.
    pub fn brief(&self) -> String {
        const LETTERS: usize = 40;
        let text = self.text();
        let start = escape_invalid(&text[..text.len().min(8 * LETTERS)]);
        match self {
            Answer::Text(_) => clip(&serde_json::json!(start).to_string(), LETTERS),
            Answer::Value(_) | Answer::Huge(_) | Answer::Malformed(_) => clip(&start, LETTERS),
            Answer::Approved => "AC".into(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Answer::Text(bytes) => escape_invalid(bytes).into(),
            Answer::Value(value) => serde_json::json!(value),
            Answer::Approved => serde_json::Value::Null,
            Answer::Huge(_) | Answer::Malformed(_) => {
                let json = self.text();
                serde_json::from_slice(&json).unwrap_or_else(|_| escape_invalid(&json).into())
            }
        }
    }
}

fn read_value(json: &[u8], ty: &Type) -> Option<Value> {
    Value::from_json(&serde_json::from_slice(json).ok()?, ty)
}

fn overflows(value: &Value, ty: &Type) -> bool {
    if let (Value::Int(number), Kind::Int) = (value, &ty.kind) {
        return i32::try_from(*number).is_err();
    }
    let mut items = value.items().iter().enumerate();
    items.any(|(at, item)| ty.item(at).is_some_and(|ty| overflows(item, ty)))
}

/// The words of an output, or the items of a JSON list at any depth.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii_whitespace() || b"[],".contains(byte))
        .filter(|word| !word.is_empty())
}

fn number_wraps_to(exact: &[u8], wrapped: &[u8]) -> bool {
    let Some((exact, wrapped)) = read_integer(exact).zip(read_integer(wrapped)) else {
        return false;
    };
    // At the very edge, 2147483648 wraps to -2147483648, which is no smaller.
    let is_larger = (exact.magnitude, exact.is_positive) > (wrapped.magnitude, wrapped.is_positive);
    // The usual stand-ins for infinity, such as LLONG_MAX and 1 << 60, end like -1 or 0 by chance.
    let is_infinity =
        (60..=64).any(|bits| exact.magnitude.abs_diff(1 << bits) <= 1) && wrapped.magnitude <= 1;
    exact.low_bits == wrapped.low_bits && exact.magnitude >= 1 << 31 && is_larger && !is_infinity
}

/// What is needed of an integer of any length to tell whether it wrapped around.
struct Integer {
    low_bits: u32,
    /// Saturating, which is harmless, since a number that wrapped has at most 64 bits.
    magnitude: u128,
    is_positive: bool,
}

fn read_integer(word: &[u8]) -> Option<Integer> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let mut low_bits = 0u32;
    let mut magnitude = 0u128;
    for byte in digits {
        let digit = char::from(*byte).to_digit(10)?;
        low_bits = low_bits.wrapping_mul(10).wrapping_add(digit);
        magnitude = magnitude.saturating_mul(10).saturating_add(digit.into());
    }
    let is_positive = digits.len() == word.len();
    if !is_positive {
        low_bits = low_bits.wrapping_neg();
    }
    Some(Integer {
        low_bits,
        magnitude,
        is_positive,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::parse::signature_text::parse_type;

    #[test]
    fn a_number_too_large_for_its_type_is_still_an_answer() {
        for (json, ty, is_malformed, overflows) in [
            ("2147483647", "int", false, false),
            ("2147483648", "int", false, true),
            ("2147483648", "long", false, false),
            ("9223372036854775808", "long", false, true),
            ("[1,-1.5e+30]", "long[]", false, true),
            (&"9".repeat(400), "int", false, true),
            ("[9223372036854775808]", "long", true, false),
            ("1.5", "int", true, false),
            ("null", "int", true, false),
        ] {
            let ty = parse_type(ty).unwrap();
            let answer = Answer::returned(json.as_bytes(), &ty);
            assert_eq!(
                matches!(answer, Answer::Malformed(_)),
                is_malformed,
                "{json}"
            );
            assert_eq!(answer.overflows(&ty), overflows, "{json}");
        }
    }

    #[test]
    fn only_numbers_beyond_a_floats_digits_round_alike() {
        for (own, other, is_alike) in [
            ("9007199254740993", "9007199254740992", true),
            ("9007199254740993", "9007199254740000", false),
            ("5", "6", false),
            ("5", "05", false),
        ] {
            let [own, other] = [own, other].map(|text| Answer::Text(text.into()));
            assert_eq!(own.rounds_like(&other), is_alike, "{own:?}");
        }
    }

    #[test]
    fn an_answer_wraps_only_to_one_with_the_same_low_bits() {
        for (exact, wrapped, wraps) in [
            ("4294967297", "1", true),
            ("7 3000000000\n", "7 -1294967296", true),
            ("[18446744073709551621,2]", "[5,2]", true),
            ("2147483648", "-2147483648", true),
            ("-2147483648", "2147483648", false),
            ("0", "-0", false),
            ("9223372036854775807", "-1", false),
            ("1152921504606846976", "0", false),
            ("1099511627776", "0", true),
            ("1", "4294967297", false),
            ("4294967298", "1", false),
            ("4294967297 1", "1 2", false),
            ("4294967297", "1 1", false),
            ("5", "5", false),
            ("YES", "NO", false),
        ] {
            let exact = Answer::Text(exact.into());
            assert_eq!(
                exact.wraps_to(&Answer::Text(wrapped.into())),
                wraps,
                "{exact:?}"
            );
        }
    }
}
