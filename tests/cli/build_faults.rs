//! A build that fails is its source's own verdict, unless the machine broke it.

use std::process::Command;

use rustix::process::Resource;

use crate::machine::{PRINTS_ONE, limited};
use crate::running::{functions, programs};
use crate::support::{Folder, Ran, has};

#[test]
fn a_source_that_builds_as_a_library_fails_alone() {
    let folder = programs("{}", &[("b.rs", PRINTS_ONE)]);
    folder.write("solutions/p/a.rs", "#![crate_type = \"lib\"]\nfn main() {}");
    folder
        .json("judge p")
        .exits(1)
        .gives("a.rs", "RE")
        .gives("b.rs", "AC")
        .says("built as a library");
}

#[test]
fn a_source_cannot_pass_its_error_off_as_the_machines() {
    let folder = programs(
        "{}",
        &[
            ("disk.rs", r#"compile_error!("No space left on device");"#),
            (
                "killed.rs",
                r#"compile_error!(concat!("Killed signal", " terminated program"));"#,
            ),
            ("right.rs", PRINTS_ONE),
        ],
    );
    // With the edition given there are fewer ways to build, which keeps the test quick.
    folder.write(
        "ladder.yaml",
        "languages: { rust: { flags: --edition=2021 } }",
    );
    folder
        .json("judge p")
        .exits(1)
        .gives("disk.rs", "CE")
        .gives("killed.rs", "CE")
        .gives("right.rs", "AC");
}

/// Judges a program whose compiler is a shell script. The script may keep notes in its home.
fn judge_compiled_by(script: &str) -> (Folder, Command) {
    let settings = format!(
        "languages: {{ mock: {{ extensions: mock, build: [sh, -c, {script:?}, '{{source}}'], run: 'cat {{source}}' }} }}"
    );
    let folder = programs("{}", &[]);
    folder.write("ladder.yaml", settings);
    folder.write("solutions/p/a.mock", "1\n");
    let mut command = folder.command("judge p");
    command.env_remove("LADDER_CACHE");
    (folder, command)
}

#[test]
fn a_build_that_the_machine_breaks_is_a_fault_that_names_the_cause() {
    for (script, cause) in [
        (
            "echo vfork: Resource temporarily unavailable; exit 1",
            "processes or threads",
        ),
        ("echo virtual memory exhausted; exit 1", "short of memory"),
        ("if test -s $0; then kill -9 $$; fi", "killed by SIGKILL"),
    ] {
        let (_folder, mut command) = judge_compiled_by(script);
        Ran::of(command.output().unwrap()).exits(3).says(cause);
    }
}

#[test]
fn a_shortage_that_passes_costs_a_build_nothing() {
    let script = "test -e ~/failed || { touch ~/failed; echo cannot fork; exit 1; }";
    let (_folder, mut command) = judge_compiled_by(script);
    Ran::of(command.output().unwrap()).exits(0);
}

#[test]
fn a_shortage_that_spares_an_empty_program_is_a_fault_only_if_it_can_be_measured() {
    let script = "if test -s $0; then echo Too many open files; exit 1; fi";
    let (_folder, mut command) = judge_compiled_by(script);
    limited(&mut command, Resource::Nofile, 256);
    Ran::of(command.output().unwrap()).exits(1).says("CE");
    limited(&mut command, Resource::Nofile, 100);
    Ran::of(command.output().unwrap())
        .exits(3)
        .says("ulimit -n");
}

#[test]
fn a_source_whose_name_is_not_utf8_builds() {
    use std::os::unix::ffi::OsStrExt;
    let folder = programs("{}", &[("a.rs", PRINTS_ONE)]);
    let odd = std::ffi::OsStr::from_bytes(b"caf\xe9.rs");
    let solutions = folder.path("solutions/p");
    std::fs::rename(solutions.join("a.rs"), solutions.join(odd)).unwrap();
    let ran = folder.json("judge p").exits(0);
    assert_eq!(ran.json["results"][0]["verdict"], "AC");
}

#[test]
fn a_nul_or_a_vast_name_in_a_declaration_is_that_sources_own_affair() {
    if !has(&["g++", "node"]) {
        return;
    }
    let folder = functions("", &[("right.rs", "n")]);
    folder.write(
        "solutions/p/nul.cpp",
        "template <class T> int f(T \0 n) { return n; }",
    );
    let vast = "x".repeat(200_000);
    folder.write(
        "solutions/p/vast.js",
        format!("let {vast}; function f(n) {{ return n; }}"),
    );
    folder
        .json("judge p")
        .exits(1)
        // g++ only warns of a NUL.
        .gives("nul.cpp", "AC")
        .gives("vast.js", "CE")
        .gives("right.rs", "AC");
}
