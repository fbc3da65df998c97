//! Gives a sentence one plain wording, so that each phrase need be known only once.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::import::statement::pattern::{compile, pattern};

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// Each pattern, with what replaces it. They are applied in turn, so later ones see plain words.
#[rustfmt::skip]
const REWRITES: &[(&str, &str)] = &[
    (r",? ?\((?:both )?inclusive(?:ly)?\)|,? inclusive(?:ly)?\b|,? respectively| ?\(without (?:the )?quotes\)| ?\((?:0-indexed|chronological)[^()]*\)|,? for (?:all|each|every|any)(?: valid)? [ijk]$", ""),
    (r"\b(?:(?:is|are) guaranteed to|will|must|should)(?: always| all| only)? be\b", "is"),
    (r"\b(?:will not|won't) be any\b", "is no"),
    (r"\bwill not be\b", "is not"),
    (r"\b(?:(?:is|are) guaranteed to|will|always|can only) (?:(not )|)", "$1"),
    (r"\b(?:does ?n?'?t|do not|does not|don't|won't|never|not) exceeds?\b", "is at most"),
    (r"\bnot exceeding|\b(?:no|not) (?:more|greater|larger|longer|bigger) than|\b(?:less|smaller) than or equal(?: to)?|\ba maximum of|\bup to\b", "at most"),
    (r"\b(?:no|not) (?:less|fewer|smaller|shorter) than|\b(?:greater|larger|more) than or equal(?: to)?", "at least"),
    (r"\b(?:does not|doesn't|do not|don't|not) (?:contain|have)(?: any)?\b|\bwithout(?: any)?\b|\bnot any\b", "contains no"),
    (r"\b(?:(?:only|solely) )?(?:is )?(?:consist(?:s|ing)?|composed|made up)(?: only| solely| entirely)? (?:of|from)(?: only)?(?: of)?\b|\b(?:only contains?|contain(?:s|ing)? only)\b", "consists of"),
    (r"\b(?:pairwise |mutually )?(?:different|unique|distinct)\b", "distinct"),
    (r"\b(?:self[- ]?(?:loops?|edges)|loops)\b", "loops"),
    (r"\b(?:multi-?|(?:multiple|repeated|parallel|duplicate) )(?:edges|roads|connections|highways|corridors|flights)\b", "multi-edges"),
    (r"\b(?:no|neither) (loops|multi-edges),? (?:or|and|nor) (?:no )?(loops|multi-edges)", "no $1, no $2"),
    (r"\b(?:zeros|zeroes|0's|0s) and (?:ones|1's|1s)\b|\bzero and one$", "'0' and '1'"),
    (r"(\d|'.')'?s\b", "$1"),
    (r"('\w'), (?:'\w', )?…,? ('\w')", "$1-$2"),
    (r"\b(?:given )?as input\b", "in the input"),
    (r"\bof size at (most|least)\b", "at $1"),
    (r"\bat most one time\b", "at most once"),
    (r"\bthe \w+ kinds of ", ""),
    (r"\bcontains? (?:both|all of) (LITERAL(?:, LITERAL)*,? and LITERAL)", "contains at least 1 $1"),
    (r"\bcannot contain\b", "contains no"),
    (r"\bfrom (?:the )?small(?:est)? to (?:the )?large(?:st)?\b", "in ascending order"),
    (r"\b(?:odd \()?not divisible by 2\b\)?", "odd"),
    (r"\b(?:possesses|has) (?:the|a) length\b|\bhave lengths of\b", "has length"),
    (r"(\d) x (10\^)", "$1 * $2"),
    (r"\bthe first decimal place", "1 decimal place"),
    (r"\bthe second decimal place", "2 decimal places"),
    (r"\bthe third decimal place", "3 decimal places"),
    (r"\b(exactly|at least|at most|only) once\b", "$1 1 times"),
    (r"\b(exactly|at least|at most) twice\b", "$1 2 times"),
    (r"\bonly (one|two|1)\b", "exactly $1"),
    (r"\b(?:begins?|starts?|starting|beginning) with\b", "starts with"),
    (r"\b(?:ends?|ending) with\b", "ends with"),
    (r"\b(?:occurs?|appears?)\b", "occurs"),
];

static COMPILED: LazyLock<Vec<Regex>> =
    LazyLock::new(|| REWRITES.iter().map(|(words, _)| compile(words)).collect());

pub fn number_in(word: &str) -> Option<usize> {
    let by_name = NUMBER_WORDS
        .iter()
        .position(|own| own.eq_ignore_ascii_case(word));
    by_name.or(word.parse().ok())
}

/// Lower case for the first letter, unless the word may be a name.
fn uncapitalised(text: &str) -> String {
    let lowered = pattern!(r"^[A-Z][a-z]+(?:[ ,:']|$)")
        .replace(text, |found: &Captures| found[0].to_lowercase());
    lowered.into()
}

pub fn plainly(sentence: &str) -> String {
    let mut quotes = Vec::new();
    let text = pattern!(r#"'"'|"(?:[^"\\]|\\.)*""#).replace_all(sentence, |found: &Captures| {
        quotes.push(found[0].to_string());
        "\"\""
    });
    let mut text = uncapitalised(text.trim().trim_end_matches('.'));
    let over_tests = pattern!(
        r",? ?\b(?:over ?(?:all ){0,2}|across (?:all )?|(?:among|for|from|in|by|of) all )(?:the )?(?:test ?cases|tests|sets|cases)(?: (?:in|of) (?:the|a|a single|one|each) (?:input|test)(?: data| file)?)?,?|,? ?\b(?:given )?(?:in|per|for) (?:(?:one|each|a single|the) input(?: file)?|test$),?"
    );
    // A sentence with a sum of each kind is left as it is, and so is not understood.
    let has_both_kinds = over_tests.is_match(&text)
        && pattern!(r"\bsum.*\bsum").is_match(&text)
        && pattern!(r"(?:each|one|single|per) test ?case").is_match(&text);
    if (text.contains("sum") || text.contains("total")) && !has_both_kinds {
        let rest = over_tests.replace_all(&text, "").to_string();
        let marked = if rest == text {
            "sum of "
        } else {
            "sum over tests of "
        };
        text = pattern!(r"(^| )(?:(?:total )?sum (?:of )?|total (?:of |value of |(lengths? )))")
            .replace_all(&rest, format!("${{1}}{marked}$2"))
            .into();
    }
    text = without_opening(&text).into();
    for (words, (_, plain)) in COMPILED.iter().zip(REWRITES) {
        text = words.replace_all(&text, *plain).into();
    }
    let text = pattern!(r"\b((?:(?:to|with|has|length) )?(?:exactly|at least|at most)|length|than|to|with|has) ([a-z]+)\b")
        .replace_all(&text, |found: &Captures| {
            number_in(&found[2]).map_or(found[0].into(), |number| format!("{} {number}", &found[1]))
        });
    let text = Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ");
    let mut quotes = quotes.into_iter();
    pattern!(r#""""#)
        .replace_all(&text, |_: &Captures| quotes.next().unwrap_or_default())
        .into()
}

/// Takes off the many ways to say that something is guaranteed.
pub fn without_opening(text: &str) -> &str {
    let opening = pattern!(concat!(
        r"^(?:(?:also|additionally|furthermore|besides|in addition|you are guaranteed that|(?:please )?note(?: that)?|here|similarly|that is|in other words|moreover|(?:more )?formally|specifically|however|where|that|in this problem",
        r"|(?:for|in) (?:each|every) test ?case|for (?:each|every|all) [ijk]|in the given cases|the following (?:constraints|conditions) hold(?: for all \w+)?|(?:the bounds on these values|their limits) are|additional constraints? on the input",
        r"|(?:it is|it's|we) (?:also )?guaranteed?(?:,? that)?|(?:you (?:may|can) (?:also )?)?assume(?: that)?",
        r"|(?:the )?(?:input|tests?|test ?cases|test data|graph) (?:is|are|will be) generated(?: such| so| in a way)? that)[,:]? +)*",
    ));
    let text = text.trim_matches([' ', ',', ';', '.']);
    &text[opening.find(text).map_or(0, |found| found.end())..]
}

/// The shape for words such as "strictly non-increasing".
pub fn order(words: &str) -> &'static str {
    let words = words.to_lowercase();
    let rises = words.contains("increasing") || words.contains("ascending");
    match (words.contains("strictly"), rises != words.contains("non")) {
        (true, true) => "increasing",
        (true, false) => "decreasing",
        (false, true) => "sorted",
        (false, false) => "descending",
    }
}

/// The items of "a, b and c".
pub fn items(list: &str) -> Vec<&str> {
    let item = pattern!(r"(?:\{[^{}]*\}|\([^()]*\)|\[[^\]]*\]|[^, ])+");
    let words = item.find_iter(list).map(|word| word.as_str());
    words.filter(|word| !["and", "or"].contains(word)).collect()
}

/// Whether the edges that a story speaks of go one way.
pub fn is_of_directed_graph(story: &str) -> bool {
    pattern!(r"(?i)(?:^|[^-\w])(?:uni-?)?direct(?:ed|ional)|one[- ]way\b|one direction|teleporter|flight|\boriented|prerequisite|must be \w+ before")
        .is_match(story)
        && !pattern!(r"(?i)undirected|two-way|bi-?directional|both directions").is_match(story)
}
