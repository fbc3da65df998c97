//! Java. The driver finds parameter types by reflection, so only the class has to be found here.

mod imports;
mod nodes;
mod starter;

use std::ops::Range;
use std::path::Path;

use crate::language::declared::Declared;
use crate::language::entry_point;
use crate::language::literals::with_readable_comments;
use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::{
    BuildAttempt, BuildJob, BuildPlan, Debugger, Diagnosis, Server, words,
};
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::source::Source;
use crate::language::trace::{self, Tracing};
use crate::language::wire::description;
use crate::text::units::MIB;

pub static JAVA: Recipe = Recipe {
    name: "java",
    extensions: "java",
    tool: "javac",
    install: "a JDK, 11 or later",
    plan,
    syntax: Some(Syntax::Java),
    empty_program: Some("class Main { public static void main(String[] args) {} }"),
    starter_program: Some(include_str!("program.java.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared,
    }),
    libraries: Some(Libraries {
        variables: &["CLASSPATH"],
        wanted: imports::wanted,
        roots: |text, folder| imports::root(text, folder).into_iter().collect(),
        is_program: |text| entry_point::has_main(text, Syntax::Java),
        ..Libraries::BLANK
    }),
    tracing: Some(Tracing {
        syntax: Syntax::Java,
        is_imported: |text| trace::has_in_code(text, Syntax::Java, "import ladder.Trace;"),
        object: "Trace",
        library_path: "ladder/Trace.java",
        library: include_str!("driver/Trace.java"),
        switch_on: "",
    }),
    ..Recipe::BLANK
};

const STAGED: &str = "LadderSolution.java";
/// What LeetCode supplies. Imports by wildcard yield to a solution's own classes.
const SUPPLIED: &str = "java.util java.util.function java.util.stream java.util.concurrent \
    java.util.concurrent.atomic java.util.regex java.math java.io javafx.util";
const AROUND_BARE_METHODS: &str = "class LadderSolution { ";
const COMPILE: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
    -proc:none -nowarn -cp . -d classes";
const RUN: &str = "-XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr \
    -Xmn{young}m -Xmx{jvm_heap}m -Xss{stack}m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true";
const JVM_MEMORY: u64 = 64 * MIB;
pub const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record"];
const DRIVER: [(&str, &str); 5] = [
    ("ladderdriver/Nodes.java", include_str!("driver/Nodes.java")),
    ("ladderdriver/Usage.java", include_str!("driver/Usage.java")),
    (
        "ladderdriver/LadderDriver.java",
        include_str!("driver/LadderDriver.java"),
    ),
    ("ladderdriver/Json.java", include_str!("driver/Json.java")),
    (
        "javafx/util/Pair.java",
        include_str!("driver/javafx/util/Pair.java"),
    ),
];

const SERVER: [(&str, &str); 1] = [(
    "ladderdriver/ProgramServer.java",
    include_str!("driver/ProgramServer.java"),
)];

/// What all the JVM's languages share. `what` are the arguments that say what to run.
pub fn on_the_jvm(java: String, what: &str) -> BuildPlan {
    BuildPlan {
        run: [vec![java], words(RUN), words(what)].concat(),
        runtime_memory: JVM_MEMORY,
        has_jit: true,
        reads_unlisted_files: true,
        debugger: Some(Debugger::Jdb),
        ..BuildPlan::default()
    }
}

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let source = &Source {
        text: as_javac_takes_it(job, &job.source.text),
        path: job.source.path.clone(),
        ..Source::default()
    };
    let outline = Outline::new(source, Syntax::Java);
    let methods = methods(&outline);
    let entry = match job.function {
        None => main_method(source, &methods).map(|main| vec![main]),
        Some(signature) => outline.choose_all(&methods, signature),
    };
    let java = job.toolchain.sibling("java").display().to_string();
    let mut plan = on_the_jvm(java, "-cp {dir}/classes");
    plan.staged = STAGED.into();
    plan.is_stateless = job.source.included.is_empty() && !has_static_field(&outline.code);
    let mut text = source.text.clone();
    let (prefix, after_package) = keep_or_erase_package(job, &outline.code, &mut text);
    let is_bare = entry.as_ref().map_or(
        !outline::words(&outline.code).any(|word| TYPE_KEYWORDS.contains(&word)),
        |chosen| chosen[0].scopes.is_empty(),
    );
    if is_bare && job.function.is_some() {
        // Its classes are about to be nested, so they keep their modifiers.
        let after_imports = statements(&outline.code, "import")
            .last()
            .map(|import| import.end);
        text.insert_str(
            after_imports.unwrap_or(after_package).max(after_package),
            AROUND_BARE_METHODS,
        );
        text.push_str("\n}");
        plan.inserted.push(AROUND_BARE_METHODS.into());
    } else {
        fit_to_name(&mut text, &outline.code, STAGED);
    }
    if job.function.is_some() {
        let has_nodes = !job.lacking_node_classes(&[]).is_empty();
        let packages = SUPPLIED
            .split_whitespace()
            .chain(has_nodes.then_some(nodes::PACKAGE));
        let imports: String = packages
            .map(|package| format!("import {package}.*; "))
            .collect();
        text.insert_str(after_package, &imports);
        plan.inserted.push(imports);
    }
    plan.attempts = attempts(job, &text);
    match (entry, job.function) {
        (Ok(main), None) => {
            let class = prefix + &class_of(main[0]);
            let server = words("ladderdriver.ProgramServer {dir}/classes");
            let server = [plan.run.clone(), server, vec![class.clone()]].concat();
            // Such a hook runs only when the JVM ends, which a server's does not.
            plan.server = (!text.contains("addShutdownHook")).then_some(Server::Reloading(server));
            plan.run.push(class);
        }
        (Ok(chosen), Some(signature)) => {
            plan.run.extend(words(&format!(
                "ladderdriver.LadderDriver {{dir}}/{}",
                description::FILE
            )));
            plan.run.push(prefix + &class_of(chosen[0]));
            plan.run
                .extend(chosen.iter().map(|method| method.name.into()));
            for attempt in &mut plan.attempts {
                attempt.files.extend([
                    description::file(signature),
                    outline.repeats(&methods, chosen[0]),
                ]);
            }
        }
        (Err(message), _) => {
            plan.diagnosis = plan
                .attempts
                .drain(..)
                .next()
                .map(|source_alone| Diagnosis {
                    source_alone,
                    unfound: Some(message),
                });
        }
    }
    Ok(plan)
}

fn names_encoding(job: &BuildJob) -> bool {
    job.language.flags.iter().any(|flag| flag == "-encoding")
}

fn as_javac_takes_it(job: &BuildJob, text: &str) -> String {
    match names_encoding(job) || job.function.is_none() {
        true => text.into(),
        false => with_readable_comments(text, Syntax::Java),
    }
}

/// The second leaves out the files beside the source, since one may only share a variable's name.
fn attempts(job: &BuildJob, text: &str) -> Vec<BuildAttempt> {
    let mut files = job.files(&[]);
    for (name, text) in files.iter_mut().filter(|(name, _)| name.ends_with(".java")) {
        *text = as_javac_takes_it(job, text);
        let code = outline::blank_literals(text, Syntax::Java);
        fit_to_name(text, &code, name);
    }
    files.insert(STAGED.into(), text.into());
    let encoding = if names_encoding(job) {
        ""
    } else {
        "-encoding UTF-8"
    };
    let debugging = if job.is_debugged { "-g" } else { "" };
    let mut alone = job.tool(&format!("{COMPILE} {encoding} {debugging} {STAGED}"));
    alone.extend(job.other_sources());
    let drivers: &[_] = if job.function.is_some() {
        &DRIVER
    } else {
        &SERVER
    };
    let drivers = drivers
        .iter()
        .map(|(name, text)| (name.to_string(), text.to_string()));
    // A solution's own classes of nodes hide these, wherever it declares them.
    for (name, text) in drivers.chain(job.lacking_node_classes(&[]).into_iter().map(nodes::file)) {
        alone.push(name.clone());
        files.insert(name, text);
    }
    let included = job.source.included.keys().map(|name| format!("./{name}"));
    let mut steps = vec![alone.iter().cloned().chain(included).collect(), alone];
    steps.dedup();
    let attempt = |step| BuildAttempt {
        files: files.clone(),
        steps: vec![step],
        ..BuildAttempt::default()
    };
    steps.into_iter().map(attempt).collect()
}

fn methods<'a>(outline: &'a Outline) -> Vec<Mention<'a>> {
    let mut methods = outline.mentions();
    methods.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "]>".contains(last))
            || own_class(found) == Some(found.name);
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
    methods
}

fn own_class<'a>(method: &Mention<'a>) -> Option<&'a str> {
    outline::declared_name(method.scopes.last()?, TYPE_KEYWORDS)
}

fn declared(text: &str) -> Vec<Declared> {
    let source = Source {
        text: text.into(),
        ..Source::default()
    };
    let outline = Outline::new(&source, Syntax::Java);
    let declare = |found: &Mention| Declared {
        is_private: outline::words(found.before).any(|word| word == "private"),
        ..Declared::with_types_first(found, own_class(found))
    };
    methods(&outline).iter().map(declare).collect()
}

/// Library code that was pasted in may have a `main` of its own.
fn main_method<'m>(source: &Source, methods: &'m [Mention<'m>]) -> Result<&'m Mention<'m>, String> {
    let file = Path::new(&source.path).file_stem().unwrap_or_default();
    let mains = methods.iter().filter(|found| found.name == "main");
    let main = mains.min_by_key(|found| {
        let class = class_of(found);
        let is_public = matches!(found.scopes[..], [top] if top.contains("public"));
        (!is_public, class.as_str() != file, class != "Main")
    });
    main.ok_or_else(|| format!("{}: no class has a main method", source.path))
}

/// The places of the statements that start with `keyword`, with their semicolons.
fn statements(code: &str, keyword: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    code.split_inclusive(';').filter_map(move |statement| {
        end += statement.len();
        let statement = statement.trim_start();
        let rest = statement.strip_prefix(keyword)?;
        (rest.starts_with(char::is_whitespace) && rest.ends_with(';'))
            .then(|| end - statement.len()..end)
    })
}

/// The package's name, and the place of its statement.
pub fn package(code: &str) -> Option<(String, Range<usize>)> {
    let place = statements(code, "package").next()?;
    let name = &code[place.start + "package".len()..place.end - 1];
    Some((name.split_whitespace().collect(), place))
}

/// Folders of solutions have packages that the JVM forbids, such as `java.easy`, so one is kept only
/// where something may name it. Gives the prefix of its classes, and where imports may start.
fn keep_or_erase_package(job: &BuildJob, code: &str, text: &mut String) -> (String, usize) {
    let Some((name, place)) = package(code) else {
        return (String::new(), 0);
    };
    let prefix = format!("{name}.");
    let is_named = !prefix.starts_with("java.") && code[place.end..].contains(&prefix);
    if is_named || !job.source.companions.is_empty() || !job.source.included.is_empty() {
        return (prefix, place.end);
    }
    outline::erase(text, place);
    (String::new(), 0)
}

/// Takes from the top-level types the modifiers that a file of this name would not allow them.
fn fit_to_name(text: &mut String, code: &str, file: &str) {
    let own = Path::new(file).file_stem().and_then(|stem| stem.to_str());
    let mut depth = 0;
    let mut start = 0;
    for statement in code.split_inclusive(['{', '}', ';']) {
        let declared = outline::declared_name(statement, TYPE_KEYWORDS);
        if depth == 0 && statement.ends_with('{') && declared.is_some() && declared != own {
            for word in outline::words(statement)
                .filter(|word| ["public", "private", "static"].contains(word))
            {
                let at = start + (word.as_ptr().addr() - statement.as_ptr().addr());
                outline::erase(text, at..at + word.len());
            }
        }
        depth += i32::from(statement.ends_with('{')) - i32::from(statement.ends_with('}'));
        start += statement.len();
    }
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

/// A constant number or text is left out, since nothing can be kept in it.
fn has_static_field(code: &str) -> bool {
    const UNCHANGING: [&str; 6] = ["int", "long", "double", "char", "boolean", "String"];
    // The fields of an interface and the constants of an enum are static without the word.
    let has_implicit = ["interface", "enum"].iter().any(|word| code.contains(word));
    has_implicit || code.split("static").skip(1).any(|rest| {
        let end = rest.find(['(', '{', '=', ';']).unwrap_or(0);
        let declared: Vec<&str> = rest[..end].split_whitespace().collect();
        let is_constant = matches!(declared[..], ["final", ty, name] if UNCHANGING.contains(&ty) && !name.contains('['));
        rest[end..].starts_with(['=', ';']) && !is_constant
    })
}
