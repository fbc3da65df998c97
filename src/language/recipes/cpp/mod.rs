//! C and C++.

pub mod directives;
mod entry;
mod headers;
pub mod imports;
pub mod native;
mod nodes;
mod opening;
mod plan;
mod reading;
mod sanitizer;
mod starter;
pub mod syntax;
mod versions;

use self::syntax::SYNTAX;
use crate::language::customs::Customs;
use crate::language::lexer::{self, Tokens};
use crate::language::reading::names;
use crate::language::reading::trace::Tracing;
use crate::language::recipe::{Functions, Libraries, Preprocessor, Recipe};
use crate::language::slips::SlipWords;
use crate::language::source::Source;

pub static CPP: Recipe = Recipe {
    name: "cpp",
    extensions: "cpp cc cxx c++ C",
    tool: "g++",
    flags: "-O2 -std=gnu++20",
    install: "g++ 10 or later",
    plan: plan::for_cpp,
    versions: &versions::OF_CPP,
    starter_program: Some(include_str!("program.cpp.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(Libraries {
        variables: &["CPATH", "CPLUS_INCLUDE_PATH"],
        other_extension: Some("c"),
        ..HEADERS
    }),
    tracing: Some(Tracing {
        syntax: &SYNTAX,
        is_imported: |text| {
            let mut lines = directives::all(text);
            lines.any(|line| line.is_include() && line.rest.contains("ladder/trace.hpp"))
        },
        object: "trace",
        library_path: "ladder/trace.hpp",
        library: include_str!("driver/trace.hpp"),
        switch_on: "#define LADDER_TRACED\n",
    }),
    customs: CUSTOMS,
    ..EITHER
};

pub static C: Recipe = Recipe {
    name: "c",
    extensions: "c",
    tool: "gcc",
    flags: "-O2 -std=gnu17",
    install: "gcc",
    plan: plan::for_c,
    versions: &versions::OF_C,
    without_functions: "C is for stdin/stdout problems; leave out --signature, or choose cpp",
    starter_program: Some(include_str!("program.c.txt")),
    libraries: Some(Libraries {
        variables: &["CPATH", "C_INCLUDE_PATH"],
        ..HEADERS
    }),
    ..EITHER
};

const EITHER: Recipe = Recipe {
    is_replaceable: false,
    defines_main: directives::defines_main,
    has_sanitizers: true,
    syntax: Some(&SYNTAX),
    slip_words: SlipWords {
        narrower: &[
            ("long long", "int"),
            ("ll", "int"),
            ("int64_t", "int32_t"),
            ("uint64_t", "uint32_t"),
            ("__int128", "long long"),
            ("LLONG_MAX", "INT_MAX"),
            ("LLONG_MIN", "INT_MIN"),
            ("double", "float"),
        ],
        converts_numbers: true,
        falsehood: "0",
        ..SlipWords::C_LIKE
    },
    empty_program: Some("int main(void) { return 0; }"),
    ..Recipe::BLANK
};

const HEADERS: Libraries = Libraries {
    preprocessor: Some(Preprocessor {
        stand_in: |name| format!("#error {name:?}: Permission denied\n"),
        alias: |path| format!("#include \"{path}\"\n"),
        header_folder: "include",
    }),
    wanted: imports::wanted,
    is_program: |text| names::has_word(text, &SYNTAX, "main"),
    ..Libraries::BLANK
};

/// The compiler's flags that name a folder of headers.
const FOLDER_FLAGS: &[&str] = &["-I", "-isystem", "-iquote", "-idirafter"];

/// For both languages.
const CUSTOMS: Customs = Customs {
    headers: headers::EXTENSIONS,
    is_bare_header: headers::starts_as_header,
    pasted_files: headers::included_names,
    leftover_folders: &["CMakeFiles"],
    stray_exit_code: |source| {
        let is_void = source.path.to_lowercase().ends_with(".c")
            && lexer::code(&source.text, &syntax::SYNTAX).has("void main (");
        is_void
            .then_some("`void main` leaves the exit code undefined; write `int main`, and return 0")
    },
    handed_in_as,
    folder_flags: FOLDER_FLAGS,
    file_flags: &["-include"],
    machinery: &["In file included from ladder_main.cpp:"],
    out_of_memory: &["std::bad_alloc"],
    sanitizer_finding: sanitizer::first_finding,
    build_lacks_memory: &["bad_alloc"],
    build_part_killed: &["signal terminated program", "terminated with signal"],
    ..Customs::NONE
};

/// To a compiler `.C` means C++, but a student may just have written in capitals. A sign of C++ counts
/// wherever it stands, since much C builds as C++ and little C++ builds as C.
fn handed_in_as(source: &Source) -> Option<&'static str> {
    const SIGNS: [&str; 6] = [
        "std::",
        "namespace",
        "class ",
        "<iostream>",
        "<bits/",
        "<cstd",
    ];
    let is_c = source.path.ends_with(".C") && !SIGNS.iter().any(|sign| source.text.contains(sign));
    is_c.then_some(C.name)
}
