//! What a recipe gives: files to write and commands to run, as plain data.
//!
//! A command's words may hold `{tool}`, `{dir}` (where the source lies in the build) and
//! `{support}`. One that runs the program may also hold the numbers that `program.rs` works out
//! from the limits, such as `{memory}`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::source::Source;
use super::table::Language;
use super::wire::description;
use super::{outline, paths};
use crate::build::Toolchain;
use crate::input::{NodeClass, Signature};
use crate::process::Hidden;

/// In bytes. A launcher takes somewhat more, which leaves room for paths and the environment.
const LONGEST_COMMAND: usize = 20 << 10;
/// Compilers say one of these when only the linking went wrong.
pub const LINKER_FAILED: &[&str] = &["ld returned", "linker command", "linking with", "-static"];

/// A job holds all that a recipe may go by, so that a recipe is a function of it alone.
#[derive(Clone, Copy)]
pub struct BuildJob<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    /// `None` for a program with its own `main`.
    pub function: Option<&'a Signature>,
    pub traced: bool,
    pub sanitize: bool,
    /// It is built for a debugger, with `LOCAL` defined.
    pub is_debugged: bool,
    pub is_generator: bool,
    /// What a solution must not see. A problem's own programs have no such list.
    pub hidden: Option<&'a Arc<Hidden>>,
}

/// A server runs a stdin program once for each input, without the cost of starting it afresh.
pub enum Server {
    /// The program's own command starts it, and it forks for each input.
    Forking,
    /// This command starts it. The runtime cannot fork, so it loads the program anew for each input.
    Reloading(Vec<String>),
}

/// A plan says how to build and run one source. It is data, so its hash can be the cache's key and
/// one piece of code can carry out every language's builds.
#[derive(Default)]
pub struct BuildPlan {
    /// The name that the source has in the build, and so in diagnostics.
    pub staged: String,
    /// The recipe put these into the source's own lines, and diagnostics are shown without them.
    pub inserted: Vec<String>,
    /// These are tried in turn until one builds.
    pub attempts: Vec<BuildAttempt>,
    pub diagnosis: Option<Diagnosis>,
    pub support: Option<SharedParts>,
    pub run: Vec<String>,
    pub env: Vec<(String, String)>,
    pub server: Option<Server>,
    /// It is a generator whose draws can be recorded, as `draws.rs` says.
    pub records_draws: bool,
    /// Bytes that the runtime may use beyond the limit, which then bounds its heap instead.
    pub runtime_memory: u64,
    /// Whether it compiles as it runs, and so needs warming up before it is timed.
    pub has_jit: bool,
    /// Its runtime works on threads of its own, so no count of its instructions repeats.
    pub has_background_threads: bool,
    /// The source has nowhere to keep anything from one call to the next.
    pub is_stateless: bool,
    /// Whether the build may keep a cache of its own in its home folder.
    pub keeps_home: bool,
    /// The compiler may read files under `read` without listing them, so all of those count.
    pub reads_unlisted_files: bool,
    pub debugger: Option<Debugger>,
}

/// An attempt is one way to build a source. There can be several, since only the compiler can tell
/// which edition or way of linking works.
#[derive(Clone, Default, Serialize)]
pub struct BuildAttempt {
    /// Each name is a path from `{dir}`, and may start with `..`.
    pub files: BTreeMap<String, String>,
    pub steps: Vec<Vec<String>>,
    pub env: Vec<(String, String)>,
    /// It may read these besides its toolchain.
    pub readable: Vec<PathBuf>,
    /// If there are any, it is worth making only after a failure that says one of these.
    pub only_after: &'static [&'static str],
    /// The sandbox lets no step make a file executable, so the harness does that for every file.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub are_all_executable: bool,
}

/// These parts are built once and shared by builds.
#[derive(Serialize)]
pub enum SharedParts {
    /// They are the harness's own, such as a precompiled header.
    Own(BuildAttempt),
    UsersCrates(BuildAttempt),
}

/// A typo in a function's source makes errors in its driver too. A diagnosis shows just the typo.
pub struct Diagnosis {
    pub source_alone: BuildAttempt,
    /// The outline said this of the function. It stands only if the source compiles by itself.
    pub unfound: Option<String>,
}

/// The debuggers that `debug.rs` has a command for.
pub enum Debugger {
    /// It first stops in the function of this name.
    Gdb {
        stop: String,
    },
    Pdb,
    Jdb,
    Node,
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

    /// Where `{dir}` is in the finished build. Every attempt stages the same included files.
    pub fn dir(&self) -> PathBuf {
        self.attempts
            .first()
            .map(BuildAttempt::dir)
            .unwrap_or_default()
    }
}

impl BuildAttempt {
    /// `{dir}` lies deep enough in the build's folder for every `..` to stay inside it.
    pub fn dir(&self) -> PathBuf {
        let levels = self
            .files
            .keys()
            .map(|name| paths::levels_up(name.as_ref()));
        std::iter::repeat_n("ladder_level", levels.max().unwrap_or(0)).collect()
    }
}

impl BuildJob<'_> {
    pub fn is_solution(&self) -> bool {
        self.hidden.is_some()
    }

    /// Whether the source, or a file of its own, has one of the keywords just before the name.
    pub fn declares(&self, keywords: &[&str], name: &str) -> bool {
        let texts = self.source.texts().chain(self.source.companions.values());
        let mut codes = texts
            .filter_map(|text| Some(outline::blank_literals(text, self.language.recipe.syntax?)));
        codes.any(|code| outline::declares(&code, keywords, name))
    }

    /// The classes of nodes that the call or the source needs, and that the source does not declare itself.
    pub fn lacking_node_classes(&self, keywords: &[&str]) -> Vec<NodeClass> {
        let Some(signature) = self.function else {
            return Vec::new();
        };
        let mut classes = description::node_classes(signature);
        classes.retain(|class| {
            let is_passed = signature
                .structures()
                .iter()
                .any(|structure| structure.class() == *class);
            let is_mentioned = self.source.texts().any(|text| text.contains(class.name));
            (is_passed || is_mentioned) && !self.declares(keywords, class.name)
        });
        classes
    }

    /// The source's other files, and then the given ones.
    pub fn files(&self, own: &[(&str, &str)]) -> BTreeMap<String, String> {
        let mut files = self.source.companions.clone();
        files.extend(self.source.included.clone());
        files.extend(
            own.iter()
                .map(|(name, text)| (name.to_string(), text.to_string())),
        );
        files
    }

    /// The companions that are sources in the same language.
    pub fn other_sources(&self) -> impl Iterator<Item = String> {
        let names = self.source.companions.keys();
        names
            .filter(|name| {
                [name.to_string(), name.to_lowercase()]
                    .iter()
                    .any(|name| self.language.has_extension_of(name.as_ref()))
            })
            .map(|name| format!("./{name}"))
    }

    /// The copies of the libraries that the source uses, then those that are used where they lie.
    pub fn search_path(&self) -> impl Iterator<Item = String> {
        let copies = self
            .source
            .search_path
            .iter()
            .map(|folder| format!("./{folder}"));
        let in_place = self.language.libraries_in_place.iter();
        copies.chain(in_place.map(|folder| folder.display().to_string()))
    }

    /// The search path as a variable, for a language that reads its libraries as it runs.
    pub fn search_variable(&self, name: &str) -> Option<(String, String)> {
        let folders = self
            .search_path()
            .map(|folder| match folder.strip_prefix("./") {
                Some(copy) => format!("{{dir}}/{copy}"),
                None => folder,
            });
        let folders: Vec<String> = folders.collect();
        (!folders.is_empty()).then(|| (name.into(), folders.join(":")))
    }

    /// `STAGED=REAL` for each name, by which a debugger shows the user's own files and not copies.
    pub fn real_paths(&self, names: &[&str]) -> impl Iterator<Item = String> {
        let file = std::path::absolute(&self.source.path).unwrap_or_default();
        names.iter().map(move |name| match *name {
            "{dir}" => format!(
                "{name}={}",
                file.parent().unwrap_or(Path::new("/")).display()
            ),
            _ => format!("{name}={}", file.display()),
        })
    }

    /// `{tool}`, the language's flags, and `rest`.
    pub fn tool(&self, rest: &str) -> Vec<String> {
        [words("{tool}"), self.language.flags.clone(), words(rest)].concat()
    }
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// Reads words of the form `NAME=VALUE`.
pub fn variables(text: &str) -> Vec<(String, String)> {
    let pairs = text
        .split_whitespace()
        .filter_map(|word| word.split_once('='));
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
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
