//! C and C++.

use std::collections::BTreeMap;

use crate::language::outline::{self, Outline, Syntax};
use crate::language::plan::{Attempt, Job, Plan, words};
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
/// Red zones, shadow memory and the quarantine of freed blocks.
const SANITIZER_MEMORY: u64 = 1024 * MIB;

pub fn plan_c(job: &Job) -> Result<Plan, String> {
    super::stdin_only(job)?;
    let support = Attempt {
        files: owned(&[FORK_SERVER]),
        steps: vec![words("{tool} -O2 -c -x c fork_server.c")],
    };
    Ok(with_own_main(job, "ladder_solution.c", support))
}

pub fn plan_cpp(job: &Job) -> Result<Plan, String> {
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
        compiler(job, "-I. -c wire.cpp"),
        words("{tool} -O2 -c -x c fork_server.c"),
    ];
    let support = Attempt { files, steps };
    let Some(signature) = job.function else {
        return Ok(with_own_main(job, STAGED, support));
    };
    let files = job.files(&[
        (STAGED, &job.source.text),
        ("main.cpp", include_str!("../drivers/cpp/main.cpp")),
    ]);
    let (callee, takings) = entry(job, signature)?;
    let attempt = |taking: &String, using: &str| {
        let mut step = compiler(
            job,
            &format!("{using} -I{{support}} -I. main.cpp {{support}}/wire.o -o program"),
        );
        step.extend([
            format!("-DLADDER_CALLEE={callee}"),
            format!("-DLADDER_TAKING={taking}"),
        ]);
        Attempt {
            files: files.clone(),
            steps: vec![step],
        }
    };
    // A file with its own includes may declare a name that `std` has too.
    let is_self_contained =
        job.source.text.contains("#include") && !job.source.text.contains("namespace std");
    let usings = &["-DLADDER_USING_STD", ""][..1 + usize::from(is_self_contained)];
    let attempts = takings
        .iter()
        .flat_map(|taking| usings.iter().map(|using| attempt(taking, using)));
    Ok(Plan {
        attempts: attempts.collect(),
        ..base(job, STAGED, support)
    })
}

fn with_own_main(job: &Job, staged: &str, support: Attempt) -> Plan {
    let attempt = |linking: &str| {
        let mut step = compiler(
            job,
            &format!("{linking} -I{{support}} -I. {{support}}/fork_server.o {staged}"),
        );
        step.extend(job.other_sources().chain(words("-lm -o program")));
        Attempt {
            files: job.files(&[(staged, &job.source.text)]),
            steps: vec![step],
        }
    };
    // A static program starts three times as fast, but not every system can link one.
    let linkings: &[&str] = if job.sanitize {
        &[""]
    } else {
        &["-static", ""]
    };
    let attempts = linkings.iter().map(|linking| attempt(linking)).collect();
    Plan {
        attempts,
        has_fork_server: !job.sanitize,
        ..base(job, staged, support)
    }
}

fn base(job: &Job, staged: &str, support: Attempt) -> Plan {
    let mut plan = Plan {
        staged: staged.into(),
        support: Some(support),
        run: words("{dir}/program"),
        ..Plan::default()
    };
    if job.sanitize {
        // Leaks are the custom in contests, and looking for them needs ptrace.
        plan.env.push((
            "ASAN_OPTIONS".into(),
            "detect_leaks=0:print_legend=0".into(),
        ));
        plan.runtime_memory = SANITIZER_MEMORY;
    }
    plan
}

fn compiler(job: &Job, rest: &str) -> Vec<String> {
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

/// The expression to call, and ways to name its parameter types, the likeliest first.
fn entry(job: &Job, signature: &Signature) -> Result<(String, Vec<String>), String> {
    let outline = Outline::new(job.source, Syntax::Cpp);
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "&*>".contains(last));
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
    let owner: String = function.scopes.iter().filter_map(name_of).collect();
    let name = function.name;
    let callee = match function.scopes.last().and_then(|scope| class_name(scope)) {
        // On the heap, since solutions keep large arrays as members.
        Some(_) => format!("std::make_unique<{owner}>()->{name}"),
        None => format!("{owner}::{name}"),
    };
    let taking = |types: Vec<String>| format!("ladder::Taking<{}>", types.join(","));
    let is_alone = definitions
        .iter()
        .filter(|found| found.name == name && found.scopes == function.scopes)
        .count()
        == 1;
    let takings = if is_alone
        && function.parameters.len() == signature.params.len()
        && !function.before.contains("template")
    {
        vec![format!("decltype(ladder::parameters(&{owner}::{name}))")]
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
            format!("decltype(ladder::parameters((void(*)({written}))nullptr))"),
            taking(usual),
        ]
    };
    Ok((callee, takings))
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
