//! Rust. A function solution becomes a module, with the code that calls it appended.

mod cargo;
mod crates;
mod entry;
mod imports;
mod manifest;
mod nodes;
mod plan;
mod reading;
mod starter;
mod syntax;
mod versions;

use std::sync::LazyLock;

use regex::Regex;

use self::syntax::SYNTAX;
use crate::language::customs::{Customs, OwnPlace};
use crate::language::reading::names;
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::slips::SlipWords;

pub static RUST: Recipe = Recipe {
    name: "rust",
    extensions: "rs",
    tool: "rustc",
    flags: "-C opt-level=3",
    install: "Rust 1.75 or later, with rustup",
    locate: &["--print", "sysroot"],
    is_replaceable: false,
    plan: plan::plan,
    linker: Some("cc"),
    versions: &versions::VERSIONS,
    has_sanitizers: true,
    syntax: Some(&SYNTAX),
    slip_words: SlipWords {
        narrower: &[
            ("i64", "i32"),
            ("u64", "u32"),
            ("i128", "i64"),
            ("u128", "u64"),
            ("f64", "f32"),
        ],
        brackets_conditions: false,
        ..SlipWords::C_LIKE
    },
    empty_program: Some("fn main() {}"),
    starter_program: Some(include_str!("program.rs.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(Libraries {
        wanted: imports::wanted,
        gather_project: cargo::gather,
        is_program: |text| names::has_word(text, &SYNTAX, "main"),
        ..Libraries::BLANK
    }),
    customs: CUSTOMS,
    ..Recipe::BLANK
};

const CUSTOMS: Customs = Customs {
    import_words: &["mod"],
    leftover_folders: &["target"],
    choosing_files: &[
        "rust-toolchain",
        "rust-toolchain.toml",
        ".rustup/settings.toml",
    ],
    choosing_homes: &[("RUSTUP_HOME", "settings.toml")],
    choosing_variables: &["RUSTUP_"],
    file_is_missing: &["unresolved"],
    out_of_memory: &["memory allocation of "],
    sanitizer_finding: overflow,
    build_lacks_processes: &["failed to spawn"],
    build_lacks_memory: &["memory allocation of"],
    build_part_killed: &["(sigkill)"],
    ..Customs::NONE
};

/// Reads the panic of an overflow check.
fn overflow(report: &str, own_place: OwnPlace) -> Option<String> {
    static PANIC: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)panicked at (.+?:\d+):\d+:\n(attempt to .+ with overflow)$")
            .expect("valid")
    });
    let (_, [place, what]) = PANIC.captures(report)?.extract();
    Some(own_place(place).map_or(what.into(), |place| format!("{place}: {what}")))
}
