//! Python. Its build compiles the source, so a syntax error is CE, and finds the function.
//!
//! The build, in `driver/ladder_build.py`, asks `ast` whatever can wait until then. Only what is needed
//! before it is read here, from tokens: which interpreter to run, which files to copy and hash, and
//! whether a file is a solution at all. To start Python for those would slow every run that is cached.

mod imports;
mod kinds;
mod plan;
mod reading;
mod starter;
mod syntax;
mod versions;

use crate::language::customs::Customs;
use crate::language::recipe::{FasterRuntime, Functions, Libraries, Recipe};
use crate::language::slips::SlipWords;

pub static PYTHON: Recipe = Recipe {
    name: "python",
    other_names: &["python3"],
    extensions: "py py3",
    tool: "python3",
    install: "Python 3.9 or later",
    starter_program: Some(include_str!("program.py.txt")),
    is_replaceable: false,
    faster_runtime: Some(FasterRuntime {
        name: "pypy",
        suits: kinds::suits_pypy,
    }),
    older_dialect: |text| kinds::is_python_2(text).then_some("python2"),
    unsupported_layout: |source, _| {
        (!source.companions.is_empty() && kinds::has_relative_import(&source.text))
            .then_some("a Python package that is run with -m is not supported")
    },
    customs: CUSTOMS,
    ..ANY_PYTHON
};

pub static PYPY: Recipe = Recipe {
    name: "pypy",
    extensions: "pypy",
    tool: "pypy3",
    install: "PyPy 3.9 or later",
    ..ANY_PYTHON
};

const ANY_PYTHON: Recipe = Recipe {
    has_big_integers: true,
    locate: &["-c", "import sys; print(sys.executable)"],
    plan: plan::plan,
    versions: &versions::VERSIONS,
    syntax: Some(&syntax::SYNTAX),
    slip_words: SlipWords {
        narrower: &[
            ("float ( \"inf\" )", "10**9"),
            ("float ( 'inf' )", "10**9"),
            ("math . inf", "10**9"),
        ],
        converts_numbers: true,
        has_generics: false,
        brackets_conditions: false,
        falsehood: "False",
        empty_statement: "pass",
        range_function: Some("range"),
        whole_division: Some(("//", "int")),
    },
    empty_program: Some(""),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(Libraries {
        variables: &["PYTHONPATH"],
        other_extension: Some("py"),
        wanted: imports::wanted,
        roots: imports::roots,
        is_program: kinds::is_program,
        stdin_signs: kinds::READS,
        ..Libraries::BLANK
    }),
    ..Recipe::BLANK
};

const CUSTOMS: Customs = Customs {
    import_words: &["import"],
    unrunnable: &["ipynb"],
    first_stems: &["__main__"],
    leftover_folders: &["__pycache__", "venv"],
    leftover_marks: &["pyvenv.cfg"],
    // An ICPC package tells the two Pythons apart in this way.
    unsupported_interpreters: &[(
        "python2",
        "its first line asks for Python 2, which is not supported",
    )],
    installed_parts: &["pyvenv.cfg"],
    choosing_files: &[".python-version", ".pyenv/version"],
    choosing_homes: &[("PYENV_ROOT", "version")],
    choosing_variables: &["PYENV_"],
    file_is_missing: &["No module named", "cannot import name"],
    out_of_memory: &["\nMemoryError"],
    crash_advice: &[(
        "\nRecursionError: ",
        "to recurse deeper than Python allows, start with `import sys; sys.setrecursionlimit(10**6)`. \
         Even then, Python 3.12 and 3.13 cap recursion through `@cache`; 3.11 and 3.14 or later do not",
    )],
    build_lacks_processes: &["can't start new thread"],
    build_lacks_memory: &["memoryerror"],
    ..Customs::NONE
};
