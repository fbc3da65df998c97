//! The first solution of a new problem, in the form that LeetCode would give.

use anyhow::{Context, Result};

use super::recipe::Recipe;
use super::recipes;
use crate::input::{Function, Kind, Type, Value};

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
        let starter = |recipe: &'static Recipe| {
            let mut extensions = recipe.extensions.split(' ');
            let mut names = extensions
                .clone()
                .chain([recipe.name])
                .chain(recipe.other_names.iter().copied());
            let starter = Starter {
                extension: extensions.next()?,
                program: recipe.starter_program?,
                recipe,
            };
            names
                .any(|name| name == language.to_ascii_lowercase())
                .then_some(starter)
        };
        let names = || recipes::names(|recipe| recipe.starter_program.is_some());
        let found = recipes::BUILT_IN.into_iter().find_map(starter);
        found.ok_or_else(|| format!("the languages are {}", names()))
    }

    pub fn function(&self, function: &Function) -> Result<String> {
        let functions = self.recipe.functions.as_ref();
        let functions = functions
            .context("C is for stdin/stdout problems; leave out --signature, or choose cpp")?;
        Ok((functions.starter)(function))
    }
}

/// Drivers ignore case and underscores, so they still find a function that is named so.
pub fn identifier(name: &str, reserved: &str) -> String {
    match reserved.split_whitespace().any(|word| word == name) {
        true => format!("{name}_"),
        false => name.into(),
    }
}

/// The parameters, each as `declare` writes it from its name and type.
pub fn parameters(
    function: &Function,
    reserved: &str,
    declare: impl Fn(&str, &Type) -> String,
) -> String {
    let params = function.params.iter();
    let declared = params.map(|param| declare(&identifier(&param.name, reserved), &param.ty));
    Vec::from_iter(declared).join(", ")
}

/// `Value::blank`, as an expression. `special` is given a type and the expressions of its items,
/// and writes it unless the language writes it as JSON does.
pub fn blank(ty: &Type, special: &dyn Fn(&Type, &str) -> Option<String>) -> String {
    let is_tuple = matches!(ty.kind, Kind::Tuple(_));
    let field = |field: &Type| {
        blank(
            ty.common_item()
                .filter(|_| field.parts().is_empty())
                .unwrap_or(field),
            special,
        )
    };
    let items = Vec::from_iter(ty.parts().iter().filter(|_| is_tuple).map(field)).join(", ");
    special(ty, &items).unwrap_or_else(|| match ty.parts() {
        _ if ty.handover.node().is_some() => "null".into(),
        [] => Value::blank(ty).to_string(),
        _ => format!("[{items}]"),
    })
}
