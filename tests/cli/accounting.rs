//! Every file is used or named, the last line counts what was checked, and one fault stops only itself.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, setrlimit};
use serde_json::json;

use crate::running::{functions, programs};
use crate::support::{Folder, Ran, has};

const PRINTS_ONE: (&str, &str) = ("a.rs", r#"println!("1");"#);

#[test]
fn files_that_nothing_uses_are_named_in_one_warning() {
    let folder = programs("{}", &[PRINTS_ONE]);
    for quiet in [
        "cases/p/README.md",
        "cases/p/.hidden",
        "cases/p/c.yaml~",
        "solutions/p/a.rs.bak",
        "solutions/p/NOTES",
    ] {
        folder.write(quiet, "text");
    }
    folder.write("cases/p/generators/g.rs", "mod common;\nfn main() {}");
    folder.write("cases/p/generators/common/mod.rs", "");
    folder.write("solutions/p/other.c", "#include \"used.h\"\n");
    folder.write("solutions/p/used.h", "");
    folder
        .run("judge p -s a.rs --strict")
        .exits(0)
        .ends_with("✓ all as expected: 1 run checked");

    let unused = [
        "cases/p/data.json",
        "cases/p/empty.yaml",
        "cases/p/words.txt",
        "solutions/p/b.R",
        "solutions/p/gone.rs",
        "solutions/p/unused.h",
    ];
    for file in unused.iter().filter(|file| !file.contains("gone")) {
        folder.write(file, "");
    }
    symlink("nowhere.rs", folder.path("solutions/p/gone.rs")).unwrap();
    for line in ["judge p -s a.rs", "list p"] {
        let ran = folder.json(line).exits(0).says("passed over 6 files");
        assert_eq!(ran.warning_kinds(), ["passed-over"]);
        assert_eq!(ran.json["warnings"][0]["files"], json!(unused));
        folder.run(&format!("{line} --strict")).exits(2);
    }
}

#[test]
fn a_file_that_looks_like_a_case_and_cannot_be_read_is_an_error() {
    let case = r#"[{"note": "café", "input": "5", "expected": "5"}]"#;
    let latin1: Vec<u8> = case.chars().map(|letter| letter as u8).collect();
    let utf16: Vec<u8> = case.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin1, utf16] {
        let folder = programs("{}", &[PRINTS_ONE]);
        folder.write("cases/p/more.json", bytes);
        folder.run("judge p").exits(2).says("cases/p/more.json:1");
    }
    for link in ["2.in", "1.ans", "more.yaml", "more.json", "problem.yaml"] {
        let folder = programs("{}", &[PRINTS_ONE]);
        folder.write("loose/1.in", "1");
        symlink("nowhere", folder.path(&format!("loose/{link}"))).unwrap();
        folder
            .run("judge loose -s solutions/p/a.rs")
            .exits(2)
            .says("cannot read")
            .says(link);
    }
}

#[test]
fn the_last_line_counts_what_was_not_checked_and_strict_refuses_it() {
    let folder = programs("{}", &[PRINTS_ONE, ("other.hs", "")]);
    folder.write("cases/p/2.in", "2");
    let counts = "1 run checked, 1 run unchecked, 2 runs skipped";
    folder
        .run("judge p --json out.json")
        .exits(0)
        .ends_with(&format!("✓ as expected where checked: {counts}"));
    for line in ["judge p --strict", "merge out.json --strict"] {
        folder
            .run(line)
            .exits(2)
            .ends_with(&format!("✗ not everything could be checked: {counts}"));
    }
    folder.run("judge p --case c --strict").exits(2);
    folder
        .run("judge p --case 2 -s a.rs")
        .exits(2)
        .ends_with("✗ nothing was checked: 1 run unchecked");
}

#[test]
fn junit_fails_whenever_the_command_does() {
    let folder = programs("{}", &[PRINTS_ONE]);
    folder.write("cases/p/2.in", "2");
    for (line, code) in [
        ("judge p", 0),
        ("judge p --case 2", 2),
        ("judge p --strict", 2),
        ("stress p", 2),
    ] {
        folder.run(&format!("{line} --junit out.xml")).exits(code);
        assert_eq!(
            folder.read("out.xml").contains("<failure"),
            code != 0,
            "{line}"
        );
    }
}

#[test]
fn one_problems_bad_file_does_not_stop_the_others() {
    let folder = programs("{}", &[PRINTS_ONE, ("wrong.rs", "")]);
    let source = folder.read("solutions/p/a.rs");
    // One fault shows when the problem is loaded, and the other only when its case is run.
    folder.write("cases/early/c.yaml", "inptu: 1\nexpected: 1");
    folder.write("cases/late/1.in", "\0\0");
    for problem in ["early", "late"] {
        folder.write(&format!("solutions/{problem}/b.rs"), &source);
    }
    for line in ["judge", "run"] {
        let ran = folder
            .json(line)
            .exits(2)
            .gives("a.rs", "AC")
            .gives("wrong.rs", "WA");
        let ran = ran
            .says("cases/early/c.yaml:1")
            .says("cases/late/1.in:1")
            .says("2 problems skipped");
        assert_eq!(ran.warning_kinds(), ["bad-file", "bad-file"]);
    }
    folder
        .run("list")
        .exits(2)
        .says("a.rs")
        .says("cases/early/c.yaml:1");
}

#[test]
fn a_source_that_cannot_be_read_is_its_own_ce_and_shows_no_other_file() {
    let folder = programs("{}", &[PRINTS_ONE]);
    folder.write("solutions/p/zeros.rs", [0; 4096]);
    folder.write("private.txt", "hunter2");
    folder.write("elsewhere/real.rs", folder.read("solutions/p/a.rs"));
    symlink("../../private.txt", folder.path("solutions/p/spy.rs")).unwrap();
    symlink(
        "../../elsewhere/real.rs",
        folder.path("solutions/p/linked.rs"),
    )
    .unwrap();
    let ran = folder
        .json("judge p --html out.html")
        .exits(1)
        .never_says("hunter2");
    ran.gives("a.rs", "AC")
        .gives("linked.rs", "AC")
        .gives("zeros.rs", "CE")
        .gives("spy.rs", "CE");
    assert!(!folder.read("out.html").contains("hunter2"));
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let folder = Folder::with(&[]);
    for (path, text) in [
        (&b"cases/\xfd/\xfe.in"[..], "1"),
        (b"cases/\xfd/\xfe.ans", "1"),
        (b"cases/\xfd/\xff.in", "2"),
        (b"cases/\xfd/\xff.ans", "2"),
        (b"solutions/\xfd/\xfe.rs", r#"fn main() { println!("1") }"#),
        (b"solutions/\xfd/\xff.rs", r#"fn main() { println!("2") }"#),
    ] {
        let path = folder.path("").join(OsStr::from_bytes(path));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let ran = folder
        .json("judge")
        .exits(1)
        .gives(r"\xfe.rs", "AC WA")
        .gives(r"\xff.rs", "WA AC");
    folder.json(ran.repeat()).exits(1).gives(r"\xfe.rs", "WA");
}

#[test]
fn results_are_never_written_over_the_users_own_files() {
    let folder = functions("", &[("a.rs", "n")]);
    folder.write("cases/p/d.json", r#"{"input": {"n": 2}, "expected": 2}"#);
    folder.write("cases/q/1.in", "1");
    folder.write("cases/q/more.json", r#"{"input": "1"}"#);
    folder.write("other/1.ans", "1");
    folder.write("ladder.yaml", "languages: {}");
    folder.write("loose.py", "print(1)");
    symlink("solutions/p/a.rs", folder.path("link.json")).unwrap();
    let own = [
        "solutions/p/a.rs",
        "cases/p/c.yaml",
        "cases/p/d.json",
        "cases/q/1.in",
        "cases/q/more.json",
        "other/1.ans",
        "ladder.yaml",
        "loose.py",
        "link.json",
    ];
    for file in own {
        let before = folder.read(file);
        for line in [
            "judge p --json",
            "run p --html",
            "compare p --csv",
            "gen p --json",
        ] {
            folder
                .run(&format!("{line} {file}"))
                .exits(2)
                .says("will not write results over");
        }
        assert_eq!(folder.read(file), before);
    }
    folder.write("plain/output1.txt", "7");
    let line = "judge plain -s loose.py --json plain/output1.txt";
    folder
        .run(line)
        .exits(2)
        .says("will not write results over");
    for _ in 0..2 {
        folder
            .run("judge p --json cases/p/results.json --junit out.txt")
            .exits(0);
    }
}

#[test]
fn a_folder_named_data_does_not_make_a_package() {
    let folder = Folder::with(&[
        ("a.rs", r#"fn main() { println!("yes") }"#),
        ("p/data/1.in", "x"),
        ("p/data/1.ans", "YES"),
    ]);
    let judge = |verdict| {
        folder
            .json("judge p -s a.rs --time-limit 20")
            .gives("a.rs", verdict)
    };
    judge("WA");
    // A package's comparison ignores case, so AC shows that the folder was taken for one.
    folder.write("p/problem.yaml", "name: Yes");
    judge("AC");
    folder.write("p/problem.yaml", "");
    folder.write("p/.timelimit", "20");
    judge("AC");
    for own_settings in ["check: tokens", "limits: { time: 1s }"] {
        folder.write("p/problem.yaml", own_settings);
        judge("WA");
    }
}

#[test]
fn a_low_ulimit_is_named_by_doctor() {
    let folder = programs("{}", &[PRINTS_ONE]);
    folder.run("doctor").never_says("ulimit -s");
    let mut command = folder.command("doctor");
    let limit = Rlimit {
        current: Some(8 << 20),
        maximum: Some(8 << 20),
    };
    // SAFETY: this is a plain system call.
    unsafe { command.pre_exec(move || Ok(setrlimit(Resource::Stack, limit)?)) };
    Ran::of(command.output().unwrap())
        .exits(0)
        .says("`ulimit -s` limits the stack to 8.0 MiB");
}

/// The most that the harness itself held while it ran, in MiB. Its launchers are other processes.
fn peak_memory_mib(folder: &Folder, line: &str) -> u64 {
    let mut child = folder
        .command(line)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut peak_kib = 0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kib = line.map_or(peak_kib, |line| {
            line.trim().trim_end_matches(" kB").parse().unwrap()
        });
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(peak_kib > 0);
    peak_kib / 1024
}

#[test]
fn large_inputs_and_many_large_outputs_are_not_all_held_at_once() {
    let folder = programs("{ time: 60s }", &[("wrong.rs", "")]);
    for case in 1..=3 {
        folder.write(&format!("cases/p/{case}.in"), "1234567\r\n".repeat(7 << 20));
        folder.write(&format!("cases/p/{case}.ans"), "1");
    }
    assert!(peak_memory_mib(&folder, "judge p -j 3") < 2 * 63);

    if has(&["python3"]) {
        let folder = Folder::with(&[
            ("cases/p/1.in", "1"),
            ("cases/p/problem.yaml", "limits: { time: 60s }"),
        ]);
        for at in 0..40 {
            folder.write(
                &format!("solutions/p/{at}.py"),
                format!("print({at}, 'x' * (8 << 20))"),
            );
        }
        assert!(peak_memory_mib(&folder, "judge p -j 2") < 40 * 8 / 3);
    }
}
