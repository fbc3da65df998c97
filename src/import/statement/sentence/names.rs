//! What a statement's sentences may be about.

use std::cell::Cell;

use crate::import::statement::pattern::pattern;
use crate::input::{Function, Param, Structure, Type};

/// Readings are tried in turn, and some lead to others, so this bounds the work on one sentence.
const MOST_ATTEMPTS: usize = 2000;

#[derive(Clone, Default)]
pub struct Names {
    pub fields: Vec<NamedField>,
    pub tables: Vec<NamedTable>,
    pub is_directed: bool,
    /// The first word of each form that a row of `queries` may take.
    pub query_marks: Vec<String>,
    /// The fields of the line that was described last, to which "these integers" points.
    pub recent: Vec<String>,
    /// The words that described that line.
    pub recent_words: String,
    /// A function's. A class has its constructor's here, and then all its methods'.
    pub params: Vec<Param>,
    pub methods: Vec<Function>,
    pub attempts: Cell<usize>,
}

/// A name, with the notation's spellings of its parts.
#[derive(Clone, Default)]
pub struct NamedField {
    pub name: String,
    /// Each of its numbers or strings, as in `grid[i][j]`.
    pub value: String,
    /// Each list around a value, the outermost first: `grid`, `grid[i]`.
    pub lists: Vec<String>,
    /// What `count` looks into, to see all its values.
    pub whole: String,
    pub is_text: bool,
    /// Its values are single letters, and not strings.
    pub is_letter: bool,
}

/// Rows of numbers, which may be edges.
#[derive(Clone)]
pub struct NamedTable {
    /// What a sentence may call it.
    pub name: String,
    /// A whole row, as a shape names it.
    pub row: String,
    /// The first two fields, as a shape names them.
    pub edge: String,
    pub ends: [String; 2],
    /// The names that stand for its values.
    pub fields: Vec<String>,
    pub may_be_graph: bool,
}

impl Names {
    pub fn field(&self, name: &str) -> Option<&NamedField> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The field of a term such as `a_i`, `a[0]` or `a.length`, and what follows its name.
    pub fn field_of<'t>(&self, term: &'t str) -> Option<(&NamedField, &'t str)> {
        let ends = term.rmatch_indices(['_', '[', '.']).map(|(at, _)| at);
        let mut ends = [term.len()].into_iter().chain(ends);
        ends.find_map(|end| Some((self.field(&term[..end])?, &term[end..])))
    }

    pub fn graphs(&self) -> Vec<&NamedTable> {
        self.tables
            .iter()
            .filter(|table| table.may_be_graph)
            .collect()
    }

    /// The parameters whose types pass the test.
    pub fn matching(&self, test: impl Fn(&Type) -> bool) -> Vec<&str> {
        let found = self.params.iter().filter(|param| test(&param.ty));
        let mut names: Vec<&str> = found.map(|param| param.name.as_str()).collect();
        names.dedup();
        names
    }

    /// The structures that a sentence calls a tree, a list or a graph.
    pub fn structures(&self, noun: &str) -> Vec<&str> {
        self.matching(|ty| match ty.handover.whole() {
            Some(Structure::LinkedList | Structure::RandomList) => !noun.contains("tree"),
            Some(Structure::BinaryTree | Structure::NaryTree) => !noun.contains("list"),
            other => other.is_some(),
        })
    }

    /// Whether it has no word but names and the notation's own. A single letter may name a length.
    pub fn is_expression(&self, text: &str) -> bool {
        let words = pattern!(r#""[^"]*"|'.'|[\\_.\d]\w*|([A-Za-z]\w*)"#).captures_iter(text);
        let own = pattern!(
            r"^(?:[A-Za-z](?:_\w*)?|min|max|abs|len|sum|count|gcd|floor|ceil|mod|answer|[Nn]ode|and|or|all_\w+)$"
        );
        (words.filter_map(|found| found.get(1)))
            .all(|word| own.is_match(word.as_str()) || self.field_of(word.as_str()).is_some())
    }

    pub fn is_formula(&self, text: &str) -> bool {
        let has_sign =
            pattern!(r#"^(?:[^'"<>=]|'.'|"[^"]*")*(?:[<>=]|\\(?:not)?in\b)"#).is_match(text);
        // In "a = 1, b and c" and "a and b < 5", the `and` joins subjects and not rules.
        let mut parts = pattern!(" (?:and|or) ").split(text);
        has_sign
            && self.is_expression(text)
            && (parts.all(|part| part.contains(['<', '>', '=']))
                || text.contains(" or ")
                || text.contains("'"))
    }

    pub(super) fn start_sentence(&self) {
        self.attempts.set(0);
    }

    pub(super) fn attempt(&self) -> Option<()> {
        self.attempts.set(self.attempts.get() + 1);
        (self.attempts.get() < MOST_ATTEMPTS).then_some(())
    }
}
