//! Just enough reading of a source to find a function and what encloses it.

use std::ops::Range;

pub use super::literals::{Syntax, blank_literals, erase};
use super::repeats;
use super::source::Source;
use crate::input::{Function, Kind, Signature};

/// How far to look for the end of a parameter list.
const LONGEST_HEAD: usize = 4000;

/// An outline is a source with its comments and literals blanked out, so that a search finds only
/// code. Every byte keeps its place.
pub struct Outline<'a> {
    source: &'a Source,
    pub code: String,
}

/// A mention is a name followed by a parameter list. Only a recipe knows enough of its language to
/// tell a definition from a call.
pub struct Mention<'a> {
    pub name: &'a str,
    pub at: usize,
    /// The statement's text before the name.
    pub before: &'a str,
    pub parameters: Vec<&'a str>,
    /// Whether a block follows, and not the end of a statement.
    pub has_body: bool,
    /// The text before each enclosing `{`, outermost first.
    pub scopes: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Source, syntax: Syntax) -> Outline<'a> {
        Outline {
            source,
            code: blank_literals(&source.text, syntax),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let code = self.code.as_str();
        let mut mentions = Vec::new();
        let mut scopes = Vec::new();
        let mut statement = 0;
        for (at, mark) in code.match_indices(['{', '}', ';', '(']) {
            match mark {
                "{" => scopes.push(code[statement..at].trim()),
                "}" => drop(scopes.pop()),
                // Deep blocks hold no entry point, and copying their scopes would be quadratic.
                "(" if scopes.len() < 16 => {
                    let head = without_generics(code[statement..at].trim_end());
                    let before = head.trim_end_matches(is_word_letter);
                    if before.len() < head.len() {
                        let name = &head[before.len()..];
                        let parameters = split_parameters(&code[at + 1..]);
                        let mut marks = code[at..].chars().take(LONGEST_HEAD);
                        let has_body = marks.find(|mark| "{;".contains(*mark)) == Some('{');
                        let at = statement + before.len();
                        mentions.push(Mention {
                            name,
                            at,
                            before: before.trim(),
                            parameters,
                            has_body,
                            scopes: scopes.clone(),
                        });
                    }
                }
                _ => {}
            }
            if mark != "(" {
                statement = at + 1;
            }
        }
        mentions
    }

    /// Says that the function is missing, and what the file has instead.
    pub fn lacks(&self, name: &str, mut defined: Vec<&str>) -> String {
        defined.dedup();
        defined.truncate(8);
        let others = match defined.is_empty() {
            true => String::new(),
            false => format!("; it defines {}", defined.join(", ")),
        };
        let path = &self.source.path;
        format!("{path}: no function is named {name}{others}")
    }

    /// The definitions to call: the function alone, or each of the class's methods.
    pub fn choose_all<'m>(
        &self,
        definitions: &'m [Mention<'m>],
        signature: &Signature,
    ) -> Result<Vec<&'m Mention<'m>>, String> {
        let owner = if signature.methods().is_empty() {
            "Solution"
        } else {
            &signature.entry.name
        };
        let first = self.choose(
            &Vec::from_iter(definitions),
            signature.first_function(),
            owner,
        )?;
        let beside = Vec::from_iter(
            definitions
                .iter()
                .filter(|found| found.scopes == first.scopes),
        );
        let others = signature
            .methods()
            .iter()
            .skip(1)
            .map(|method| self.choose(&beside, method, owner));
        [Ok(first)].into_iter().chain(others).collect()
    }

    /// The note of the other places that define the function too. An overload beside it is only a helper.
    pub fn repeats(&self, definitions: &[Mention], chosen: &Mention) -> (String, String) {
        let rivals = definitions.iter().filter(|other| {
            other.name == chosen.name
                && other.has_body
                && chosen.has_body
                && other.parameters.len() == chosen.parameters.len()
                && other.scopes.len() == chosen.scopes.len()
                && other.scopes != chosen.scopes
        });
        repeats::note(&self.code, chosen.at, rivals.map(|other| other.at))
    }

    /// One in the class `owner` is preferred; then one whose types fit, and the outermost, since a
    /// helper class may use the same name.
    fn choose<'m>(
        &self,
        definitions: &[&'m Mention<'m>],
        wanted: &Function,
        owner: &str,
    ) -> Result<&'m Mention<'m>, String> {
        let path = &self.source.path;
        let named: Vec<&Mention> = definitions
            .iter()
            .copied()
            .filter(|found| same_name(found.name, &wanted.name))
            .collect();
        let Some(first) = named.first() else {
            let names = definitions.iter().map(|found| found.name);
            return Err(self.lacks(&wanted.name, names.collect()));
        };
        let arity = wanted.params.len();
        let fitting = named
            .iter()
            .filter(|found| found.arities().contains(&arity));
        let is_in = |found: &Mention, mark: &str| {
            let scope = found.scopes.last();
            scope.is_some_and(|scope| words(scope).any(|word| word == mark))
        };
        fitting
            .min_by_key(|found| {
                (
                    found.name != wanted.name,
                    !is_in(found, owner),
                    found.misfits(wanted),
                    found.scopes.len(),
                    !is_in(found, "public"),
                )
            })
            .copied()
            .ok_or_else(|| {
                let line = self.code[..first.at].matches('\n').count() + 1;
                let count = first.arities().end - 1;
                format!(
                    "{path}:{line}: {} takes {count} parameters, but the problem has {arity}",
                    first.name
                )
            })
    }
}

impl Mention<'_> {
    /// Whether it is a Rust method.
    pub fn takes_self(&self) -> bool {
        let first = self.parameters.first().copied().unwrap_or_default();
        let name = first.split(':').next().unwrap_or_default();
        self.before.ends_with("fn") && words(name).next_back() == Some("self")
    }

    /// How many parameters look like a container where the problem has a number, or the reverse.
    fn misfits(&self, wanted: &Function) -> usize {
        let own = self.parameters.iter().skip(self.takes_self().into());
        let typed = own
            .zip(wanted.param_types())
            .filter(|(_, ty)| ty.kind != Kind::String && !ty.has_nodes());
        typed
            .filter(|(written, ty)| written.contains(['[', '<']) == ty.parts().is_empty())
            .count()
    }

    /// How many arguments it can take, not counting Rust's `self`.
    fn arities(&self) -> Range<usize> {
        let own = self.parameters.iter().skip(self.takes_self().into());
        own.clone()
            .filter(|parameter| !parameter.contains('='))
            .count()..own.count() + 1
    }
}

/// `ladderLength`, `ladder_length` and `LadderLength` are one name.
pub fn same_name(a: &str, b: &str) -> bool {
    a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}

/// How a source or the files that it includes spell a name, if they mention it at all.
pub fn spelling<'a>(source: &'a Source, name: &str) -> Option<&'a str> {
    let spellings = source.texts().flat_map(|text| words(text));
    spellings
        .filter(|word| same_name(word, name))
        .min_by_key(|word| *word != name)
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

pub fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|letter| !is_word_letter(letter))
        .filter(|word| !word.is_empty())
}

/// Whether the code defines the name after one of the keywords, and does not only speak of it, as
/// `struct Node* next` does.
pub fn declares(code: &str, keywords: &[&str], name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let keyword = before
            .trim_end()
            .rsplit(|letter| !is_word_letter(letter))
            .next();
        before.ends_with(char::is_whitespace)
            && keyword.is_some_and(|word| keywords.contains(&word))
            && !after.starts_with(is_word_letter)
            && !after.trim_start().starts_with(['*', '&', ';', '>'])
    })
}

/// The name that follows the last of `keywords` in a scope's header.
pub fn declared_name<'a>(header: &'a str, keywords: &[&str]) -> Option<&'a str> {
    let words: Vec<&str> = words(header).collect();
    words
        .windows(2)
        .rev()
        .find(|pair| keywords.contains(&pair[0]))
        .map(|pair| pair[1])
}

/// `name<'a, T>` without its brackets.
fn without_generics(head: &str) -> &str {
    let mut depth = 0;
    for (at, mark) in head.char_indices().rev().take(200) {
        depth += i32::from(mark == '>') - i32::from(mark == '<');
        if depth == 0 {
            return if mark == '<' { &head[..at] } else { head };
        }
    }
    head
}

fn split_parameters(rest: &str) -> Vec<&str> {
    let (places, _) = parameter_places(rest);
    places.into_iter().map(|place| rest[place].trim()).collect()
}

/// Splits what follows a `(` at its top-level commas, up to the matching `)`. Gives the end of that too.
pub fn parameter_places(rest: &str) -> (Vec<Range<usize>>, usize) {
    let mut places = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, mark) in rest.char_indices().take(LONGEST_HEAD) {
        match mark {
            '(' | '[' | '<' | '{' => depth += 1,
            ')' | ',' if depth == 0 => {
                places.push(start..at);
                start = at + 1;
                if mark == ')' {
                    break;
                }
            }
            ')' | ']' | '>' | '}' if depth > 0 => depth -= 1,
            _ => {}
        }
    }
    places.retain(|place| !rest[place.clone()].trim().is_empty());
    (places, start)
}
