//! Finds what the first words of a sentence are about: "the sum of the lengths of all the strings".

use super::names::{NamedField, NamedTable, Names};
use super::term::{SubjectTerm, TermReach};
use super::wording::items;
use crate::import::statement::pattern::pattern;

#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub terms: Vec<SubjectTerm<'a>>,
    /// The terms are the fields of these rows, which are meant as wholes.
    pub rows: Option<String>,
    pub graphs: Vec<&'a NamedTable>,
}

impl<'a> Subject<'a> {
    fn of(terms: Vec<SubjectTerm<'a>>) -> Option<Self> {
        (!terms.is_empty()).then(|| Subject {
            terms,
            ..Subject::default()
        })
    }

    fn of_fields(
        fields: impl IntoIterator<Item = &'a NamedField>,
        reach: TermReach,
    ) -> Option<Self> {
        Subject::of(
            fields
                .into_iter()
                .map(|field| SubjectTerm::whole(field, reach))
                .collect(),
        )
    }

    pub fn read(words: &str, names: &'a Names) -> Option<Self> {
        let determined = pattern!(
            r"^((?:(?:all|each|every|both|the|these|those|this|given|provided|input|of) )*)(?:(?:\w|two|three) (?<counted>[a-z]{4,}s)|(?<words>.*?))( (?:given )?(?:in|of|at) (?:the )?input(?: data)?)?(?: in each test case| itself)?$"
        );
        let found = determined.captures(words.trim())?;
        let words = found
            .name("words")
            .or(found.name("counted").filter(|_| found[1].contains("se ")))
            .map_or(words.trim_start_matches(&found[1]), |own| own.as_str());
        if let Some(joint) = pattern!(",? and the ").find(words)
            && let (Some(first), Some(second)) = (
                Subject::read(&words[..joint.start()], names),
                Subject::read(&words[joint.end()..], names),
            )
        {
            return Subject::of([first.terms, second.terms].concat());
        }
        (Subject::of_terms(words, names).filter(|_| words != "G" || names.field(words).is_some()))
            .or_else(|| Subject::of_parts(words, names))
            .or_else(|| Subject::of_noun(words, &found[1], found.get(4).is_some(), names))
    }

    /// "the strings s and t", "the pairs (x, y)", or "n + m"
    fn of_terms(words: &str, names: &'a Names) -> Option<Self> {
        let nouns = pattern!(
            r"^(?:(?:(?:non-?empty )?(?:string|word|array|sequence|list|number|integer|value|element|character|pair|tuple|point|coordinate|edge|cell)s?|matrix|grid) )?(.*?)(?:'s| array| values| both)?$"
        );
        let words = nouns.captures(words)?.get(1)?.as_str();
        let words = pattern!(r"(?:\w ?= ?)?\((\w+_\*)\)").replace_all(words, "$1");
        let words = &*words;
        let tuple =
            pattern!(r"^(?:[\w ]+,? )?[(\[](TERM(?:, ?TERM)+)[)\]](?:,| in \w+)?$").captures(words);
        let list = tuple
            .as_ref()
            .and_then(|found| found.get(1))
            .map_or(words, |inner| inner.as_str());
        let written = if pattern!(r"^TERM(?:(?:,? and |, ?)TERM)*$").is_match(list) {
            items(list)
        } else {
            vec![list]
        };
        let is_operand =
            |one: &&str| pattern!(r"^EXPR$").is_match(one) || pattern!("^TERM$").is_match(one);
        let terms = written
            .iter()
            .map(|one| SubjectTerm::read(one, names).filter(|_| is_operand(one)));
        let mut subject = Subject::of(terms.collect::<Option<_>>()?)?;
        let fields = Vec::from_iter(
            subject
                .terms
                .iter()
                .filter_map(|term| Some(term.field?.name.as_str())),
        );
        if tuple.is_some() && written.len() > 1 {
            subject.rows =
                Some(format!("({})", fields.join(", "))).filter(|_| fields.len() == written.len());
            subject.rows.as_ref()?;
        }
        let is_named = |table: &&NamedTable| {
            fields.contains(&&*table.name) || subject.rows.as_ref() == Some(&table.edge)
        };
        subject.graphs = names.tables.iter().filter(is_named).collect();
        Some(subject)
    }

    /// "the sum of a", "the lengths of the words", or "the letters in s"
    fn of_parts(words: &str, names: &'a Names) -> Option<Self> {
        let part_of = pattern!(
            r"^(sum(?: over tests)?|lengths?|(?:value|element|integer|number|item|entrie|string|word|pair|position|coordinate|point|character|letter|digit|symbol)s?) (?:of|in|among) (.*?)(?: over all \w+)?$|^(string|sequence|its)(?:'s)? (lengths?)(?: \w)?$"
        );
        let found = part_of.captures(words)?;
        let (part, whole) = match found.get(1) {
            Some(part) => (part.as_str(), &found[2]),
            None => (
                "length",
                if &found[4] == "lengths" {
                    "strings"
                } else {
                    "string"
                },
            ),
        };
        let mut subject = Subject::read(whole, names)?;
        let is_several = subject.terms.len() > 1;
        for term in &mut subject.terms {
            match part {
                // "The sum of n and m" may be one sum or two.
                "sum" | "sum over tests" if is_several => return None,
                "sum" | "sum over tests" => {
                    let has_rows = term.depth() > 0
                        || term.field.is_none()
                            && (term.indexes > 0 || term.written.contains(['_', '[']));
                    let sum = format!("sum({})", term.number()?);
                    *term = SubjectTerm::expression(if has_rows && part != "sum" {
                        format!("sum({sum})")
                    } else {
                        sum
                    });
                }
                "length" | "lengths" => *term = term.length()?,
                _ if term.reach == TermReach::One && term.indexes <= term.depth() => {}
                _ if term.is_text()
                    && pattern!("^(?:character|letter|digit|symbol)").is_match(part) =>
                {
                    term.reach = TermReach::Letters
                }
                _ if term.field.is_none()
                    || term.depth() == 0 && !term.is_text()
                    || term.indexes >= term.depth() && !term.is_text() => {}
                _ if pattern!("^(?:pair|position|coordinate|point|entrie|string|word)")
                    .is_match(part)
                    && term.indexes == 0 => {}
                "elements"
                    if term.indexes == 0
                        && subject.graphs.len() == 1
                        && !subject.graphs[0].fields[1..].is_empty() => {}
                _ => term.reach = TermReach::Values,
            }
        }
        subject.graphs.clear();
        Some(subject)
    }

    /// A noun with no name is taken only where it can be about one thing alone.
    fn of_noun(
        words: &str,
        determiners: &str,
        is_of_input: bool,
        names: &'a Names,
    ) -> Option<Self> {
        let (is_pointed, is_each) = (
            pattern!("th(?:ese|ose|is)").is_match(determiners),
            determiners.starts_with("each"),
        );
        let recent = || names.recent.iter().filter_map(|name| names.field(name));
        let within = |test: fn(&NamedField) -> bool| match is_pointed {
            true => Vec::from_iter(recent().filter(|field| test(field))),
            false => Vec::from_iter(names.fields.iter().filter(|field| test(field))),
        };
        let only = |test: fn(&NamedField) -> bool| {
            let choices = [within(test), recent().filter(|field| test(field)).collect()];
            choices.into_iter().find(|fields| fields.len() == 1)
        };
        let is_of_recent = !names.recent_words.is_empty()
            && words.split(' ').all(|word| {
                word.len() > 3 && names.recent_words.contains(word.trim_end_matches('s'))
            });
        let tables = Vec::from_iter(
            names
                .tables
                .iter()
                .filter(|table| names.tables.len() == 1 || table.fields == names.recent),
        );
        // "The next m lines describe the complaints" makes each complaint a row.
        let rows = pattern!(r"(?:lines (?:describes?|contains?)|descriptions? of|describing) (?:the |an? |one )?(\w+)").captures(&names.recent_words);
        let is_each_row = rows
            .is_some_and(|found| found[1].trim_end_matches('s') == words.trim_end_matches('s'))
            && tables.iter().any(|table| table.fields == names.recent);
        match words.rsplit(' ').next()? {
            "it" | "they" | "them" | "both" | "each" if !words.contains(' ') => Some(Subject {
                graphs: names.graphs(),
                ..Subject::of_fields(recent(), TermReach::Itself).unwrap_or_default()
            }),
            "queries" if !names.query_marks.is_empty() => Some(Subject {
                rows: Some(words.into()),
                ..Subject::default()
            }),
            "answer" | "output" | "result" if !words.contains(' ') => {
                Subject::of(vec![SubjectTerm::expression("answer".into())])
            }
            _ if pattern!(
                r"^(?:(?:set of )?(?:edges|roads)|graphs?(?: defined by [\w ]+)?|Graph|G|network|tree|input|configuration)$"
            )
            .is_match(words) =>
            {
                Some(Subject {
                    graphs: names.graphs(),
                    ..Subject::default()
                })
            }
            "string" | "word" | "line" if !words.contains(' ') && !is_each => {
                Subject::of_fields(only(|field| field.is_text)?, TermReach::Itself)
            }
            "string" | "word" | "strings" | "words" if !words.contains(' ') => {
                let texts = within(|field| field.is_text).into_iter();
                Subject::of(
                    texts
                        .map(|field| SubjectTerm {
                            indexes: field.lists.len(),
                            ..SubjectTerm::whole(field, TermReach::Itself)
                        })
                        .collect(),
                )
            }
            "character" | "characters" | "letters" | "square" | "cell" | "symbol"
                if !words.contains(' ') =>
            {
                Subject::of_fields(only(|field| field.is_text)?, TermReach::Letters)
            }
            "grid" | "matrix" | "maze" | "board" | "table"
                if words.len() < 7 || words == "whole grid" =>
            {
                Subject::of_fields(
                    only(|field| {
                        field.lists.len() + usize::from(field.is_text && !field.is_letter) == 2
                    })?,
                    TermReach::All,
                )
            }
            _ if pattern!(r"^(?:number|integer|value|element)s?$|^(?:array|sequence|list)$")
                .is_match(words) =>
            {
                let numbers = match is_pointed || is_of_input {
                    true => within(|field| !field.is_text),
                    false => Some(within(|field| !field.is_text && !field.lists.is_empty()))
                        .filter(|own| own.len() == 1)?,
                };
                Subject::of_fields(numbers, TermReach::All)
            }
            _ if let [table] = tables[..]
                && (table.row == table.edge
                    && pattern!(
                        "^(?:point|pair|position|coordinate|cell|segment|location)s?$"
                    )
                    .is_match(words)
                    || ["queries", "rows", "triples", "tuples"].contains(&words)
                    || is_each_row) =>
            {
                let fields = table.fields.iter().filter_map(|name| names.field(name));
                Some(Subject {
                    rows: Some(table.row.clone()),
                    ..Subject::of_fields(fields, TermReach::Itself)?
                })
            }
            _ if is_of_recent && names.recent.len() == 1 => {
                Subject::of_fields(recent(), TermReach::Itself)
            }
            _ => None,
        }
    }

    /// The lines for each term, where `@` in the template is what `spell` makes of the term.
    pub fn each(
        &self,
        template: &str,
        spell: impl Fn(&SubjectTerm<'a>) -> Option<String>,
    ) -> Option<Vec<String>> {
        let spelled = self
            .terms
            .iter()
            .map(spell)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())?;
        let lines = spelled
            .iter()
            .flat_map(|term| template.lines().map(move |line| with_term(line, term)));
        Some(lines.collect())
    }
}

/// A template puts brackets around a term, which only a sum or a product needs.
fn with_term(line: &str, term: &str) -> String {
    let is_plain = !term.contains(['+', '-', '*', '/']);
    let line = pattern!(r"(^| )\(@\)").replace_all(line, if is_plain { "$1@" } else { "$0" });
    line.replace('@', term)
}
