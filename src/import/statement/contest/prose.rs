//! Reads a layout from sentences such as "The second line contains $n$ integers $a_1, …, a_n$".

use super::layout::{InputLayout, InputLine, InputValue};
use super::{block, formula};
use crate::import::statement::pattern::pattern;

const NUMBER_WORDS: [&str; 10] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];

/// The layout so far, and what else the sentences have said.
#[derive(Default)]
pub struct ProseReading {
    pub layout: InputLayout,
    /// Rules that stood in brackets, or as adjectives.
    pub rules: Vec<String>,
    /// The sentences that give no line, and the ends of those that go on to explain theirs.
    pub others: Vec<String>,
    /// A number of rows has been given, and their values have not.
    awaited_rows: Option<String>,
    /// The names that have an index somewhere, of which one may be that of a list that its line does not name.
    indexed_names: String,
}

pub fn number_in(word: &str) -> Option<String> {
    let place = NUMBER_WORDS
        .iter()
        .position(|own| own.eq_ignore_ascii_case(word));
    place.map(|number| number.to_string())
}

pub fn read(sentences: &[String], constraints: &[String]) -> Option<ProseReading> {
    let mut reading = ProseReading::default();
    for sentence in sentences.iter().chain(constraints) {
        reading.indexed_names.extend(
            pattern!(r"\b([a-z])_(?:i\b|\{i, ?j\})")
                .captures_iter(sentence)
                .map(|found| found[1].to_string()),
        );
    }
    for sentence in sentences {
        let is_of_lines = pattern!(
            r"(?i)\blines?\b|^(?:then|next|finally|after th\w+),? (?:there|follow)|^(?:the|each) (?:input|test|test ?case|first|second)(?: data)? (?:contains?|consists?)|^(?:each|the) (?:query|description) (?:contains|consists)|^(?:each|the) \w+(?: case)? is (?:described|given) (?:by|as|with) "
        );
        let sentence = &sentence.replace("line segments", "segments");
        match is_of_lines.is_match(sentence)
            && !pattern!(r"(?i)guarantee|assume|same line|^[^:]*line segment[^:]*$")
                .is_match(sentence)
        {
            true => reading.add(sentence)?,
            false => reading.others.push(sentence.clone()),
        }
    }
    (reading.awaited_rows.is_none() && !reading.layout.lines.is_empty()).then_some(reading)
}

/// Takes the brackets that hold comparisons out of a sentence, and gives those too.
pub fn split_off_bounds(sentence: &str) -> (String, Vec<String>) {
    let mut bounds = Vec::new();
    let rest = pattern!(r"\$[^$]*\$| ?\(((?:\$[^$]*\$|[^()$])*)\)").replace_all(
        sentence,
        |found: &regex::Captures| match found
            .get(1)
            .filter(|inner| inner.as_str().contains(['<', '>']) || inner.as_str().contains("!="))
        {
            Some(inner) => {
                let apart =
                    pattern!(r"([<>=][^$]*\$)(?:,|,? and) ").replace_all(inner.as_str(), "$1;");
                bounds.extend(apart.split(';').map(formula::bare));
                String::new()
            }
            None => found[0].into(),
        },
    );
    (rest.into(), bounds)
}

impl ProseReading {
    fn add(&mut self, sentence: &str) -> Option<()> {
        let (text, bounds) = split_off_bounds(sentence);
        self.rules.extend(bounds);
        let text = pattern!(r"\$(\w)\$(-|th\b)").replace_all(&text, "$1$2");
        let text = pattern!(r"\$,? ?(?:\$?…\$?,? ?)\$").replace_all(&text, ", …, ");
        let text = text.replace("$, $", ", ");
        let intro = pattern!(r"(?:\$([^$]+)\$|(?:[Nn]ext|following|are) (\w+)) (?:following |subsequent |more |next |input )?(?:lines|rows)\b").captures(&text);
        let count = intro.as_ref().and_then(|found| {
            found
                .get(1)
                .map(|count| count.as_str().replace(' ', ""))
                .or_else(|| number_in(&found[2]))
        });
        let after = intro
            .as_ref()
            .filter(|_| count.is_some())
            .map_or(0, |found| found.get_match().end());
        if count.is_some() && count != self.layout.tests {
            self.awaited_rows = count.filter(|_| self.awaited_rows.is_none());
            self.awaited_rows.as_ref()?;
        }
        let tail = &text[after..];
        let quoted = pattern!(r#"["“]((?:\$[^$]+\$ ?|[-+?!] )+)["”]"#).captures_iter(tail);
        let forms: Vec<_> = quoted
            .map(|found| block::form(&formula::bare(&found[1])))
            .collect::<Option<_>>()?;
        let body = match &forms[..] {
            [] => match self.values(tail)? {
                values if values.is_empty() => return Some(()),
                values => vec![InputLine::Values(values)],
            },
            [only] => vec![InputLine::Values(only.clone())],
            _ => forms.iter().cloned().map(InputLine::Alternative).collect(),
        };
        if !forms.is_empty() {
            self.others
                .extend(tail.rsplit(['"', '”']).next().map(String::from));
        }
        let is_first = self.layout.lines.is_empty() && self.layout.tests.is_none();
        match (self.awaited_rows.take(), &body[..]) {
            (Some(count), _) => self.layout.lines.push(InputLine::Rows(count, body)),
            (None, [InputLine::Values(values)])
                if is_first
                    && values.len() == 1
                    && pattern!(r"(?i)number of (?:\w+ )?(?:test|sets|cases)").is_match(&text) =>
            {
                self.layout.tests = Some(values[0].name.clone())
            }
            (None, _) => self.layout.lines.extend(body),
        }
        Some(())
    }

    /// The values that the sentence says a line has. `None` if it names some that cannot be read.
    fn values(&mut self, text: &str) -> Option<Vec<InputValue>> {
        let typed = pattern!(
            r"(?:\$[^$]+\$ |\b(?:an?|the|one|two|three|four|five|six|\d) )(?:[\w-]+,? ){0,3}?(?:integers?|strings?|words?|characters|letters|digits|numbers|number \$)"
        );
        let verb = pattern!(
            r"\b(?:contains?|containing|has|have|consists? of|consisting of|includes?|there (?:is|are)|gives?|(?:given|described) (?:by|as|with)) "
        );
        let weak_verb = || pattern!(r"^(?: follow,?)?(?: each)? (?:with|of) ").find(text);
        let Some(start) = verb.find(text).or_else(weak_verb).map(|verb| verb.end()) else {
            self.others.push(text.into());
            return Some(Vec::new());
        };
        let marker = pattern!(
            r"\s*(?:[—–]|\s-\s|:| ?\(|,? (?:where|which|that|denoting|representing|describing|defining|indicating|meaning|specifying|giving|separated by|separated with|respectively)\b|, (?:the|separated) |, \$[^$]+\$ (?:is|—))"
        );
        let outside = |start: usize| {
            marker.find_iter(&text[start..]).find(|found| {
                text[..start + found.start()]
                    .matches('$')
                    .count()
                    .is_multiple_of(2)
            })
        };
        let mut end = outside(start).map_or(text.len(), |found| start + found.start());
        let mut start = start;
        // "the description of the test: two integers", and "three integers: $a$, $b$ and $c$".
        if !text[start..end].contains('$')
            && let Some(next) = outside(start).map(|found| start + found.end())
        {
            let rest = text[next..].trim_start();
            if rest.starts_with('$')
                || typed.find(rest).is_some_and(|found| found.start() == 0)
                    && !typed.is_match(&text[start..end])
            {
                start = next;
                end = outside(start).map_or(text.len(), |found| start + found.start());
            }
        }
        let (clause, explanation) = (text[start..end].trim().trim_end_matches('.'), &text[end..]);
        if pattern!(r"^(?:\S+ )?(?:lines|test ?cases)\b|^(?:the )?descriptions? ").is_match(clause)
        {
            return Some(Vec::new());
        }
        let values = match pattern!(
            r"^(?:(?:an?|the|one) )?((?:[\w-]+ ){0,2}?)(?:string|word)\b(?: \$(\w+?)(?:_i)?\$)?(.*)"
        )
        .captures(clause)
        {
            Some(found) if !found[3].trim_start().starts_with("and") => {
                let name = found
                    .get(2)
                    .map_or_else(|| self.free_name("stru"), |name| name.as_str().into());
                let made_of =
                    pattern!(r",? (?:that |which )?(consist\w* .*)").captures(explanation);
                let more = made_of
                    .as_ref()
                    .map_or("", |found| found.get(1).map_or("", |words| words.as_str()));
                self.rules.push(formula::bare(&format!(
                    "{name} is a {}string{} {more}",
                    &found[1], &found[3]
                )));
                self.others.push(
                    explanation
                        [..made_of.map_or(explanation.len(), |found| found.get_match().start())]
                        .into(),
                );
                return Some(vec![InputValue::single(&name)]);
            }
            _ => self.numbers(clause)?,
        };
        self.others.push(explanation.into());
        Some(values)
    }

    fn numbers(&mut self, clause: &str) -> Option<Vec<InputValue>> {
        let mut values = Vec::new();
        let mut count: Option<(String, &str)> = None;
        let pieces = Vec::from_iter(clause.split('$'));
        for at in (1..pieces.len()).step_by(2) {
            let (before, inner, after) = (pieces[at - 1], pieces[at], *pieces.get(at + 1)?);
            let plural = pattern!(r"^ (?:[\w-]+,? ){0,4}?(?:integers|integer $|numbers|strings|words|values|elements|characters|letters|digits|symbols)").find(after);
            let first_new = values.len();
            if let Some(noun) = plural.filter(|noun| !noun.as_str().starts_with(" and ")) {
                count.is_none().then_some(())?;
                count = Some((inner.replace(' ', ""), &after[..noun.end()]));
                continue;
            } else if let Some(run) = pattern!(
                r"^([A-Za-z]+)_\{?(?:i, ?)?(\d)\b.*…[, ]*([A-Za-z]+)_(?:\{(?:i, ?)?(.+)\}|(\w+))$"
            )
            .captures(inner)
            {
                (run[1] == run[3]).then_some(())?;
                let last = run
                    .get(4)
                    .or(run.get(5))?
                    .as_str()
                    .replace(' ', "")
                    .replace("_i", "");
                values.push(InputValue::list(&run[1], &run[2], &last));
                count = None;
            } else {
                let variable =
                    pattern!(r"^([A-Za-z]+(?:_\d|_[a-hk-z]\b)?)(?:_[ij]|_\{i, ?j\}|_ij)?$");
                let names = pattern!(r"[A-Za-z]+_\{[^}]*\}|[^, ]+").find_iter(inner);
                let names: Vec<String> = names
                    .map(|name| Some(variable.captures(name.as_str())?[1].into()))
                    .collect::<Option<_>>()?;
                match (count.take(), &names[..]) {
                    (Some((length, _)), [only]) if length.parse::<u32>().is_err() => {
                        values.push(InputValue::list(only, "1", &length.replace("_i", "")))
                    }
                    _ => values.extend(names.iter().map(|name| InputValue::single(name))),
                }
            }
            // "two positive integers $n$ and $m$" speaks of both.
            let adjectives = if pattern!(r"^,? (?:and )?$").is_match(before) {
                pieces[0]
            } else {
                before
            };
            for value in &values[first_new..] {
                self.add_adjectives(value, adjectives);
            }
        }
        if let Some((length, noun)) = count {
            let name = self.free_name(
                if pattern!("characters|letters|symbols").is_match(noun) {
                    "stru".into()
                } else {
                    self.indexed_names.clone() + "xabc"
                }
                .as_str(),
            );
            let value = InputValue::list(&name, "1", &length);
            self.add_adjectives(&value, noun);
            values.push(value);
        }
        self.others
            .extend(pieces.last().filter(|_| pieces.len() > 1).map(|end| {
                pattern!(r"^ (?:[\w-]+,? ){0,4}?(?:integers|numbers|characters|letters)\b")
                    .replace(end, "")
                    .into()
            }));
        Some(values)
    }

    fn add_adjectives(&mut self, value: &InputValue, words: &str) {
        let name = &value.name;
        let each = if value.extent.is_some() {
            format!("{name}_i")
        } else {
            name.clone()
        };
        let plain = pattern!(
            r"^(?:an?|the|of|and|space|separated|space-separated|pairwise|exactly|more|real|integers?|numbers|values|elements|strings|words|characters|digits|symbols|sequence|array)$"
        );
        let known = pattern!(
            r"^(?:non-?negative|non-?zero|positive|distinct|different|odd|even|prime|permutation|sorted)$"
        );
        let adjectives = pattern!(r"(?:lower|upper)-?case.*letters|[A-Za-z-]+")
            .find_iter(words)
            .map(|word| word.as_str());
        // A single value is often named by what it counts, where a list's words all describe its items.
        for word in adjectives
            .filter(|word| known.is_match(word) || value.extent.is_some() && !plain.is_match(word))
        {
            self.rules.push(match word {
                "positive" => format!("1 <= {each}"),
                "non-negative" | "nonnegative" => format!("0 <= {each}"),
                "non-zero" | "nonzero" => format!("{each} != 0"),
                "distinct" | "different" => format!("{name} is distinct"),
                letters if letters.ends_with("letters") => format!("{name} consists of {letters}"),
                shape => format!("{name} is {shape}"),
            });
        }
    }

    /// The first of the letters that no field has as its name.
    fn free_name(&self, letters: &str) -> String {
        let mut names = letters.chars().map(String::from);
        names
            .find(|name| !self.layout.has(name))
            .unwrap_or_default()
    }
}
