//! Reads the functions that a starter file declares, for making a problem from it.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};

use super::outline::{self, Mention};
use super::recipes;
use super::table::Languages;
use crate::build::load;
use crate::text;

/// A function, a method or a constructor. Types are as they are written, and empty where none is.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub class: Option<String>,
    /// A constructor has its class's name.
    pub name: String,
    pub params: Vec<DeclaredParam>,
    /// One that is known to return nothing has `void`.
    pub returns: String,
    pub is_private: bool,
    /// Its name stands this many times in the file. A helper's stands where it is called, too.
    pub mentions: usize,
}

#[derive(Clone, Debug)]
pub struct DeclaredParam {
    pub name: String,
    pub ty: String,
}

impl Declared {
    pub fn is_constructor(&self) -> bool {
        self.class.as_ref() == Some(&self.name)
    }

    /// A function of a language that writes each type before its name, as C++ and Java do.
    pub fn with_types_first(found: &Mention, class: Option<&str>) -> Declared {
        let param = |written: &&str| {
            let written = written.split('=').next().unwrap_or_default().trim();
            let name = outline::words(written).next_back().unwrap_or_default();
            let (before, after) = written.rsplit_once(name).unwrap_or_default();
            DeclaredParam {
                name: name.into(),
                ty: format!("{before}{after}"),
            }
        };
        Declared {
            class: class.map(String::from),
            name: found.name.into(),
            params: found.parameters.iter().map(param).collect(),
            returns: found.before.into(),
            is_private: false,
            mentions: 0,
        }
    }
}

impl DeclaredParam {
    /// Reads `name: type = default`, of which only the name must be there.
    pub fn with_colon(written: &str) -> DeclaredParam {
        let written = written.split('=').next().unwrap_or_default();
        let (name, ty) = written.split_once(':').unwrap_or((written, ""));
        DeclaredParam {
            name: outline::words(name).next_back().unwrap_or_default().into(),
            ty: ty.trim().into(),
        }
    }
}

/// The places of the parameters whose list opens just before `start`, and the code after that list.
pub fn parameter_list(code: &str, start: usize) -> (Vec<Range<usize>>, &str) {
    let (places, end) = outline::parameter_places(&code[start..]);
    let moved = places
        .into_iter()
        .map(|place| start + place.start..start + place.end);
    (moved.collect(), &code[start + end..])
}

impl Languages {
    pub fn declared_in(&self, path: &Path) -> Result<Vec<Declared>> {
        let functions = self
            .of(path)
            .and_then(|language| language.recipe.functions.as_ref());
        let functions = functions.with_context(|| {
            let names = recipes::names(|recipe| recipe.functions.is_some());
            format!("{} is not a source in one of {names}", text::shown(path))
        })?;
        let text = load::read(path)?;
        let mut declared = (functions.declared)(&text);
        for one in &mut declared {
            one.mentions = text.matches(&format!("{}(", one.name)).count();
        }
        Ok(declared)
    }
}
