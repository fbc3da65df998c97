//! Reads a layout from sentences such as "The second line contains $n$ integers $a_1, …, a_n$".
//!
//! `placing` finds where a line stands, and `line_values` reads what is on it. A count of rows may
//! come a sentence before their values. Prose often leaves something open, so there are several
//! `layouts`, and the samples choose.

use std::collections::BTreeMap;

use super::layout::{InputLayout, InputLine, InputValue};
use super::parts::Parts;
use super::placing::LinePlace;
use super::said::{Force, Said, split_off_bounds};
use super::{forms, formula};
use crate::import::statement::pattern::pattern;

#[derive(Default)]
pub struct ProseReading {
    tests: Option<String>,
    lines: Vec<InputLine>,
    /// The position in `lines` where rows of several lines start, and their count.
    group: Option<(usize, String)>,
    /// A number of rows has been given, and their values have not.
    awaited_rows: Option<String>,
    pub said: Vec<Said>,
    /// For each line, the sentences from the one that describes it up to the next such.
    pub words: BTreeMap<usize, String>,
    /// The number of the line that was described last.
    pub line: usize,
    pub declared: Vec<InputValue>,
    /// Variables that no line names, in their first spellings. A value with no name may be one of them.
    pub spare: Vec<String>,
    /// The names that were given to such values.
    pub made_up: Vec<String>,
    /// Those that a line names or a rule bounds, in the order in which they are first met.
    pub variables: Vec<InputValue>,
}

impl ProseReading {
    /// A first reading shows which names are spare.
    pub fn of(parts: &Parts) -> ProseReading {
        let first = ProseReading::with_spare(parts, Vec::new());
        let named = Vec::from_iter(
            first
                .declared
                .iter()
                .map(|value| &*value.name)
                .filter(|name| first.made_up.iter().all(|own| own != name)),
        );
        let is_spare = |spelled: &String| {
            !named.contains(&formula::base_of(spelled)) && !named.contains(&&**spelled)
        };
        let sentences = parts
            .input
            .iter()
            .chain(&parts.constraints)
            .chain(&parts.story);
        ProseReading::with_spare(
            parts,
            sentences
                .flat_map(|one| formula::variables(one))
                .filter(is_spare)
                .collect(),
        )
    }

    /// The sentences around a block of variables describe no line.
    pub fn beside_block(parts: &Parts) -> ProseReading {
        let said = parts
            .input
            .iter()
            .map(|one| Said::new(one, None, Force::Sentence));
        let spare = parts
            .constraints
            .iter()
            .flat_map(|one| formula::variables(one));
        ProseReading {
            said: said.collect(),
            spare: spare.collect(),
            ..ProseReading::default()
        }
    }

    fn with_spare(parts: &Parts, spare: Vec<String>) -> ProseReading {
        let mut reading = ProseReading {
            spare,
            ..ProseReading::default()
        };
        let next_line = pattern!(
            r"(?:[,;]|,? and|, while) ((?:the|each of the) (?:first|second|third|next|last|following|remaining) (?:\S+ )?lines? )"
        );
        let formulas = parts
            .input
            .iter()
            .chain(&parts.constraints)
            .flat_map(|one| pattern!(r"\$[^$]*\$").find_iter(one));
        let bounded = Vec::from_iter(
            formulas
                .filter(|one| one.as_str().contains('<'))
                .flat_map(|one| formula::variables(one.as_str())),
        );
        for sentence in &parts.input {
            let sentence = pattern!(r"^For [^,]*cases?, ").replace(sentence, "In each test case ");
            for part in next_line.replace_all(&sentence, "\n$1").lines() {
                reading.add(part);
                reading.note_variables(part, &bounded);
                let line = reading.line + usize::from(reading.awaited_rows.is_some());
                *reading.words.entry(line).or_default() += &format!("{part} ");
            }
        }
        reading.close_rows();
        reading.take_forms_from(&parts.story);
        reading
    }

    fn add(&mut self, sentence: &str) {
        let (text, bounds) = split_off_bounds(sentence);
        // An ordinal names no value. The one that places the line has a single spelling.
        let ordinal = pattern!(r"\$([^$]{1,7})\$(?:-| ?)th\b");
        let text = ordinal.replace(&text, "i-th");
        let text = ordinal.replace_all(&text, "$1-th");
        let text = pattern!(r"\bwill | \(and only\)").replace_all(&text, "");
        let is_of_line = self.add_forms(&text) || self.add_line(&text);
        match is_of_line {
            true => bounds.iter().for_each(|bound| self.say(bound, Force::Rule)),
            false => self.say(sentence, Force::Sentence),
        }
    }

    fn note_variables(&mut self, sentence: &str, bounded: &[String]) {
        for spelled in formula::variables(sentence) {
            let base = formula::base_of(&spelled);
            let declared = self
                .declared
                .iter()
                .find(|value| value.name == spelled || value.name == base);
            let is_bounded = bounded.iter().any(|own| formula::base_of(own) == base);
            let name = declared
                .map(|value| &*value.name)
                .or(is_bounded.then_some(base));
            if let Some(name) =
                name.filter(|name| self.variables.iter().all(|known| known.name != *name))
            {
                self.variables.push(InputValue::single(name, self.line));
            }
        }
    }

    pub fn say(&mut self, text: &str, force: Force) {
        self.said.push(Said::new(text, Some(self.line), force));
    }

    /// Gives false if the sentence does not say what a line has, or how many there are.
    fn add_line(&mut self, text: &str) -> bool {
        let place = LinePlace::of(text);
        if !place.is_of_line(self.awaited_rows.is_some(), self.lines.is_empty()) {
            return false;
        }
        let (head, tail, is_next) = (place.head, place.tail, place.is_next());
        match place.rows.clone() {
            Some(count) if Some(&count) == self.awaited_rows.as_ref() && !is_next => {}
            Some(count) => {
                self.close_rows();
                self.awaited_rows = Some(count).filter(|count| Some(count) != self.tests.as_ref());
            }
            None if pattern!(r"(?i)first line of (?:the )?(?:each|every|a|description)")
                .is_match(head)
                && !pattern!("(?i)test|case|input").is_match(head) =>
            {
                self.open_group()
            }
            None if pattern!(r"(?i)\bfirst\b").is_match(head) && self.awaited_rows.is_some() => {
                if pattern!(r"^\d+\*?[A-Za-z]")
                    .is_match(self.awaited_rows.as_deref().unwrap_or_default())
                    || self.lines.len() > 1
                {
                    self.open_group();
                }
                self.awaited_rows = None;
            }
            None if is_next => self.close_rows(),
            None if self.awaited_rows.is_none()
                && pattern!(r"(?:integers?|numbers?|string) \$").is_match(tail) =>
            {
                self.reopen_rows()
            }
            None => {}
        }
        self.add_values(text, tail, is_next)
            || place.rows.is_some()
            || pattern!(r"(?i)test ?cases|descriptions?\b").is_match(text)
    }

    fn add_values(&mut self, text: &str, tail: &str, is_next: bool) -> bool {
        self.line += 1;
        let is_same = pattern!(r"\b(?:same|similar) (?:format|form|way)\b").is_match(tail);
        let rows = self.awaited_rows.clone();
        let values = if is_same {
            self.same_values()
        } else {
            self.values(tail, rows.is_some())
        };
        if values.is_empty() {
            let is_unknown = is_next
                && rows.is_none()
                && !pattern!(r"(?i)lines|test ?cases|descriptions|empty|blank|follows?\.?$")
                    .is_match(text);
            match is_unknown {
                true => self.lines.push(InputLine::Unknown(self.line)),
                false => self.line -= 1,
            }
            self.explain("", tail);
            return is_unknown;
        }
        let is_first = self.lines.is_empty() && self.tests.is_none();
        match (self.awaited_rows.take(), &values[..]) {
            // "The next two lines contain $s$ and $t$."
            (Some(count), [_, _, ..])
                if count == values.len().to_string()
                    && !text.contains("_i")
                    && values.iter().all(|value| value.extent.is_none()) =>
            {
                self.lines.extend(
                    values
                        .into_iter()
                        .map(|value| InputLine::Values(vec![value])),
                );
            }
            (Some(count), _) => self
                .lines
                .push(InputLine::Rows(count, vec![InputLine::Values(values)])),
            (None, [only])
                if is_first
                    && pattern!(r"(?i)(?:number|amount) of (?:\w+ ){0,2}(?:test|sets|cases)")
                        .is_match(text) =>
            {
                self.tests = Some(only.name.clone())
            }
            (None, _) => self.lines.push(InputLine::Values(values)),
        }
        true
    }

    /// The values of the line before, and its rules, over again.
    fn same_values(&mut self) -> Vec<InputValue> {
        let rows = self.lines.iter().rev().find_map(|line| match line {
            InputLine::Rows(_, body) => body.first(),
            _ => None,
        });
        let Some(InputLine::Values(values)) = rows.filter(|_| self.awaited_rows.is_some()) else {
            return Vec::new();
        };
        let rules = self
            .said
            .iter()
            .filter(|said| said.line == Some(values[0].line) && said.force == Force::Rule);
        self.said.extend(Vec::from_iter(rules.map(|said| Said {
            line: Some(self.line),
            ..said.clone()
        })));
        values
            .iter()
            .map(|value| InputValue {
                line: self.line,
                ..value.clone()
            })
            .collect()
    }

    /// "The next $q$ lines have one integer each" may be followed by a sentence that names it.
    fn reopen_rows(&mut self) {
        let is_made_up = |value: &InputValue| self.made_up.contains(&value.name);
        let is_unnamed = |line: &mut InputLine| {
            line.row()
                .is_some_and(|values| values.iter().all(is_made_up))
        };
        if let Some(InputLine::Rows(count, _)) = self.lines.pop_if(is_unnamed) {
            self.awaited_rows = Some(count);
        }
    }

    /// A fixed count with no values was only the height of what came next.
    fn close_rows(&mut self) {
        if let Some(count) = self
            .awaited_rows
            .take()
            .filter(|count| count.parse::<u32>().is_err())
        {
            self.line += 1;
            self.lines
                .push(InputLine::Rows(count, vec![InputLine::Unknown(self.line)]));
        }
    }

    /// "The next $2m$ lines describe the groups", or else there are as many as the last single value says.
    fn open_group(&mut self) {
        let awaited = self.awaited_rows.take().map(|count| {
            count
                .trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '*')
                .to_string()
        });
        let count = awaited
            .filter(|count| !count.is_empty())
            .or_else(|| self.last_count());
        self.group = count
            .filter(|_| !self.lines.is_empty())
            .map(|count| (self.lines.len(), count));
    }

    pub fn last_count(&self) -> Option<String> {
        self.lines.iter().rev().find_map(|line| match line {
            InputLine::Values(values) => Some(
                values
                    .iter()
                    .rfind(|value| value.extent.is_none())?
                    .name
                    .clone(),
            ),
            _ => None,
        })
    }

    /// Gives false unless the sentence has forms for the rows that are being described.
    fn add_forms(&mut self, text: &str) -> bool {
        let found = forms::in_sentence(text);
        if found.is_empty() || !found.iter().all(|words| forms::is_marked(words)) {
            return false;
        }
        let first_quote = text.find(['"', '“', '«', '`']).unwrap_or(0);
        if first_quote > 0 && text[..first_quote].contains(" lines") {
            self.add_line(&text[..first_quote]);
        }
        if let Some(count) = self.awaited_rows.take() {
            self.lines.push(InputLine::Rows(count, Vec::new()));
        }
        let is_form = |row: &InputLine| matches!(row, InputLine::Alternative(_));
        let body = match self.lines.last_mut() {
            Some(InputLine::Rows(_, body)) if body.iter().all(is_form) => body,
            _ => return false,
        };
        for words in found {
            self.line += 1;
            body.push(forms::alternative(&words, self.line));
        }
        self.explain(
            "",
            pattern!(r#"^.*["”»]|^(?:\$[^$]+\$ ?|`[^`]+` ?)+"#)
                .replace(text, "")
                .as_ref(),
        );
        true
    }

    /// Queries "in the format described above" have their forms, and any bounds, in the story.
    fn take_forms_from(&mut self, story: &[String]) {
        let written = Vec::from_iter(
            story
                .iter()
                .flat_map(|one| forms::in_sentence(&split_off_bounds(one).0)),
        );
        if let Some(InputLine::Rows(_, body)) = self.lines.last_mut()
            && matches!(body[..], [InputLine::Unknown(_)])
            && written.len() > 1
        {
            *body = forms::body(written, self.line + 1).unwrap_or_default();
        }
    }

    /// The likeliest comes first. Rows of several lines may end after any of the lines that follow.
    pub fn layouts(&self) -> Vec<InputLayout> {
        let layout = |lines| InputLayout {
            tests: self.tests.clone(),
            lines,
            is_guessed: false,
        };
        let mut layouts = Vec::new();
        if let Some((start, count)) = &self.group {
            for end in (start + 1..=self.lines.len()).rev() {
                let rows = InputLine::Rows(count.clone(), self.lines[*start..end].to_vec());
                let grouped = layout([&self.lines[..*start], &[rows], &self.lines[end..]].concat());
                layouts.push(
                    grouped
                        .as_tests()
                        .filter(|_| *start == 1 && end == self.lines.len())
                        .unwrap_or(grouped),
                );
            }
        }
        layouts.extend((!self.lines.is_empty()).then(|| layout(self.lines.clone())));
        layouts
    }
}
