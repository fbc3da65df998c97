//! The fields that a contest's sentences may be about, and how the notation spells them.

use regex::Captures;

use super::layout::{FieldKinds, InputLayout};
use crate::import::statement::pattern::pattern;

/// What a sentence may be about.
pub struct InputNames<'a> {
    pub layout: &'a InputLayout,
    pub kinds: &'a FieldKinds,
    pub is_directed: bool,
}

pub fn commas(terms: &str) -> String {
    pattern!(",? and ").replace_all(terms, ", ").into()
}

impl InputNames<'_> {
    /// The fields that the terms are, or are items of.
    pub fn bases(&self, terms: &str) -> Option<Vec<String>> {
        let terms = commas(terms);
        let base = |found: Captures| {
            [&found[0], &found[1]]
                .into_iter()
                .find(|name| self.layout.has(name))
                .map(String::from)
        };
        let bases: Vec<String> = pattern!(r"([A-Za-z]+)(?:_\w+|_\{[^{}]*\})?")
            .captures_iter(&terms)
            .map(base)
            .collect::<Option<_>>()?;
        // `A_1` is one item, and a rule on it is none on the list.
        let is_whole = pattern!(r"([A-Za-z]+)_\{?\d\w*")
            .find_iter(&terms)
            .all(|item| self.layout.has(item.as_str()));
        (is_whole && !bases.is_empty()).then_some(bases)
    }

    /// How many indexes it takes to reach one of the field's values.
    pub fn depth_of(&self, name: &str) -> usize {
        let fields = self.layout.fields();
        let own = fields.iter().find(|(field, _)| field.name == name);
        own.map_or(0, |(field, depth)| {
            depth + usize::from(field.extent.is_some())
        })
    }

    pub fn is_text(&self, name: &str) -> bool {
        self.kinds.get(name) == Some(&":string")
    }

    pub fn only_text(&self) -> Option<String> {
        let mut texts = self.kinds.keys().filter(|name| self.is_text(name));
        texts.next().filter(|_| texts.next().is_none()).cloned()
    }

    /// The input's one list, or the fields of its one group of rows.
    pub fn only_collection(&self) -> Option<String> {
        let names = Vec::from_iter(
            self.layout
                .fields()
                .into_iter()
                .map(|(field, _)| &*field.name)
                .filter(|name| self.depth_of(name) == 1),
        );
        match &names[..] {
            [only] => Some(only.to_string()),
            [x, y] if self.layout.rows().any(|(_, values)| values.len() == 2) => {
                Some(format!("({x}, {y})"))
            }
            _ => None,
        }
    }

    pub fn graph_is(&self, shapes: &str) -> Option<Vec<String>> {
        // The notation's `connected` ignores directions, and its `acyclic` follows them.
        let misleading = if self.is_directed {
            "connected"
        } else {
            "acyclic"
        };
        let [from, to] = self
            .layout
            .edge()
            .filter(|_| !shapes.contains(misleading))?;
        let directed = if self.is_directed && shapes.contains("simple") {
            ", directed"
        } else {
            ""
        };
        let graph = if self.layout.shares_edge_names() {
            "edges".into()
        } else {
            format!("({from}, {to})")
        };
        Some(vec![format!("{graph} is {shapes}{directed}")])
    }

    /// Spells out `HW` as a product, drops the index of a single value, and says of `x_1` and `x_2` what is said of `x_i`.
    pub fn respell(&self, line: &str) -> Vec<String> {
        let mut suffixes = Vec::new();
        let line = pattern!(r#""[^"]*"|'.'|\\?\b([A-Za-z]+)(_[ij]\b)?\w*"#).replace_all(
            line,
            |found: &Captures| {
                let Some(base) = found
                    .get(1)
                    .map(|base| base.as_str())
                    .filter(|_| !found[0].starts_with('\\') && !self.layout.has(&found[0]))
                else {
                    return found[0].to_string();
                };
                let letters = Vec::from_iter(base.chars().map(String::from));
                if found.get(2).is_some()
                    && self.layout.has(base)
                    && self.depth_of(base) == 0
                    && !self.is_text(base)
                {
                    return base.into();
                } else if found.get(2).is_some() && !self.layout.has(base) {
                    suffixes = (0..10)
                        .filter(|number| self.layout.has(&format!("{base}_{number}")))
                        .collect();
                } else if base == &found[0]
                    && base.len() == 2
                    && !["in", "is", "or", "if"].contains(&base)
                    && letters.iter().all(|one| self.layout.has(one))
                {
                    return letters.join("*");
                }
                found[0].into()
            },
        );
        match suffixes.is_empty() {
            true => vec![line.into()],
            false => suffixes
                .iter()
                .map(|number| line.replace("_i", &format!("_{number}")))
                .collect(),
        }
    }
}
