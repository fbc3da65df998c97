//! Java. The driver finds parameter types by reflection, so only the class has to be found here.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, words};
use crate::model::limits::MIB;
use crate::model::source::Source;

const STAGED: &str = "LadderSolution.java";
/// What LeetCode supplies. Imports by wildcard yield to a solution's own classes.
const SUPPLIED: &str = "java.util java.util.function java.util.stream java.util.concurrent \
    java.util.concurrent.atomic java.util.regex java.math java.io javafx.util";
const COMPILE: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
    -encoding UTF-8 -proc:none -nowarn -cp . -d classes";
const RUN: &str = "-XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr \
    -XX:NewRatio=9 -Xmx{memory}m -Xss{stack}m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {dir}/classes";
const JVM_MEMORY: u64 = 64 * MIB;
const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record"];

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bpackage\s[^;]*;").expect("valid"));
static IMPORT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bimport\s[^;]*;").expect("valid"));
static PUBLIC_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:(?:public|private|static)\s+)+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s").expect("valid")
});

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let outline = Outline::new(job.source, Syntax::Java);
    let mut methods = outline.mentions();
    methods.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "]>".contains(last));
        let is_in_types = found
            .scopes
            .iter()
            .all(|scope| outline::declared_name(scope, TYPE_KEYWORDS).is_some());
        follows_a_type
            && is_in_types
            && found.has_body
            && !found.before.ends_with("new")
            && !found.before.ends_with("->")
    });
    let mut text = in_default_package(job.source);
    let mut files = job.files(&[]);
    let java = job.toolchain.sibling("java").display().to_string();
    let mut run = [vec![java], words(RUN)].concat();
    let mut compile = job.tool(&format!("{COMPILE} {STAGED}"));
    match job.function {
        None => {
            // Library code that was pasted in may have a `main` of its own.
            let file = Path::new(&job.source.path).file_stem().unwrap_or_default();
            let mains = methods.iter().filter(|found| found.name == "main");
            let main = mains.min_by_key(|found| {
                let class = class_of(found);
                let is_public = matches!(found.scopes[..], [top] if top.contains("public"));
                (!is_public, class.as_str() != file, class != "Main")
            });
            run.push(class_of(main.ok_or_else(|| {
                format!("{}: no class has a main method", job.source.path)
            })?));
            for name in job.other_sources() {
                let companion = Source {
                    text: files[&name[2..]].clone(),
                    ..job.source.clone()
                };
                files.insert(name[2..].into(), in_default_package(&companion));
                compile.push(name);
            }
        }
        Some(signature) => {
            let method = outline.choose(&methods, signature)?;
            if method.scopes.is_empty() {
                // Its classes are about to be nested, so they keep their modifiers.
                text = without_package(job.source, &outline.code);
                let after_imports = IMPORT
                    .find_iter(&outline.code)
                    .last()
                    .map_or(0, |import| import.end());
                text.insert_str(after_imports, "class LadderSolution { ");
                text.push_str("\n}");
            }
            text.insert_str(
                0,
                &SUPPLIED
                    .split_whitespace()
                    .map(|package| format!("import {package}.*; "))
                    .collect::<String>(),
            );
            for (name, driver) in [
                (
                    "ladderdriver/LadderDriver.java",
                    include_str!("../drivers/java/LadderDriver.java"),
                ),
                (
                    "ladderdriver/Json.java",
                    include_str!("../drivers/java/Json.java"),
                ),
                (
                    "javafx/util/Pair.java",
                    include_str!("../drivers/java/javafx/util/Pair.java"),
                ),
            ] {
                files.insert(name.into(), driver.into());
                compile.push(name.into());
            }
            run.extend([
                "ladderdriver.LadderDriver".into(),
                class_of(method),
                method.name.into(),
                signature.params.len().to_string(),
            ]);
        }
    }
    files.insert(STAGED.into(), text);
    Ok(BuildPlan {
        staged: STAGED.into(),
        attempts: vec![BuildAttempt {
            files,
            steps: vec![compile],
        }],
        run,
        runtime_memory: JVM_MEMORY,
        has_jit: true,
        ..BuildPlan::default()
    })
}

fn without_package(source: &Source, code: &str) -> String {
    let mut text = source.text.clone();
    if let Some(package) = PACKAGE.find(code) {
        outline::erase(&mut text, package.range());
    }
    text
}

/// Without its `package` line, and with no public top-level class, so that any file name will do.
fn in_default_package(source: &Source) -> String {
    let code = Outline::new(source, Syntax::Java).code;
    let mut text = without_package(source, &code);
    for found in PUBLIC_TYPE.find_iter(&code) {
        let before = &code[..found.start()];
        if before.matches('{').count() == before.matches('}').count() {
            for modifier in ["public", "private", "static"] {
                if let Some(at) = found.as_str().find(modifier).map(|at| found.start() + at) {
                    outline::erase(&mut text, at..at + modifier.len());
                }
            }
        }
    }
    text
}

/// The name that the JVM knows the method's class by.
fn class_of(method: &Mention) -> String {
    let names = method
        .scopes
        .iter()
        .filter_map(|scope| outline::declared_name(scope, TYPE_KEYWORDS));
    let name = names.collect::<Vec<_>>().join("$");
    if name.is_empty() {
        "LadderSolution".into()
    } else {
        name
    }
}
