//! The lines of an input as a statement gives them, before the samples show what kind each value is.

use std::collections::BTreeMap;

use crate::import::statement::pattern::pattern;

#[derive(Clone, Default)]
pub struct InputLayout {
    /// The `t` of `t tests:`.
    pub tests: Option<String>,
    pub lines: Vec<InputLine>,
}

#[derive(Clone)]
pub enum InputLine {
    Values(Vec<InputValue>),
    Rows(String, Vec<InputLine>),
    /// One of the forms that a row may take.
    Alternative(Vec<InputValue>),
}

#[derive(Clone)]
pub struct InputValue {
    /// A number or a quoted word stands in the input as it is.
    pub name: String,
    /// What stands between a list's brackets.
    pub extent: Option<String>,
}

/// The suffix of each field that is no integer, such as `:string`.
pub type FieldKinds = BTreeMap<String, &'static str>;

impl InputValue {
    pub fn single(name: &str) -> InputValue {
        InputValue {
            name: name.into(),
            extent: None,
        }
    }

    pub fn list(name: &str, first: &str, last: &str) -> InputValue {
        let extent = if first == "1" {
            last.into()
        } else {
            format!("{first}..{last}")
        };
        InputValue {
            name: name.into(),
            extent: Some(extent),
        }
    }

    pub fn is_field(&self) -> bool {
        self.name
            .starts_with(|first: char| first.is_ascii_alphabetic())
    }
}

/// How many indexes there are from the first to the last.
pub fn count_between(first: &str, last: &str) -> Option<String> {
    let offset = pattern!(r"^(.*?)(?: ?([-+]) ?(\d+))?$").captures(last)?;
    let plus: i64 = match offset.get(2) {
        Some(sign) => format!("{}{}", sign.as_str(), &offset[3]).parse().ok()?,
        None => 0,
    };
    Some(
        match plus.checked_add(1i64.checked_sub(first.parse().ok()?)?)? {
            0 => offset[1].into(),
            plus => format!("{}{plus:+}", &offset[1]),
        },
    )
}

impl InputLayout {
    /// Each field, with how many groups of rows are around it.
    pub fn fields(&self) -> Vec<(&InputValue, usize)> {
        fn collect<'a>(
            lines: &'a [InputLine],
            depth: usize,
            found: &mut Vec<(&'a InputValue, usize)>,
        ) {
            for line in lines {
                match line {
                    InputLine::Rows(_, body) => collect(body, depth + 1, found),
                    InputLine::Values(values) | InputLine::Alternative(values) => found.extend(
                        values
                            .iter()
                            .filter(|one| one.is_field())
                            .map(|one| (one, depth)),
                    ),
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.lines, 0, &mut found);
        found
    }

    pub fn has(&self, name: &str) -> bool {
        self.tests.as_deref() == Some(name)
            || self.fields().iter().any(|(field, _)| field.name == name)
    }

    /// The count and the values of each group whose rows have one line.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &[InputValue])> {
        self.lines.iter().filter_map(|line| match line {
            InputLine::Rows(count, body) => match &body[..] {
                [InputLine::Values(values)] => Some((count.as_str(), &values[..])),
                _ => None,
            },
            _ => None,
        })
    }

    /// Whether some list or group has just that many items.
    pub fn is_count(&self, count: &str) -> bool {
        let format = self.format(&FieldKinds::new()).join("\n") + "\n";
        format.contains(&format!("[{count}]"))
            || format
                .split(['\n', '='])
                .any(|line| line.trim().starts_with(&format!("{count} lines")))
    }

    /// The two ends of the first rows that could be edges.
    pub fn edge(&self) -> Option<[&str; 2]> {
        let (_, values) = self.rows().find(|(_, values)| values.len() > 1)?;
        Some([&values[0].name, &values[1].name])
    }

    /// If queries have the edges' names too, a rule on the graph must name its rows, which are then `edges`.
    pub fn shares_edge_names(&self) -> bool {
        self.edge().is_some_and(|[from, _]| {
            self.fields()
                .iter()
                .filter(|(field, _)| field.name == from)
                .count()
                > 1
        })
    }

    /// A statement writes a row of letters as it does a list. This makes a string of each list that is
    /// alone on its line, `least_depth` or more groups deep, and gives the rules for their lengths.
    pub fn with_strings(&self, least_depth: usize) -> (InputLayout, Vec<String>) {
        fn change(lines: &mut [InputLine], groups_to_go: usize, rules: &mut Vec<String>) {
            for line in lines {
                match line {
                    InputLine::Rows(_, body) => change(body, groups_to_go.saturating_sub(1), rules),
                    InputLine::Values(values) if values.len() == 1 && groups_to_go == 0 => {
                        let value = &mut values[0];
                        let length = value.extent.take_if(|extent| !extent.contains(".."));
                        rules.extend(
                            length.map(|length| format!("len({}) == {length}", value.name)),
                        );
                    }
                    _ => {}
                }
            }
        }
        let (mut layout, mut rules) = (self.clone(), Vec::new());
        change(&mut layout.lines, least_depth, &mut rules);
        (layout, rules)
    }

    /// The same with its first line taken for a number of tests, if that is a single value.
    pub fn as_tests(&self) -> Option<InputLayout> {
        match (&self.tests, self.lines.split_first()?) {
            (None, (InputLine::Values(first), rest)) if first.len() == 1 => Some(InputLayout {
                tests: Some(first[0].name.clone()),
                lines: rest.to_vec(),
            }),
            _ => None,
        }
    }

    /// The lines of its `format`. The rows of a lone field `s` are named `all_s`, for rules on all of them.
    pub fn format(&self, kinds: &FieldKinds) -> Vec<String> {
        let mut lines = format_lines(&self.lines, kinds);
        let unnamed = |line: &&mut String| pattern!(r"^\S+ lines: \S+ ").is_match(line);
        if let Some(edges) = lines
            .iter_mut()
            .find(unnamed)
            .filter(|_| self.shares_edge_names())
        {
            edges.insert_str(0, "edges = ");
        }
        match &self.tests {
            Some(name) => [format!("{name} tests:")]
                .into_iter()
                .chain(lines.iter().map(|line| format!("  {line}")))
                .collect(),
            None => lines,
        }
    }
}

fn format_lines(lines: &[InputLine], kinds: &FieldKinds) -> Vec<String> {
    let word = |value: &InputValue| {
        let extent = value
            .extent
            .as_ref()
            .map(|extent| format!("[{extent}]"))
            .unwrap_or_default();
        format!(
            "{}{extent}{}",
            value.name,
            kinds.get(&value.name).unwrap_or(&"")
        )
    };
    let words = |values: &[InputValue]| Vec::from_iter(values.iter().map(word)).join(" ");
    let mut written = Vec::new();
    for line in lines {
        match line {
            InputLine::Values(values) => written.push(words(values)),
            InputLine::Alternative(values) => written.push(format!("| {}", words(values))),
            InputLine::Rows(count, body) => match &body[..] {
                [InputLine::Values(values)]
                    if values.len() == 1 && kinds.get(&values[0].name) == Some(&":string") =>
                {
                    written.push(format!(
                        "all_{} = {count} lines: {}",
                        values[0].name,
                        words(values)
                    ))
                }
                [InputLine::Values(values)] => {
                    written.push(format!("{count} lines: {}", words(values)))
                }
                _ => {
                    let name = if matches!(body[0], InputLine::Alternative(_)) {
                        "queries = "
                    } else {
                        ""
                    };
                    written.push(format!("{name}{count} lines:"));
                    written.extend(
                        format_lines(body, kinds)
                            .iter()
                            .map(|line| format!("  {line}")),
                    );
                }
            },
        }
    }
    written
}
