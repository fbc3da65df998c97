//! Tells a whole program from a library, by whether it has anywhere to start.

use super::outline::{self, Syntax};
use super::source::Source;
use super::table::{Language, Languages};

/// `function` is the name of the problem's function, if it has one.
pub fn is_in(language: &Language, text: &str, function: Option<&str>) -> bool {
    match (
        &language.recipe.libraries,
        function.zip(language.recipe.syntax),
    ) {
        (None, _) => true,
        (Some(libraries), None) => (libraries.is_program)(text),
        (Some(_), Some((name, syntax))) => {
            let code = outline::blank_literals(text, syntax);
            outline::words(&code).any(|word| outline::same_name(word, name))
        }
    }
}

pub fn has_main(text: &str, syntax: Syntax) -> bool {
    outline::words(&outline::blank_literals(text, syntax)).any(|word| word == "main")
}

impl Languages {
    /// Whether the source is a program that takes its input from stdin, as far as its words show.
    pub fn reads_stdin(&self, source: &Source) -> bool {
        self.of(source.path.as_ref())
            .is_some_and(|language| reads_stdin(language, &source.text))
    }
}

pub fn reads_stdin(language: &Language, text: &str) -> bool {
    match language.libraries_recipe().stdin_signs {
        [] => is_in(language, text, None),
        signs => signs.iter().any(|word| text.contains(word)),
    }
}
