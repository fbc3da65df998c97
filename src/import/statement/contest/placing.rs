//! Finds where a sentence says that its line stands: "Each of the next $n$ lines | contains | two integers".

use regex::{Captures, Regex};

use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::wording::number_in;

pub struct LinePlace<'a> {
    sentence: &'a str,
    /// The words before the first verb.
    pub head: &'a str,
    /// The number of lines, if the sentence gives one.
    pub rows: Option<String>,
    /// The words that say what is on each line.
    pub tail: &'a str,
}

fn verbs() -> &'static Regex {
    pattern!(
        r"\b(?:contain(?:s|ing)?|ha(?:s|ve)|consist(?:s|ing)? of|includes?|there (?:is|are|follows?)|you are given|gives?|holds?|is (?:described|given|represented|determined|denoted) (?:by|as|with|in)|(?:starts?|starting|begins?) with|is followed by|follows?(?: with)?|specif(?:y|ies)|with|is|are|describ(?:e|es|ing)|represents?|determines)\b"
    )
}

impl<'a> LinePlace<'a> {
    pub fn of(sentence: &'a str) -> Self {
        let counted = count_of_rows(sentence);
        let after = counted.as_ref().map_or(0, |(_, end)| *end);
        // "$n$ lines of two integers" has no verb.
        let verbless =
            pattern!(r"^(,? (?:each )?of )(?:\$|\w+ (?:\w+ )?(?:integers|numbers|characters))");
        let start = match verbless.captures(&sentence[after..]) {
            Some(found) => Some(after + found[1].len()),
            None => verbs().find_at(sentence, after).map(|verb| verb.end()),
        };
        LinePlace {
            sentence,
            head: verbs().split(sentence).next().unwrap_or_default(),
            tail: start.map_or(if after == 0 { sentence } else { "" }, |start| {
                &sentence[start..]
            }),
            rows: counted.map(|(count, _)| count),
        }
    }

    /// Whether the sentence is about a line at all. More is taken for one where values are awaited.
    pub fn is_of_line(&self, awaits_rows: bool, is_first: bool) -> bool {
        let (sentence, head) = (self.sentence, self.head);
        let place = pattern!(concat!(
            r"(?i)^(?:(?:then|next|finally|similarly|after th\w+|in each test case),? )?(?:(?:in|on) )?(?:(?:the|each|every|a|one|this|of|these|first|second|third|fourth|fifth|next|last|final|only|single|and|following|remaining|subsequent|input|i-th|[ij]th|such) )*",
            r"(?:lines?\b|$|(?:them|one|it|input|input data|(?:input |data )+file|test|test ?case|standard input|query|description|number in the input)(?: of [\w -]*)? $)",
        ));
        let pronoun = pattern!(r"(?i)^(?:(?:each|these|this|the) )?(?:of them )?$|^(?:it|one) $");
        let each_row = pattern!(
            r"(?i)^(?:each|the i-th) (?:[\w-]+ ){1,3}(?:contains|consists|is (?:described|given|represented|determined))"
        );
        let names_values =
            pattern!(r"\b(?:integers?|integer numbers?|strings?),? \$").is_match(sentence);
        let is_of_row =
            pattern!(r"(?i)^(?:each of them|it) $").is_match(head) || each_row.is_match(sentence);
        let is_remark = pattern!(r"(?i)^(?:if|note|it is|it's|you (?:may|can)|we|the sum)\b")
            .is_match(sentence);
        !is_remark
            && (self.rows.is_some()
                || place.is_match(head) && !pronoun.is_match(head)
                || sentence.starts_with("This is followed by")
                || names_values && (awaits_rows || is_first)
                || is_of_row && awaits_rows)
    }

    /// Whether it moves on to another line, and so says no more of the last one.
    pub fn is_next(&self) -> bool {
        let moves_on = pattern!(
            r"(?i)\b(?:first|second|third|fourth|fifth|next|last|final|finally|then|following)\b"
        );
        moves_on.is_match(self.head)
    }
}

/// The count in "$n$ more lines", and where those words end.
fn count_of_rows(sentence: &str) -> Option<(String, usize)> {
    let lines = pattern!(
        r"(?:\(?\$([^$]+)\$\)?|\b(\w+)) (?:(?:following|subsequent|more|next|input|additional|non-empty) )?(?:lines|rows|line contain)"
    );
    let first_verb_end = verbs()
        .find(sentence)
        .map_or(sentence.len(), |verb| verb.end());
    let count = |found: Captures| {
        let words = found.get_match();
        // A count that comes after a value is a part of that value's explanation.
        let before = &sentence[first_verb_end.min(words.start())..words.start()];
        let end = words.start() + words.as_str().trim_end_matches("contain").len();
        let count = match found.get(1) {
            _ if before.contains(['$', '—']) => return None,
            Some(formula) => formula.as_str().replace(' ', "").replace("_i", ""),
            None if end < words.end() => return None,
            None => number_in(&found[2])?.to_string(),
        };
        Some((count, end))
    };
    lines.captures_iter(sentence).find_map(count)
}
