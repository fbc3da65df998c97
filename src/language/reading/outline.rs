//! Just enough reading of a language with braces to find a function and what encloses it.

use crate::language::lexer::{Token, Tokens};

/// Deeper blocks hold no entry point, and copying their scopes would take quadratic time.
const DEEPEST: usize = 16;

/// A name followed by a parameter list. Only a recipe knows enough of its language to tell a
/// definition from a call.
pub struct Mention<'a> {
    pub name: &'a str,
    pub line: usize,
    /// The position of the name in the code.
    pub at: usize,
    /// The statement's tokens before the name.
    pub before: &'a [Token<'a>],
    /// Any `<...>` between the name and the parameters.
    pub generics: &'a [Token<'a>],
    pub parameters: Vec<&'a [Token<'a>]>,
    /// All the code that follows the parameters.
    pub after: &'a [Token<'a>],
    /// Whether a block follows, and not the end of a statement.
    pub has_body: bool,
    /// The header before each enclosing `{`, outermost first.
    pub scopes: Vec<&'a [Token<'a>]>,
    /// Set by a recipe that has taken the object itself out of `parameters`.
    pub has_receiver: bool,
    /// Set by a recipe, for one whose class is open to other files.
    pub is_exposed: bool,
}

pub fn mentions<'a>(code: &'a [Token<'a>]) -> Vec<Mention<'a>> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut scopes = Vec::new();
    let mut statement = 0;
    let mut settled = 0;
    for (at, token) in code.iter().enumerate() {
        match token.text {
            "(" if scopes.len() < DEEPEST => mentions.extend(mention(code, statement, at, &scopes)),
            "{" => scopes.push(&code[statement..at]),
            "}" => drop(scopes.pop()),
            _ => {}
        }
        if token.is_any(&["{", ";"]) {
            for mention in &mut mentions[settled..] {
                mention.has_body = token.text == "{";
            }
            settled = mentions.len();
        }
        if token.is_any(&["{", "}", ";"]) {
            statement = at + 1;
        }
    }
    mentions
}

/// `statement` and `open` are the positions of the statement's start and of the `(`.
fn mention<'a>(
    code: &'a [Token<'a>],
    statement: usize,
    open: usize,
    scopes: &[&'a [Token<'a>]],
) -> Option<Mention<'a>> {
    let at = code.start_of_generics(open).checked_sub(1)?;
    let name = code.word_at(at)?;
    let (parameters, after) = code.list(open).unwrap_or_default();
    Some(Mention {
        name,
        line: code[at].line,
        at,
        before: &code[statement..at],
        generics: &code[at + 1..open],
        parameters,
        after,
        has_body: false,
        scopes: scopes.to_vec(),
        has_receiver: false,
        is_exposed: false,
    })
}

impl Mention<'_> {
    /// Whether the two are in the same scopes, or in scopes with the same headers.
    pub fn is_beside(&self, other: &Mention) -> bool {
        let mut pairs = self.scopes.iter().zip(&other.scopes);
        self.scopes.len() == other.scopes.len() && pairs.all(|(a, b)| a.has_same_texts(b))
    }

    /// Whether the header of its innermost scope has the word.
    pub fn is_in(&self, word: &str) -> bool {
        self.scopes.last().is_some_and(|header| header.has(word))
    }

    /// Whether a name stands just before it, or punctuation that ends with one of the marks.
    pub fn follows_word_or(&self, marks: &[char]) -> bool {
        let last = self.before.last();
        last.is_some_and(|last| last.is_word() || last.text.ends_with(marks))
    }
}
