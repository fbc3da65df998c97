//! Go.

mod entry;
mod loops;
mod plan;
mod reading;
mod starter;
mod supplied;
mod syntax;
mod versions;

use std::path::Path;

use crate::language::customs::Customs;
use crate::language::recipe::{Functions, Recipe};
use crate::language::slips::SlipWords;

pub static GO: Recipe = Recipe {
    name: "go",
    other_names: &["golang"],
    extensions: "go",
    tool: "go",
    install: "Go 1.19 or later",
    locate: &["env", "GOROOT"],
    // Go compiles its standard library from the sources in its installation.
    also_reads: |tool| {
        let root = tool.ancestors().nth(2);
        root.filter(|root| root.join("pkg/tool").is_dir())
            .map(Path::to_path_buf)
    },
    plan: plan::plan,
    versions: &versions::VERSIONS,
    unsupported_layout: |source, setup| {
        let mut names = source.companions.keys();
        names
            .any(|name| name.contains('/') && setup.has_extension_of(name.as_ref()))
            .then_some("a Go program of several packages is not supported")
    },
    syntax: Some(&syntax::SYNTAX),
    slip_words: SlipWords {
        narrower: &[
            ("int64", "int32"),
            ("MaxInt64", "MaxInt32"),
            ("MinInt64", "MinInt32"),
        ],
        has_generics: false,
        brackets_conditions: false,
        ..SlipWords::C_LIKE
    },
    empty_program: Some("package main\nfunc main() {}"),
    starter_program: Some(include_str!("program.go.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    customs: Customs {
        limit_words: &[("soft_memory", |memory| memory - memory / 8)],
        ..Customs::NONE
    },
    ..Recipe::BLANK
};
