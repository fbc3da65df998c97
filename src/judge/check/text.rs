//! Compares two outputs as bytes.

use super::tolerance::beyond;
use super::window;
use crate::problem::{Spacing, TextRules};
use crate::results::records::Detail;
use crate::text::{clip, escape_invalid, is_invisible};
use regex::bytes::Regex;
use std::sync::LazyLock;

/// A word, or whitespace that counts, and where it starts.
type OutputWord<'a> = (usize, &'a [u8]);

/// A prompt is `> `, or starts with a letter and ends with `:`, `?` or a `>` that is no arrow's.
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:>+ |\pL(?:[^:?>]*[:?]|(?:[^:?>]*[^:?>=-])?>+))").expect("valid")
});
/// A program that prompts prints little, and a longer output is not searched for the sake of a hint.
const LONGEST_HINTED: usize = 16 << 10;
const MOST_PROMPTS_A_LINE: usize = 64;

pub fn difference(rules: &TextRules, expected: &[u8], got: &[u8]) -> Option<Detail> {
    let mut detail = first_difference(rules, expected, got)?;
    if rules.allows_prompts
        || got.len() <= LONGEST_HINTED && got.iter().any(|byte| b":?>".contains(byte))
    {
        let bare = first_difference(rules, expected, &without_prompts(rules, expected, got));
        if rules.allows_prompts {
            return bare;
        } else if bare.is_none() {
            detail.message += "\nIt is right but for its prompts. If those may stay, add `check: { prompts: true }` or --prompts.";
        }
    }
    Some(detail)
}

/// Each line loses the shortest start that ends as a prompt does and leaves the next words of the
/// answer. A line that is all prompt goes whole.
fn without_prompts(rules: &TextRules, expected: &[u8], got: &[u8]) -> Vec<u8> {
    let words = |text| pieces(text, Spacing::Tokens).map(|(_, word)| word);
    let wanted = Vec::from_iter(words(expected));
    let (mut next, mut bare) = (0, Vec::new());
    for line in got.split_inclusive(|byte| *byte == b'\n') {
        let after_prompt = |rest: &&[u8]| PROMPT.find(rest).map(|prompt| prompt.end());
        let rests = std::iter::successors(Some(line), |rest| {
            Some(rest[after_prompt(rest)?..].trim_ascii_start())
        });
        let rests = Vec::from_iter(rests.take(MOST_PROMPTS_A_LINE));
        let goes_on = |rest: &&[u8]| {
            let mut wanted = wanted.iter().skip(next);
            pieces(rest, Spacing::Tokens).all(|(_, word)| {
                wanted
                    .next()
                    .is_some_and(|want| mismatch(rules, want, word).is_none())
            })
        };
        let rest = rests
            .iter()
            .copied()
            .find(goes_on)
            .unwrap_or(rests[rests.len() - 1]);
        next += words(rest).count();
        bare.extend(rest);
    }
    bare
}

fn first_difference(rules: &TextRules, expected: &[u8], got: &[u8]) -> Option<Detail> {
    let mut wanted = pieces(expected, rules.spacing);
    let mut given = pieces(got, rules.spacing);
    loop {
        let want = wanted.next();
        let give = given.next();
        let message = match (want, give) {
            (None, None) => return None,
            (Some((_, want)), Some((_, give))) => match mismatch(rules, want, give) {
                Some(why) => format!("expected {}, got {}{why}", quoted(want), quoted(give)),
                None => continue,
            },
            (Some((_, want)), None) => format!("expected {}, but the output ended", quoted(want)),
            (None, Some((_, give))) => {
                format!("expected the end of the output, got {}", quoted(give))
            }
        };
        let shared = want
            .zip(give)
            .map_or(0, |((_, a), (_, b))| window::shared_bytes(a, b));
        let expected_at = want.map_or(expected.len(), |(at, _)| at + shared);
        let got_at = give.map_or(got.len(), |(at, _)| at + shared);
        let line = got[..got_at].split(|byte| *byte == b'\n').count();
        let shows_whitespace = rules.spacing == Spacing::Exact;
        let places = [(expected, expected_at), (got, got_at)];
        let (expected, got) = window::around(places, shows_whitespace);
        return Some(Detail {
            message: format!("line {line}: {message}"),
            expected,
            got,
            ..Detail::default()
        });
    }
}

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

fn pieces(text: &[u8], spacing: Spacing) -> impl Iterator<Item = OutputWord<'_>> {
    let runs = text.chunk_by(|a, b| is_space(a) == is_space(b));
    let placed = runs.scan(0, |at, run| {
        Some((std::mem::replace(at, *at + run.len()), run))
    });
    placed.filter(move |(at, run)| match spacing {
        _ if !is_space(&run[0]) => true,
        Spacing::Tokens => false,
        Spacing::Lines => at + run.len() < text.len(),
        Spacing::Exact => true,
    })
}

/// `None` if the pieces match, and otherwise what to add to the message.
fn mismatch(rules: &TextRules, expected: &[u8], got: &[u8]) -> Option<String> {
    if expected == got || rules.ignores_case && expected.eq_ignore_ascii_case(got) {
        return None;
    }
    if rules.spacing == Spacing::Lines && is_space(&expected[0]) && is_space(&got[0]) {
        // Of whitespace between words, only the line breaks and what follows the last one count.
        let shape = |run: &[u8]| {
            let mut lines = run.split(|byte| *byte == b'\n');
            (lines.clone().count(), lines.next_back().map(<[u8]>::to_vec))
        };
        return (shape(expected) != shape(got)).then(String::new);
    }
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok();
    match (
        rules.tolerance,
        number(expected).filter(|real| real.is_finite()),
        number(got),
    ) {
        (Some(_), Some(_), Some(_)) if rules.exact_integers && is_integer(expected) => {
            Some(": a whole number has no tolerance".into())
        }
        (Some(tolerance), Some(expected), Some(got)) => {
            beyond(tolerance, expected, got).map(|why| format!(": {why}"))
        }
        _ => Some(String::new()),
    }
}

fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    digits.iter().all(u8::is_ascii_digit)
}

fn quoted(piece: &[u8]) -> String {
    let piece = &piece[..piece.len().min(200)];
    let text = if is_space(&piece[0]) {
        piece.escape_ascii().to_string()
    } else {
        escape_invalid(piece)
    };
    let unseen = text.chars().find(|letter| is_invisible(*letter));
    let unseen = unseen.map(|letter| format!(" (with U+{:04X})", u32::from(letter)));
    format!("\"{}\"{}", clip(&text, 40), unseen.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Tolerance;

    #[test]
    fn prompts_pass_where_they_may_and_hide_no_wrong_answer() {
        let rules = TextRules {
            allows_prompts: true,
            ..TextRules::default()
        };
        for (expected, got, passes) in [
            ("7\n", "Enter a: Enter b:7\n", true),
            ("7\n9\n", "How many?\n> 7\n> Sum: 9\n", true),
            ("Case 1: 7\n", "Enter 2 numbers: Case 1: 7\n", true),
            ("found\n", "Word: not found\n", false),
            ("YES\n", "YES or NO? NO\n", false),
            ("7\n", "Sum: 7\nSum: 8\n", false),
            ("7\n", "7?\n", false),
            ("12:30\n", "99:12:30\n", false),
            ("=\n", ">=\n", false),
            ("<\n", ">\n<\n", false),
            ("b -> c\n", "a -> b -> c\n", false),
            ("7\n", "Enter: 7\nEnter: 99 Enter: ", false),
        ] {
            assert_eq!(
                difference(&rules, expected.as_bytes(), got.as_bytes()).is_none(),
                passes,
                "{got}"
            );
        }
    }

    fn passes(spacing: Spacing, expected: &str, got: &str) -> bool {
        difference(
            &TextRules {
                spacing,
                ..TextRules::default()
            },
            expected.as_bytes(),
            got.as_bytes(),
        )
        .is_none()
    }

    #[test]
    fn each_spacing_forgives_what_it_should() {
        for (got, tokens, lines) in [
            ("1 2  \r\n3", true, true),
            ("1 2\n3\n\n\n", true, true),
            ("1\n2\n3\n", true, false),
            ("1 2\n\n3\n", true, false),
            ("1 2\n 3\n", true, false),
            ("\n1 2\n3\n", true, false),
            ("1 2\n3 4\n", false, false),
            ("1 2\n", false, false),
            ("", false, false),
        ] {
            let found = [Spacing::Tokens, Spacing::Lines, Spacing::Exact]
                .map(|spacing| passes(spacing, "1 2\n3\n", got));
            assert_eq!(found, [tokens, lines, false], "{got:?}");
        }
        assert!(!passes(Spacing::Tokens, "YES", "yes"));
        assert!(!passes(Spacing::Tokens, "1.0", "1"));
    }

    #[test]
    fn a_tolerance_takes_either_error_but_no_infinity() {
        let rules = TextRules {
            tolerance: Some(Tolerance::either(1e-3)),
            ..TextRules::default()
        };
        let why = |expected: &str, got: &str| {
            difference(&rules, expected.as_bytes(), got.as_bytes()).map(|detail| detail.message)
        };
        for (expected, got) in [
            ("0.1", "0.101"),
            ("1000000", "1000900"),
            ("0", "-9e-4"),
            ("a 1", "a 1.0"),
        ] {
            assert_eq!(why(expected, got), None);
        }
        for (expected, got) in [
            ("1", "inf"),
            ("1", "nan"),
            ("1e308", "1e999"),
            ("inf", "1"),
            ("a", "b"),
            ("1", "1x"),
        ] {
            assert!(why(expected, got).is_some(), "{expected} {got}");
        }
        assert!(
            why("2", "2.5")
                .unwrap()
                .ends_with("the error is 5.0e-1 (2.5e-1 relative), and the tolerance 1e-3")
        );
    }
}
