//! An interactor, as `interactor` in `problem.yaml` or the flags choose it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::discover::files_below;
use super::yaml::At;
use crate::model::interactor::Interactor;
use crate::model::limits::MIB;
use crate::model::problem::{Problem, Protocol};
use crate::model::text;

/// With no protocol, it is the ICPC's for a program that has that protocol's two exit codes in it.
/// The protocols share no exit code, so a wrong guess gives IE and never a false verdict.
pub fn choose(program: PathBuf, protocol: Option<Protocol>) -> Result<Interactor> {
    let protocol = match protocol {
        Some(protocol) => protocol,
        None if has_icpc_codes(&program)? => Protocol::Icpc,
        None => Protocol::Testlib,
    };
    Ok(Interactor::live(program, protocol))
}

fn has_icpc_codes(program: &Path) -> Result<bool> {
    let files = if program.is_dir() {
        files_below(program)?
    } else {
        vec![program.into()]
    };
    let mut text = String::new();
    for file in files {
        text += &text::escape_invalid(&text::read_bytes(&file, 16 * MIB)?);
    }
    let has = |code| {
        text.split(|letter: char| !letter.is_alphanumeric())
            .any(|word| word == code)
    };
    Ok(!text.contains("testlib.h") && (has("42") && has("43") || text.contains("validate.h")))
}

/// Reads the value of `interactor`, once the rest of `problem` is known.
pub(super) fn read(at: &At, problem: &Problem) -> Result<Interactor> {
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
    match interactor.misfit(problem) {
        Some(why) => Err(at.error(format!("`interactor` {why}"))),
        None => Ok(interactor),
    }
}
