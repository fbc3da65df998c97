//! Which `ladder.yaml` files count, and which of them wins.

use crate::support::Folder;

const SOURCE: &str = r#"fn main() { println!("{}", if cfg!(right) { 7 } else { 0 }) }"#;
const RIGHT: &str = "languages: { rust: { flags: --cfg right } }";
const WRONG: &str = "languages: { rust: { flags: --cfg wrong } }";

#[test]
fn the_nearest_file_wins_and_the_users_own_is_the_farthest() {
    let folder = Folder::with(&[
        ("round/a/a.rs", SOURCE),
        ("round/a/1.in", ""),
        ("round/a/1.ans", "7"),
    ]);
    for (file, text, exit_code) in [
        (".user-config/ladder/ladder.yaml", RIGHT, 0),
        ("ladder.yaml", WRONG, 1),
        ("round/ladder.yaml", RIGHT, 0),
        (
            "round/a/ladder.yaml",
            "languages: { rust: { extensions: rs } }",
            0,
        ),
        ("round/a/ladder.yaml", WRONG, 1),
    ] {
        folder.write(file, text);
        folder
            .run("-C round/a judge a.rs --strict")
            .exits(exit_code);
        folder.run("judge round/a/a.rs --strict").exits(exit_code);
    }
}

#[test]
fn a_submission_cannot_bring_settings_of_its_own() {
    let folder = Folder::with(&[
        ("cases/p/1.in", ""),
        ("cases/p/1.ans", "7"),
        ("solutions/p/alice/a.rs", SOURCE),
        ("solutions/p/alice/ladder.yaml", RIGHT),
    ]);
    for arguments in ["p", "solutions/p/alice/a.rs", "p -s solutions/p/alice/a.rs"] {
        folder
            .json(&format!("judge {arguments}"))
            .gives("alice/a.rs", "WA");
    }
}

#[test]
fn a_library_that_is_not_there_is_an_error_at_its_line() {
    let settings = "languages:\n  cpp:\n    libraries: [nowhere]";
    let folder = Folder::adding(&[("a.rs", SOURCE), ("ladder.yaml", settings)]);
    folder
        .run("judge a.rs")
        .exits(2)
        .says("ladder.yaml:3:")
        .says("nowhere");
}

#[test]
fn a_file_in_a_folder_that_does_not_hold_the_problem_is_named_and_not_obeyed() {
    let folder = Folder::with(&[
        ("cases/p/1.in", ""),
        ("cases/p/1.ans", "7"),
        ("solutions/p/eve/a.rs", SOURCE),
        ("solutions/p/eve/ladder.yaml", RIGHT),
    ]);
    for arguments in [
        "",
        "p",
        "a.rs",
        "../../../cases/p -s a.rs",
        "p --submissions .",
    ] {
        let ran = folder.run(&format!("-C solutions/p/eve judge {arguments}"));
        ran.says("ladder.yaml is not obeyed").says("WA");
    }
    for owners in ["ladder.yaml", ".user-config/ladder/ladder.yaml"] {
        folder.write(owners, RIGHT);
        folder.run("-C solutions/p/eve judge").exits(0);
        std::fs::remove_file(folder.path(owners)).unwrap();
    }
}

#[test]
fn a_contestants_file_holds_for_tests_below_it_or_linked_there() {
    let folder = Folder::adding(&[("own/a.rs", SOURCE), ("own/ladder.yaml", RIGHT)]);
    std::os::unix::fs::symlink("../test", folder.path("own/linked")).unwrap();
    let ran = folder.run("-C own judge linked -s a.rs");
    ran.exits(0).never_says("not obeyed");
    let ran = folder.run("-C own judge ../test -s a.rs");
    ran.exits(2).says("not obeyed");
}
