//! JavaScript, under node.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::outline::{self, Outline, Syntax};
use crate::language::plan::{Attempt, Job, Plan, words};
use crate::model::limits::MIB;
use crate::model::source::Signature;

const RUN: &str = "--stack-size={stack_kib} --max-old-space-size={memory}";
const NODE_MEMORY: u64 = 64 * MIB;

static MODULE_SYNTAX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(?:import\s|export\s)").expect("valid"));
static EXPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^export\s+(?:\{[^}]*\}|(default\s+)((?:function|class)\s+\w)?)?")
        .expect("valid")
});

pub fn plan(job: &Job) -> Result<Plan, String> {
    let outline = Outline::new(job.source, Syntax::JavaScript);
    // The extension decides how node reads it, whatever package.json lies above the cache.
    let is_module = job.function.is_none()
        && (job.source.path.ends_with(".mjs") || MODULE_SYNTAX.is_match(&outline.code));
    let staged = if is_module {
        "ladder_solution.mjs"
    } else {
        "ladder_solution.cjs"
    };
    let mut run = job.tool(RUN);
    let files = match job.function {
        None => {
            run.push(format!("{{dir}}/{staged}"));
            job.files(&[(staged, &job.source.text)])
        }
        Some(signature) => {
            run.extend(
                words("{dir}/driver.cjs")
                    .into_iter()
                    .chain(entry(job, &outline, signature)?),
            );
            job.files(&[
                (staged, &without_exports(&job.source.text, &outline.code)),
                (
                    "driver.cjs",
                    include_str!("../drivers/javascript/driver.cjs"),
                ),
                (
                    "queues.cjs",
                    include_str!("../drivers/javascript/queues.cjs"),
                ),
            ])
        }
    };
    Ok(Plan {
        staged: staged.into(),
        attempts: vec![Attempt {
            files,
            steps: vec![job.tool(&format!("--check {staged}"))],
        }],
        run,
        runtime_memory: NODE_MEMORY,
        has_jit: true,
        ..Plan::default()
    })
}

/// The function's name as it is spelt here, and its class if it has one.
fn entry(job: &Job, outline: &Outline, signature: &Signature) -> Result<Vec<String>, String> {
    let spellings =
        outline::words(&outline.code).filter(|word| outline::same_name(word, &signature.name));
    let Some(name) = spellings.min_by_key(|word| *word != signature.name) else {
        let exports_one =
            outline.code.contains("module.exports") || outline.code.contains("export default");
        let missing = || {
            format!(
                "{}: no function is named {}",
                job.source.path, signature.name
            )
        };
        return exports_one
            .then(|| vec![signature.name.clone()])
            .ok_or_else(missing);
    };
    let mentions = outline.mentions();
    let methods = mentions
        .iter()
        .filter(|found| found.name == name && found.scopes.len() == 1);
    let owners = methods.filter_map(|method| outline::declared_name(method.scopes[0], &["class"]));
    Ok([name]
        .into_iter()
        .chain(owners.min_by_key(|owner| *owner != "Solution"))
        .map(String::from)
        .collect())
}

/// Turns ES exports into plain declarations, which the driver can see.
fn without_exports(text: &str, code: &str) -> String {
    let mut text = text.to_string();
    for export in EXPORT
        .captures_iter(code)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        let whole = export.get_match().range();
        match (export.get(1), export.get(2)) {
            (Some(_), None) => text.replace_range(whole.start..whole.end - 1, "module.exports ="),
            (_, declaration) => outline::erase(
                &mut text,
                whole.start..declaration.map_or(whole.end, |rest| rest.start()),
            ),
        }
    }
    text
}
