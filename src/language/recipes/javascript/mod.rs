//! JavaScript, under node.

pub mod imports;
mod modules;
pub mod plan;
pub mod reading;
pub mod starter;
pub mod syntax;
pub mod versions;

use self::syntax::SYNTAX;
use crate::language::customs::{Customs, stack_for};
use crate::language::lexer;
use crate::language::reading::trace::Tracing;
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::slips::SlipWords;

pub static JAVASCRIPT: Recipe = Recipe {
    name: "javascript",
    other_names: &["node"],
    extensions: "js cjs mjs",
    tool: "node",
    install: "Node.js 18 or later",
    locate: &["-p", "process.execPath"],
    is_replaceable: false,
    plan: plan::plan,
    versions: &versions::VERSIONS,
    syntax: Some(&SYNTAX),
    slip_words: SlipWords {
        narrower: &[("Infinity", "1e9"), ("Float64Array", "Int32Array")],
        converts_numbers: true,
        has_generics: false,
        ..SlipWords::C_LIKE
    },
    empty_program: Some(""),
    starter_program: Some(include_str!("program.js.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(LIBRARIES),
    tracing: Some(TRACING),
    customs: CUSTOMS,
    ..Recipe::BLANK
};

pub const LIBRARIES: Libraries = Libraries {
    variables: &["NODE_PATH"],
    wanted: |file| imports::wanted(file, &["", ".js", "/index.js"]),
    is_program: |text| !lexer::lex(text, &SYNTAX).any(|token| token.is_any(&["export", "exports"])),
    stdin_signs: &["stdin", "readFileSync(0"],
    ..Libraries::BLANK
};

const TRACING: Tracing = Tracing {
    syntax: &SYNTAX,
    is_imported: imports::imports_trace_calls,
    object: "trace",
    library_path: "node_modules/ladder/index.js",
    library: include_str!("driver/trace.cjs"),
    switch_on: "",
};

const CUSTOMS: Customs = Customs {
    import_words: &["import", "require"],
    leftover_folders: &["node_modules"],
    choosing_files: &[".node-version"],
    choosing_variables: &["NODENV_"],
    // node must stop short of the real end of the stack.
    limit_words: &[("stack_kib", |memory| stack_for(memory) * 1000)],
    machinery: &["node:internal/"],
    file_is_missing: &["Cannot find module"],
    out_of_memory: &["JavaScript heap out of memory"],
    build_lacks_processes: &["uv_thread_create"],
    build_lacks_memory: &["failed to reserve", "fatal process oom"],
    ..Customs::NONE
};
