//! Reads a block of variables with dots, such as `N` over `A_1 A_2 … A_N`.

use super::forms;
use super::layout::{InputLayout, InputLine, InputValue, count_between};
use super::parts::Parts;
use crate::import::statement::pattern::pattern;

/// A row may take this many lines.
const LONGEST_ROW: usize = 3;

/// A variable, or a run of them that is a list.
#[derive(Clone)]
struct Variable {
    base: String,
    /// Those of a list lack the one that runs.
    indexes: Vec<String>,
    /// A list's first index, and its last.
    run: Option<(String, String)>,
}

/// A line of dots has no variables.
type BlockLine = Vec<Variable>;

/// The forms of a query are numbered after the block's own lines.
const FIRST_FORM: usize = 1000;

pub fn read(parts: &Parts) -> Option<InputLayout> {
    let (first, others) = parts.blocks.split_first()?;
    let is_of_tests =
        pattern!(r"(?i)^[A-Z] (?:(?:test)?case|test)|^T$").is_match(first.join(" ").trim());
    let (tests, (block, others)) = match others.split_first().filter(|_| is_of_tests) {
        Some(rest) => (
            Some(first.iter().find(|line| !line.is_empty())?.clone()),
            rest,
        ),
        None => (None, (first, others)),
    };
    let mut lines = lines_of(block)?;
    for line in &mut lines {
        if let InputLine::Rows(_, body) = line
            && let [InputLine::Values(values)] = &body[..]
            && let [only] = &values[..]
            && pattern!("(?i)^(?:query|op|operation|event)$").is_match(&only.name)
        {
            let in_blocks = |lines: &[String]| {
                Vec::from_iter(lines.iter().filter_map(|line| forms::words_of(line)))
            };
            let quoted = parts
                .story
                .iter()
                .chain(&parts.input)
                .flat_map(|one| forms::in_sentence(one));
            let places = [
                in_blocks(&others.concat()),
                in_blocks(&parts.story_blocks),
                quoted.collect(),
            ];
            let written = places
                .into_iter()
                .find(|forms| !forms.is_empty())
                .unwrap_or_default();
            *body =
                forms::body(written, FIRST_FORM).unwrap_or(vec![InputLine::Unknown(FIRST_FORM)]);
        }
    }
    Some(InputLayout {
        tests,
        lines,
        is_guessed: false,
    })
}

fn lines_of(block: &[String]) -> Option<Vec<InputLine>> {
    // Some statements write `A_{1,1}` as `A_{11}`.
    let lacks_commas = block
        .iter()
        .any(|line| pattern!(r"^[A-Za-z]_11(?:\D|$)").is_match(line));
    let with_commas = |line: &String| -> String {
        match lacks_commas {
            true => pattern!(r"_(?:(\d)(\d)|\{(\w)(\w)\})")
                .replace_all(line, "_{$1$3,$2$4}")
                .into(),
            false => pattern!(r"^((?i)query) ").replace(line, "${1}_").into(),
        }
    };
    let lines = block
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| variables(&with_commas(line)));
    let lines: Vec<BlockLine> = lines.collect::<Option<_>>()?;
    let (mut read, mut rest) = (Vec::new(), &lines[..]);
    while let Some(first) = rest.first().filter(|first| !first.is_empty()) {
        let number = lines.len() - rest.len();
        let (line, taken) = (1..=LONGEST_ROW)
            .find_map(|height| rows(rest, height, number))
            .unwrap_or_else(|| (InputLine::Values(values(first, None, number)), 1));
        read.push(line);
        rest = &rest[taken..];
    }
    rest.is_empty().then_some(read)
}

/// The rows of that height with which the lines start, and how many lines they take.
fn rows(lines: &[BlockLine], height: usize, number: usize) -> Option<(InputLine, usize)> {
    let bases = |row: &[BlockLine]| {
        Vec::from_iter(
            row.iter()
                .map(|line| Vec::from_iter(line.iter().map(|one| one.base.clone()))),
        )
    };
    let index = |row: &[BlockLine]| {
        let mut indexes = row.iter().flatten().map(|one| one.indexes.first());
        let first = indexes.next()??;
        (row.iter().all(|line| !line.is_empty()) && indexes.all(|other| other == Some(first)))
            .then(|| first.clone())
    };
    let first = lines.get(..height)?;
    let (mut taken, mut last) = (height, None);
    loop {
        let next = taken
            + lines[taken..]
                .iter()
                .take_while(|line| line.is_empty())
                .count();
        match lines
            .get(next..next + height)
            .filter(|row| bases(row) == bases(first) && index(row).is_some())
        {
            Some(row) => (taken, last) = (next + height, Some(row)),
            None => break,
        }
    }
    let runs =
        |row: &[BlockLine]| {
            Vec::from_iter(row.iter().map(|line| {
                Vec::from_iter(values(line, Some(0), 0).into_iter().map(|one| one.extent))
            }))
        };
    // The rows of a triangle differ in length.
    let last = last.filter(|last| runs(last) == runs(first))?;
    let shift = index(first)?.parse::<i64>().ok()?.checked_sub(1)?;
    let body = first
        .iter()
        .map(|line| InputLine::Values(values(line, Some(shift), number)))
        .collect();
    Some((
        InputLine::Rows(count_between(&index(first)?, &index(last)?)?, body),
        taken,
    ))
}

/// In a row, which has a `shift`, a variable loses the row's index, and so does a length such as `K_1`.
fn values(line: &BlockLine, shift: Option<i64>, number: usize) -> Vec<InputValue> {
    let value = |one: &Variable| {
        let own = one.indexes.iter().skip(shift.is_some().into());
        let name = own.fold(one.base.clone(), |name, index| format!("{name}_{index}"));
        let value = match &one.run {
            Some((first, last)) if shift.is_some() => InputValue::list(
                &name,
                first,
                &pattern!(r"_(?:\w+|\{[^}]*\})").replace(last, ""),
                number,
            ),
            Some((first, last)) => InputValue::list(&name, first, last, number),
            None => InputValue::single(&name, number),
        };
        InputValue {
            shift: shift.unwrap_or(0),
            ..value
        }
    };
    line.iter().map(value).collect()
}

fn variables(line: &str) -> Option<BlockLine> {
    if pattern!(r"^[\s⋮…:.]+$").is_match(line) {
        return Some(Vec::new());
    }
    let token = pattern!(
        r"^\s*(?:…|\.\.|([A-Za-z]+\d*)(?:_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[A-Za-z]\b|\w+)))?)"
    );
    let (mut found, mut rest, mut follows_dots) = (BlockLine::new(), line, false);
    while !rest.trim().is_empty() {
        let parts = token.captures(rest)?;
        rest = &rest[parts[0].len()..];
        let Some(base) = parts.get(1).map(|base| base.as_str()) else {
            follows_dots = true;
            continue;
        };
        let written = parts
            .get(2)
            .or(parts.get(3))
            .map_or("", |indexes| indexes.as_str());
        let indexes = Vec::from_iter(
            written
                .split(',')
                .map(|index| index.replace(' ', ""))
                .filter(|index| !index.is_empty()),
        );
        let outer = &indexes[..indexes.len().saturating_sub(1)];
        match (
            found.last_mut().filter(|last| last.base == base),
            indexes.last(),
        ) {
            (
                Some(Variable {
                    run: Some((_, last)),
                    indexes: own,
                    ..
                }),
                Some(index),
            ) if own == outer => last.clone_from(index),
            (Some(last), Some(index))
                if last.run.is_none()
                    && last.indexes.split_last().is_some_and(|(first, own)| {
                        own == outer && first.parse::<u32>().is_ok()
                    }) =>
            {
                last.run = last.indexes.pop().map(|first| (first, index.clone()));
            }
            _ if follows_dots => return None,
            _ => found.push(Variable {
                base: base.into(),
                indexes,
                run: None,
            }),
        }
        follows_dots = false;
    }
    (!follows_dots).then_some(found)
}
