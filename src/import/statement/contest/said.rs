//! What a contest's statement says of its input, and how sure it is that each such thing is a rule.

use regex::Captures;

use crate::import::statement::pattern::pattern;

#[derive(Clone)]
pub struct Said {
    /// With its formulas between `$`.
    pub text: String,
    /// The line that was described last. A list of constraints is about all of them.
    pub line: Option<usize>,
    pub force: Force,
    /// The words that make a sentence of an explanation, such as "$a$ is".
    pub subject: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Force {
    /// In the list of constraints, or in brackets. If it is not understood, it is unread.
    Rule,
    /// Another sentence on the input. It is unread only if it has a word that sets a condition.
    Sentence,
    /// Words that say what a value is for. Fewer words set a condition there.
    Explanation,
}

impl Said {
    pub fn new(text: &str, line: Option<usize>, force: Force) -> Said {
        Said {
            text: text.into(),
            line,
            force,
            subject: String::new(),
        }
    }

    pub fn may_narrow(&self) -> bool {
        let binding = pattern!(
            r"(?i)guarantee|in a picture|\bassume|\b(?:is|are) (?:all |pairwise )?(?:distinct|different|unique|sorted|even|odd|prime)\b"
        );
        let bounding = pattern!(r"(?i)exceed|\bat (?:most|least)\b");
        let narrowing = pattern!(concat!(
            r"(?i)[<>]|!=|\b(?:distinct|unique\w*|permutations?|sorted|(?:in|de)creasing|(?:a|de)scending|chronological\w*|(?:co)?prime|odd|even|consist\w*",
            r"|multiples? of|powers? of (?:\$?\d|two)|smallest to|largest to|(?:lower|upper)-?case|palindrom\w*|divisible|positive|(?:non-?)?negative|non-?zero|between \S+ and \S+$|in the range|of length)\b",
        ));
        let in_sentences = pattern!(
            r"(?i)\b(?:different|exactly|either|only|no|none|never|must|always|connected|simple|valid|correct|twice|same|at random|without (?:self|loops|multi|rep|dup)\w*|(?:does|do|is|are|has|have|will|can) ?not|(?:is|forms?) an? (?:\w+ )?tree)\b"
        );
        let explaining = pattern!(
            r"(?i)^(?:(?:and )?if|print|otherwise|for example|in particular|(?:it|this|that|they|these (?:\w+ )?numbers|number \S+) (?:means?|denotes?|represents?))\b|^(?:the )?(?:number|length|size|amount|indice)s? of [^<>]*$"
        );
        let is_explaining = explaining.is_match(&self.text);
        let is_forbidding = self.force == Force::Sentence
            && pattern!(r"^If [^,]*, .*\b(?:never|(?:has|have|will) not)\b").is_match(&self.text);
        let is_narrowing = narrowing.is_match(&self.text)
            || self.force == Force::Sentence && in_sentences.is_match(&self.text);
        let is_binding = binding.is_match(&self.text)
            || bounding.is_match(&self.text)
                && !(is_explaining && self.force == Force::Explanation);
        let is_allowing = pattern!(r"\b(?:may|can|allowed)\b").is_match(&self.text)
            && !pattern!(r"[<>]|\b(?:only|no|not|cannot|never|without|reach\w*)\b")
                .is_match(&self.text);
        !self.is_idle()
            && (self.force == Force::Rule
                || is_binding
                || is_narrowing && (!is_explaining || is_forbidding) && !is_allowing)
    }

    /// Whether it only leads to the next sentence, numbers things, or is about something other than the tests.
    pub fn is_idle(&self) -> bool {
        let idle = pattern!(concat!(
            r"(?i)standard input|(?:multiple|several|one or more) (?:independent )?(?:test ?cases|sets of)|\bfollows?[.:]?$|following (?:\w+ )?(?:formats?|forms?|types?)[^:]*:?$",
            r"|^(?:the |assume that the )?[\w ]+ are numbered |%lld|I64d|cin, cout|\?$|in the form:$|^(?:it can be (?:shown|proved|proven)|(?:one|we) can (?:show|prove))",
            r"|\bis given as a string\.?$|^for each test case:$|\bworth (?:another )?\$?\d+\$? points|points will be awarded|\bfor hacks\b|^each (?:query|operation) is (?:in|of) (?:one of )?the\b|^each of the given queries is of one",
        ));
        let has_rule = pattern!(r"(?i)guarantee|exceed|distinct|\bno\b|[<>]|\band \$[^$]*=")
            .is_match(&self.text)
            || self.force == Force::Rule && pattern!(r"follows?\.$").is_match(&self.text);
        let is_aside = pattern!(r"\bpoints\b|for hacks|\?$").is_match(&self.text);
        idle.is_match(&self.text) && (is_aside || !has_rule)
    }

    /// Whether an idle sentence is one that every statement has, which nobody need check.
    pub fn is_routine(&self) -> bool {
        pattern!(r"(?i)standard input|test ?cases?\b|:$|%lld|I64d|cin, cout|\bpoints\b")
            .is_match(&self.text)
    }
}

/// Takes the brackets that hold comparisons out of a sentence, and gives what was in them too.
pub fn split_off_bounds(sentence: &str) -> (String, Vec<String>) {
    let mut bounds = Vec::new();
    let rest = pattern!(r"\$[^$]*\$| ?\(((?:\$[^$]*\$|[^()$])*)\)").replace_all(
        sentence,
        |found: &Captures| {
            let Some(inner) = found.get(1).filter(|inner| {
                pattern!(r"^(?:[^`'\x22]|`[^`]*`)*?(?:in a picture|[<>]|!=|\| ?=|\\in\b|\\in\{)")
                    .is_match(inner.as_str())
            }) else {
                return found[0].to_string();
            };
            // Each part is read by itself, so that one that is not understood does not take the others with it.
            let apart = pattern!(r"([<>=][^$]*\$)(?:,|,? and) (\$[^$]*[<>=]|\[)")
                .replace_all(inner.as_str(), "$1;$2");
            let mut is_in_formula = false;
            for part in apart.split(';') {
                let opening = if is_in_formula { "$" } else { "" };
                is_in_formula ^= part.matches('$').count() % 2 == 1;
                bounds.push(format!(
                    "{opening}{}{}",
                    part.trim(),
                    if is_in_formula { "$" } else { "" }
                ));
            }
            String::new()
        },
    );
    (rest.into(), bounds)
}
