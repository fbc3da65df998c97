//! Puts answers of any size on one line each.

use serde_json::Value;

use crate::results::records::Disagreement;
use crate::text::clip;

const LONGEST_LINE: usize = 200;
const LETTERS_BEFORE: usize = 10;

pub fn why_undecided(disagreement: &Disagreement) -> &'static str {
    match &disagreement.answers[..] {
        _ if disagreement.solution.is_some() => {
            "its old self answers otherwise; if the new answer is the right one, add this input with it as a case"
        }
        [first, second, ..] if first.solutions.len() > second.solutions.len() => {
            "the majority may share an overflow or another slip, so nobody is blamed"
        }
        _ => "no answer has a majority, so nobody is blamed",
    }
}

/// The input and each side's answer, as plain text.
pub fn both_sides(disagreement: &Disagreement) -> String {
    let sides = disagreement.answers.iter();
    let sides =
        sides.map(|side| format!("\n{}: {}", side.solutions.join(", "), whole(&side.answer)));
    format!(
        "{}\ninput:\n{}{}",
        why_undecided(disagreement),
        disagreement.after.text.trim_end(),
        String::from_iter(sides)
    )
}

/// A program's output of one word is shown without the quotes and the line break.
fn on_one_line(answer: &Value) -> String {
    match answer.as_str().and_then(|text| text.strip_suffix('\n')) {
        Some(word) if !word.is_empty() && !word.contains(char::is_whitespace) => word.into(),
        _ => answer.to_string(),
    }
}

pub fn whole(answer: &Value) -> String {
    clip(&on_one_line(answer), LONGEST_LINE)
}

/// Each answer in about `width` letters. A long one is shown from just before the place where it
/// parts from the answer that is most like it.
pub fn told_apart<'a>(answers: impl Iterator<Item = &'a Value>, width: usize) -> Vec<String> {
    let texts: Vec<String> = answers.map(Value::to_string).collect();
    let shared = |a: &str, b: &str| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &String| {
        let others = texts.iter().filter(|other| *other != text);
        let parting = others.map(|other| shared(text, other)).max().unwrap_or(0);
        if parting + LETTERS_BEFORE < width {
            return clip(text, width);
        }
        let rest = text.chars().skip(parting.saturating_sub(LETTERS_BEFORE));
        format!("…{}", clip(&String::from_iter(rest.take(width + 1)), width))
    };
    texts.iter().map(excerpt).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_answers_that_start_alike_are_shown_where_they_part() {
        let answers = ["1", "2"].map(|end| Value::from(format!("{}{end}", "0 ".repeat(500))));
        let shown = told_apart(answers.iter(), 40);
        assert_eq!(shown, ["…0 0 0 0 0 1\"", "…0 0 0 0 0 2\""]);
    }
}
