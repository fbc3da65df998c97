//! What a recipe gives: files to write and commands to run, as plain data.
//!
//! A command's words may hold `{tool}`, `{dir}` (the build's folder) and `{support}`. One that
//! runs the program may also hold `{memory}` (the limit in MiB), `{stack}` (the same, capped for
//! the JVM) and `{stack_kib}`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use serde::Serialize;

use super::table::Language;
use super::toolchain::Toolchain;
use crate::model::source::{Signature, Source};

/// In bytes. A launcher takes somewhat more, which leaves room for paths and the environment.
const LONGEST_COMMAND: usize = 20 << 10;

/// A job holds all that a recipe may go by, so that a recipe is a function of it alone.
pub struct BuildJob<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    /// `None` for a program with its own `main`.
    pub function: Option<&'a Signature>,
    pub traced: bool,
    pub sanitize: bool,
}

/// A plan says how to build and run one source. It is data, so its hash can be the cache's key and
/// one piece of code can carry out every language's builds.
#[derive(Default, Serialize)]
pub struct BuildPlan {
    /// The name that the source has in the build, and so in diagnostics.
    pub staged: String,
    /// Tried in turn until one builds. If none does, the first one's errors are shown.
    pub attempts: Vec<BuildAttempt>,
    /// Built once and shared by builds, such as a precompiled header.
    pub support: Option<BuildAttempt>,
    pub run: Vec<String>,
    pub env: Vec<(String, String)>,
    pub has_fork_server: bool,
    /// Whether the fork server passes arguments on, as a generator needs.
    pub forks_take_arguments: bool,
    /// Bytes that the runtime may use beyond the limit, which then bounds its heap instead.
    pub runtime_memory: u64,
    /// Whether it compiles as it runs, and so needs warming up before it is timed.
    pub has_jit: bool,
    /// Whether the build may keep a cache of its own in its home folder.
    pub keeps_home: bool,
}

/// An attempt is one way to build a source. There can be several, since only the compiler can tell
/// which edition or way of linking works.
#[derive(Clone, Default, Serialize)]
pub struct BuildAttempt {
    pub files: BTreeMap<String, String>,
    pub steps: Vec<Vec<String>>,
}

impl BuildPlan {
    /// Recipes copy names from the source into commands, and not every text can be an argument.
    pub fn check_commands(&self) -> Result<(), &'static str> {
        let steps = self.attempts.iter().flat_map(|attempt| &attempt.steps);
        for command in steps.chain([&self.run]) {
            if command.iter().any(|word| word.contains('\0')) {
                return Err("it has a NUL character in a declaration");
            }
            if command.iter().map(|word| word.len() + 1).sum::<usize>() > LONGEST_COMMAND {
                return Err("its names are too many or too long to pass to its compiler or driver");
            }
        }
        Ok(())
    }

    /// A compiler's or a runtime's message, with the user's own path and no frames of the machinery.
    pub fn in_users_terms(&self, message: &str, path: &str) -> String {
        let machinery = ["node:internal/", "In file included from main.cpp:"];
        let is_kept = |line: &&str| !machinery.iter().any(|sign| line.contains(sign));
        let kept: String = message.split_inclusive('\n').filter(is_kept).collect();
        kept.replace(&self.staged, path)
    }
}

impl BuildJob<'_> {
    /// Refuses a function, for a language that has no driver.
    pub fn require_stdin_program(&self) -> Result<(), String> {
        match self.function {
            None => Ok(()),
            Some(_) => Err(format!(
                "{}: {} is for stdin/stdout programs; a function is written in Rust, C++, Python, Java or JavaScript",
                self.source.path, self.language.name
            )),
        }
    }

    /// The companions, and then the given files.
    pub fn files(&self, own: &[(&str, &str)]) -> BTreeMap<String, String> {
        let mut files = self.source.companions.clone();
        files.extend(
            own.iter()
                .map(|(name, text)| (name.to_string(), text.to_string())),
        );
        files
    }

    /// The companions that are sources in the same language.
    pub fn other_sources(&self) -> impl Iterator<Item = String> {
        let is_source = |name: &&String| {
            let extension = Path::new(name).extension().unwrap_or_default();
            self.language
                .extensions
                .iter()
                .any(|own| extension == own.as_str())
        };
        self.source
            .companions
            .keys()
            .filter(is_source)
            .map(|name| format!("./{name}"))
    }

    /// `{tool}`, the language's flags, and `rest`.
    pub fn tool(&self, rest: &str) -> Vec<String> {
        [words("{tool}"), self.language.flags.clone(), words(rest)].concat()
    }
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// Replaces each `{name}` that `values` has. A value is never searched again, so any path is safe.
pub fn fill(word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| {
            Some((values.iter().find(|(known, _)| *known == name)?.1, rest))
        });
        let (value, rest) = known.unwrap_or(("{".as_ref(), piece));
        filled.push(value);
        filled.push(rest);
    }
    filled
}
