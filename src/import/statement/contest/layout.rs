//! The lines of an input as a statement gives them, and the `format` that says the same.

use std::collections::BTreeMap;

use regex::Captures;

use crate::import::statement::pattern::pattern;

#[derive(Clone, Default)]
pub struct InputLayout {
    /// The `t` of `t tests:`.
    pub tests: Option<String>,
    pub lines: Vec<InputLine>,
    /// Some of it comes from the samples, and not from the statement's words.
    pub is_guessed: bool,
}

#[derive(Clone)]
pub enum InputLine {
    Values(Vec<InputValue>),
    Rows(String, Vec<InputLine>),
    /// One of the forms that a row may take.
    Alternative(Vec<InputValue>),
    /// The statement has a line here, with this number, but does not say plainly what is on it.
    Unknown(usize),
}

#[derive(Clone, Default)]
pub struct InputValue {
    /// A number or a quoted word stands in the input as it is.
    pub name: String,
    /// The statement's name for it, which other values may have too.
    pub written: String,
    /// A list's first index, and its last.
    pub extent: Option<[String; 2]>,
    /// The list's items are letters, with no spaces between them.
    pub is_string: bool,
    /// What the statement adds to the number of its row, as it does 1 where the rows start from 2.
    pub shift: i64,
    /// The values that were described together have the same number.
    pub line: usize,
    /// The suffix of a field that is no integer, such as `:string`.
    pub kind: &'static str,
}

/// A value, with the count of each group of rows around it.
pub struct PlacedValue<'a> {
    pub value: &'a InputValue,
    pub rows: Vec<&'a str>,
    /// Its rows have nothing else.
    pub is_alone: bool,
}

enum LayoutPart<'a> {
    Value(&'a mut InputValue),
    Count(&'a mut String),
}

impl InputLine {
    /// The values of each row, if these are rows of one line.
    pub fn row(&self) -> Option<&Vec<InputValue>> {
        match self {
            InputLine::Rows(_, body) => match &body[..] {
                [InputLine::Values(values)] => Some(values),
                _ => None,
            },
            _ => None,
        }
    }
}

impl InputValue {
    pub fn single(name: &str, line: usize) -> InputValue {
        InputValue {
            name: name.into(),
            written: name.into(),
            line,
            ..InputValue::default()
        }
    }

    pub fn list(name: &str, first: &str, last: &str, line: usize) -> InputValue {
        InputValue {
            extent: Some([first.into(), last.replace(' ', "")]),
            ..InputValue::single(name, line)
        }
    }

    /// A number, or a word that is then quoted.
    pub fn fixed(word: &str, line: usize) -> InputValue {
        InputValue::single(
            &word
                .parse::<i64>()
                .map_or(format!("\"{word}\""), |number| number.to_string()),
            line,
        )
    }

    pub fn is_field(&self) -> bool {
        self.name
            .starts_with(|first: char| first.is_ascii_alphabetic())
    }

    pub fn is_text(&self) -> bool {
        self.kind == ":string"
    }

    pub fn is_list(&self) -> bool {
        self.extent.is_some() && !self.is_string
    }

    pub fn length(&self) -> Option<String> {
        let [first, last] = self.extent.as_ref()?;
        count_between(first, last)
    }

    fn word(&self) -> String {
        match self.extent.as_ref().filter(|_| self.is_list()) {
            Some([first, last]) if first == "1" => format!("{}[{last}]{}", self.name, self.kind),
            Some([first, last]) => format!("{}[{first}..{last}]{}", self.name, self.kind),
            None => format!("{}{}", self.name, self.kind),
        }
    }
}

impl PlacedValue<'_> {
    /// The name of its rows, which those of a lone string or list have, for rules on all of them.
    pub fn name_of_rows(&self) -> Option<String> {
        (self.is_alone && (self.value.is_text() || self.value.is_list()))
            .then(|| format!("all_{}", self.value.name))
    }

    /// Whether one of its indexes runs from the first to the last.
    pub fn has_range(&self, first: &str, last: &str) -> bool {
        let mut counts = self
            .rows
            .iter()
            .map(|count| count.to_string())
            .chain(self.value.length());
        count_between(first, &last.replace([' ', '{', '}'], ""))
            .is_some_and(|count| counts.any(|own| own == count))
    }
}

/// How many indexes there are from the first to the last.
pub fn count_between(first: &str, last: &str) -> Option<String> {
    let offset = pattern!(r"^(.*?)(?: ?([-+]) ?(\d+))?$").captures(last)?;
    let plus: i64 = match offset.get(2) {
        Some(sign) => format!("{}{}", sign.as_str(), &offset[3]).parse().ok()?,
        None => 0,
    };
    if let (Ok(last), Ok(first)) = (last.parse::<i32>(), first.parse::<i32>()) {
        return Some((i64::from(last) - i64::from(first) + 1).to_string());
    }
    Some(
        match plus.checked_add(1i64.checked_sub(first.parse().ok()?)?)? {
            0 => offset[1].into(),
            plus => format!("{}{plus:+}", &offset[1]),
        },
    )
}

impl InputLayout {
    /// In the order of the input, with the fixed words among them.
    pub fn values(&self) -> Vec<PlacedValue<'_>> {
        fn collect<'a>(lines: &'a [InputLine], rows: &[&'a str], found: &mut Vec<PlacedValue<'a>>) {
            for line in lines {
                match line {
                    InputLine::Rows(count, body) => {
                        collect(body, &[rows, &[count]].concat(), found)
                    }
                    InputLine::Values(values) | InputLine::Alternative(values) => {
                        let is_alone = !rows.is_empty() && lines.len() == 1 && values.len() == 1;
                        found.extend(values.iter().map(|value| PlacedValue {
                            value,
                            rows: rows.into(),
                            is_alone,
                        }));
                    }
                    InputLine::Unknown(_) => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.lines, &[], &mut found);
        found
    }

    pub fn fields(&self) -> Vec<PlacedValue<'_>> {
        self.values()
            .into_iter()
            .filter(|placed| placed.value.is_field())
            .collect()
    }

    pub fn field(&self, name: &str) -> Option<PlacedValue<'_>> {
        self.fields()
            .into_iter()
            .find(|placed| placed.value.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.tests.as_deref() == Some(name) || self.field(name).is_some()
    }

    /// Visits each count of rows and each value, in the order of the input.
    fn change(&mut self, visit: &mut dyn FnMut(LayoutPart)) {
        fn walk(lines: &mut [InputLine], visit: &mut dyn FnMut(LayoutPart)) {
            for line in lines {
                match line {
                    InputLine::Rows(count, body) => {
                        visit(LayoutPart::Count(count));
                        walk(body, visit);
                    }
                    InputLine::Values(values) | InputLine::Alternative(values) => values
                        .iter_mut()
                        .for_each(|value| visit(LayoutPart::Value(value))),
                    InputLine::Unknown(_) => {}
                }
            }
        }
        walk(&mut self.lines, visit);
    }

    /// The same with a change to the field of that name.
    pub fn with(&self, name: &str, change: impl Fn(&mut InputValue)) -> InputLayout {
        let mut layout = self.clone();
        layout.change(&mut |part| match part {
            LayoutPart::Value(value) if value.name == name => change(value),
            _ => {}
        });
        layout
    }

    /// Numbers each name that comes again, or is that of an index, so that a rule can be about one field alone.
    pub fn with_own_names(mut self) -> InputLayout {
        let written = Vec::from_iter(self.fields().iter().map(|placed| placed.value.name.clone()));
        let mut taken = Vec::from_iter(
            ["i".to_string(), "j".into()]
                .into_iter()
                .chain(self.tests.clone()),
        );
        let mut latest = BTreeMap::<String, String>::new();
        self.change(&mut |part| {
            let rename = |count: &mut String| {
                let own =
                    |found: &Captures| latest.get(&found[0]).cloned().unwrap_or(found[0].into());
                *count = pattern!(r"[A-Za-z]\w*").replace_all(count, own).into();
            };
            match part {
                LayoutPart::Count(count) => rename(count),
                LayoutPart::Value(value) if value.is_field() => {
                    value.extent.iter_mut().flatten().for_each(rename);
                    let numbered = (2..)
                        .map(|number| format!("{}{number}", value.written))
                        .filter(|name| !written.contains(name));
                    let mut names = [value.written.clone()].into_iter().chain(numbered);
                    value.name = names.find(|name| !taken.contains(name)).unwrap_or_default();
                    taken.push(value.name.clone());
                    latest.insert(value.written.clone(), value.name.clone());
                }
                LayoutPart::Value(_) => {}
            }
        });
        self
    }

    /// The same with its first line taken for a number of tests, if that is a single value.
    pub fn as_tests(&self) -> Option<InputLayout> {
        let (None, [InputLine::Values(first), rest @ ..]) = (&self.tests, &self.lines[..]) else {
            return None;
        };
        let lines = match (&first[..], rest) {
            ([only], [InputLine::Rows(count, body)]) if *count == only.name => body.clone(),
            ([_], [_, ..]) => rest.to_vec(),
            _ => return None,
        };
        Some(InputLayout {
            tests: Some(first[0].name.clone()),
            lines,
            ..*self
        })
    }

    /// The lines of its `format`.
    pub fn format(&self) -> Vec<String> {
        let lines = self.format_lines(&self.lines);
        match &self.tests {
            Some(name) => [vec![format!("{name} tests:")], indented(lines)].concat(),
            None => lines,
        }
    }

    fn format_lines(&self, lines: &[InputLine]) -> Vec<String> {
        let words =
            |values: &[InputValue]| Vec::from_iter(values.iter().map(InputValue::word)).join(" ");
        let mut written = Vec::new();
        for line in lines {
            match line {
                InputLine::Values(values) => written.push(words(values)),
                InputLine::Alternative(values) => written.push(format!("| {}", words(values))),
                InputLine::Unknown(_) => {}
                InputLine::Rows(count, body) => match &body[..] {
                    [InputLine::Unknown(_)] => {}
                    [InputLine::Values(values)] => {
                        let name = self
                            .field(&values[0].name)
                            .and_then(|placed| placed.name_of_rows());
                        let name = name.map_or(String::new(), |name| format!("{name} = "));
                        written.push(format!("{name}{count} lines: {}", words(values)));
                    }
                    _ => {
                        let is_first = matches!(body.first(), Some(InputLine::Alternative(_)))
                            && !written.iter().any(|line| line.starts_with("queries"));
                        written.push(format!(
                            "{}{count} lines:",
                            if is_first { "queries = " } else { "" }
                        ));
                        written.extend(indented(self.format_lines(body)));
                    }
                },
            }
        }
        written
    }
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| format!("  {line}")).collect()
}
