//! `ladder doctor`.

use anyhow::Result;
use serde_json::json;

use crate::build::ToolchainHealth;
use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::process::limits::Limits;
use crate::process::{self, Counter, Slot, pool};
use crate::report::console::Console;
use crate::report::{self, terminal};
use crate::results::conclusion::Conclusion;
use crate::results::records::SCHEMA;

pub fn run(options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open_quietly(options, console, &[])?;
    let builder = &session.harness.builder;
    // A kernel that can run nothing is reported as that, and not once for each language.
    let has_view = Slot::new(session.harness.sandbox)?.has_view();
    let languages = builder.languages.all();
    let progress = session.harness.progress;
    progress.begin("trying toolchains", languages.len() as u64);
    let toolchains = pool::map(
        session.harness.jobs,
        languages.len(),
        || (),
        |(), at| {
            let language = &languages[at];
            let health = builder.examine(language)?;
            progress.advance(1);
            let toolchain = builder.toolchain(language);
            let version = toolchain.and_then(|found| found.version.as_ref());
            Ok(terminal::ToolchainRow {
                language: language.name.clone(),
                path: toolchain.map(|found| found.tool.display().to_string()),
                version: version
                    .map(|version| format!("{} {version}", language.recipe.versions.product)),
                health,
            })
        },
    )?;
    let protections = session.harness.sandbox.protections();
    let is_refused = options.require_sandbox && protections.iter().any(|one| !one.enforced);
    let mut protections: Vec<_> = protections
        .iter()
        .map(|one| (one.against, (!one.enforced).then_some(one.needs)))
        .collect();
    // Containers often refuse namespaces, so `--require-sandbox` does not ask for this one.
    protections.push((
        "seeing the cases' names, sizes or times",
        (!has_view).then_some("Landlock and user namespaces"),
    ));
    let cache = builder.cache.folder().display().to_string();
    let low_limits = process::low_limits(&Limits::default());
    let counter = Counter::find().map(Counter::name);
    console.show(|page| {
        terminal::doctor(
            page,
            &toolchains,
            &protections,
            &low_limits,
            counter,
            &cache,
        )
    });
    if let Some(path) = &options.json {
        let record = json!({
            "schema": SCHEMA,
            "toolchains": Vec::from_iter(toolchains.iter().map(toolchain_json)),
            "sandbox": Vec::from_iter(protections.iter().map(|(against, lacking)| json!({ "against": against, "enforced": lacking.is_none() }))),
            "low_limits": low_limits,
            "counter": counter.ok(),
            "cache": cache,
        });
        outputs::write(path, |out| report::write_json(&record, out))?;
    }
    Ok(if is_refused {
        Conclusion::Inconclusive
    } else {
        Conclusion::AsExpected
    })
}

fn toolchain_json(row: &terminal::ToolchainRow) -> serde_json::Value {
    let (works, fault) = match &row.health {
        ToolchainHealth::Works => (Some(true), None),
        ToolchainHealth::Untried => (None, None),
        ToolchainHealth::Missing(why) | ToolchainHealth::Broken(why) => (Some(false), Some(why)),
    };
    json!({ "language": row.language, "tool": row.path, "version": row.version, "works": works, "fault": fault })
}
