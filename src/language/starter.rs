//! The first solution of a new problem, in the form that LeetCode would give.

use anyhow::{Context, Result};

use super::recipe::Recipe;
use super::recipes;
use crate::input::Function;

/// A starter is the first file that `ladder new` writes in one language, so that a new problem runs
/// at once.
#[derive(Clone)]
pub struct Starter {
    pub extension: &'static str,
    /// A stdin/stdout program that adds up a list.
    pub program: &'static str,
    recipe: &'static Recipe,
}

impl Starter {
    pub fn named(language: &str) -> Result<Starter, String> {
        let language = language.to_ascii_lowercase();
        let mut named = recipes::BUILT_IN
            .iter()
            .copied()
            .filter(|recipe| goes_by(recipe, &language));
        named.find_map(Starter::of).ok_or_else(|| {
            let names = recipes::names(|recipe| recipe.starter_program.is_some());
            format!("the languages are {names}")
        })
    }

    fn of(recipe: &'static Recipe) -> Option<Starter> {
        Some(Starter {
            extension: recipe.extensions.split(' ').next()?,
            program: recipe.starter_program?,
            recipe,
        })
    }

    pub fn function(&self, function: &Function) -> Result<String> {
        let functions = self.recipe.functions.as_ref();
        let functions = functions.context(self.recipe.without_functions)?;
        Ok((functions.starter)(function))
    }
}

fn goes_by(recipe: &Recipe, name: &str) -> bool {
    recipe.name == name
        || recipe.other_names.contains(&name)
        || recipe
            .extensions
            .split(' ')
            .any(|extension| extension == name)
}
