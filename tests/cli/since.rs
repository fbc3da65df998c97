//! `--since`: what a change touches, and how an edited solution is held to its old self.

use std::fs;
use std::process::Command;

use crate::support::{Folder, Ran, has};
use crate::trees::{ADD, STATEMENT, peak};

fn git(folder: &Folder, line: &str) {
    let mut git = Command::new("git");
    git.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
    ]);
    let ran = Ran::of(
        git.args(line.split(' '))
            .current_dir(folder.path(""))
            .output()
            .unwrap(),
    );
    ran.exits(0);
}

fn commit(folder: &Folder) {
    git(folder, "add -A");
    git(folder, "commit -q -m work");
}

/// `None` if the tools are missing.
fn repository(files: &[(&str, &str)]) -> Option<Folder> {
    let folder = has(&["git", "python3"]).then(|| Folder::with(files))?;
    folder.write(".gitignore", ".user-*\nignored\n");
    git(&folder, "init -q -b main");
    commit(&folder);
    Some(folder)
}

fn of_peak(expression: &str) -> Option<Folder> {
    repository(&[
        ("peak/README.md", STATEMENT),
        ("peak/a.py", &peak(expression)),
    ])
}

/// The files of the solutions that a command chose.
fn chosen(folder: &Folder) -> String {
    let ran = folder.json("judge --since main");
    let problems = ran.json["problems"].as_array().unwrap().iter();
    let solutions = problems.flat_map(|problem| problem["solutions"].as_array().unwrap());
    Vec::from_iter(solutions.map(|one| one["file"].as_str().unwrap())).join(" ")
}

#[test]
fn a_change_reaches_solutions_through_modules_cases_and_settings() {
    let Some(folder) = repository(&[
        ("ladder.yaml", "languages: { python: { libraries: [lib] } }"),
        ("lib/outer.py", "from inner import total\n"),
        ("lib/inner.py", "total = sum\n"),
        (
            "common/check.py",
            "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n",
        ),
        (
            "sum/uses.py",
            "from outer import total\nprint(total(map(int, input().split())))\n",
        ),
        ("sum/plain.py", ADD),
        ("sum/1.in", "3 4\n"),
        ("sum/1.ans", "7\n"),
        ("sum/2.in", "1 1\n"),
        ("sum/2.ans", "2\n"),
        ("checked/main.py", ADD),
        (
            "checked/problem.yaml",
            "check: { program: ../common/check.py, protocol: testlib }",
        ),
        ("checked/c.yaml", "{ input: 1 2, expected: \"3\\n\" }"),
        ("peak/README.md", STATEMENT),
        ("peak/NOTES.md", ""),
        ("peak/a.py", &peak("max(heights)")),
    ]) else {
        return;
    };
    folder
        .run("run --since main")
        .exits(0)
        .ends_with("✓ the change touches no problem");
    let all = "checked/main.py peak/a.py sum/plain.py sum/uses.py";
    for (file, touched) in [
        ("peak/NOTES.md", ""),
        ("sum/plain.py", "sum/plain.py"),
        ("lib/inner.py", "sum/uses.py"),
        ("sum/1.ans", "sum/plain.py sum/uses.py"),
        ("common/check.py", "checked/main.py"),
        ("peak/README.md", "peak/a.py"),
        ("ladder.yaml", all),
    ] {
        let before = folder.read(file);
        folder.write(file, before.clone() + "\n");
        assert_eq!(chosen(&folder), touched, "{file}");
        folder.write(file, before);
    }
    for (files, touched) in [
        ("lib/inner.py", "sum/uses.py"),
        ("sum/2.in sum/2.ans", "sum/plain.py sum/uses.py"),
        ("sum/plain.py", ""),
    ] {
        git(&folder, &format!("rm -q {files}"));
        assert_eq!(chosen(&folder), touched, "{files}");
        git(&folder, "reset -q --hard");
    }
    folder.write("peak/new.py", peak("0"));
    assert_eq!(chosen(&folder), "peak/new.py");
    fs::remove_file(folder.path("peak/README.md")).unwrap();
    folder
        .run("judge --since main --strict")
        .exits(2)
        .says("no problem claims");
}

#[test]
fn what_others_added_to_the_revision_is_not_this_change() {
    let Some(folder) = of_peak("max(heights)") else {
        return;
    };
    git(&folder, "branch mine");
    folder.write("peak/a.py", peak("sorted(heights)[-1]"));
    commit(&folder);
    git(&folder, "checkout -q mine");
    folder.write("peak/b.py", peak("max(heights)"));
    commit(&folder);
    assert_eq!(chosen(&folder), "peak/b.py");
}

#[test]
fn a_difference_from_the_old_self_is_shown_with_both_answers_and_never_saved() {
    let Some(folder) = of_peak("max(heights)") else {
        return;
    };
    fs::rename(folder.path("peak"), folder.path("moved")).unwrap();
    folder.write("moved/a.py", peak("max(heights + [0])"));
    for command in ["run", "stress --seed 1 --save"] {
        let ran = folder.json(&format!("{command} --since main")).exits(1);
        let ran = ran
            .says("a.py has changed")
            .says("0 from a.py\n")
            .says("-1 from peak/a.py in main");
        assert_eq!(
            ran.json["disagreements"][0]["input"]["heights"],
            serde_json::json!([-1])
        );
        assert!(ran.blamed().is_empty());
    }
    assert_eq!(folder.files("moved"), ["moved/README.md", "moved/a.py"]);

    folder.write("moved/zero.yaml", "{ input: [[-1]], expected: 0 }");
    for command in ["run", "stress"] {
        folder
            .run(&format!("{command} --since main"))
            .exits(0)
            .says("fails zero/1, so it counts as a new solution");
    }
}

#[test]
fn a_crash_is_the_edits_fault_only_where_the_old_self_answers() {
    let Some(folder) = of_peak("max(heights) + 0 // heights[0]") else {
        return;
    };
    folder.write("peak/a.py", peak("max(heights) - 0 // heights[0]"));
    let ran = folder
        .json("stress --since main --seed 1 --inputs 100")
        .exits(0);
    assert!(ran.json["problems"][0]["stress"]["checked"].as_u64() > Some(50));

    folder.write("peak/a.py", peak("max(heights) - 0 // heights[-1]"));
    let ran = folder.json("stress --since main --seed 1 --save").exits(1);
    assert_eq!(ran.blamed(), ["a.py"]);
    assert!(ran.repeat().contains("--since main"));
    assert!(
        !folder
            .read(&folder.files("peak/regressions")[0])
            .contains("expected")
    );
}

#[test]
fn an_old_self_has_its_own_old_includes() {
    let uses = |module: &str| {
        format!(
            "import {module}\n{}",
            peak(&format!("{module}.top(heights)"))
        )
    };
    let Some(folder) = repository(&[
        (
            "ladder.yaml",
            "languages: { python: { libraries: [lib, ignored] } }",
        ),
        (
            "lib/tops.py",
            "from same import same\ndef top(items):\n    return same(max(items))\n",
        ),
        ("ignored/same.py", "def same(x):\n    return x\n"),
        ("peak/README.md", STATEMENT),
        ("peak/a.py", &uses("tops")),
    ]) else {
        return;
    };
    folder.write(
        "lib/tops.py",
        "def top(items):\n    return max(items + [0])\n",
    );
    folder
        .run("stress --since main --seed 1")
        .exits(1)
        .says("-1 from a.py in main");
    fs::rename(folder.path("lib/tops.py"), folder.path("lib/peaks.py")).unwrap();
    folder.write("peak/a.py", uses("peaks"));
    folder
        .run("stress --since main --seed 1")
        .exits(1)
        .says("-1 from a.py in main");
}

#[test]
fn an_edit_that_breaks_the_only_function_does_not_make_its_problem_vanish() {
    let Some(folder) = of_peak("max(heights)") else {
        return;
    };
    folder.write("peak/a.py", "class Solution\n");
    folder
        .json("judge --since main")
        .exits(1)
        .gives("a.py", "CE");
}

#[test]
fn a_change_of_class_is_a_regression() {
    let Some(folder) = of_peak("max(heights)") else {
        return;
    };
    folder.write(
        "peak/a.py",
        peak("max([max(heights[:5000]) for _ in heights[:1000]] + heights)"),
    );
    let ran = folder.json("run --since main").exits(1).says("regressed");
    assert_eq!(ran.rows("baseline", "a.py")[0]["baseline"], "main");
}

#[test]
fn what_git_cannot_tell_is_an_error_with_its_remedy() {
    let Some(folder) = of_peak("max(heights)") else {
        return;
    };
    folder
        .run("judge --since nowhere")
        .exits(2)
        .says("git knows no revision nowhere");
    folder
        .run("judge --since=--output=x")
        .exits(2)
        .says("git knows no revision");
    let mut without_git = folder.command("judge --since main");
    Ran::of(without_git.env("PATH", "").output().unwrap())
        .exits(2)
        .says("--since needs git");

    folder.write("peak/NOTES.md", "");
    commit(&folder);
    git(
        &folder,
        &format!(
            "clone -q --depth 1 file://{} ignored",
            folder.path("").display()
        ),
    );
    folder
        .run("-C ignored judge --since HEAD~1")
        .exits(2)
        .says("fetch-depth: 0");
    git(&folder, "-C ignored branch -m mine");
    folder
        .run("-C ignored judge --since main")
        .exits(2)
        .says("write --since origin/main");

    let outside = Folder::adding(&[("a.py", ADD)]);
    outside
        .run("judge --since main")
        .exits(2)
        .says("--since needs a git repository");
}

const WRONG_WHEN_NEGATIVE: &str = "max(heights + [0])";

#[test]
fn an_edit_whose_old_self_has_no_say_is_held_to_the_others() {
    for old in [peak("0"), peak("(")] {
        let right = peak("max(heights)");
        let others = [
            ("peak/b.py", &*right),
            ("peak/c.py", &peak("sorted(heights)[-1]")),
        ];
        let own = [("peak/README.md", STATEMENT), ("peak/a.py", &old)];
        let Some(folder) = repository(&[own, others].concat()) else {
            return;
        };
        folder.write("peak/a.py", peak(WRONG_WHEN_NEGATIVE));
        let ran = folder.json("stress --since main --seed 1").exits(1);
        assert_eq!(ran.blamed(), ["a.py"]);
    }
}

#[test]
fn an_old_self_speaks_only_where_the_reference_cannot() {
    let settings = "reference: { solution: brute.py, max: { heights.length: 8 } }";
    for (old, new, code) in [
        ("max(heights)", "max(heights[:20])", 1),
        (WRONG_WHEN_NEGATIVE, "max(heights)", 0),
    ] {
        let Some(folder) = repository(&[
            ("peak/README.md", STATEMENT),
            ("peak/problem.yaml", settings),
            ("peak/brute.py", &peak("sorted(heights)[-1]")),
            ("peak/a.py", &peak(old)),
        ]) else {
            return;
        };
        folder.write("peak/a.py", peak(new));
        folder
            .run("stress --since main --seed 1 --inputs 300")
            .exits(code);
    }
}

#[test]
fn a_solution_is_followed_through_an_absolute_link_and_a_rename() {
    let Some(folder) = repository(&[
        ("peak/README.md", STATEMENT),
        ("kept/a.py", &peak("max(heights)")),
    ]) else {
        return;
    };
    let real = folder.path("kept/a.py").canonicalize().unwrap();
    std::os::unix::fs::symlink(&real, folder.path("peak/a.py")).unwrap();
    commit(&folder);
    folder.write("kept/a.py", peak(WRONG_WHEN_NEGATIVE));
    folder
        .run("stress --since main --seed 1")
        .exits(1)
        .says("from a.py in main");
    fs::remove_file(real).unwrap();
    folder.write("new/README.md", STATEMENT);
    folder.write("new/a.py", peak("sorted(heights)[-1]"));
    folder
        .run("judge --since main --strict")
        .exits(2)
        .says("peak/a.py");

    let folder = of_peak("max(heights)").unwrap();
    fs::remove_dir_all(folder.path("peak")).unwrap();
    folder.write("top/README.md", STATEMENT);
    folder.write("top/b.py", peak(WRONG_WHEN_NEGATIVE).replace('\n', "\r\n"));
    folder
        .run("stress --since main --seed 1")
        .exits(1)
        .says("from peak/a.py in main");
}
