//! Small edits of a source, of the kinds that people make by mistake.
//!
//! They are found from tokens alone, with a few words from the language's [`SlipWords`]. Some will not
//! build and some change nothing, so only running a [`Slip`] shows what it is worth. Each costs a
//! build, which is why those that plainly cannot build are left out.

mod conditions;
mod names;
mod numbers;
mod operators;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use super::lexer::{Edit, Syntax, Token, TokenKind, Tokens, code, edited, lex};

/// What finding slips needs to know of a language.
pub struct SlipWords {
    /// Each pattern of tokens for a wide type or its greatest value, with the narrow one.
    pub narrower: &'static [(&'static str, &'static str)],
    /// Whether one variable can be narrowed alone. If not, all in the source are.
    pub converts_numbers: bool,
    /// Whether a type may have others in angle brackets.
    pub has_generics: bool,
    /// Whether parentheses stand around the whole condition of an `if`.
    pub brackets_conditions: bool,
    pub falsehood: &'static str,
    pub empty_statement: &'static str,
    /// The function whose last argument ends a loop.
    pub range_function: Option<&'static str>,
    /// The operator of whole division, and the function that cuts a float to a whole number.
    pub whole_division: Option<(&'static str, &'static str)>,
}

impl SlipWords {
    pub const C_LIKE: SlipWords = SlipWords {
        narrower: &[],
        converts_numbers: false,
        has_generics: true,
        brackets_conditions: true,
        falsehood: "false",
        empty_statement: "",
        range_function: None,
        whole_division: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlipKind {
    Comparison,
    NarrowerType,
    DroppedCondition,
    OffByOne,
    DroppedStatement,
    Constant,
    Operator,
    WrongVariable,
}

/// One mistake. It changes several places only where one could not be changed alone.
#[derive(Clone, Debug)]
pub struct Slip {
    pub kind: SlipKind,
    /// Of the first place, counted from 1.
    pub line: usize,
    spans: Vec<Range<usize>>,
    text: String,
}

impl Slip {
    pub fn apply(&self, source: &str) -> String {
        let edits = self
            .spans
            .iter()
            .map(|span| Edit::replace(span.clone(), &self.text));
        edited(source, edits)
    }

    /// The lines of its first place, before it and after.
    pub fn lines(&self, source: &str) -> (String, String) {
        let span = &self.spans[0];
        let start = source[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end = source[span.end..]
            .find('\n')
            .map_or(source.len(), |length| span.end + length);
        let within = self.spans.iter().filter(|span| span.end <= end);
        let edits =
            within.map(|span| Edit::replace(span.start - start..span.end - start, &self.text));
        (
            source[start..end].into(),
            edited(&source[start..end], edits),
        )
    }

    pub fn places(&self) -> usize {
        self.spans.len()
    }
}

/// A source's tokens, and the slips found so far.
struct SlipFinder<'a> {
    source: &'a str,
    code: &'a [Token<'a>],
    words: &'a SlipWords,
    found: Vec<Slip>,
}

impl SlipFinder<'_> {
    fn replace(&mut self, kind: SlipKind, tokens: Range<usize>, text: impl Into<String>) {
        let tokens = &self.code[tokens];
        self.found.push(Slip {
            kind,
            line: tokens[0].line,
            spans: vec![tokens.span()],
            text: text.into(),
        });
    }

    /// Removes tokens that follow another, and the space before them.
    fn remove(&mut self, kind: SlipKind, tokens: Range<usize>) {
        let kept = self.code[tokens.start - 1].text;
        self.replace(kind, tokens.start - 1..tokens.end, kept);
    }

    fn text_of(&self, tokens: Range<usize>) -> &str {
        &self.source[self.code[tokens].span()]
    }
}

/// In the order of their kinds, and then of their places.
pub fn slips(source: &str, syntax: &'static Syntax, words: &SlipWords) -> Vec<Slip> {
    let code = code(source, syntax);
    let mut finder = SlipFinder {
        source,
        code: &code,
        words,
        found: Vec::new(),
    };
    finder.operators();
    finder.narrower_types(&Vec::from_iter(
        lex(source, syntax).filter(|token| token.kind == TokenKind::Directive),
    ));
    finder.numbers();
    finder.conditions();
    finder.statements();
    finder.variables();
    let idle_lines = code.lines().filter(|line| is_beside_the_point(line));
    let idle: HashSet<usize> = idle_lines.map(|line| line[0].line).collect();
    let mut found = finder.found;
    found.retain(|slip| !idle.contains(&slip.line) || slip.kind == SlipKind::NarrowerType);
    found.sort_by_key(|slip| (slip.kind, slip.spans[0].start));
    let mut edits = HashSet::new();
    found.retain(|slip| edits.insert((slip.spans.clone(), slip.text.clone())));
    found
}

/// No edit of an import or of a trace call changes an answer.
fn is_beside_the_point(line: &[Token]) -> bool {
    line[0].is_any(&[
        "import", "from", "use", "using", "package", "trace", "Trace",
    ]) && line.text_at(1) != "="
}
