//! What the harness must be told of a language. Each folder under `recipes/` fills in one `Recipe`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::customs::Customs;
use super::lexer::Syntax;
use super::plan::{BuildJob, BuildPlan, Setup};
use super::reading::declared::Declared;
use super::reading::imports::{ImportingFile, Wanted};
use super::reading::names;
use super::reading::trace::Tracing;
use super::slips::SlipWords;
use super::source::Source;
use super::versions::Versions;
use crate::input::Function;

pub struct Recipe {
    pub name: &'static str,
    /// What `ladder new --language` takes besides its name and its extensions.
    pub other_names: &'static [&'static str],
    pub extensions: &'static str,
    /// Whether `ladder.yaml` may give it commands, as users did before it was built in.
    pub is_replaceable: bool,

    /// The compiler or interpreter.
    pub tool: &'static str,
    pub flags: &'static str,
    /// What to install to get the tool.
    pub install: &'static str,
    /// The arguments that make a version manager's shim print where the real tool is, or its installation.
    pub locate: &'static [&'static str],
    /// The program that runs what the tool builds, if it is not installed with the tool.
    pub runtime: Option<&'static str>,
    /// A program from another installation that the tool starts.
    pub linker: Option<&'static str>,
    pub versions: &'static Versions,
    /// Given the tool's real path, what it reads beyond the usual parts of an installation.
    pub also_reads: fn(&Path) -> Option<PathBuf>,
    pub faster_runtime: Option<FasterRuntime>,

    pub plan: fn(&BuildJob) -> BuildPlan,
    /// Why a program of several files cannot be built here, though it may well be right.
    pub unsupported_layout: fn(&Source, &Setup) -> Option<&'static str>,
    pub has_sanitizers: bool,
    /// Whether its integers grow as they need to, so that an answer in it has not overflowed.
    pub has_big_integers: bool,

    pub syntax: Option<&'static Syntax>,
    pub slip_words: SlipWords,
    /// Whether a text has the function that a compiled program starts from.
    pub defines_main: fn(&str, &'static Syntax) -> bool,
    /// Given a text from an old package, the name of the older language that it is really in.
    pub older_dialect: fn(&str) -> Option<&'static str>,

    pub empty_program: Option<&'static str>,
    /// A stdin/stdout program that adds up a list.
    pub starter_program: Option<&'static str>,
    /// `None` for a language with no driver.
    pub functions: Option<Functions>,
    /// What `ladder new` says when it is asked for a function, and there is no driver.
    pub without_functions: &'static str,
    /// `None` for a language in which a solution is one file.
    pub libraries: Option<Libraries>,
    /// `None` for a language whose plan supplies the trace calls itself, or that lacks them.
    pub tracing: Option<Tracing>,
    pub customs: Customs,
}

/// Another language of the table that runs the same sources. A source may ask for it in its `#!`
/// line, and a problem may prefer it.
pub struct FasterRuntime {
    pub name: &'static str,
    /// Whether a file is likely to work under it.
    pub suits: fn(&str) -> bool,
}

/// How a language writes function solutions.
pub struct Functions {
    /// The code that LeetCode would start with, which returns a blank value.
    pub starter: fn(&Function) -> String,
    /// The functions and methods that a text declares, however unfinished it is.
    pub declared: fn(&str) -> Vec<Declared>,
}

/// How a language's sources use other files.
pub struct Libraries {
    /// The variables of the environment that hold its search path.
    pub variables: &'static [&'static str],
    /// The extension of another language's files, which it may include too.
    pub other_extension: Option<&'static str>,
    /// `None` unless it includes files as text.
    pub preprocessor: Option<Preprocessor>,
    pub wanted: fn(&ImportingFile) -> Vec<Wanted>,
    /// Given a program's first file and its folder, the folders that it puts on its own search path.
    pub roots: fn(&str, &Path) -> Vec<PathBuf>,
    /// Adds what the source takes from the project that it lies in.
    pub gather_project: fn(&mut Source, &dyn FileGate) -> Result<()>,
    /// Whether a text is a whole program, and not a library.
    pub is_program: fn(&str) -> bool,
    /// If there are any, a program that takes its input from stdin has one of them outside its comments.
    pub stdin_signs: &'static [&'static str],
}

pub struct Preprocessor {
    /// Given the name of a file that is refused, a text that fails the build if it is included.
    pub stand_in: fn(&str) -> String,
    /// Given a file's path, a text that does nothing but include it.
    pub alias: fn(&str) -> String,
    /// A program's folder whose name ends so is on its search path.
    pub header_folder: &'static str,
}

/// Decides which files one source's build may have. `build/` has the rules.
pub trait FileGate {
    /// The source's path, in a folder that has no links in it.
    fn source(&self) -> &Path;

    /// The message for the user, if the build may not have the file, which exists.
    fn objection(&self, file: &Path) -> Result<Option<String>>;
}

impl Recipe {
    /// A recipe that builds nothing. The others give only what differs from it.
    pub const BLANK: Recipe = Recipe {
        name: "",
        other_names: &[],
        extensions: "",
        is_replaceable: true,
        tool: "",
        flags: "",
        install: "",
        locate: &[],
        runtime: None,
        linker: None,
        versions: &Versions::UNKNOWN,
        also_reads: |_| None,
        faster_runtime: None,
        plan: |_| BuildPlan::default(),
        unsupported_layout: |_, _| None,
        has_sanitizers: false,
        has_big_integers: false,
        syntax: None,
        slip_words: SlipWords::C_LIKE,
        defines_main: names::defines_main,
        older_dialect: |_| None,
        empty_program: None,
        starter_program: None,
        functions: None,
        without_functions: "the language is for stdin/stdout problems; leave out --signature",
        libraries: None,
        tracing: None,
        customs: Customs::NONE,
    };
}

impl Libraries {
    pub const BLANK: Libraries = Libraries {
        variables: &[],
        other_extension: None,
        preprocessor: None,
        wanted: |_| Vec::new(),
        roots: |_, _| Vec::new(),
        gather_project: |_, _| Ok(()),
        is_program: |_| true,
        stdin_signs: &[],
    };
}
