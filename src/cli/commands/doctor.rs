//! `ladder doctor`.

use anyhow::Result;
use serde_json::json;

use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::process::limits::Limits;
use crate::process::{self, Counter, Slot};
use crate::report::console::Console;
use crate::report::{self, terminal};
use crate::results::conclusion::Conclusion;
use crate::results::records::SCHEMA;

pub fn run(options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open_quietly(options, console, None)?;
    let builder = &session.harness.builder;
    let mut toolchains = Vec::new();
    for language in builder.languages.all() {
        let tool = builder
            .tool(language)
            .map(|path| path.display().to_string());
        toolchains.push(terminal::ToolchainRow {
            language: language.name.clone(),
            path: tool,
            install: language.install.clone(),
        });
    }
    let protections = session.harness.sandbox.protections();
    let is_refused = options.require_sandbox && protections.iter().any(|one| !one.enforced);
    let mut protections: Vec<_> = protections
        .iter()
        .map(|one| (one.against, (!one.enforced).then_some(one.needs)))
        .collect();
    // Containers often refuse namespaces, so `--require-sandbox` does not ask for this one.
    let has_view = Slot::new(session.harness.sandbox)?.has_view();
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
            "toolchains": Vec::from_iter(toolchains.iter().map(|row| json!({ "language": row.language, "tool": row.path }))),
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
