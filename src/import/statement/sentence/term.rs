//! One of the things that a subject names, and the notation's spellings of its parts.

use super::names::{NamedField, Names};
use crate::import::statement::pattern::pattern;

#[derive(Clone)]
pub struct SubjectTerm<'a> {
    /// As a comparison spells it.
    pub written: String,
    /// An expression has none.
    pub field: Option<&'a NamedField>,
    pub indexes: usize,
    pub reach: TermReach,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TermReach {
    /// `a`, or `a[i]`
    Itself,
    /// "the values of a"
    Values,
    /// "the letters of s"
    Letters,
    /// `a_1, …, a_n`, or "all the numbers"
    All,
    /// `a[0]`
    One,
}

impl<'a> SubjectTerm<'a> {
    pub fn expression(written: String) -> Self {
        SubjectTerm {
            written,
            field: None,
            indexes: 0,
            reach: TermReach::Itself,
        }
    }

    pub fn whole(field: &'a NamedField, reach: TermReach) -> Self {
        SubjectTerm {
            written: field.name.clone(),
            field: Some(field),
            indexes: 0,
            reach,
        }
    }

    pub fn read(written: &str, names: &'a Names) -> Option<Self> {
        let field = names.field_of(written);
        let Some((field, indexes)) = field.filter(|(_, rest)| {
            pattern!(r"^(?:_[\w*]+|_\{[^{}]*\}|(?:\[[^\]]+\])*)$").is_match(rest)
        }) else {
            return names
                .is_expression(written)
                .then(|| SubjectTerm::expression(written.into()));
        };
        let indexes = Vec::from_iter(
            indexes
                .split(['_', '{', '}', '[', ']', ',', ' '])
                .filter(|index| !index.is_empty()),
        );
        let is_any = |index: &&str| {
            pattern!(r"^[a-z*]$").is_match(index)
                && (names.field(index).is_none() || "ijk".contains(index))
        };
        let runs = indexes.iter().filter(|index| **index == "*").count();
        let (indexes, reach) = match runs {
            _ if !indexes.iter().all(is_any) || indexes == ["i", "i"] => {
                (indexes.len(), TermReach::One)
            }
            0 => (indexes.len(), TermReach::Itself),
            _ if runs == indexes.len() => (runs, TermReach::All),
            _ => (indexes.len() - runs, TermReach::Values),
        };
        Some(SubjectTerm {
            written: written.into(),
            field: Some(field),
            indexes,
            reach,
        })
    }

    pub fn is_text(&self) -> bool {
        self.field.is_some_and(|field| field.is_text)
    }

    pub fn depth(&self) -> usize {
        self.field.map_or(0, |field| field.lists.len())
    }

    pub fn is_of_letters(&self) -> bool {
        self.is_text()
            && (self.reach == TermReach::Letters
                || self.indexes > self.depth()
                || self.field.is_some_and(|field| field.is_letter))
    }

    /// Each of its numbers, if it has numbers.
    pub fn number(&self) -> Option<String> {
        match self.field {
            Some(field) if field.is_text => None,
            Some(field) if self.reach != TermReach::One => Some(field.value.clone()),
            _ => Some(self.written.clone()),
        }
    }

    /// Each of its strings, if it has strings.
    pub fn string(&self) -> Option<String> {
        let field = self.field.filter(|field| field.is_text)?;
        Some(if self.reach == TermReach::One {
            self.written.clone()
        } else {
            field.value.clone()
        })
    }

    /// The list whose items it is, or has. `None` for all the cells of a table, or one of them.
    pub fn list(&self) -> Option<String> {
        let field = self.field.filter(|_| self.reach != TermReach::One)?;
        let level = match self.reach {
            _ if field.is_text && field.lists.is_empty() => return Some(field.name.clone()),
            TermReach::Values | TermReach::Letters if self.indexes > 0 => self.indexes,
            TermReach::Values | TermReach::All if self.depth() > 1 => return None,
            TermReach::Letters => self.names_one_string().then(|| self.depth())?,
            _ if self.indexes > 1 => return None,
            _ => 0,
        };
        let letters = || field.is_text.then(|| format!("{}[j]", field.value));
        field.lists.get(level).cloned().or_else(letters)
    }

    /// "grid[i] is sorted" is about a row, where "the grid[i] are distinct" is about the rows.
    pub fn row(&self) -> Option<String> {
        let is_row = self.reach == TermReach::Itself && self.indexes == 1 && self.depth() == 2;
        // "S_i is sorted" may be about the strings, or about the letters of each.
        let is_one_string =
            self.depth() > 0 && self.reach == TermReach::Itself && self.names_one_string();
        if is_row {
            self.field?.lists.last().cloned()
        } else {
            self.list().filter(|_| !is_one_string)
        }
    }

    /// A field of rows is one string even with no index, where a list of strings is all of them.
    pub fn names_one_string(&self) -> bool {
        self.field
            .is_some_and(|field| field.is_text && (self.indexes > 0 || field.value == field.name))
    }

    pub fn length(&self) -> Option<Self> {
        let sequence = if self.names_one_string() {
            self.string()?
        } else {
            self.field.map(|_| self.written.clone())?
        };
        Some(SubjectTerm {
            indexes: self.depth(),
            ..SubjectTerm::expression(format!("len({sequence})"))
        })
    }
}
