//! What a statement says of its input only in passing. The user is told of each such reading.

use super::gaps::Gap;
use super::layout::{InputLayout, InputLine};
use crate::import::statement::paraphrase::Paraphrase;
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::graphs_are;
use crate::import::statement::sentence::names::Names;

/// A sample that breaks one of these shows that the story's word was about something else.
pub fn shapes(
    story: &str,
    layout: &InputLayout,
    names: &Names,
    stated: &[Paraphrase],
) -> Vec<Paraphrase> {
    let lines = Vec::from_iter(stated.iter().flat_map(|one| &one.lines));
    let is_stated = |shape: &str| {
        lines
            .iter()
            .any(|line| line.contains(" is ") && line.contains(shape))
    };
    let mut readings = Vec::new();
    for table in &names.tables {
        let is_one_short = |line: &InputLine| match line {
            InputLine::Rows(count, _) => {
                pattern!(r"^[A-Za-z]-1$").is_match(count)
                    && line
                        .row()
                        .is_some_and(|values| values[0].name == table.ends[0])
            }
            _ => false,
        };
        let tree = format!("{} is tree", table.edge);
        if layout.lines.iter().any(is_one_short)
            && pattern!(r"(?i)\btrees?\b|\broads?\b|\bedges?\b").is_match(story)
            && !lines.contains(&&tree)
        {
            readings.push(Paraphrase::likely(
                "one edge fewer than there are vertices",
                vec![tree],
            ));
        }
    }
    let has_tree = !readings.is_empty() || is_stated("tree");
    for (shape, words) in [
        ("simple", pattern!(r"\bsimple,? (?:\w+,? ){0,3}graph")),
        (
            "connected",
            pattern!(
                r"\b[Aa]n? (?:\w+,? ){0,2}connected,? (?:\w+,? ){0,3}graph|There is a (?:route|path) between any two \w+"
            ),
        ),
        ("acyclic", pattern!(r"\bdirected acyclic graph")),
    ] {
        let is_denied = |words: &regex::Match| {
            pattern!(r"(?:\bnot|\bmakes?|\bbecomes?|tree is)(?: \w+)? $")
                .is_match(&story[..words.start()])
        };
        if let Some(words) = words
            .find(story)
            .filter(|words| !is_denied(words) && !has_tree && !is_stated(shape))
        {
            readings.extend(
                graphs_are(&names.graphs(), shape, names)
                    .map(|lines| Paraphrase::likely(words.as_str(), lines)),
            );
        }
    }
    for found in
        pattern!(r"permutation (?:of length \w )?\(?([A-Za-z])(?:\b|_1)").captures_iter(story)
    {
        if !is_stated("permutation")
            && layout
                .field(&found[1])
                .is_some_and(|field| field.value.is_list())
        {
            readings.push(Paraphrase::likely(
                &found[0],
                vec![format!("{} is permutation", &found[1])],
            ));
        }
    }
    readings
}

/// What the statement has on one field whose values no rule gives.
pub struct Clues<'a> {
    pub name: &'a str,
    /// The words that describe its line.
    pub words: &'a str,
    pub story: &'a str,
    /// Whether the samples meet a line of constraints.
    pub holds: &'a dyn Fn(&str) -> bool,
    pub kept: &'a [Paraphrase],
}

impl Clues<'_> {
    /// Readings that would close the gap, the surest first.
    pub fn fillers(&self, gap: Gap, layout: &InputLayout, names: &Names) -> Vec<Paraphrase> {
        let fillers = match gap {
            Gap::Letters => vec![
                self.quoted_letters(self.words, names),
                self.cases(true),
                self.bits(),
                self.quoted_letters(self.story, names),
            ],
            Gap::Least | Gap::Greatest => vec![
                self.cases(false),
                self.vertices(layout, names),
                self.permutation(1, layout),
                self.permutation(0, layout),
            ],
            Gap::Length => vec![self.length(layout, names)],
        };
        fillers.into_iter().flatten().collect()
    }

    /// "'.' is a free cell, and '#' is a wall". A letter that each sample has just once may be a rule of its own.
    fn quoted_letters(&self, words: &str, names: &Names) -> Option<Paraphrase> {
        let mut letters = Vec::from_iter(
            pattern!(r#"(?:^|\W)['"]([!#-&(-\[\]-~])['"]"#)
                .captures_iter(words)
                .map(|found| found[1].to_string()),
        );
        letters.sort_by_key(|letter| (letter == "-", letter.clone()));
        letters.dedup();
        let is_counted = |letter: &String| {
            self.kept
                .iter()
                .flat_map(|one| &one.lines)
                .any(|line| line.starts_with("count(") && line.contains(&format!("'{letter}'")))
        };
        let whole = &names.field(self.name)?.whole;
        let is_free = |letter: &String| {
            is_counted(letter) || !(self.holds)(&format!("count({whole}, \"{letter}\") == 1"))
        };
        let line = format!(
            "{} in \"{}\"",
            names.field(self.name)?.value,
            letters.concat()
        );
        (letters.len() > 1 && letters.iter().all(is_free))
            .then(|| Paraphrase::likely("the letters that the statement quotes", vec![line]))
    }

    fn bits(&self) -> Option<Paraphrase> {
        let words = pattern!(r"\b(?:bit|binary) strings?\b").find(self.story)?;
        Some(Paraphrase::likely(
            words.as_str(),
            vec![format!("{} in \"01\"", self.name)],
        ))
    }

    /// "If c_i = 1, the node has a coin. If c_i = 0, it has none."
    fn cases(&self, is_text: bool) -> Option<Paraphrase> {
        let found =
            pattern!(r"\b([A-Za-z]+)(?:_i|_\{i, ?j\})? ?= ?(-?\d+)\b").captures_iter(self.words);
        let values = std::collections::BTreeSet::from_iter(
            found
                .filter(|found| &found[1] == self.name)
                .map(|found| found[2].to_string()),
        );
        let values = Vec::from_iter(values);
        let line = match is_text {
            true => format!("{} in \"{}\"", self.name, values.concat()),
            false => format!("{} in {{{}}}", self.name, values.join(", ")),
        };
        (values.len() > 1)
            .then(|| Paraphrase::likely("the values that the statement explains", vec![line]))
    }

    /// The one earlier number that is the string's length in every sample.
    fn length(&self, layout: &InputLayout, names: &Names) -> Option<Paraphrase> {
        let string = &names.field(self.name)?.value;
        let earlier = layout
            .fields()
            .into_iter()
            .take_while(|field| field.value.name != self.name);
        let numbers =
            earlier.filter(|field| field.value.kind.is_empty() && field.value.extent.is_none());
        let mut lines = numbers
            .map(|field| format!("len({string}) == {}", field.value.name))
            .filter(|line| (self.holds)(line));
        let line = lines.next().filter(|_| lines.next().is_none())?;
        Some(Paraphrase::likely("the samples", vec![line]))
    }

    fn vertices(&self, layout: &InputLayout, names: &Names) -> Option<Paraphrase> {
        let table = names
            .tables
            .iter()
            .find(|table| table.ends.iter().any(|end| end == self.name))?;
        let count = ["n", "N"].into_iter().find(|name| layout.has(name))?;
        let words = pattern!(r"\b(?:edges?|roads?|connect\w*|vertices|vertexes|nodes)\b")
            .find(self.words)?;
        Some(Paraphrase::likely(
            words.as_str(),
            vec![format!("1 <= {} <= {count}", table.ends.join(", "))],
        ))
    }

    fn permutation(&self, first: u8, layout: &InputLayout) -> Option<Paraphrase> {
        layout
            .field(self.name)
            .filter(|field| field.value.is_list())?;
        let words = pattern!(
            r"\bpermutation\b|each (?:number|integer) (?:between|from) 1[^.]*exactly once"
        )
        .find(self.story)?;
        Some(Paraphrase::likely(
            words.as_str(),
            vec![
                format!("{first} <= {}", self.name),
                format!("{} is permutation", self.name),
            ],
        ))
    }
}
