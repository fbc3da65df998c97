//! The sentences of a text, and the exponents that a browser's copy of it has flattened.

use regex::Captures;

use super::pattern::pattern;
use crate::text::listed;

/// Adds what it has restored to `changes`.
pub fn with_exponents(text: &str, changes: &mut Vec<String>) -> String {
    let flattened = pattern!(
        r"(^|[^\w.,'\x22])(?:(10)([2-9]|1[0-8]|-[1-9])|(2)(1[56]|20|3[012]|53|6[034])|([nm])(2))\b($|[^,'\x22]|, )"
    );
    let restored = flattened.replace_all(text, |found: &Captures| {
        let parts: Vec<&str> = (2..=7)
            .filter_map(|group| Some(found.get(group)?.as_str()))
            .collect();
        let change = format!("{} as {}", parts.concat(), parts.join("^"));
        changes.extend((!changes.contains(&change)).then_some(change));
        format!("{}{}{}", &found[1], parts.join("^"), &found[8])
    });
    restored.into()
}

pub fn exponents_note(changes: &[String]) -> Option<String> {
    (!changes.is_empty()).then(|| {
        format!(
            "a browser's copy flattens exponents, so it read {}",
            listed(changes)
        )
    })
}

pub fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in pattern!(r"[\w)\]'\x22$`](\.\s+)[A-Z$]")
        .captures_iter(line)
        .filter_map(|found| found.get(1))
    {
        if !pattern!(r"\b(?:i\.e|e\.g|Mr|Ms|Mrs|Dr)$").is_match(&line[start..end.start()]) {
            sentences.push(line[start..end.end()].trim());
            start = end.end();
        }
    }
    sentences.push(line[start..].trim());
    sentences
}
