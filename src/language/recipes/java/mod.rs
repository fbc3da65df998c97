//! Java. The driver finds parameter types by reflection, so only the class has to be found here.

mod imports;
pub mod jvm;
mod nodes;
mod plan;
mod reading;
mod starter;
mod supplied;
mod syntax;
mod versions;

use self::syntax::SYNTAX;
use crate::language::customs::Customs;
use crate::language::lexer::{self, Tokens};
use crate::language::reading::names;
use crate::language::reading::trace::Tracing;
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::slips::SlipWords;

pub static JAVA: Recipe = Recipe {
    name: "java",
    extensions: "java",
    tool: "javac",
    install: "a JDK, 11 or later",
    is_replaceable: false,
    plan: plan::plan,
    versions: &versions::VERSIONS,
    syntax: Some(&SYNTAX),
    slip_words: SlipWords {
        narrower: &[
            ("long", "int"),
            ("Long . MAX_VALUE", "Integer.MAX_VALUE"),
            ("Long . MIN_VALUE", "Integer.MIN_VALUE"),
            ("( long )", "(int)"),
        ],
        converts_numbers: true,
        ..SlipWords::C_LIKE
    },
    empty_program: Some("class Main { public static void main(String[] args) {} }"),
    starter_program: Some(include_str!("program.java.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(Libraries {
        variables: &["CLASSPATH"],
        wanted: imports::wanted,
        roots: |text, folder| imports::root(text, folder).into_iter().collect(),
        is_program: |text| names::has_word(text, &SYNTAX, "main"),
        ..Libraries::BLANK
    }),
    tracing: Some(Tracing {
        syntax: &SYNTAX,
        is_imported: |text| lexer::code(text, &SYNTAX).has("import ladder . Trace ;"),
        object: "Trace",
        library_path: "ladder/Trace.java",
        library: include_str!("driver/Trace.java"),
        switch_on: "",
    }),
    customs: CUSTOMS,
    ..Recipe::BLANK
};

const CUSTOMS: Customs = Customs {
    import_words: &["import"],
    installed_parts: &["lib/jvm.cfg", "release"],
    // Distributions keep a JDK's settings in /etc, and link to them file by file.
    linked_parts: &["conf"],
    limit_words: jvm::LIMIT_WORDS,
    file_is_missing: &["symbol:", "does not exist"],
    out_of_memory: &["java.lang.OutOfMemoryError"],
    build_lacks_processes: &[
        "unable to create native thread",
        "cannot create worker gc thread",
    ],
    build_lacks_memory: &[
        "insufficient memory",
        "could not reserve",
        "could not allocate",
        "error occurred during initialization of vm",
    ],
    ..Customs::NONE
};
