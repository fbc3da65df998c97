//! `judge --watch` follows every file that a verdict rests on.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::running::programs;
use crate::support::{Folder, has};

/// Only a broken watch takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, arguments: &str) -> Watching {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = folder
            .command(&format!("judge --watch {arguments}"))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut printed = BufReader::new(reader).lines().map(Result::unwrap);
            printed.try_for_each(|line| sender.send(line))
        });
        Watching { child, lines }
    }

    /// A round may see only a part of a change, so rounds are skipped until one has the words.
    #[track_caller]
    fn awaits(&self, words: &str) {
        let mut seen = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE);
            let line = line.unwrap_or_else(|_| panic!("{words:?} is not in:\n{seen}"));
            if line.starts_with("watching") && seen.contains(words) {
                return;
            }
            seen += &format!("{line}\n");
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        let code = self.child.wait().unwrap().code();
        assert!(code == Some(130) || std::thread::panicking());
    }
}

#[test]
fn only_what_a_saved_file_affects_is_judged_again() {
    let solutions = [("a.rs", r#"println!("1");"#), ("b.rs", r#"println!("2");"#)];
    let folder = programs("{}", &solutions);
    let watching = Watching::start(&folder, "p");
    watching.awaits("2 solutions on 1 case");
    folder.write("solutions/p/b.rs", r#"fn main() { println!("1") }"#);
    watching.awaits("1 solution on 1 case");
    folder.write("cases/p/new.yaml", "- { inptu: 1, expected: 1 }");
    watching.awaits("did you mean input");
    folder.write(
        "cases/p/new.yaml",
        "[{ input: 1, expected: 1 }, { input: 2, expected: 1 }]",
    );
    watching.awaits("2 solutions on 2 cases");
}

#[test]
fn included_files_links_and_a_folder_made_again_are_followed() {
    let folder = Folder::adding(&[
        ("lib/seven.rs", "pub const SEVEN: u8 = 7;"),
        (
            "real/a.rs",
            r#"#[path = "../lib/seven.rs"] mod lib; fn main() { println!("{}", lib::SEVEN) }"#,
        ),
        ("work/notes.md", ""),
    ]);
    symlink("../real/a.rs", folder.path("work/a.rs")).unwrap();
    let watching = Watching::start(&folder, "test -s work/a.rs");
    watching.awaits("all as expected");
    folder.write("lib/seven.rs", "pub const SEVEN: u8 = 8;");
    watching.awaits(r#"expected "7", got "8""#);
    folder.write("real/a.rs", r#"fn main() { println!("9") }"#);
    watching.awaits(r#"expected "7", got "9""#);
    fs::remove_dir_all(folder.path("test")).unwrap();
    watching.awaits("error: ");
    folder.write("test/deep/2.in", "");
    folder.write("test/deep/2.ans", "9");
    watching.awaits("all as expected");
    folder.write("test/deep/2.ans", "5");
    watching.awaits(r#"expected "5", got "9""#);
}

#[test]
fn a_header_that_only_the_compiler_knows_of_is_followed() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::adding(&[
        (
            "ladder.yaml",
            "languages: { c: { flags: -Ilib, read: lib } }",
        ),
        ("lib/seven.h", "enum { SEVEN = 7 };"),
        (
            "p/a.c",
            "#include <stdio.h>\n#include <seven.h>\nint main() { printf(\"%d\", SEVEN); }",
        ),
    ]);
    let watching = Watching::start(&folder, "test -s p/a.c");
    watching.awaits("all as expected");
    folder.write("lib/seven.h", "a mistake");
    watching.awaits("CE p/a.c");
    folder.write("lib/seven.h", "enum { SEVEN = 8 };");
    watching.awaits(r#"expected "7", got "8""#);
}

#[test]
fn a_round_does_not_end_green_while_an_earlier_case_still_fails() {
    let folder = Folder::adding(&[("a.rs", r#"fn main() { println!("8") }"#)]);
    let watching = Watching::start(&folder, "test -s a.rs");
    watching.awaits("not as expected: 1 run checked");
    folder.write("test/more.yaml", "{ input: 1, expected: 8 }");
    watching.awaits("not as expected: 2 runs checked");
}

#[test]
fn a_doubt_is_shown_when_it_arises_and_when_it_is_settled() {
    let folder = programs("{}", &[("a.rs", r#"println!("1");"#)]);
    let watching = Watching::start(&folder, "p");
    watching.awaits("all as expected");
    folder.write("cases/p/2.ans", "1");
    watching.awaits("no input goes with cases/p/2.ans");
    fs::remove_file(folder.path("cases/p/2.ans")).unwrap();
    watching.awaits("all as expected");
}
