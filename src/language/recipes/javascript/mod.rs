//! JavaScript, under node.

mod imports;
mod reading;
pub mod starter;

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

pub use self::reading::declared;
use crate::input::Signature;
use crate::language::outline::{self, Outline, Syntax};
use crate::language::plan::{
    BuildAttempt, BuildJob, BuildPlan, Debugger, Diagnosis, Server, words,
};
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::repeats;
use crate::language::trace::{self, Tracing};
use crate::language::wire::description;
use crate::text::units::MIB;

pub static JAVASCRIPT: Recipe = Recipe {
    name: "javascript",
    other_names: &["node"],
    extensions: "js cjs mjs",
    tool: "node",
    install: "Node.js 18 or later",
    locate: &["-p", "process.execPath"],
    plan,
    syntax: Some(Syntax::JavaScript),
    empty_program: Some(""),
    starter_program: Some(include_str!("program.js.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared,
    }),
    libraries: Some(Libraries {
        variables: &["NODE_PATH"],
        wanted: imports::wanted,
        is_program: |text| {
            let code = outline::blank_literals(text, Syntax::JavaScript);
            !outline::words(&code).any(|word| ["export", "exports"].contains(&word))
        },
        stdin_signs: &["stdin", "readFileSync(0"],
        ..Libraries::BLANK
    }),
    tracing: Some(TRACING),
    ..Recipe::BLANK
};

const TRACING: Tracing = Tracing {
    syntax: Syntax::JavaScript,
    is_imported: |text| {
        let ways = [
            "require(\"ladder\")",
            "require('ladder')",
            "from \"ladder\"",
            "from 'ladder'",
        ];
        ways.iter()
            .any(|words| trace::has_in_code(text, Syntax::JavaScript, words))
    },
    object: "trace",
    library_path: "node_modules/ladder/index.js",
    library: include_str!("driver/trace.cjs"),
    switch_on: "",
};

/// The extension decides how node reads a file, whatever package.json lies above the cache.
pub const SCRIPT: &str = "ladder_solution.cjs";
const MODULE: &str = "ladder_solution.mjs";
const FUNCTION_DRIVER: [(&str, &str); 4] = [
    ("driver.cjs", include_str!("driver/driver.cjs")),
    ("nodes.cjs", include_str!("driver/nodes.cjs")),
    ("queues.cjs", include_str!("driver/queues.cjs")),
    ("usage.cjs", include_str!("driver/usage.cjs")),
];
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

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let code = outline::blank_literals(&job.source.text, Syntax::JavaScript);
    let is_module = job.function.is_none()
        && (job.source.path.ends_with(".mjs") || MODULE_SYNTAX.is_match(&code));
    Ok(under_node(
        job,
        &job.tool(""),
        if is_module { MODULE } else { SCRIPT },
    ))
}

/// `node` is the start of a command that runs it.
pub fn under_node(job: &BuildJob, node: &[String], staged: &str) -> BuildPlan {
    let outline = Outline::new(job.source, Syntax::JavaScript);
    let is_module = staged == MODULE;
    let command = |rest: &str| [node, &words(rest)].concat();
    let mut unfound = None;
    let mut server = None;
    let mut run = command(RUN);
    let mut files = match job.function {
        None => {
            // The modules that an ES module imports cannot be loaded anew, and would keep their state.
            if !is_module || job.source.included.is_empty() && job.source.companions.is_empty() {
                let rest = format!("{RUN} {{dir}}/program_server.cjs {{dir}}/{staged}");
                server = Some(Server::Reloading(command(&rest)));
            }
            run.push(format!("{{dir}}/{staged}"));
            let driver = include_str!("driver/program_server.cjs");
            job.files(&[(staged, &job.source.text), ("program_server.cjs", driver)])
        }
        Some(signature) => {
            run.push("{dir}/driver.cjs".into());
            match entry(&outline, signature) {
                Ok(names) => run.extend(names),
                Err(message) => unfound = Some(message),
            }
            let text = without_imports(&without_exports(&job.source.text, &outline.code));
            let mut files = job.files(&[&FUNCTION_DRIVER[..], &[(staged, &text)]].concat());
            files.extend([description::file(signature)]);
            files.extend(repeated_definitions(&job.source.text, signature));
            files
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
        steps: vec![command(&format!("--check {staged}"))],
        ..BuildAttempt::default()
    };
    BuildPlan {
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
    }
}

/// The name of the function or of each method as it is spelt here, then the names of what may hold
/// them, the likeliest first.
fn entry(outline: &Outline, signature: &Signature) -> Result<Vec<String>, String> {
    let mut declared = top_level_names(&outline.code);
    let is_function = signature.methods().is_empty();
    let exports_one = is_function
        && (outline.code.contains("module.exports") || outline.code.contains("export default"));
    let mut names = Vec::new();
    for function in signature
        .methods()
        .iter()
        .chain(is_function.then_some(&signature.entry))
    {
        let spellings =
            outline::words(&outline.code).filter(|word| outline::same_name(word, &function.name));
        let name = spellings
            .min_by_key(|word| *word != function.name)
            .or(exports_one.then_some(&function.name));
        names.push(name.ok_or_else(|| outline.lacks(&function.name, declared.clone()))?);
    }
    declared.sort_by_key(|holder| {
        *holder
            != if is_function {
                "Solution"
            } else {
                &signature.entry.name
            }
    });
    Ok(names
        .into_iter()
        .chain(declared)
        .map(String::from)
        .collect())
}

/// The last assignment wins, or else the last declaration.
fn repeated_definitions(text: &str, signature: &Signature) -> Option<(String, String)> {
    let mut definitions = reading::definitions(text);
    let is_function = signature.methods().is_empty();
    definitions.retain(|found| {
        let class = found.declared.class.as_ref();
        outline::same_name(&found.declared.name, &signature.first_function().name)
            && class.is_none_or(|class| !is_function && *class == signature.entry.name)
    });
    let judged = definitions.iter().max_by_key(|found| !found.is_hoisted)?;
    Some(repeats::note(
        text,
        judged.at,
        definitions.iter().map(|found| found.at),
    ))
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
