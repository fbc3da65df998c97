//! An interactor, as `interactor` in `problem.yaml` or the flags choose it.

use std::path::PathBuf;

use anyhow::Result;

use crate::problem::{Interactor, Problem, Protocol};
use crate::text::{self, MIB};
use crate::workspace::find::discover::files_below;
use crate::workspace::yaml::At;

/// With no protocol, it is the ICPC's for a program that has that protocol's two exit codes in it.
/// The protocols share no exit code, so a wrong guess gives IE and never a false verdict.
pub fn choose(program: PathBuf, protocol: Option<Protocol>) -> Result<Interactor> {
    let files = if program.is_dir() {
        files_below(&program)?
    } else {
        vec![program.clone()]
    };
    let mut source = String::new();
    for file in files.iter().filter(|file| !file.ends_with("testlib.h")) {
        source += &text::escape_invalid(&text::read_bytes(file, 16 * MIB)?);
    }
    let has = |wanted| {
        source
            .split(|letter: char| !letter.is_alphanumeric())
            .any(|word| word == wanted)
    };
    let uses_testlib = source.contains("testlib.h");
    let is_icpc = !uses_testlib && (has("42") && has("43") || source.contains("validate.h"));
    let guess = if is_icpc {
        Protocol::Icpc
    } else {
        Protocol::Testlib
    };
    Ok(Interactor {
        ignores_output: uses_testlib && !has("tout"),
        ..Interactor::live(program, protocol.unwrap_or(guess))
    })
}

/// Reads the value of `interactor`, once the rest of `problem` is known.
pub fn read(at: &At, problem: &Problem) -> Result<Interactor> {
    let interactor = if at.is_map() {
        let fields = at.fields("an interactor", Some(&["program", "protocol", "passes"]))?;
        let protocol = fields.read("protocol", |at| at.read("testlib or icpc"))?;
        let mut interactor = choose(fields.require("program")?.file()?, protocol)?;
        if let Some(passes) = fields.get("passes") {
            interactor.most_passes = passes
                .read::<std::num::NonZeroU32>("a whole number from 1")?
                .get();
            if interactor.protocol != Protocol::Icpc {
                return Err(passes.error("`passes` needs `protocol: icpc`"));
            }
        }
        interactor
    } else {
        choose(at.file()?, None)?
    };
    match problem.refusal_of(&interactor) {
        Some(why) => Err(at.error(format!("`interactor` {why}"))),
        None => Ok(interactor),
    }
}
