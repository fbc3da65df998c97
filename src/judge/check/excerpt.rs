//! Cuts inputs and answers down to the part worth showing.

use super::drawing;
use crate::model::answer::Answer;
use crate::model::interface::Interface;
use crate::model::records::{Detail, Excerpt};
use crate::model::schema::Input;
use crate::model::text::{clip, counted, escape_invalid};
use crate::model::value::Value;

const LINES_BEFORE: usize = 2;
const LINES_SHOWN: usize = 8;
const LINE_BYTES: usize = 72;
const INPUT_LINES: usize = 16;
const INPUT_LINE_LETTERS: usize = 300;

pub fn of_input(interface: &Interface, input: &Input) -> Excerpt {
    let whole = interface.input_text(input);
    let mut text = String::new();
    for line in whole
        .split_inclusive(|byte| *byte == b'\n')
        .take(INPUT_LINES)
    {
        // A letter takes at most four bytes, and the rest of a long line is never copied.
        let start = escape_invalid(&line[..line.len().min(4 * INPUT_LINE_LETTERS + 4)]);
        text += &clip(start.trim_end_matches('\n'), INPUT_LINE_LETTERS);
        text.push('\n');
    }
    if text.len() != whole.len() {
        text += &format!("… {} in all\n", counted(whole.len(), "byte"));
    }
    if let (Interface::Function(schema, _), Input::Typed(tests)) = (interface, input) {
        for (param, value) in schema.params.iter().zip(&tests[0].args) {
            let start = format!("{} = ", param.name);
            let lines = drawing::of_data(&param.ty, value).unwrap_or_default();
            let mut ends = text.match_indices('\n').map(|(at, _)| at + 1);
            let line = text.lines().position(|line| line.starts_with(&start));
            if let Some(end) = line.and_then(|line| ends.nth(line)) {
                text.insert_str(end, &drawing::indented(&lines));
            }
        }
    }
    Excerpt {
        text,
        bytes: whole.len(),
    }
}

/// The start of an input on lines of its own, to end a warning with.
pub fn indented_input(interface: &Interface, input: &Input) -> String {
    let text = of_input(interface, input).text;
    text.lines().map(|line| format!("\n    {line}")).collect()
}

/// The start of both answers, where no one place is to blame.
pub fn of_answers(expected: &Answer, got: &Answer) -> Detail {
    Detail {
        expected: of_answer(expected),
        got: of_answer(got),
        ..Detail::default()
    }
}

pub fn of_answer(answer: &Answer) -> String {
    around(&answer.text(), 0, false)
}

/// Both values whole if they are short, and otherwise an item a line around `item`.
pub fn of_values(expected: &Value, got: &Value, item: Option<usize>) -> (String, String) {
    let whole_expected = expected.to_string();
    let whole_got = got.to_string();
    if whole_expected.len().max(whole_got.len()) <= LINE_BYTES
        || !matches!(expected, Value::List(_))
    {
        let shared = whole_expected
            .bytes()
            .zip(whole_got.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        return (
            around(whole_expected.as_bytes(), shared, false),
            around(whole_got.as_bytes(), shared, false),
        );
    }
    let item = item.unwrap_or_else(|| {
        expected
            .items()
            .iter()
            .zip(got.items())
            .take_while(|(a, b)| a == b)
            .count()
    });
    let lines = |value: &Value| {
        let lines: Vec<String> = value
            .items()
            .iter()
            .take(item + LINES_SHOWN + 1)
            .map(|item| format!("{item}\n"))
            .collect();
        around(
            lines.concat().as_bytes(),
            lines.iter().take(item).map(String::len).sum(),
            false,
        )
    };
    (lines(expected), lines(got))
}

/// A few lines around the byte `at`, each cut to a window that shows that byte's column.
pub fn around(text: &[u8], at: usize, shows_whitespace: bool) -> String {
    let mut before = text[..at].rsplit(|byte| *byte == b'\n');
    let column = before.next().map_or(0, <[u8]>::len);
    let start = at
        - column
        - before
            .take(LINES_BEFORE)
            .map(|line| line.len() + 1)
            .sum::<usize>();
    let left = if column < LINE_BYTES - 12 {
        0
    } else {
        column - LINE_BYTES / 2
    };
    let mut out = String::from(if start > 0 { "…\n" } else { "" });
    let mut lines = text[start..].split_inclusive(|byte| *byte == b'\n');
    for line in lines.by_ref().take(LINES_SHOWN) {
        let body = line.strip_suffix(b"\n").unwrap_or(line);
        let is_inside_letter = |at: &usize| body.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
        let boundary = |at: usize| {
            (at..at + 3)
                .find(|at| !is_inside_letter(at))
                .unwrap_or(at)
                .min(body.len())
        };
        let from = if body.len() > LINE_BYTES {
            boundary(left.min(body.len() - LINE_BYTES / 2))
        } else {
            0
        };
        let to = boundary(from + LINE_BYTES);
        let shown = escape_invalid(&body[from..to]);
        out += if from > 0 { "…" } else { "" };
        out += &match shows_whitespace {
            true => shown
                .replace(' ', "·")
                .replace('\t', "→")
                .replace('\r', "␍"),
            false => shown.trim_end().into(),
        };
        out += if to < body.len() {
            "…"
        } else if shows_whitespace && line.ends_with(b"\n") {
            "␊"
        } else {
            ""
        };
        out += "\n";
    }
    if lines.next().is_some() {
        out + "…\n"
    } else {
        out
    }
}
