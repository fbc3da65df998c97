//! Finds the forms that a query may take, such as `1 x y` and `ADD x`.

use super::formula;
use super::layout::{InputLine, InputValue};
use crate::import::statement::pattern::{groups, pattern};

/// The words of each form that is quoted in the sentence, or with which it starts.
pub fn in_sentence(sentence: &str) -> Vec<Vec<String>> {
    let form = pattern!(
        r#"["“«]([^"”»]+)["”»]|^((?:(?:\$[^$]+\$|`[^`]+`|[-+?!]|\d) ?)+)(?:[:—(.,]|- |$)|`([^`]+ [^`]+)`"#
    );
    let words = form.captures_iter(sentence).filter_map(|found| {
        let words = words_of(groups(&found).first()?)?;
        let is_form = match found.get(2) {
            Some(_) => is_marked(&words),
            None => words.len() > 1,
        };
        is_form.then_some(words)
    });
    words.collect()
}

/// Whether its first word could tell it from other forms, as `1` and `ADD` can, and `x` cannot.
pub fn is_marked(words: &[String]) -> bool {
    pattern!(r"^(?:\d|[-+?!*]|[A-Za-z]{3,})$").is_match(&words[0])
}

/// `None` unless all but the first are variables.
pub fn words_of(form: &str) -> Option<Vec<String>> {
    let plain = formula::bare(&form.replace('`', ""));
    let plain = pattern!(r"_(?:[ijk]\b|\{[ijk]\})").replace_all(&plain, "");
    let is_form = pattern!(r"^(?:\d+|[-+?!*]|[A-Za-z]+(?:_\d)?)(?: [A-Za-z]{1,3}(?:_\w)?)*$")
        .is_match(&plain);
    is_form.then(|| plain.split(' ').map(String::from).collect())
}

/// A form that is one of several, which its first word tells apart.
pub fn alternative(words: &[String], line: usize) -> InputLine {
    let variables = words[1..].iter().map(|name| InputValue::single(name, line));
    InputLine::Alternative(
        [InputValue::fixed(&words[0], line)]
            .into_iter()
            .chain(variables)
            .collect(),
    )
}

/// The body of rows that take these forms. Their lines are numbered from `first_line`.
pub fn body(mut forms: Vec<Vec<String>>, first_line: usize) -> Option<Vec<InputLine>> {
    let mut marks = std::collections::BTreeSet::new();
    forms.retain(|words| marks.insert(words[0].clone()));
    match &forms[..] {
        [] => None,
        [only] => Some(vec![InputLine::Values(
            only.iter()
                .map(|name| InputValue::single(name, first_line))
                .collect(),
        )]),
        several => Some(
            (first_line..)
                .zip(several)
                .map(|(line, words)| alternative(words, line))
                .collect(),
        ),
    }
}
