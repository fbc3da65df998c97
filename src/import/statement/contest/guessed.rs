//! Fills in from the samples what a statement does not say plainly of its layout.

use super::layout::{InputLayout, InputLine, InputValue};
use super::prose::ProseReading;
use crate::import::guess;
use crate::import::guess::fit::{Count, GuessedLine, GuessedRow, Outline, OutlinedLine};

fn outlined(line: &InputLine) -> Option<OutlinedLine> {
    Some(match line {
        InputLine::Values(values) if values.iter().all(|value| value.extent.is_none()) => {
            OutlinedLine::Values(values.len())
        }
        InputLine::Values(values) if values.len() == 1 => OutlinedLine::List,
        InputLine::Values(_) | InputLine::Alternative(_) => return None,
        InputLine::Rows(..) => OutlinedLine::Rows,
        InputLine::Unknown(_) => OutlinedLine::Any,
    })
}

/// The layout with the guess in place of each unknown line.
pub fn completed(
    layout: &InputLayout,
    prose: &mut ProseReading,
    samples: &[&str],
) -> Option<InputLayout> {
    let outline = Outline {
        has_tests: layout.tests.is_some(),
        lines: layout.lines.iter().map(outlined).collect::<Option<_>>()?,
    };
    let mut filled = InputLayout {
        lines: Vec::new(),
        ..layout.clone()
    };
    for (line, guessed) in layout
        .lines
        .iter()
        .zip(guess::complete(samples, Some(&outline))?.lines)
    {
        let body = match line {
            InputLine::Rows(_, body) => &body[..],
            other => std::slice::from_ref(other),
        };
        let line = match *body {
            [InputLine::Unknown(number)] => {
                let words = prose.words.get(&number).cloned().unwrap_or_default();
                let is_indexed = !matches!(guessed.0, GuessedLine::Values(_));
                guessed_line(&guessed, &filled, &mut || {
                    Some(InputValue::single(
                        &prose.spare_name(&words, false, is_indexed),
                        number,
                    ))
                })?
            }
            _ => line.clone(),
        };
        filled.lines.push(line);
    }
    filled.is_guessed = true;
    Some(filled)
}

/// The guess alone, if it has just as many values as the statement has variables, which then name them in order.
pub fn named_guess(prose: &ProseReading, samples: &[&str]) -> Option<InputLayout> {
    let guess = guess::complete(samples, None)?;
    let mut variables = prose.variables.iter().cloned();
    let tests = if guess.has_tests {
        Some(variables.next()?.name)
    } else {
        None
    };
    let mut layout = InputLayout {
        tests,
        lines: Vec::new(),
        is_guessed: true,
    };
    for guessed in &guess.lines {
        let line = guessed_line(guessed, &layout, &mut || variables.next())?;
        layout.lines.push(line);
    }
    variables.next().is_none().then_some(layout)
}

/// `next` gives each value its name. `earlier` has the lines before, whose single values may count its items.
fn guessed_line(
    (guessed, forms): &(GuessedLine, Vec<(String, usize)>),
    earlier: &InputLayout,
    next: &mut dyn FnMut() -> Option<InputValue>,
) -> Option<InputLine> {
    let singles = Vec::from_iter(
        earlier
            .fields()
            .into_iter()
            .filter(|field| field.rows.is_empty() && field.value.extent.is_none()),
    );
    let count = |count: Count| {
        let name = &singles.get(count.value)?.value.name;
        Some(match (count.times, count.plus) {
            (1, 0) => name.clone(),
            (1, plus) => format!("{name}{plus:+}"),
            (times, _) => format!("{times}*{name}"),
        })
    };
    let mut values = |count: usize| (0..count).map(|_| next()).collect::<Option<Vec<_>>>();
    let with_list = |mut values: Vec<InputValue>, length: String| {
        values.last_mut()?.extent = Some(["1".into(), length]);
        Some(InputLine::Values(values))
    };
    let (rows, row) = match *guessed {
        GuessedLine::Values(count) => return values(count).map(InputLine::Values),
        GuessedLine::List(length) => return with_list(values(1)?, count(length)?),
        GuessedLine::Rows(rows, row) => (count(rows)?, row),
    };
    let body = match row {
        GuessedRow::Fields(count) => vec![InputLine::Values(values(count)?)],
        GuessedRow::List(length) => vec![with_list(values(1)?, count(length)?)?],
        GuessedRow::Counted => {
            let both = values(2)?;
            vec![with_list(both.clone(), both[0].name.clone())?]
        }
        GuessedRow::Alternatives => {
            let form = |(first, length): &(String, usize)| {
                Some(InputLine::Alternative(
                    [vec![InputValue::fixed(first, 0)], values(length - 1)?].concat(),
                ))
            };
            forms.iter().map(form).collect::<Option<_>>()?
        }
    };
    Some(InputLine::Rows(rows, body))
}
