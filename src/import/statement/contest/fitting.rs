//! Finds the layout that reads every sample, and the kind of each of its values.
//!
//! Where the statement leaves a line unknown, `guess` fills it in from the samples.

use super::layout::{InputLayout, InputLine, InputValue};
use super::prose::ProseReading;
use crate::import::guess;
use crate::import::guess::fit::{Count, GuessedLine, GuessedRow, Outline, OutlinedLine};
use crate::import::statement::paraphrase::Refusal;
use crate::import::statement::pattern::pattern;
use crate::input::check::stdin_reader;
use crate::input::{Described, Interface, Reading, Subject, parse};

/// Each of this many lists is tried as a string too, in every combination.
const MOST_DOUBTFUL_LISTS: usize = 4;

/// The description, if it reads every sample.
pub fn describe(
    layout: &InputLayout,
    rules: &[&str],
    samples: &[&str],
) -> Result<Interface, Refusal> {
    let format = layout.format();

    let format = Vec::from_iter(format.iter().map(String::as_str));
    let Ok(Described::Complete(interface)) = parse::describe(Subject::Stdin(&format), rules) else {
        return Err(Refusal::NotUnderstood);
    };
    let Interface::Stdio(Some(stdin)) = &*interface else {
        return Err(Refusal::NotUnderstood);
    };
    for sample in samples {
        match stdin_reader::read(stdin, sample.as_bytes()) {
            Reading::Valid(_) => {}
            Reading::Invalid(_, why) => return Err(Refusal::Broken(why.message)),
            Reading::Rewrapped(..) | Reading::Unreadable(_) | Reading::Ambiguous => {
                return Err(Refusal::NotUnderstood);
            }
        }
    }
    Ok(*interface)
}

/// The first of the layouts that fits as it is, or else the first that the samples complete.
pub fn first_fit(
    layouts: &[InputLayout],
    prose: &mut ProseReading,
    is_text: &dyn Fn(&str) -> bool,
    samples: &[&str],
) -> Option<InputLayout> {
    let layouts = Vec::from_iter(
        layouts
            .iter()
            .cloned()
            .chain(layouts.iter().filter_map(InputLayout::as_tests)),
    );
    let fit = |layout: &InputLayout| {
        let layout = layout.clone().with_own_names();
        with_strings(&layout).find_map(|layout| with_kinds(layout, is_text, samples))
    };
    (layouts.iter().find_map(fit)).or_else(|| {
        layouts
            .iter()
            .find_map(|layout| fit(&completed(layout, prose, samples)?))
    })
}

/// A statement writes a row of letters as it does a list.
fn with_strings(layout: &InputLayout) -> impl Iterator<Item = InputLayout> {
    let fields = layout
        .fields()
        .into_iter()
        .filter(|placed| placed.value.is_list());
    let lists = Vec::from_iter(
        fields
            .map(|placed| placed.value.name.clone())
            .take(MOST_DOUBTFUL_LISTS),
    );
    (0..1usize << lists.len()).map(move |choice| {
        let chosen = lists
            .iter()
            .enumerate()
            .filter(|(at, _)| choice >> at & 1 == 1);
        chosen.fold(layout.clone(), |layout, (_, name)| {
            layout.with(name, |value| {
                (value.is_string, value.kind) = (true, ":string")
            })
        })
    })
}

/// A field is a number wherever the samples allow that, unless the statement calls it a text.
fn with_kinds(
    layout: InputLayout,
    is_text: &dyn Fn(&str) -> bool,
    samples: &[&str],
) -> Option<InputLayout> {
    let reads = |layout: &InputLayout| describe(layout, &[], samples).is_ok();
    let fields = layout.fields();
    let counts = fields.iter().flat_map(|placed| {
        placed
            .rows
            .iter()
            .map(|count| count.to_string())
            .chain(placed.value.length())
    });
    let counts = Vec::from_iter(counts).join(" ");
    let is_count = |name: &str| {
        pattern!(r"[A-Za-z]\w*")
            .find_iter(&counts)
            .any(|word| word.as_str() == name)
    };
    let open = Vec::from_iter(
        fields
            .iter()
            .map(|placed| placed.value)
            .filter(|value| !value.is_text() && !is_count(&value.name)),
    );
    let mut typed = open.iter().fold(layout.clone(), |layout, value| {
        layout.with(&value.name, |own| own.kind = ":string")
    });
    reads(&typed).then_some(())?;
    for value in open.iter().filter(|value| !is_text(&value.written)) {
        let mut narrower = ["", ":float"]
            .into_iter()
            .map(|kind| typed.with(&value.name, |own| own.kind = kind));
        typed = narrower.find(reads).unwrap_or(typed);
    }
    Some(typed)
}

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
fn completed(
    layout: &InputLayout,
    prose: &mut ProseReading,
    samples: &[&str],
) -> Option<InputLayout> {
    let outline = Outline {
        has_tests: layout.tests.is_some(),
        lines: layout.lines.iter().map(outlined).collect::<Option<_>>()?,
    };
    let mut layout = layout.clone();
    let mut singles: Vec<String> = Vec::new();
    for (line, (guessed, forms)) in layout
        .lines
        .iter_mut()
        .zip(guess::complete(samples, &outline)?)
    {
        let unknown = match &*line {
            InputLine::Rows(_, body) => &body[..],
            other => std::slice::from_ref(other),
        };
        if let [InputLine::Unknown(number)] = *unknown {
            *line = guessed_line(guessed, &forms, &singles, number, prose);
        }
        if let (InputLine::Values(values), GuessedLine::Values(_)) = (&*line, guessed) {
            singles.extend(values.iter().map(|value| value.name.clone()));
        }
    }
    Some(layout)
}

fn guessed_line(
    guessed: GuessedLine,
    forms: &[(String, usize)],
    singles: &[String],
    line: usize,
    prose: &mut ProseReading,
) -> InputLine {
    let count = |count: Count| match (count.times, count.plus) {
        (1, 0) => singles[count.value].clone(),
        (1, plus) => format!("{}{plus:+}", singles[count.value]),
        (times, _) => format!("{times}*{}", singles[count.value]),
    };
    let words = prose.words.get(&line).cloned().unwrap_or_default();
    let mut names =
        |count: usize| {
            Vec::from_iter((0..count).map(|_| {
                prose.spare_name(&words, false, !matches!(guessed, GuessedLine::Values(_)))
            }))
        };
    let singles = |names: Vec<String>| {
        Vec::from_iter(names.iter().map(|name| InputValue::single(name, line)))
    };
    let list = |name: &str, length: &str| InputValue::list(name, "1", length, line);
    let (rows, row) = match guessed {
        GuessedLine::Values(count) => return InputLine::Values(singles(names(count))),
        GuessedLine::List(length) => {
            return InputLine::Values(vec![list(&names(1)[0], &count(length))]);
        }
        GuessedLine::Rows(rows, row) => (count(rows), row),
    };
    let body = match row {
        GuessedRow::Fields(count) => vec![InputLine::Values(singles(names(count)))],
        GuessedRow::List(length) => {
            vec![InputLine::Values(vec![list(&names(1)[0], &count(length))])]
        }
        GuessedRow::Counted => {
            let both = names(2);
            vec![InputLine::Values(vec![
                InputValue::single(&both[0], line),
                list(&both[1], &both[0]),
            ])]
        }
        GuessedRow::Alternatives => {
            let form = |(first, length): &(String, usize)| {
                super::forms::alternative(&[vec![first.clone()], names(length - 1)].concat(), line)
            };
            forms.iter().map(form).collect()
        }
    };
    InputLine::Rows(rows, body)
}
