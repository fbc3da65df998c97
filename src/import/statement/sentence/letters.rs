//! Reads a statement's words for an alphabet, or for a set of values.

use crate::import::statement::pattern::pattern;

/// Words that add nothing to a list of letters.
const FILLERS: &str = "a an the of and or either only one some any both from in to english latin alphabet \
    character characters letter letters value values string strings integer integers valid possible special \
    following operator operators sign signs symbol plus minus negative dot dots period periods slash comma commas \
    parentheses round square curly bracket brackets vertical bar bars asterisk asterisks underscore dash hyphen \
    with equal set numeric list i.e e.g s out inclusive";

/// What a phrase allows.
#[derive(Default)]
pub struct Allowed {
    /// Ranges as an alphabet writes them, such as `a-z`.
    ranges: Vec<String>,
    /// The letters that were given one by one.
    literals: Vec<String>,
}

impl Allowed {
    /// Gives `None` if any word of the phrase is not understood.
    pub fn read(phrase: &str) -> Option<Allowed> {
        let token = pattern!(concat!(
            r#"(?:from |between )?['"]?(?<first>[a-zA-Z]\b|\d\b)['"]?(?: to | through |-)['"]?(?<last>[a-zA-Z]\b|\d\b)['"]?"#,
            r#"|(?:in the range|between) \[?'(?<low>\w)'(?:,| and) '(?<high>\w)'"#,
            r#"|'(?<letter>\\?.|[^']+)'|"(?<text>(?:[^"\\]|\\.)*)"|(?<number>-?\d+(?:,000\b)*(?:\^\d+)?(?: ?[*+-] ?\d+(?:\^\d+)?)*)|(?<word>[A-Za-z]+(?:-case|\.[eg])?)|(?<other>[\^*/<=>…]|\.\.|\.\d)"#
        ));
        let mut allowed = Allowed::default();
        let mut words = Vec::new();
        for found in token.captures_iter(&phrase.replace("and/or", "and")) {
            let group = |name| found.name(name).map(|group| group.as_str());
            // A formula that is taken apart into its numbers would say something else.
            group("other").is_none().then_some(())?;
            if let Some((first, last)) = group("first")
                .zip(group("last"))
                .or(group("low").zip(group("high")))
            {
                allowed.ranges.push(format!("{first}-{last}"));
            }
            let literal = group("letter").or(group("text")).or(group("number"));
            allowed.literals.extend(literal.map(|text| {
                if text.len() == 2 {
                    text.replacen('\\', "", 1)
                } else {
                    text.into()
                }
            }));
            words.extend(group("word").map(|word| word.to_lowercase().replace("-case", "case")));
        }
        allowed.add_classes(&words)?;
        (!allowed.ranges.is_empty() || !allowed.literals.is_empty()).then_some(allowed)
    }

    /// A class such as "digits" is narrowed by any of its members that the phrase goes on to name.
    fn add_classes(&mut self, words: &[String]) -> Option<()> {
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let (lower, upper) = (
            ["lowercase", "lower", "small"],
            ["uppercase", "upper", "capital"],
        );
        let (digits, spaces) = (["digit", "digits", "numerals"], ["space", "spaces"]);
        let others = [
            "case",
            "alphabetic",
            "alphabets",
            "printable",
            "ascii",
            "symbols",
        ];
        let known = [&lower[..], &upper, &digits, &spaces, &others].concat();
        let is_known = |word: &String| {
            known.contains(&word.as_str()) || FILLERS.split_whitespace().any(|own| own == word)
        };
        words.iter().all(is_known).then_some(())?;
        let named = [&self.ranges[..], &self.literals].concat().concat();
        let lacks = |class: fn(&char) -> bool| !named.chars().any(|letter| class(&letter));
        let has_any_case = has(&["letter", "letters", "alphabet", "alphabets"])
            && !has(&lower)
            && !has(&upper)
            && lacks(char::is_ascii_alphabetic)
            && (named.is_empty() || has(&["english"]) || has(&digits));
        let has_symbols = has(&["symbols", "symbol"]) && lacks(char::is_ascii_punctuation);
        if has(&["ascii"]) {
            // Numbers here are codes, and not letters.
            self.literals
                .iter()
                .all(|literal| literal == "256")
                .then_some(())?;
            self.literals.clear();
        }
        for (is_named, range) in [
            (
                (has(&lower) || has_any_case) && lacks(char::is_ascii_lowercase),
                "a-z",
            ),
            (
                (has(&upper) || has_any_case) && lacks(char::is_ascii_uppercase),
                "A-Z",
            ),
            (has(&digits) && lacks(char::is_ascii_digit), "0-9"),
            (has(&["ascii"]), " -~"),
            (has_symbols, "!-~"),
        ] {
            self.ranges.extend(is_named.then(|| range.to_string()));
        }
        if has(&["round", "parentheses"]) && !named.contains('(') {
            self.literals.extend(["(".into(), ")".into()]);
        }
        if has(&spaces) && !named.contains(' ') {
            self.literals.push(" ".into());
        }
        Some(())
    }

    pub fn is_several(&self) -> bool {
        self.has_ranges() || self.literals.len() > 1
    }

    pub fn has_ranges(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// A dash comes last, where it cannot be taken for a range.
    pub fn as_alphabet(&self) -> String {
        let singles = self.literals.concat();
        let dash = if singles.contains('-') { "-" } else { "" };
        quoted(&format!(
            "{}{}{dash}",
            self.ranges.concat(),
            singles.replace('-', "")
        ))
    }

    pub fn as_set(&self, is_text: bool) -> String {
        let spell = |literal: &String| {
            if is_text {
                quoted(literal)
            } else {
                literal.replace(',', "")
            }
        };
        format!(
            "{{{}}}",
            Vec::from_iter(self.literals.iter().map(spell)).join(", ")
        )
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
