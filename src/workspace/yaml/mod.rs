//! Reads YAML, or JSON, into a tree whose scalars keep their exact text, so that `null`, `true`
//! and `1e3` can be words, and whose every node can say where it stands.

mod as_typed;
mod json;
mod nesting;
mod node;
mod passes;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use self::node::YamlNode;
use super::find::test_name::{has_extension, without_txt};
use crate::text::{self, MIB, suggest};

/// The parser holds about twenty bytes for each byte of a file.
pub const LARGEST_FILE: u64 = 8 * MIB;

/// A parsed file. It keeps its text, so that an error can find its line.
pub struct Yaml {
    pub path: PathBuf,
    /// `None` for a value from the command line.
    name: Option<String>,
    text: String,
    documents: Vec<YamlNode>,
}

/// A node, and the way to it.
#[derive(Clone, Copy)]
pub struct At<'a> {
    file: &'a Yaml,
    node: &'a YamlNode,
    parent: Option<&'a At<'a>>,
    position: usize,
}

impl Yaml {
    pub fn read(path: &Path) -> Result<Yaml> {
        Yaml::read_edited(path, |text| text)
    }

    /// `edit` changes the text before it is parsed.
    pub fn read_edited(path: &Path, edit: impl FnOnce(String) -> String) -> Result<Yaml> {
        if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
            bail!(
                "{} is larger than the {} MiB limit for YAML; put a long list in a file of its own \
                 with `file:`, or a long text in a .in file",
                text::shown(path),
                LARGEST_FILE / MIB
            );
        }
        Yaml::parse(
            path,
            Some(text::shown(path)),
            edit(text::read(path, LARGEST_FILE)?),
        )
    }

    /// A value from the command line. Paths in it are relative to the current folder.
    pub fn inline(text: &str) -> Result<Yaml> {
        Yaml::parse(Path::new("./-"), None, text.into())
    }

    /// `name` is the file's, as errors give it.
    pub fn parse(path: &Path, name: Option<String>, mut text: String) -> Result<Yaml> {
        // Or a block of text at the end of the file would lose its last newline.
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let mut file = Yaml {
            path: path.into(),
            name,
            text,
            documents: Vec::new(),
        };
        if file.is_json() {
            file.documents =
                json::read(&file.text).map_err(|(place, why)| file.error(place, &why))?;
            return Ok(file);
        }
        if let Some(line) = nesting::too_deep_at(&file.text) {
            return Err(file.error(
                Some((line, 1)),
                &format!("brackets nest more than {} deep", nesting::DEEPEST),
            ));
        }
        file.documents = passes::read(&file.text).map_err(|(place, message)| {
            let hint = place.map_or("", |(line, _)| likely_cause(&file.text, line));
            file.error(place, &format!("{message}{hint}"))
        })?;
        Ok(file)
    }

    pub fn is_json(&self) -> bool {
        has_extension(without_txt(&text::name_of(&self.path)), &["json"])
    }

    /// The documents that hold something.
    pub fn documents(&self) -> impl Iterator<Item = At<'_>> {
        let roots = self
            .documents
            .iter()
            .enumerate()
            .map(|(position, node)| At {
                file: self,
                node,
                parent: None,
                position,
            });
        roots.filter(|root| !root.is_empty())
    }

    /// The one document of a settings file, unless the file is blank.
    pub fn settings(&self) -> Result<Option<At<'_>>> {
        match self.documents().nth(1) {
            Some(second) => {
                Err(second.error("a second document starts here; remove the --- before it"))
            }
            None => Ok(self.documents().next()),
        }
    }

    fn error(&self, place: Option<(usize, usize)>, message: &str) -> anyhow::Error {
        match (&self.name, place) {
            (Some(name), Some((line, column))) => anyhow!("{name}:{line}:{column}: {message}"),
            (Some(name), None) => anyhow!("{name}: {message}"),
            (None, _) => anyhow!("{message}"),
        }
    }
}

impl<'a> At<'a> {
    /// An error that starts with this node's file, line and column.
    pub fn error(&self, message: impl Display) -> anyhow::Error {
        self.file.error(self.place(), &message.to_string())
    }

    fn place(&self) -> passes::LineAndColumn {
        let locate = if self.file.is_json() {
            json::locate
        } else {
            passes::locate
        };
        locate(&self.file.text, &self.route())
    }

    /// The file, line and column of a byte in one of this scalar's lines, which start at 0. Where
    /// YAML has folded or unescaped the line, it is the scalar's own place.
    pub fn place_within(&self, line: usize, offset: usize) -> String {
        let start = self.place();
        let own = self
            .scalar()
            .and_then(|text| text.lines().nth(line))
            .unwrap_or_default();
        let found = start.and_then(|(first, column)| {
            let mut lines = (1..).zip(self.file.text.lines()).skip(first - 1);
            let (_, head) = lines.clone().next()?;
            let is_block = head.chars().nth(column - 1) == Some('|');
            let (number, written) = lines.nth(if is_block { line + 1 } else { 0 })?;
            let before = &written[..written.rfind(own)? + offset];
            Some((number, before.chars().count() + 1))
        });
        self.file.error(found.or(start), "").to_string()
    }

    /// An error at a node below: each step is an item's position in a list.
    pub fn error_below(&self, steps: &[usize], message: &str) -> anyhow::Error {
        match (steps, self.node) {
            ([step, rest @ ..], YamlNode::List(items)) if *step < items.len() => {
                self.child(items, *step).error_below(rest, message)
            }
            _ => self.error(message),
        }
    }

    fn route(&self) -> Vec<usize> {
        let mut route = self.parent.map(At::route).unwrap_or_default();
        route.push(self.position);
        route
    }

    fn child<'b>(&'b self, nodes: &'b [YamlNode], position: usize) -> At<'b> {
        At {
            file: self.file,
            node: &nodes[position],
            parent: Some(self),
            position,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.node, YamlNode::Empty)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.node, YamlNode::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node, YamlNode::Map(_))
    }

    /// The error for a node that is not what was `wanted`.
    pub fn unwanted(&self, wanted: &str) -> anyhow::Error {
        let found = match self.node {
            YamlNode::Empty => "nothing".into(),
            YamlNode::Text(text, _) => format!("{:?}", text::clip(text, 40)),
            YamlNode::List(_) => "a list".into(),
            YamlNode::Map(_) => "a map".into(),
        };
        self.error(format!("expected {wanted}, but found {found}"))
    }

    pub fn text(&self, wanted: &str) -> Result<&'a str> {
        self.scalar().ok_or_else(|| self.unwanted(wanted))
    }

    /// Reads a scalar with `parse`, whose error is the whole message.
    pub fn parse<T, E: Display>(
        &self,
        wanted: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T> {
        parse(self.text(wanted)?).map_err(|error| self.error(error))
    }

    /// Reads a scalar with `FromStr`.
    pub fn read<T: std::str::FromStr>(&self, wanted: &str) -> Result<T> {
        self.text(wanted)?
            .trim()
            .to_ascii_lowercase()
            .parse()
            .map_err(|_| self.unwanted(wanted))
    }

    /// Reads a scalar that must be one of the `known` words, in any letter case.
    pub fn one_of<T: Copy>(&self, known: &[(&str, T)]) -> Result<T> {
        let wanted = Vec::from_iter(known.iter().map(|(word, _)| *word)).join(" or ");
        let written = self.text(&wanted)?.trim();
        let found = known
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(written));
        found
            .map(|(_, value)| *value)
            .ok_or_else(|| self.unwanted(&wanted))
    }

    /// A path, which is relative to this file, to something that exists.
    pub fn file(&self) -> Result<PathBuf> {
        let folder = self.file.path.parent().unwrap_or(Path::new(""));
        let path = text::path_from(folder, self.text("a file's path")?.trim());
        if path.exists() {
            Ok(path)
        } else {
            Err(self.error(format!("{} does not exist", text::shown(&path))))
        }
    }

    pub fn items(&self, wanted: &str) -> Result<impl ExactSizeIterator<Item = At<'_>>> {
        match self.node {
            YamlNode::List(items) => {
                Ok((0..items.len()).map(|position| self.child(items, position)))
            }
            _ => Err(self.unwanted(wanted)),
        }
    }

    /// A list's items, or else the node itself.
    pub fn one_or_many(&self) -> Vec<At<'_>> {
        match self.node {
            YamlNode::List(items) => (0..items.len())
                .map(|position| self.child(items, position))
                .collect(),
            _ => vec![*self],
        }
    }

    /// A map's entries, unchecked, for telling what kind of file this is. Other nodes have none.
    pub fn entries(&self) -> Vec<(&str, At<'_>)> {
        let YamlNode::Map(nodes) = self.node else {
            return Vec::new();
        };
        let entry = |position: usize| match &nodes[position] {
            YamlNode::Text(key, _) => Some((key.trim(), self.child(nodes, position + 1))),
            YamlNode::Empty | YamlNode::List(_) | YamlNode::Map(_) => None,
        };
        (0..nodes.len()).step_by(2).filter_map(entry).collect()
    }

    /// A scalar's text. Unlike `text`, this costs nothing where the node is something else.
    pub fn scalar(&self) -> Option<&'a str> {
        match self.node {
            YamlNode::Text(text, _) => Some(text),
            YamlNode::Empty | YamlNode::List(_) | YamlNode::Map(_) => None,
        }
    }

    /// A map's entries. `known` lists the keys that it may have, unless any will do.
    pub fn fields(&self, wanted: &str, known: Option<&[&str]>) -> Result<Fields<'_>> {
        self.spelled_fields(wanted, known, &[])
    }

    /// The same, but a key may be written in any letter case.
    pub fn fields_in_any_case(&self, wanted: &str, known: &[&'static str]) -> Result<Fields<'_>> {
        self.spelled_fields(wanted, Some(known), known)
    }

    /// A key that differs from one of `spellings` only in letter case is given that spelling.
    fn spelled_fields(
        &self,
        wanted: &str,
        known: Option<&[&str]>,
        spellings: &[&'static str],
    ) -> Result<Fields<'_>> {
        let YamlNode::Map(nodes) = self.node else {
            return Err(self.unwanted(wanted));
        };
        let mut seen = std::collections::HashSet::new();
        let mut entries = Vec::new();
        for position in (0..nodes.len()).step_by(2) {
            let key = self.child(nodes, position);
            let name = key.text("a key")?.trim();
            let spelling = spellings.iter().find(|one| one.eq_ignore_ascii_case(name));
            let name = spelling.copied().unwrap_or(name);
            if let Some(known) = known.filter(|known| !known.contains(&name)) {
                return Err(key.error(format!(
                    "{:?} is not a key here{}",
                    text::clip(name, 40),
                    suggest(name, known)
                )));
            }
            if !seen.insert(name) {
                return Err(key.error(format!("the key {name} is given twice")));
            }
            entries.push((name, self.child(nodes, position + 1)));
        }
        Ok(Fields { map: self, entries })
    }
}

/// A map's entries, whose keys have been checked.
pub struct Fields<'a> {
    map: &'a At<'a>,
    pub entries: Vec<(&'a str, At<'a>)>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&At<'a>> {
        self.entries
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn require(&self, key: &str) -> Result<&At<'a>> {
        self.get(key)
            .ok_or_else(|| self.map.error(format!("the key {key} is missing")))
    }

    /// Reads the key's value, if the key is there.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&At<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self
            .read(key, |at| at.read("true or false"))?
            .unwrap_or(false))
    }
}

/// What the parser's own words leave unsaid. It often stops on the line after the fault.
fn likely_cause(text: &str, line: usize) -> &'static str {
    let nearby = || text.lines().take(line).skip(line.saturating_sub(2));
    if nearby().any(|line| line.contains('\u{a0}')) {
        "; there is a non-breaking space here, as text copied from a web page has"
    } else if nearby().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        "; indent with spaces, not tabs"
    } else if nearby().any(|line| line.starts_with("```")) {
        "; remove the ``` lines"
    } else if nearby().any(|line| line.trim_start().starts_with('*')) {
        "; put a pattern that starts with * in quotes"
    } else {
        ""
    }
}

/// A list of words, or a line that is split as a shell would split it. No shell ever runs it.
pub fn words(at: &At) -> Result<Vec<String>> {
    if at.is_list() {
        return at
            .items("words")?
            .map(|word| word.text("a word").map(String::from))
            .collect();
    }
    if at.is_empty() {
        return Ok(Vec::new());
    }
    let wanted = "a command line; put it in quotes if it starts with {";
    shlex::split(at.text(wanted)?).ok_or_else(|| at.error("a quote is not closed"))
}
