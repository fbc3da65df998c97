//! The names that a contest's sentences may be about, as its layout gives them.

use std::collections::BTreeMap;

use super::layout::{InputLayout, InputLine, PlacedValue};
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::names::{NamedField, NamedTable, Names};
use crate::import::statement::sentence::wording::is_of_directed_graph;

/// `words` are those that describe each line. `line` is the one that was described last.
pub fn names(
    layout: &InputLayout,
    story: &str,
    words: &BTreeMap<usize, String>,
    line: Option<usize>,
) -> Names {
    let fields = layout.fields();
    let line = fields
        .iter()
        .map(|placed| placed.value.line)
        .rfind(|own| Some(*own) <= line);
    let recent = fields
        .iter()
        .filter(|placed| Some(placed.value.line) == line);
    let tests = layout.tests.iter().map(|name| NamedField {
        name: name.clone(),
        value: name.clone(),
        ..NamedField::default()
    });
    let marks = layout
        .values()
        .into_iter()
        .filter(|placed| !placed.value.is_field());
    Names {
        fields: fields.iter().map(field).chain(tests).collect(),
        tables: tables(layout, words, line),
        is_directed: is_of_directed_graph(story),
        query_marks: marks.map(|placed| placed.value.name.clone()).collect(),
        recent: recent.map(|placed| placed.value.name.clone()).collect(),
        recent_words: line
            .and_then(|line| words.get(&line))
            .cloned()
            .unwrap_or_default(),
        ..Names::default()
    }
}

fn field(placed: &PlacedValue) -> NamedField {
    let (name, is_list) = (&placed.value.name, placed.value.is_list());
    let whole = placed.name_of_rows().unwrap_or(name.clone());
    let rows = placed
        .rows
        .iter()
        .map(|_| if is_list { whole.clone() } else { name.clone() });
    let indexes = match (is_list, placed.rows.is_empty()) {
        (false, _) => "",
        (true, true) => "[i]",
        (true, false) => "[i][j]",
    };
    NamedField {
        name: name.clone(),
        value: format!("{name}{indexes}"),
        lists: rows.chain(is_list.then(|| name.clone())).collect(),
        whole,
        is_text: placed.value.is_text(),
        is_letter: false,
    }
}

/// "The graph" is the rows that were described last as edges, or else the first that could be edges.
fn tables(
    layout: &InputLayout,
    words: &BTreeMap<usize, String>,
    line: Option<usize>,
) -> Vec<NamedTable> {
    let rows = layout
        .lines
        .iter()
        .filter_map(InputLine::row)
        .filter(|values| values.len() > 1 && values.iter().all(|value| value.extent.is_none()));
    let rows = Vec::from_iter(rows);
    // A remark on the whole graph may follow rows that are no part of it.
    let is_called_edges = |line: usize| {
        let is_of_rows = |sentence: &&str| {
            pattern!(r"\$|\blines?\b").is_match(sentence)
                && !pattern!(r"(?i)guarantee|\bquer(?:y|ies)").is_match(sentence)
        };
        let mut sentences = words
            .get(&line)
            .into_iter()
            .flat_map(|words| words.split(". "))
            .filter(is_of_rows);
        sentences.any(|sentence| pattern!(r"edge|road|connect").is_match(sentence))
    };
    let has_ends_names =
        |names: [&str; 2]| pattern!("(?i)^(?:u v|v u|a b)$").is_match(&names.join(" "));
    let graph = (rows
        .iter()
        .rfind(|values| Some(values[0].line) <= line && is_called_edges(values[0].line)))
    .or_else(|| rows.iter().find(|values| is_called_edges(values[0].line)))
    .or_else(|| {
        rows.iter()
            .find(|values| has_ends_names([&values[0].name, &values[1].name]))
    })
    .or(rows.first())
    .map(|values| values[0].line);
    let table = |values: &&Vec<super::layout::InputValue>| {
        let fields = Vec::from_iter(values.iter().map(|value| value.name.clone()));
        NamedTable {
            name: String::new(),
            row: format!("({})", fields.join(", ")),
            edge: format!("({})", fields[..2].join(", ")),
            ends: [fields[0].clone(), fields[1].clone()],
            fields,
            may_be_graph: graph == Some(values[0].line),
        }
    };
    rows.iter().map(table).collect()
}
