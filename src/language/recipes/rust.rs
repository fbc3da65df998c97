//! Rust. A function solution becomes a module, with the code that calls it appended.

use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, words};
use crate::model::source::Signature;
use crate::model::types::{Kind, Type};

const STAGED: &str = "ladder_solution.rs";
const OUTPUT: &str = "-A warnings -C strip=symbols --crate-name program -o program";
/// A static program starts three times as fast, but not every system can link one.
const STATIC: &str = "-C target-feature=+crt-static -C relocation-model=static";

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let (files, root) = match job.function {
        None => (job.files(&[(STAGED, &job.source.text)]), STAGED),
        Some(signature) => {
            let trace = match job.traced {
                true => include_str!("../drivers/rust/trace_on.rs"),
                false => include_str!("../drivers/rust/trace_off.rs"),
            };
            let files = job.files(&[
                (STAGED, &with_entry(job, signature)?),
                ("main.rs", include_str!("../drivers/rust/main.rs")),
                ("json.rs", include_str!("../drivers/rust/json.rs")),
                ("stopwatch.rs", include_str!("../drivers/rust/stopwatch.rs")),
                ("trace.rs", trace),
            ]);
            (files, "main.rs")
        }
    };
    let checks = if job.sanitize {
        "-C overflow-checks=on -C debug-assertions=on"
    } else {
        ""
    };
    let tracing = if job.traced { "--cfg ladder_trace" } else { "" };
    let sets_edition = job
        .language
        .flags
        .iter()
        .any(|flag| flag.starts_with("--edition"));
    let editions: &[&str] = if sets_edition {
        &[""]
    } else {
        &["--edition=2021", "--edition=2024"]
    };
    let attempt = |linking: &str, edition: &str| BuildAttempt {
        files: files.clone(),
        steps: vec![job.tool(&format!(
            "{edition} {linking} {checks} {tracing} {OUTPUT} {root}"
        ))],
    };
    let attempts = [STATIC, ""]
        .iter()
        .flat_map(|linking| editions.iter().map(|edition| attempt(linking, edition)));
    Ok(BuildPlan {
        staged: STAGED.into(),
        attempts: attempts.collect(),
        run: words("{dir}/program"),
        ..BuildPlan::default()
    })
}

fn with_entry(job: &BuildJob, signature: &Signature) -> Result<String, String> {
    let outline = Outline::new(job.source, Syntax::Rust);
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        outline::words(found.before).next_back() == Some("fn")
            && found.scopes.iter().all(|scope| segment(scope).is_some())
    });
    let function = outline.choose(&definitions, signature)?;
    let is_generic = outline.code[function.at + function.name.len()..]
        .split('(')
        .next()
        .is_some_and(|generics| generics.contains(char::is_uppercase));
    let (types, arguments) = passing(function, signature, is_generic);
    let mut path: Vec<&str> = function
        .scopes
        .iter()
        .filter_map(|scope| segment(scope))
        .collect();
    let has_new = definitions.iter().any(|found| {
        found.name == "new" && found.parameters.is_empty() && found.scopes == function.scopes
    });
    let callee = match function.takes_self() {
        true if has_new => format!("{}::new().{}", path.join("::"), function.name),
        true => format!("({} {{}}).{}", path.join("::"), function.name),
        false => {
            path.push(function.name);
            format!("self::{}", path.join("::"))
        }
    };
    let entry = include_str!("../drivers/rust/entry.rs")
        .replace("ARGUMENT_TYPES", &format!("({})", types.concat()))
        .replace(
            "READ_ARGUMENTS",
            &format!("({})", "json.item(),".repeat(types.len())),
        )
        .replace(
            "CALL_FUNCTION",
            &format!("{callee}({})", arguments.join(", ")),
        );
    // A file with its own `main` was a crate's root, and `crate::` meant the file itself.
    let mut text = job.source.text.clone();
    if definitions
        .iter()
        .any(|found| found.name == "main" && found.scopes.is_empty())
    {
        let is_supplied = |rest: &str| {
            rest.starts_with("trace")
                || rest.starts_with("Solution") && !outline.code.contains("struct Solution")
        };
        for (at, prefix) in outline.code.rmatch_indices("crate::") {
            if !is_supplied(&outline.code[at + prefix.len()..]) {
                text.insert_str(at + prefix.len(), "solution::");
            }
        }
    }
    Ok(format!("{text}\n{entry}"))
}

/// The name that a `mod` or `impl` block adds to a path. Other blocks, and tests, have none.
fn segment(scope: &str) -> Option<&str> {
    let is_impl = outline::words(scope).any(|word| word == "impl")
        && !outline::words(scope).any(|word| word == "fn");
    let name = outline::declared_name(scope, if is_impl { &["impl", "for"] } else { &["mod"] });
    name.filter(|_| !scope.contains("cfg(test)"))
}

/// For each parameter, the type to read and the expression to pass. A reference borrows an owned copy.
fn passing(
    function: &Mention,
    signature: &Signature,
    is_generic: bool,
) -> (Vec<String>, Vec<String>) {
    let written = function
        .parameters
        .iter()
        .skip(function.takes_self().into())
        .filter_map(|parameter| Some(parameter.split_once(':')?.1));
    let pass = |(at, (written, declared)): (usize, (&str, &Type))| {
        let written = without_lifetimes(written);
        let (argument, target) = match written.trim().strip_prefix('&').map(str::trim) {
            None => (format!("std::mem::take(&mut copy.{at})"), "_"),
            Some(target) => match target.strip_prefix("mut ") {
                Some(target) => (format!("&mut copy.{at}"), target.trim()),
                None => (format!("&copy.{at}"), target),
            },
        };
        let owned = match target
            .strip_prefix('[')
            .and_then(|slice| slice.strip_suffix(']'))
        {
            _ if is_generic || written.contains("impl ") => spelt(declared),
            Some(item) if !item.contains(';') || item.starts_with('[') => format!("Vec<{item}>"),
            _ if target == "str" => "String".into(),
            _ => target.into(),
        };
        (owned + ",", argument)
    };
    written.zip(&signature.params).enumerate().map(pass).unzip()
}

fn without_lifetimes(written: &str) -> String {
    let mut pieces = written.split('\'');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        text + piece.trim_start_matches(outline::is_word_letter)
    })
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    match &ty.kind {
        Kind::Int => "i32".into(),
        Kind::Long => "i64".into(),
        Kind::Float => "f64".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "String".into(),
        Kind::List(_) | Kind::Tuple(_) => match ty.common_item() {
            Some(item) => format!("Vec<{}>", spelt(item)),
            None => format!(
                "({})",
                ty.parts().iter().map(spelt).collect::<Vec<_>>().join(", ")
            ),
        },
    }
}
