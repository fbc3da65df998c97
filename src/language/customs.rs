//! The words and the files by which a language's tools are known.
//!
//! The harness heeds the customs of every built-in language, whatever a source is written in. A
//! language from `ladder.yaml` may run on a built-in one's runtime, a header belongs to no one
//! language, and a folder is read before its language is known.

use super::source::Source;

type Phrases = &'static [&'static str];
type Pairs = &'static [(&'static str, &'static str)];
/// Given a `FILE:LINE`, its name for the user, if it is in one of the user's own files.
pub type OwnPlace<'a> = &'a dyn Fn(&str) -> Option<String>;
/// A number's name, and its value given the memory limit in MiB.
pub type LimitWord = (&'static str, fn(u64) -> u64);

pub struct Customs {
    // The language's files.
    /// The extensions of files that are only ever included, in lower case.
    pub headers: Phrases,
    /// Whether a file with no extension is a header.
    pub is_bare_header: fn(&str) -> bool,
    /// The names of the files that a text takes in whole, and that so must not be compiled again.
    pub pasted_files: fn(&str) -> Vec<&str>,
    /// The words of which a line that imports a module has one.
    pub import_words: Phrases,
    /// The extensions of files that cannot be run, but may be the program that is meant.
    pub unrunnable: Phrases,
    /// The stems of files that a program starts from, in preference to `main`.
    pub first_stems: Phrases,
    /// What is added to a file's stem to name the class that it becomes.
    pub class_suffixes: Phrases,
    /// The folders that its tools leave in a project, full of other people's sources.
    pub leftover_folders: Phrases,
    /// The files that mark such a folder, whatever its name.
    pub leftover_marks: Phrases,
    /// The language that a student's file is in, where its extension misleads.
    pub handed_in_as: fn(&Source) -> Option<&'static str>,
    /// Why a source may exit with a code that its author never chose.
    pub stray_exit_code: fn(&Source) -> Option<&'static str>,
    /// Each interpreter that a `#!` line may name in vain, with the reason for skipping the source.
    pub unsupported_interpreters: Pairs,

    // The language's installation.
    /// What its tools read, by the path from the installation's root.
    pub installed_parts: Phrases,
    /// More such parts, which are folders of links to files elsewhere.
    pub linked_parts: Phrases,
    /// The files by which a version manager chooses a toolchain: in the current folder or above, or at home.
    pub choosing_files: Phrases,
    /// Each variable that moves a version manager's home, with the file there that chooses.
    pub choosing_homes: Pairs,
    /// The prefixes of the variables that choose.
    pub choosing_variables: Phrases,

    // The language's commands.
    /// The flags that are followed by a folder of the search path.
    pub folder_flags: Phrases,
    /// The flags that are followed by a file to read.
    pub file_flags: Phrases,
    /// The numbers that a command may hold, besides `{memory}` and `{stack}`.
    pub limit_words: &'static [LimitWord],

    // What its tools print.
    /// The signs of a line that is about the runtime or the driver, and is not shown.
    pub machinery: Phrases,
    pub file_is_missing: Phrases,
    /// The signs that a program's allocation failed.
    pub out_of_memory: Phrases,
    /// Each sign of a crash that comes of a limit in the runtime, with how to mend it.
    pub crash_advice: Pairs,
    /// Reads the report of its run-time checks down to `FILE:LINE: what happened`.
    pub sanitizer_finding: fn(&str, OwnPlace) -> Option<String>,
    /// The signs that a build could start no more processes or threads. In lower case, as are the next two.
    pub build_lacks_processes: Phrases,
    pub build_lacks_memory: Phrases,
    /// The signs that a program which the compiler runs was killed.
    pub build_part_killed: Phrases,
}

impl Customs {
    pub const NONE: Customs = Customs {
        headers: &[],
        is_bare_header: |_| false,
        pasted_files: |_| Vec::new(),
        import_words: &[],
        unrunnable: &[],
        first_stems: &[],
        class_suffixes: &[],
        leftover_folders: &[],
        leftover_marks: &[],
        handed_in_as: |_| None,
        stray_exit_code: |_| None,
        unsupported_interpreters: &[],
        installed_parts: &[],
        linked_parts: &[],
        choosing_files: &[],
        choosing_homes: &[],
        choosing_variables: &[],
        folder_flags: &[],
        file_flags: &[],
        limit_words: &[],
        machinery: &[],
        file_is_missing: &[],
        out_of_memory: &[],
        crash_advice: &[],
        sanitizer_finding: |_, _| None,
        build_lacks_processes: &[],
        build_lacks_memory: &[],
        build_part_killed: &[],
    };
}

/// The stack for a memory limit, both in MiB. Some runtimes refuse a larger one.
pub fn stack_for(memory: u64) -> u64 {
    memory.min(1024)
}
