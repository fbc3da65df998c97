//! Reads what a sentence says is on a line: "two distinct integers $u$ and $v$ — the ends of an edge".

use super::formula;
use super::layout::InputValue;
use super::prose::ProseReading;
use super::said::{Force, Said};
use super::typed_noun::TypedNoun;
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::wording::items;

/// The pieces between the marks at which a sentence turns to explaining. No formula or quote is cut.
fn pieces(text: &str) -> Vec<&str> {
    let marks = pattern!(
        r#"\$[^$]*\$|`[^`]*`|"[^"]*"|'.'|(\s*—\s*|\s–\s*|\s-\s|[:;] ?| ?[()] ?|,? (?:where|denoting|representing|describing|defining|indicating|meaning|specifying|giving|standing for|separated (?:by|with)|(?:which|that) (?:represent|denote|describe|show|mean|indicate|determine|correspond|provide)s?)\b|, (?:the|space-separated) )"#
    );
    let mut start = 0;
    let mut found = Vec::new();
    for mark in marks.captures_iter(text).filter_map(|found| found.get(1)) {
        found.push(&text[start..mark.start()]);
        start = mark.end();
    }
    found.push(&text[start..]);
    found
}

impl ProseReading {
    /// Empty if the words name no value and no kind of value.
    pub fn values(&mut self, tail: &str, is_row: bool) -> Vec<InputValue> {
        let tail = pattern!(r" \((?:representing|denoting|meaning|indicating) [a-z -]*\)")
            .replace_all(tail, "");
        let tail = pattern!(r", (\$[^$]+\$ (?:is|—)|each (?:either|an?|of which) )")
            .replace_all(&tail, "; $1");
        let tail = pattern!(r"\$,? ?(?:\$?…\$?,? ?)\$")
            .replace_all(&tail, ", …, ")
            .replace("$, $", ", ");
        let more = pattern!(
            r",? (?:followed by|(?:and )?then(?: follows?)?) |,? and ((?:(?:an?|one) )?(?:[\w-]+ ){0,2}(?:integer|number|symbol|letter|character|word) \$|an? (?:[\w-]+ ){0,2}string |\$[^$]+\$ (?:[\w-]+ ){0,2}(?:integers|numbers))"
        );
        let segments = more.replace_all(&tail, "\n$1");
        let mut values = Vec::new();
        for segment in segments.lines() {
            let mut own = self.values_of_segment(segment, is_row);
            own.retain(|value| {
                values
                    .iter()
                    .all(|earlier: &InputValue| earlier.name != value.name)
            });
            self.declared.extend(own.clone());
            values.extend(own);
        }
        values
    }

    fn values_of_segment(&mut self, text: &str, is_row: bool) -> Vec<InputValue> {
        let pieces = pieces(text);
        let first_typed = pieces
            .iter()
            .take(2)
            .enumerate()
            .find_map(|(at, piece)| Some((at, TypedNoun::first_in(piece)?)));
        let wanted = first_typed
            .as_ref()
            .and_then(|(_, typed)| typed.fixed_count());
        let (mut values, mut first_named) = (Vec::new(), None);
        for (at, piece) in pieces.iter().enumerate() {
            let typed = first_typed
                .as_ref()
                .filter(|(own, _)| *own <= at)
                .map(|(_, typed)| typed);
            if values.is_empty() && at < 3
                || wanted.is_some_and(|count| {
                    values.len() < count
                        && values
                            .iter()
                            .all(|value: &InputValue| value.extent.is_none())
                })
            {
                self.add_named(piece, typed, is_row, &mut values);
                first_named = first_named.or((!values.is_empty()).then_some(at));
            }
        }
        let typed = first_typed.filter(|(at, _)| first_named.is_none_or(|named| *at <= named));
        if let Some((_, typed)) = &typed {
            values = self.counted(values, typed, text, is_row);
        }
        if values.is_empty() {
            return values;
        }
        let subject = match &values[..] {
            [only]
                if only.extent.is_some()
                    && !typed
                        .as_ref()
                        .is_some_and(|(_, typed)| typed.is_of_letters()) =>
            {
                format!(
                    "the values of ${}{}$ are",
                    only.name,
                    if is_row { "_i" } else { "" }
                )
            }
            _ => format!(
                "${}$ is",
                Vec::from_iter(values.iter().map(|value| &*value.name)).join(", ")
            ),
        };
        let own_names =
            |found: &regex::Captures| match formula::variables(&found[0]).iter().any(|one| {
                values
                    .iter()
                    .any(|value| value.name == *one || value.name == formula::base_of(one))
            }) && !found[0].contains(['=', '<', '>'])
            {
                true => String::new(),
                false => found[0].to_string(),
            };
        for (at, piece) in pieces.iter().enumerate() {
            let mut rest = *piece;
            if let Some((_, typed)) = typed.as_ref().filter(|(own, _)| *own == at) {
                rest = &piece[typed.end..];
                if typed.is_of_letters() {
                    let more = pattern!(r"^(?: \$[^$]*\$)?(?: long)?,?(?: and consists? of)?")
                        .replace(rest, "");
                    if !typed.adjectives.is_empty() || !more.trim_matches([' ', '.']).is_empty() {
                        self.explain(
                            &subject,
                            &format!("consisting of {}{}{more}", typed.adjectives, typed.noun),
                        );
                    }
                    continue;
                }
                self.describe(&subject, typed, &values);
            }
            match at
                <= first_named
                    .or(typed.as_ref().map(|(own, _)| *own))
                    .unwrap_or(0)
            {
                true => self.explain(
                    &subject,
                    &pattern!(r"(?:,? and |, | )?\$[^$]*\$").replace_all(rest, own_names),
                ),
                false => self.explain(&subject, rest),
            }
        }
        values
    }

    /// Adds the values that the piece's formulas name for the first time.
    fn add_named(
        &mut self,
        piece: &str,
        typed: Option<&TypedNoun>,
        is_row: bool,
        values: &mut Vec<InputValue>,
    ) {
        let formulas = pattern!(
            r"(\b(?:length|size|from|to|between|than|most|least|range|through) )?\$([^$]+)\$( (?:[\w-]+,? ){0,4}?(?:integers|numbers|strings|words|characters|letters|symbols|digits|values|elements|lines)\b)?"
        );
        let counts = |formula: &str, typed: &TypedNoun| {
            let formula = formula.replace(' ', "").replace("_i", "");
            typed.noun.starts_with("string")
                || typed
                    .count
                    .as_ref()
                    .is_some_and(|count| formula.ends_with(count))
        };
        // Only a line of several values can have one that is called `i` or `j`.
        let has_several = typed.and_then(TypedNoun::fixed_count) > Some(1);
        for found in formulas.captures_iter(piece) {
            let formula = &found[2];
            let is_count =
                found.get(3).is_some() && typed.is_some_and(|typed| counts(formula, typed));
            if found.get(1).is_some() || is_count {
                continue;
            } else if let Some(run) = self.run_in(formula, typed, is_row) {
                values.push(run);
                continue;
            }
            // Kattis writes "an integer $1 <= n <= 9$".
            let is_bound = formula.contains(['<', '>']);
            let spelled = match is_bound {
                true => formula::variables(&found[0]),
                false => items(formula.trim_matches(['(', ')']))
                    .into_iter()
                    .map(String::from)
                    .collect(),
            };
            let value = |one: &String| {
                self.value_named(one)
                    .filter(|_| has_several || !["i", "j"].contains(&&**one))
            };
            let mut named: Vec<_> = spelled
                .iter()
                .map(value)
                .collect::<Option<_>>()
                .unwrap_or_default();
            let is_referred_to =
                |old: &&InputValue| is_bound || self.is_count(old) && !formula.contains('_');
            let known = Vec::from_iter(self.declared.iter().filter(is_referred_to).chain(&*values));
            named.retain(|value| known.iter().all(|old| old.name != value.name));
            values.extend(named);
            if is_bound {
                self.say(&format!("${formula}$"), Force::Rule);
            }
        }
    }

    /// `a_1, …, a_n`, which in rows with no count of their own has one item a row.
    fn run_in(&self, formula: &str, typed: Option<&TypedNoun>, is_row: bool) -> Option<InputValue> {
        let formula = formula.contains('…').then(|| formula.replace('…', " "))?;
        let all = items(&formula);
        let item = pattern!(r"^([A-Za-z]+)(?:_\{|\[|\(|_)([ij],? ?)?(.+?)[}\])]?$");
        let (first, last) = (item.captures(all.first()?)?, item.captures(all.last()?)?);
        (first[1] == last[1] && first[3].parse::<u8>().is_ok()).then_some(())?;
        Some(match typed.and_then(|typed| typed.count.as_deref()) {
            None if is_row && first.get(2).is_none() => InputValue::single(&first[1], self.line),
            Some(count) if &first[3] == "1" && count.parse::<u32>().is_err() => {
                InputValue::list(&first[1], "1", count, self.line)
            }
            _ => InputValue::list(&first[1], &first[3], &last[3].replace("_i", ""), self.line),
        })
    }

    /// The values of the first line are only ever referred to, while the names of rows come again.
    fn is_count(&self, value: &InputValue) -> bool {
        value.extent.is_none()
            && (self
                .declared
                .first()
                .is_some_and(|first| first.line == value.line)
                || ["n", "m", "N", "M"].contains(&&*value.name))
    }

    /// `x_i` is `x`, and `x_{1i}` is `x_1`.
    fn value_named(&self, spelled: &str) -> Option<InputValue> {
        let subscripted = pattern!(
            r"^([A-Za-z]+\d?)(?:_(?:[ijl]|ij|\{i,? ?j\}|\{i ?\+ ?(1)\}|\{(\w),? ?[ij]\}|\{[ij],? ?(\d)\}|(\w+)))?$"
        );
        let found = subscripted.captures(spelled)?;
        let suffix = (3..=5)
            .find_map(|group| found.get(group))
            .map_or(String::new(), |own| format!("_{}", own.as_str()));
        Some(InputValue {
            shift: found.get(2).is_some().into(),
            ..InputValue::single(&format!("{}{suffix}", &found[1]), self.line)
        })
    }

    /// Makes a list of one name that stands for many values, and names the values that have none.
    fn counted(
        &mut self,
        mut values: Vec<InputValue>,
        typed: &TypedNoun,
        text: &str,
        is_row: bool,
    ) -> Vec<InputValue> {
        let is_plural = typed.noun.ends_with('s');
        let is_indexed = !is_row && pattern!(r"\$[A-Za-z]+_[ij]\$").is_match(text);
        let count = typed
            .count
            .clone()
            .or_else(|| self.last_count().filter(|_| is_plural && is_indexed))
            .filter(|count| count != "1");
        let is_text = pattern!("^(?:string|word|character|letter|symbol)").is_match(typed.noun);
        if values.is_empty() && (count.is_some() || !is_plural) {
            for _ in 0..if count.as_deref() == Some("2") { 2 } else { 1 } {
                let name = self.spare_name(text, is_text, is_row || count.is_some());
                values.push(InputValue::single(&name, self.line));
            }
        }
        match (count, &mut values[..]) {
            (Some(count), [only]) if only.extent.is_none() => {
                only.extent = Some(["1".into(), count])
            }
            (Some(count), [_, _, ..]) if count.parse::<u32>().is_err() => {
                values.truncate(values[0].extent.is_some().into())
            }
            _ => {}
        }
        if pattern!("^(?:string|word)").is_match(typed.noun) {
            values.iter_mut().for_each(|value| value.kind = ":string");
        }
        values
    }

    /// A variable that the sentence or the rest of the statement uses in this way, or else a new letter.
    pub fn spare_name(&mut self, text: &str, is_text: bool, is_indexed: bool) -> String {
        let suits = |spelled: &&String| {
            if is_text {
                spelled.starts_with('|') || spelled.starts_with(['s', 'S'])
            } else {
                !spelled.starts_with('|')
                    && (is_indexed && spelled.contains("_")
                        || formula::variables(text).contains(spelled))
            }
        };
        let is_free = |name: &String| {
            self.declared.iter().all(|value| value.name != *name) && !self.made_up.contains(name)
        };
        let used = self
            .spare
            .iter()
            .filter(suits)
            .map(|spelled| formula::base_of(spelled).to_string());
        let letters = if is_text { "s t r w" } else { "x y z w u v" }
            .split(' ')
            .map(String::from)
            .chain((1..).map(|number| format!("x{number}")));
        let unused = letters.filter(|name| {
            self.spare
                .iter()
                .all(|spelled| formula::base_of(spelled) != name)
        });
        let name = used.chain(unused).find(is_free).unwrap_or_default();
        self.made_up.push(name.clone());
        name
    }

    /// A single value is often named by what it counts, where a list's adjectives all describe its items.
    fn describe(&mut self, subject: &str, typed: &TypedNoun, values: &[InputValue]) {
        let idle = pattern!(
            r"\b(?:space[- ]sep[ae]rated|decimal|whitespace-separated|single|exactly|more|additional|following|initial|original|only|the|an?|one|two|three|four|five|six|\d+)\b,? ?"
        );
        let adjectives = idle.replace_all(typed.adjectives, "");
        let is_list = values.iter().any(|value| value.extent.is_some());
        let noun = if pattern!("^(?:letter|digit)").is_match(typed.noun) && !adjectives.is_empty() {
            typed.noun
        } else {
            ""
        };
        if !adjectives.is_empty() {
            let force = if is_list {
                Force::Rule
            } else {
                Force::Explanation
            };
            self.say(&format!("{subject} {adjectives}{noun}"), force);
        }
    }

    /// Words that may be about the line's values, or may be a sentence of their own.
    pub fn explain(&mut self, subject: &str, words: &str) {
        let words = words.trim_matches([' ', ',', '.', ':', '—']);
        if words.contains(|letter: char| letter.is_alphabetic()) {
            let said = Said::new(words, Some(self.line), Force::Explanation);
            self.said.push(Said {
                subject: subject.into(),
                ..said
            });
        }
    }
}
