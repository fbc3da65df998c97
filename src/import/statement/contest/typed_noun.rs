//! Finds the words that say how many values a line has, and of what type: "$n$ positive integers".

use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::wording::number_in;

pub struct TypedNoun<'a> {
    pub count: Option<String>,
    pub adjectives: &'a str,
    pub noun: &'a str,
    pub end: usize,
}

impl<'a> TypedNoun<'a> {
    pub fn first_in(text: &'a str) -> Option<Self> {
        let nouns = pattern!(
            r"(?:\$([^$]+)\$ |\b(an?|one|two|three|four|five|six|seven|eight|nine|ten|\d+|pairs? of|triples? of) )?((?:[\w-]+,? ){0,4}?)(integer numbers?|integers?|(?:real |whole )?numbers?|strings?|words?|characters?|letters?|symbols?|digits?|values|elements|coordinates)\b( of\b)?"
        );
        // "The number of rows" is no type, where "a string of digits" is one.
        let is_type = |found: &regex::Captures| {
            found.get(5).is_none() || pattern!("^(?:string|word)").is_match(&found[4])
        };
        let found = nouns.captures_iter(text).find(is_type)?;
        let spelled = found.get(2).map(|word| word.as_str());
        let inner = pattern!(r"^(?:.* )?(?:of|as|by|with|contains?|containing|each|is) ")
            .find(&found[3])
            .map_or(0, |words| words.end());
        let adjectives = &found.get(3)?.as_str()[inner..];
        let spelled = adjectives
            .split(' ')
            .find(|word| number_in(word).is_some())
            .or(spelled.filter(|word| inner == 0 || word.ends_with("of")));
        let fixed = match spelled {
            _ if found[3].contains("pair of")
                || spelled.is_some_and(|word| word.starts_with("pair")) =>
            {
                Some(2)
            }
            Some(word) if word.starts_with("triple") => Some(3),
            word => word.and_then(number_in),
        };
        let is_plural = found[4].ends_with('s') && inner == 0;
        let formula = found.get(1).filter(|_| {
            is_plural || found[4].starts_with("integer") && adjectives.is_empty() && inner == 0
        });
        let count = formula.map(|count| {
            count
                .as_str()
                .rsplit('=')
                .next()
                .unwrap_or_default()
                .replace(' ', "")
                .replace("_i", "")
        });
        Some(TypedNoun {
            count: count.or(fixed.map(|count| count.to_string())),
            adjectives,
            noun: found.get(4)?.as_str(),
            end: found.get(4)?.end(),
        })
    }

    pub fn fixed_count(&self) -> Option<usize> {
        self.count.as_ref()?.parse().ok()
    }

    pub fn is_of_letters(&self) -> bool {
        pattern!("^(?:character|letter|symbol)s$").is_match(self.noun)
    }
}
