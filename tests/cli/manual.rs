//! Follows the manual as a reader would, so that its pages stay true.
//!
//! A page is read by these rules:
//! - A code block is a file if the text before it ends with a path in backticks and a colon.
//! - In a `console` block, a line that starts with `$ ` is a command, and its output follows.
//! - A command must exit with 0, unless `$ echo $?` follows it and shows another code.
//! - A line `...` in the output stands for any number of lines.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use regex::Regex;

use crate::support::{Folder, LADDER, Ran, has};

#[test]
fn the_readmes_three_uses_are_true() {
    let folder = Folder::with(&[]);
    folder.run("init .").exits(0);
    follow(&folder, "../README.md");
}

#[test]
fn the_leetcode_walk_through_is_true() {
    if has(&["python3"]) {
        follow(&Folder::with(&[]), "leetcode.md");
    }
}

#[test]
fn the_contest_walk_through_is_true() {
    if has(&["python3"]) {
        follow(&Folder::with(&[]), "contest.md");
    }
}

#[test]
fn the_compare_walk_through_is_true() {
    if has(&["rustc", "valgrind"]) {
        follow(&Folder::with(&[]), "compare.md");
    }
}

#[test]
fn the_class_walk_through_is_true() {
    if has(&["python3", "valgrind"]) {
        follow(&Folder::with(&[]), "class.md");
    }
}

#[test]
fn the_audit_walk_through_is_true() {
    if has(&["python3"]) {
        follow(&Folder::with(&[]), "audit.md");
    }
}

#[test]
fn the_repository_walk_through_is_true() {
    if has(&["python3", "git"]) {
        follow(&Folder::with(&[]), "repositories.md");
    }
}

#[test]
fn the_examples_are_true() {
    if has(&["python3"]) {
        follow(&Folder::with(&[]), "helpers.md");
    }
}

#[test]
fn each_common_message_is_still_printed() {
    if !has(&["python3"]) {
        return;
    }
    let printed = provoke_messages();
    let quotes = blocks(&read_page("findings.md"));
    assert!(!quotes.is_empty(), "findings.md quotes nothing");
    for line in quotes.iter().flat_map(|quote| quote.text.lines()) {
        assert!(
            printed.lines().any(|one| one.trim() == line.trim()),
            "findings.md quotes {line:?}, which is not in:\n{printed}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let link = Regex::new(r"\]\((?<file>[^):#]*)(#(?<anchor>[^)]*))?\)").unwrap();
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let files = files.into_iter().flatten().map(|file| file.unwrap().path());
    for page in files.filter(|file| file.extension() == Some("md".as_ref())) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found["file"] {
                "" => page.clone(),
                file => page.with_file_name(file),
            };
            let has_anchor = |anchor| anchors(&target).iter().any(|own| own == anchor);
            assert!(
                target.exists()
                    && found
                        .name("anchor")
                        .map(|one| one.as_str())
                        .is_none_or(has_anchor),
                "{} has the dead link {}",
                page.display(),
                &found[0]
            );
        }
    }
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches('#').trim().to_lowercase();
        words.retain(|letter| letter.is_alphanumeric() || "-_ ".contains(letter));
        words.replace(' ', "-")
    };
    headings.map(anchor).collect()
}

/// A fenced block of code on a page.
struct Block {
    language: String,
    /// The reader is told to save the block at this path.
    path: Option<String>,
    text: String,
}

/// A command on a page, with what the page says that it gives.
struct Step {
    command: String,
    output: Vec<String>,
    code: i32,
}

fn read_page(name: &str) -> String {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    fs::read_to_string(docs.join(name)).unwrap()
}

fn blocks(page: &str) -> Vec<Block> {
    let pattern = r"(?s)(?:`(?<path>[^`\s]+)`:\n\n)?```(?<language>\w*)\n(?<text>.*?)```";
    let fenced = Regex::new(pattern).unwrap();
    fenced
        .captures_iter(page)
        .map(|found| Block {
            language: found["language"].to_string(),
            path: found.name("path").map(|path| path.as_str().to_string()),
            text: found["text"].to_string(),
        })
        .collect()
}

fn steps(console: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut lines = console.lines();
    while let Some(line) = lines.next() {
        if line == "$ echo $?" {
            steps.last_mut().unwrap().code = lines.next().unwrap().parse().unwrap();
        } else if let Some(command) = line.strip_prefix("$ ") {
            steps.push(Step {
                command: command.to_string(),
                output: Vec::new(),
                code: 0,
            });
        } else {
            steps.last_mut().unwrap().output.push(line.to_string());
        }
    }
    steps
}

fn follow(folder: &Folder, name: &str) {
    let mut commands_run = 0;
    let mut blocks = blocks(&read_page(name));
    // What comes after the last tested command is reference, whose examples stand alone.
    let last = blocks.iter().rposition(|one| one.language == "console");
    blocks.truncate(last.map_or(0, |last| last + 1));
    for block in blocks {
        if block.language == "console" {
            for step in steps(&block.text) {
                check(name, folder, &step);
                commands_run += 1;
            }
        } else {
            assert!(
                !block.text.starts_with("$ "),
                "{name} has a command outside a `console` block, where it would go untested"
            );
            if let Some(path) = &block.path {
                folder.write(path, &block.text);
            }
        }
    }
    assert!(commands_run > 0, "{name} has no commands");
}

fn check(page: &str, folder: &Folder, step: &Step) {
    let ran = run_in_shell(folder, &step.command);
    let shown: Vec<String> = step.output.iter().map(|line| mask(line)).collect();
    let printed: Vec<String> = ran.text.lines().map(mask).collect();
    assert!(
        ran.code == step.code && is_excerpt(&shown, &printed),
        "{page}: `{}` is shown to exit with {} and print:\n{}\n\nIt exited with {} and printed:\n{}",
        step.command,
        step.code,
        step.output.join("\n"),
        ran.code,
        ran.text
    );
}

/// Pages use `cat` and `>`, so they need a shell. It also joins stderr to stdout, as a terminal does.
fn run_in_shell(folder: &Folder, line: &str) -> Ran {
    let script = format!("PATH=\"${{LADDER%/*}}:$PATH\"; exec 2>&1; {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(folder.path(""));
    for (name, value) in folder.command("").get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    // The output names the counter, and not every machine has a hardware one.
    shell
        .env("LADDER", LADDER)
        .env("LADDER_COUNTER", "valgrind");
    for role in ["AUTHOR", "COMMITTER"] {
        shell
            .env(format!("GIT_{role}_NAME"), "reader")
            .env(format!("GIT_{role}_EMAIL"), "reader@example.invalid");
    }
    Ran::of(shell.output().unwrap())
}

/// These figures are measured, so they differ from run to run.
static MEASURED: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        // A time.
        r"\b[\d.]+ (ns|µs|ms|s)\b",
        // A peak of memory.
        r"\b[\d.]+ [KMG]iB\b",
        // A ratio. A busy machine can widen its interval until the ratio is withheld.
        r"\b[\d.,]+×( \([\d.,]+–[\d.,]+\))?|no firm ratio",
        // A count of instructions, which is told from other numbers by what stands around it.
        r" *\b[\d,]+ → [\d,]+|  \d{1,3}(,\d{3})+\b",
        // A line's share of a profile.
        r"\b\d+%  line",
        // Other threads go on trying inputs while one is failing, so speed decides this count.
        r"\b\d+ inputs\b",
    ];
    Regex::new(&patterns.join("|")).unwrap()
});

fn mask(line: &str) -> String {
    // A heading's limits look like measurements, but they are fixed.
    if line.starts_with("judge ") || !MEASURED.is_match(line) {
        return line.to_string();
    }
    // The widths of the figures decide the padding of their columns.
    let masked = MEASURED.replace_all(line, " # ");
    Vec::from_iter(masked.split_whitespace()).join(" ")
}

/// Whether the lines are the same, but for those that a `...` leaves out.
fn is_excerpt(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first.trim() == "..." => {
            (0..=printed.len()).any(|skipped| is_excerpt(rest, &printed[skipped..]))
        }
        Some((first, rest)) => printed.first() == Some(first) && is_excerpt(rest, &printed[1..]),
    }
}

/// Makes each mistake that `findings.md` describes, and gives all that was printed.
fn provoke_messages() -> String {
    let mut printed = String::new();
    let mut provoke = |line: &str, files: &[(&str, &str)]| {
        printed += &Folder::with(files).run(line).text;
    };
    let sum = ("a.py", "print(sum(map(int, input().split())))");
    let input = ("1.in", "3 4\n");
    let answer = ("1.ans", "7\n");

    provoke("judge", &[]);
    provoke("judge a.rb", &[("a.rb", "puts 7"), input, answer]);

    for yaml in [
        "format: a b\nconstraints: 1 <= a, c <= 9",
        "format: a b\nconstraints: 1 <= a, b <= 3",
    ] {
        provoke("judge a.py", &[sum, input, answer, ("problem.yaml", yaml)]);
    }

    for source in ["import time; time.sleep(600)", "import os; os.fork()"] {
        let files = [("a.py", source), input, answer];
        provoke("judge a.py --time-limit 1s", &files);
    }

    let checker = ("check.py", "raise SystemExit(5)");
    provoke(
        "judge a.py --checker check.py",
        &[sum, input, answer, checker],
    );
    provoke(
        "judge a.py --interactor silent.py --protocol icpc",
        &[sum, input, ("silent.py", "input()")],
    );

    let described = ("problem.yaml", "format: a b\nconstraints: 1 <= a, b <= 9");
    let seven = ("b.py", "print(7)");
    provoke("stress a.py", &[sum, input, answer]);
    provoke(
        "stress a.py --seed 1 --inputs 20",
        &[sum, input, answer, described],
    );
    provoke(
        "stress a.py -s b.py --seed 1 --inputs 20",
        &[sum, input, answer, described, seven],
    );
    provoke(
        "stress a.py --generator gen.py --reference b.py --seed 1 --inputs 100",
        &[sum, input, answer, seven, ("gen.py", "print(3, 4)")],
    );
    provoke(
        "stress a.py --generator gen.py --reference b.py --seed 1 --inputs 60",
        &[
            ("a.py", "print(3 + 4)"),
            input,
            answer,
            seven,
            ("gen.py", "import sys; print(sys.argv[1], 4)"),
        ],
    );

    let signature = "signature: 'first(nums: int[]) -> int'";
    let unbounded = ("cases/p/problem.yaml", signature);
    let case = ("cases/p/a.yaml", "{ input: { nums: [1] }, expected: 1 }");
    let misnamed = ("solutions/p/a.py", "def other(x): pass\ndef more(x): pass");
    provoke("judge p", &[unbounded, case, misnamed]);
    printed
}
