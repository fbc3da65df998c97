//! Edits a Java source so that it builds under another file's name, with what LeetCode puts around it.

use std::path::Path;

use super::nodes;
use super::reading::{TYPE_KEYWORDS, package, statements};
use super::syntax::SYNTAX;
use crate::language::lexer::{self, Edit, Token, Tokens};
use crate::language::plan::BuildJob;
use crate::language::reading::names::declared_name;

pub const STAGED: &str = "LadderSolution.java";
/// What LeetCode supplies. Imports by wildcard yield to a solution's own classes.
const SUPPLIED: &str = "java.util java.util.function java.util.stream java.util.concurrent \
    java.util.concurrent.atomic java.util.regex java.math java.io javafx.util";
const AROUND_BARE_METHODS: &str = "class LadderSolution { ";

/// A source as it is staged.
pub struct Completed {
    pub text: String,
    /// What was put into its own lines.
    pub inserted: Vec<String>,
    /// What comes before the names of its classes: its package and a dot, or nothing.
    pub prefix: String,
}

/// `code` is that of `text`. With `is_bare`, its methods are in no class.
pub fn complete(job: &BuildJob, text: &str, code: &[Token], is_bare: bool) -> Completed {
    let mut edits = Vec::new();
    let mut inserted = Vec::new();
    let (prefix, after_package) = match package(code) {
        Some((name, statement)) if needs_package(job, code, &name) => {
            (name.join(".") + ".", statement.span().end)
        }
        Some((_, statement)) => {
            edits.push(Edit::erase(text, statement.span()));
            Default::default()
        }
        None => Default::default(),
    };
    if job.function.is_some() {
        let imports = supplied_imports(job);
        edits.push(Edit::insert(after_package, &imports));
        inserted.push(imports);
    }
    if is_bare && job.function.is_some() {
        // The source's classes are about to be nested, so they keep their modifiers.
        let after_imports = statements(code, "import")
            .last()
            .map_or(0, |last| last.span().end);
        edits.push(Edit::insert(
            after_imports.max(after_package),
            AROUND_BARE_METHODS,
        ));
        edits.push(Edit::insert(text.len(), "\n}"));
        inserted.insert(0, AROUND_BARE_METHODS.into());
    } else {
        edits.extend(fit_to_name(text, code, STAGED));
    }
    Completed {
        text: lexer::edited(text, edits),
        inserted,
        prefix,
    }
}

/// Folders of solutions have packages that the JVM forbids, such as `java.easy`, so one is kept only
/// where something may name it.
fn needs_package(job: &BuildJob, code: &[Token], name: &[&str]) -> bool {
    let is_named = name.first() != Some(&"java") && code.has(&(name.join(" . ") + " ."));
    is_named || !job.source.companions.is_empty() || !job.source.included.is_empty()
}

fn supplied_imports(job: &BuildJob) -> String {
    let has_nodes = !job.lacking_node_classes(&SYNTAX, &[]).is_empty();
    let packages = SUPPLIED
        .split_whitespace()
        .chain(has_nodes.then_some(nodes::PACKAGE));
    packages
        .map(|package| format!("import {package}.*; "))
        .collect()
}

/// Takes from the top-level types the modifiers that a file of this name would not allow them.
pub fn fit_to_name(text: &str, code: &[Token], file: &str) -> Vec<Edit> {
    let own = Path::new(file).file_stem().and_then(|stem| stem.to_str());
    let mut edits = Vec::new();
    let mut depth = 0;
    for statement in code.split_inclusive(|token| token.is_any(&["{", "}", ";"])) {
        let last = statement.text_before(statement.len());
        if depth == 0
            && last == "{"
            && declared_name(statement, TYPE_KEYWORDS).is_some_and(|name| Some(name) != own)
        {
            let modifiers =
                (statement.iter()).filter(|token| token.is_any(&["public", "private", "static"]));
            edits.extend(modifiers.map(|modifier| Edit::erase(text, modifier.span())));
        }
        depth += i32::from(last == "{") - i32::from(last == "}");
    }
    edits
}
