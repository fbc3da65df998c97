//! Finds what a contest's statement says of how answers are compared.

use super::formula;
use super::parts::Parts;
use crate::import::statement::pattern::pattern;

fn sentences(parts: &Parts) -> impl Iterator<Item = String> {
    parts
        .output
        .iter()
        .chain(&parts.story)
        .map(|one| formula::bare(one))
}

/// The key `check`, if the statement asks for more than a comparison of words.
pub fn check(parts: &Parts) -> String {
    let any_case = pattern!(
        r"(?i)in (?:any|arbitrary|either|upper or lower) (?:letter )?(?:case|register)|case[- ]insensitive"
    );
    let is_allowance = pattern!(r"(?i)\byes\b|you (?:may|can)|checker|judge");
    let ignores_case = parts
        .output
        .iter()
        .any(|one| any_case.is_match(one) && is_allowance.is_match(one));
    let tolerance = tolerance(parts).map(|error| format!("tolerance: {error:e}"));
    let keys = Vec::from_iter(
        tolerance
            .into_iter()
            .chain(ignores_case.then(|| "ignore_case: true".into())),
    );
    match keys.is_empty() {
        true => String::new(),
        false => format!("check: {{ {} }}\n", keys.join(", ")),
    }
}

fn tolerance(parts: &Parts) -> Option<f64> {
    let small = pattern!(r"(?:(\d+) ?\* ?)?10\^\{? ?- ?(\d+)|\b(\d[eE]-\d+|0\.0\d+)\b");
    let is_of_errors =
        pattern!(r"(?i)\berror\b|precision|accura|\bdiffer|within .*(?:correct|answer)|\\frac\{\|");
    sentences(parts)
        .filter(|one| is_of_errors.is_match(one))
        .find_map(|one| {
            let found = small.captures(&one)?;
            match found.get(2) {
                Some(exponent) => format!(
                    "{}e-{}",
                    found.get(1).map_or("1", |factor| factor.as_str()),
                    exponent.as_str()
                )
                .parse()
                .ok(),
                None => found[3].parse().ok(),
            }
        })
}

/// The words that show that a right answer may differ from the sample's.
pub fn need_for_checker(parts: &Parts) -> Option<String> {
    let is_decimal = |word: &str| pattern!(r"^-?\d+\.\d+$").is_match(word);
    let has_decimals = parts
        .problem
        .tests
        .iter()
        .any(|sample| sample.output.split_whitespace().any(is_decimal));
    let is_exact = sentences(parts).any(|one| {
        pattern!(r"(?i)\bround(?:ed|ing| it| the)\b|exactly \w+ (?:digits|decimal)").is_match(&one)
            && !one.contains("at least")
    });
    let lacks_tolerance = has_decimals && !is_exact && tolerance(parts).is_none();
    let has_lists = parts
        .problem
        .tests
        .iter()
        .any(|sample| sample.output.lines().any(|line| line.trim().contains(' ')));
    let is_ordered = sentences(parts).any(|one| pattern!("(?i)lexicograph|unique").is_match(&one));
    let asks_for_example = |one: &str| {
        pattern!(r"^(?:Your task is to )?(?:[Ff]ind|[Cc]onstruct|[Cc]reate|[Dd]esign) (?:an?|some|two|three|four) ").is_match(one)
    };
    let several = sentences(parts).find(|one| {
        allows_several_answers(one) || has_lists && !is_ordered && asks_for_example(one)
    });
    several
        .or(lacks_tolerance.then(|| "The answers have decimals, and no tolerance was read.".into()))
}

fn allows_several_answers(sentence: &str) -> bool {
    let any = pattern!(concat!(
        r"(?i)\b(?:print|output|return|find|report|show)(?:ing)? (?:any\b|whichever)|\bany\b[^.]*(?:be accepted|acceptable|will do)",
        r"|\bany (?:one )?of them\b[^.]*(?:accepted|correct)|\b(?:print|output|list)\b.*\bin (?:any|arbitrary) order",
        r"|order of the \w+ (?:does not|doesn't) matter|\bany (?:valid|correct) (?:solution|answer|output)",
        r"|\b(?:print|output|find) (?:one such|an example|one example|one possible|one of them)",
        r"|\b(?:choose|pick) any\.?$",
        r"|\b(?:print|output) an? (?:correct|valid|suitable)\b|^if there (?:is|are|exists?) (?:multiple|several|many|more than one)\b.*\b(?:any|arbitrary)\b|\bany (?:one )?is (?:allowed|fine|correct|accepted)|\b(?:not|n't) (?:need|have|required|necessary) to m(?:ini|axi)mi[sz]e",
    ));
    let several = pattern!(
        r"(?i)\b(?:multiple|several|many|more than one) (?:\w+ ){0,2}(?:solutions?|answers?)\b"
    );
    let is_chosen =
        pattern!(r"(?i)smallest|largest|least|greatest|minim|maxim|lexicograph|earliest")
            .is_match(sentence);
    let is_denied = pattern!(r"(?i)(?:not|n't) (?:print|output) any").is_match(sentence);
    any.is_match(sentence) && !is_denied || several.is_match(sentence) && !is_chosen
}
