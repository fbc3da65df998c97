//! C and C++.

use std::collections::BTreeMap;

use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, words};
use crate::model::limits::MIB;
use crate::model::source::Signature;
use crate::model::types::{Kind, Type};

const STAGED: &str = "ladder_solution.cpp";
const DRIVER: &str = include_str!("../drivers/cpp/driver.hpp");
const FORK_SERVER: (&str, &str) = (
    "fork_server.c",
    include_str!("../drivers/cpp/fork_server.c"),
);
const SANITIZERS: &str =
    "-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
const USING_STD: &str = "-DLADDER_USING_STD";
/// Red zones, shadow memory and the quarantine of freed blocks.
const SANITIZER_MEMORY: u64 = 1024 * MIB;

pub fn plan_c(job: &BuildJob) -> Result<BuildPlan, String> {
    job.require_stdin_program()?;
    let support = BuildAttempt {
        files: owned(&[FORK_SERVER]),
        steps: vec![words("{tool} -O2 -c -x c fork_server.c")],
    };
    Ok(with_own_main(job, "ladder_solution.c", support))
}

pub fn plan_cpp(job: &BuildJob) -> Result<BuildPlan, String> {
    // The compiler takes `bits/stdc++.h.gch` for the header of that name: a quarter of the build time.
    let files = owned(&[
        FORK_SERVER,
        ("driver.hpp", DRIVER),
        ("wire.cpp", include_str!("../drivers/cpp/wire.cpp")),
        ("bits/stdc++.h", "#include_next <bits/stdc++.h>\n"),
        ("all.hpp", "#include <bits/stdc++.h>\n"),
    ]);
    let steps = vec![
        compiler(job, "-x c++-header all.hpp -o bits/stdc++.h.gch"),
        compiler(job, "-std=gnu++17 -w -c wire.cpp"),
        words("{tool} -O2 -c -x c fork_server.c"),
    ];
    let support = BuildAttempt { files, steps };
    let Some(signature) = job.function else {
        return Ok(with_own_main(job, STAGED, support));
    };
    let files = job.files(&[
        (STAGED, &job.source.text),
        ("main.cpp", include_str!("../drivers/cpp/main.cpp")),
    ]);
    let EntryPoint {
        callee,
        takings,
        access,
    } = entry(job, signature)?;
    let attempt = |taking: &String, using: &str| {
        let mut step = compiler(
            job,
            &format!("{using} {access} -I{{support}} -I. main.cpp {{support}}/wire.o -o program"),
        );
        step.extend([
            format!("-DLADDER_CALLEE={callee}"),
            format!("-DLADDER_TAKING={taking}"),
        ]);
        BuildAttempt {
            files: files.clone(),
            steps: vec![step],
        }
    };
    // The second of each is for a file that declares a name which `std` has too.
    let mentions = |words| job.source.text.contains(words);
    let usings: &[&str] = match (mentions("#include"), mentions("namespace std")) {
        (false, _) => &[USING_STD, "-DLADDER_USING_STD -DLADDER_OWN_NAMESPACE"],
        (true, false) => &[USING_STD, ""],
        (true, true) => &[USING_STD],
    };
    let attempts = takings
        .iter()
        .flat_map(|taking| usings.iter().map(|using| attempt(taking, using)));
    Ok(BuildPlan {
        attempts: attempts.collect(),
        ..base(job, STAGED, support)
    })
}

fn with_own_main(job: &BuildJob, staged: &str, support: BuildAttempt) -> BuildPlan {
    let attempt = |linking: &str| {
        let mut step = compiler(
            job,
            &format!("{linking} -I{{support}} -I. {{support}}/fork_server.o {staged}"),
        );
        step.extend(job.other_sources().chain(words("-lm -o program")));
        BuildAttempt {
            files: job.files(&[(staged, &job.source.text)]),
            steps: vec![step],
        }
    };
    // A static program starts three times as fast, but not every system can link one.
    let linkings: &[&str] = if is_sanitized(job) {
        &[""]
    } else {
        &["-static", ""]
    };
    let attempts = linkings.iter().map(|linking| attempt(linking)).collect();
    BuildPlan {
        attempts,
        has_fork_server: !is_sanitized(job),
        ..base(job, staged, support)
    }
}

fn base(job: &BuildJob, staged: &str, support: BuildAttempt) -> BuildPlan {
    let mut plan = BuildPlan {
        staged: staged.into(),
        support: Some(support),
        run: words("{dir}/program"),
        ..BuildPlan::default()
    };
    if is_sanitized(job) {
        // Leaks are the custom in contests, and looking for them needs ptrace.
        plan.env.push((
            "ASAN_OPTIONS".into(),
            "detect_leaks=0:print_legend=0".into(),
        ));
        plan.runtime_memory = SANITIZER_MEMORY;
    }
    plan
}

/// By `--sanitize`, or by the user's own flags.
fn is_sanitized(job: &BuildJob) -> bool {
    let flags = &job.language.flags;
    job.sanitize || flags.iter().any(|flag| flag.starts_with("-fsanitize="))
}

fn compiler(job: &BuildJob, rest: &str) -> Vec<String> {
    let sanitizers = if job.sanitize { SANITIZERS } else { "" };
    job.tool(&format!(
        "-DONLINE_JUDGE -pipe -pthread {sanitizers} {rest}"
    ))
}

fn owned(files: &[(&str, &str)]) -> BTreeMap<String, String> {
    files
        .iter()
        .map(|(name, text)| (name.to_string(), text.to_string()))
        .collect()
}

struct EntryPoint {
    /// The expression to call.
    callee: String,
    /// Ways to name its parameter types, the likeliest first.
    takings: Vec<String>,
    /// The flag that a private method needs.
    access: &'static str,
}

fn entry(job: &BuildJob, signature: &Signature) -> Result<EntryPoint, String> {
    let outline = Outline::new(job.source, Syntax::Cpp);
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "&*>:".contains(last));
        follows_a_type
            && !found.before.contains('=')
            && found
                .scopes
                .iter()
                .all(|scope| is_namespace(scope) || class_name(scope).is_some())
    });
    let function = outline.choose(&definitions, signature)?;
    let name_of = |scope: &&str| {
        class_name(scope)
            .or(outline::declared_name(scope, &["namespace"]))
            .map(|name| format!("::{name}"))
    };
    let mut owner: String = function.scopes.iter().filter_map(name_of).collect();
    owner.insert_str(0, "LADDER_SCOPE");
    // `int Solution::name(...)`, whose class is declared in a header.
    let qualifier = function.before.strip_suffix("::");
    let qualifier = qualifier.and_then(|before| outline::words(before).next_back());
    owner.extend(qualifier.map(|class| format!("::{class}")));
    let name = function.name;
    let class = function.scopes.last().and_then(|scope| class_name(scope));
    let callee = match class.or(qualifier) {
        Some(_) => format!("ladder_driver::Fresh<{owner}>()->{name}"),
        None => format!("{owner}::{name}"),
    };
    let taking = |types: Vec<String>| format!("ladder_driver::Taking<{}>", types.join(","));
    let is_alone = definitions
        .iter()
        .filter(|found| found.name == name && found.scopes == function.scopes)
        .count()
        == 1;
    let takings = if is_alone
        && function.parameters.len() == signature.params.len()
        && !function.before.contains("template")
    {
        vec![format!(
            "decltype(ladder_driver::parameters(&{owner}::{name}))"
        )]
    } else {
        let written = function.parameters[..signature.params.len()]
            .iter()
            .map(|written| written.split('=').next().unwrap_or_default());
        let written = written
            .collect::<Vec<_>>()
            .join(",")
            .replace(['\n', '\r'], " ");
        let usual = signature.params.iter().map(|ty| spelt(ty) + "&").collect();
        vec![
            format!("decltype(ladder_driver::parameters((void(*)({written}))nullptr))"),
            taking(usual),
        ]
    };
    let is_private = class.is_some() && !is_public(&outline, function);
    Ok(EntryPoint {
        callee,
        takings,
        access: if is_private {
            "-fno-access-control"
        } else {
            ""
        },
    })
}

/// Goes by the last label before a method. To take it for private by mistake does no harm.
fn is_public(outline: &Outline, method: &Mention) -> bool {
    let labels = ["public", "private", "protected", "class", "struct"];
    let last = outline::words(&outline.code[..method.at]).rfind(|word| labels.contains(word));
    last == Some("public")
}

fn is_namespace(scope: &str) -> bool {
    outline::words(scope).any(|word| word == "namespace")
}

fn class_name(scope: &str) -> Option<&str> {
    outline::declared_name(scope, &["class", "struct"]).filter(|_| !scope.contains('('))
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    match &ty.kind {
        Kind::Int => "int".into(),
        Kind::Long => "long long".into(),
        Kind::Float => "double".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "string".into(),
        Kind::List(_) | Kind::Tuple(_) => match ty.common_item() {
            Some(item) => format!("vector<{}>", spelt(item)),
            None => format!(
                "tuple<{}>",
                ty.parts().iter().map(spelt).collect::<Vec<_>>().join(", ")
            ),
        },
    }
}
