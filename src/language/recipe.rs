//! What the harness must be told of a language. Each folder under `recipes/` fills in one of these.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::declared::Declared;
use super::imports::{ImportingFile, Wanted};
use super::literals::Syntax;
use super::plan::{BuildJob, BuildPlan};
use super::source::Source;
use super::trace::Tracing;
use crate::build::Gate;
use crate::input::Function;

pub struct Recipe {
    pub name: &'static str,
    /// `ladder new --language` takes these as well as its name and its extensions.
    pub other_names: &'static [&'static str],
    pub extensions: &'static str,
    /// This is the compiler or interpreter.
    pub tool: &'static str,
    pub flags: &'static str,
    /// This says what to install to get the tool.
    pub install: &'static str,
    /// These arguments make a version manager's shim print where the real tool is, or its installation.
    pub locate: &'static [&'static str],
    /// This program runs what the tool builds, if it is not installed with the tool.
    pub runtime: Option<&'static str>,
    /// Given the tool's real path, this says what it reads beyond the usual parts of an installation.
    pub also_reads: fn(&Path) -> Option<PathBuf>,
    /// An error is the message of a CE that needs no compiler, such as a missing function.
    pub plan: fn(&BuildJob) -> Result<BuildPlan, String>,
    /// Given a failed build's message, this says what to install, if the source is not at fault.
    pub lacks: fn(&Source, &str) -> Option<String>,
    pub has_sanitizers: bool,
    /// Its integers grow as they need to, so an answer in it has not overflowed.
    pub has_big_integers: bool,
    pub syntax: Option<Syntax>,
    pub empty_program: Option<&'static str>,
    /// This stdin/stdout program adds up a list.
    pub starter_program: Option<&'static str>,
    /// Only a language with a driver has these.
    pub functions: Option<Functions>,
    /// A language in which a solution is one file has none.
    pub libraries: Option<Libraries>,
    /// A language whose recipe supplies the trace calls itself, or that lacks them, has none.
    pub tracing: Option<Tracing>,
}

/// How a language writes function solutions.
pub struct Functions {
    /// This gives the code that LeetCode would start with, which returns a blank value.
    pub starter: fn(&Function) -> String,
    /// This finds the functions and methods that a text declares, however unfinished it is.
    pub declared: fn(&str) -> Vec<Declared>,
}

/// How a language's sources use other files.
pub struct Libraries {
    /// These variables of the environment hold its search path.
    pub variables: &'static [&'static str],
    /// It may include a file with this extension too.
    pub other_extension: Option<&'static str>,
    /// It includes files as text, as C does.
    pub has_preprocessor: bool,
    pub wanted: fn(&ImportingFile) -> Vec<Wanted>,
    /// Given a program's first file and its folder, this gives the folders that it puts on its own search path.
    pub roots: fn(&str, &Path) -> Vec<PathBuf>,
    /// This adds what the source takes from the project that it lies in.
    pub gather_project: fn(&mut Source, &Gate) -> Result<()>,
    /// This tells a whole program from a library, given its text.
    pub is_program: fn(&str) -> bool,
    /// If there are any, a program that takes its input from stdin has one of these words.
    pub stdin_signs: &'static [&'static str],
}

impl Recipe {
    /// A recipe gives only what differs from this, which builds nothing.
    pub const BLANK: Recipe = Recipe {
        name: "",
        other_names: &[],
        extensions: "",
        tool: "",
        flags: "",
        install: "",
        locate: &[],
        runtime: None,
        also_reads: |_| None,
        plan: |job| Err(format!("{}: its language has no recipe", job.source.path)),
        lacks: |_, _| None,
        has_sanitizers: false,
        has_big_integers: false,
        syntax: None,
        empty_program: None,
        starter_program: None,
        functions: None,
        libraries: None,
        tracing: None,
    };
}

impl Libraries {
    pub const BLANK: Libraries = Libraries {
        variables: &[],
        other_extension: None,
        has_preprocessor: false,
        wanted: |_| Vec::new(),
        roots: |_, _| Vec::new(),
        gather_project: |_, _| Ok(()),
        is_program: |_| true,
        stdin_signs: &[],
    };
}
