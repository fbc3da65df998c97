//! Cuts inputs and answers down to the part worth showing.

use super::drawing;
use super::window::{self, LINE_BYTES, LINES_COMPARED};
use crate::input::{Answer, Input, Interface, Value};
use crate::results::records::{Detail, Excerpt};
use crate::text::{clip, counted, escape_invalid};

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

/// Both answers around their first difference, where no check has named a place.
pub fn of_answers(expected: &Answer, got: &Answer) -> Detail {
    let (expected, got) = match (expected, got) {
        (Answer::Value(expected), Answer::Value(got)) => of_values(expected, got, None),
        _ => window::around_first_difference(&expected.text(), &got.text()),
    };
    Detail {
        expected,
        got,
        ..Detail::default()
    }
}

pub fn of_answer(answer: &Answer) -> String {
    window::start(&answer.text())
}

/// Both values whole if they are short, and otherwise an item a line around `item`.
pub fn of_values(expected: &Value, got: &Value, item: Option<usize>) -> (String, String) {
    let whole_expected = expected.to_string();
    let whole_got = got.to_string();
    if whole_expected.len().max(whole_got.len()) <= LINE_BYTES
        || !matches!(expected, Value::List(_))
    {
        return window::around_first_difference(whole_expected.as_bytes(), whole_got.as_bytes());
    }
    let item = item.unwrap_or_else(|| {
        expected
            .items()
            .iter()
            .zip(got.items())
            .take_while(|(a, b)| a == b)
            .count()
    });
    let [expected, got] = [expected, got].map(|value| {
        let items = value.items().iter().take(item + LINES_COMPARED);
        let lines: Vec<String> = items.map(|item| format!("{item}\n")).collect();
        let at: usize = lines.iter().take(item).map(String::len).sum();
        (lines.concat().into_bytes(), at)
    });
    let shared = window::shared_bytes(&expected.0[expected.1..], &got.0[got.1..]);
    window::around(
        [(&expected.0, expected.1 + shared), (&got.0, got.1 + shared)],
        false,
    )
}
