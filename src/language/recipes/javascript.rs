//! JavaScript, under node.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::language::outline::{self, Outline, Syntax};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, Debugger, Diagnosis, Server};
use crate::model::limits::MIB;
use crate::model::source::Signature;

const RUN: &str = "--stack-size={stack_kib} --max-old-space-size={memory}";
const NODE_MEMORY: u64 = 64 * MIB;

static MODULE_SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    let statement = r"(?:^|[;}])\s*(?:import|export)\b\s*[^\s(.:=]";
    let top_level_await = r"^(?:for |(?:const|let|var) [^=\n{]*= *\(?)?await\b";
    Regex::new(&format!("(?m){statement}|{top_level_await}")).expect("valid")
});
static EXPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^export\b\s*(?:\{[^}]*\}|(default\s+)((?:function|class)\s+\w)?)?")
        .expect("valid")
});
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^import\b\s*(?:([\w$]+)\s*,?\s*)??(?:\*\s*as\s+([\w$]+)|(\{[^}]*\}))?\s*(?:from\s*)?(["'][^"'\n]+["'])"#)
        .expect("valid")
});
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:class|function|const|let|var)\s+([A-Za-z_$][\w$]*)|[{}]").expect("valid")
});

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let outline = Outline::new(job.source, Syntax::JavaScript);
    // The extension decides how node reads it, whatever package.json lies above the cache.
    let is_module = job.function.is_none()
        && (job.source.path.ends_with(".mjs") || MODULE_SYNTAX.is_match(&outline.code));
    let staged = if is_module {
        "ladder_solution.mjs"
    } else {
        "ladder_solution.cjs"
    };
    let mut unfound = None;
    let mut server = None;
    let mut run = job.tool(RUN);
    let mut files = match job.function {
        None => {
            // The modules that an ES module imports cannot be loaded anew, and would keep their state.
            if !is_module || job.source.included.is_empty() && job.source.companions.is_empty() {
                let command = format!("{RUN} {{dir}}/program_server.cjs {{dir}}/{staged}");
                server = Some(Server::Reloading(job.tool(&command)));
            }
            run.push(format!("{{dir}}/{staged}"));
            let driver = include_str!("../drivers/javascript/program_server.cjs");
            job.files(&[(staged, &job.source.text), ("program_server.cjs", driver)])
        }
        Some(signature) => {
            run.push("{dir}/driver.cjs".into());
            match entry(&outline, signature) {
                Ok(names) => run.extend(names),
                Err(message) => unfound = Some(message),
            }
            job.files(&[
                (
                    staged,
                    &without_imports(&without_exports(&job.source.text, &outline.code)),
                ),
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
    for (name, text) in job
        .source
        .included
        .iter()
        .filter(|(name, _)| name.ends_with(".js"))
    {
        let is_module = MODULE_SYNTAX.is_match(&outline::blank_literals(text, Syntax::JavaScript));
        let kind = if is_module { "module" } else { "commonjs" };
        let package = Path::new(name).with_file_name("package.json");
        files.insert(
            package.display().to_string(),
            format!(r#"{{"type":"{kind}"}}"#),
        );
    }
    let attempt = BuildAttempt {
        files,
        steps: vec![job.tool(&format!("--check {staged}"))],
        ..BuildAttempt::default()
    };
    Ok(BuildPlan {
        staged: staged.into(),
        attempts: unfound
            .is_none()
            .then(|| attempt.clone())
            .into_iter()
            .collect(),
        diagnosis: unfound.map(|message| Diagnosis {
            source_alone: attempt,
            unfound: Some(message),
        }),
        env: job.search_variable("NODE_PATH").into_iter().collect(),
        debugger: Some(Debugger::Node),
        run,
        server,
        runtime_memory: NODE_MEMORY,
        has_jit: true,
        ..BuildPlan::default()
    })
}

/// The function's name as it is spelt here, then the names of what may hold it, the likeliest first.
fn entry(outline: &Outline, signature: &Signature) -> Result<Vec<String>, String> {
    let spellings =
        outline::words(&outline.code).filter(|word| outline::same_name(word, &signature.name));
    let exports_one =
        outline.code.contains("module.exports") || outline.code.contains("export default");
    let name = spellings
        .min_by_key(|word| *word != signature.name)
        .or(exports_one.then_some(&signature.name));
    let mut declared = top_level_names(&outline.code);
    let Some(name) = name else {
        return Err(outline.lacks(signature, declared));
    };
    declared.sort_by_key(|holder| *holder != "Solution");
    Ok([name]
        .into_iter()
        .chain(declared)
        .map(String::from)
        .collect())
}

fn top_level_names(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut depth = 0;
    for found in DECLARATION.captures_iter(code) {
        match found.get(1).map(|name| name.as_str()) {
            Some(name) if depth == 0 && name != "extends" => names.push(name),
            Some(_) => {}
            None => depth += if &found[0] == "{" { 1 } else { -1 },
        }
    }
    names
}

/// Turns ES imports into calls of `require`, on as many lines.
fn without_imports(text: &str) -> String {
    let as_require = |import: &Captures| {
        let required = format!("require({})", &import[4]);
        let bindings = (1..=3).filter_map(|at| import.get(at));
        let mut call = required.clone();
        for binding in bindings.map(|binding| binding.as_str().replace(" as ", ": ")) {
            call += &format!(
                "; const {} = {required}",
                binding.replace(['\r', '\n'], " ")
            );
        }
        call + &"\n".repeat(import[0].matches('\n').count())
    };
    IMPORT.replace_all(text, as_require).into()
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
            (Some(default), None) => {
                let keywords = whole.start..default.start() + "default".len();
                text.replace_range(keywords, "module.exports =");
            }
            (_, declaration) => outline::erase(
                &mut text,
                whole.start..declaration.map_or(whole.end, |rest| rest.start()),
            ),
        }
    }
    text
}
