//! What `ladder` and its solutions put on disk for a while is private, bounded, and then gone.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Resource, Signal};

use crate::machine::{
    PRINTS_ONE, as_ordinary_user, limited, scratch_folders, send, wait_for_solution, wait_until,
    with_own_tmp,
};
use crate::running::programs;
use crate::support::{Folder, Ran};

pub fn write_zip(folder: &Folder, path: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    folder.write(path, zip.finish().unwrap().into_inner());
}

/// Starts to judge a zipped submission, which waits for the file `go`. Hangups start as `on_hangup`.
fn judging_a_zip(on_hangup: libc::sighandler_t) -> (Folder, Child) {
    let source = r#"fn main() { std::fs::write("ready", "").unwrap();
        while !std::fs::exists("go").unwrap() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        println!("7") }"#;
    let folder = Folder::adding(&[]);
    write_zip(&folder, "class/ann.zip", &[("main.rs", source)]);
    let mut command = with_own_tmp(&folder, "judge test --submissions class --time-limit 200");
    // SAFETY: these are plain system calls.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGHUP, on_hangup);
            libc::signal(libc::SIGQUIT, libc::SIG_DFL);
            Ok(())
        })
    };
    let harness = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_for_solution(&folder);
    (folder, harness)
}

#[test]
fn an_unpacked_zip_is_private_and_no_signal_leaves_it_behind() {
    for signals in [
        &[Signal::HUP][..],
        &[Signal::QUIT],
        &[Signal::INT, Signal::TERM],
        &[Signal::KILL],
    ] {
        let (folder, mut harness) = judging_a_zip(libc::SIG_DFL);
        let made = scratch_folders(&folder);
        assert!(made.iter().any(|one| one.join("ann.zip").exists()));
        for one in made {
            assert_eq!(one.metadata().unwrap().permissions().mode() & 0o777, 0o700);
        }
        signals.iter().for_each(|signal| send(&harness, *signal));
        let code = harness.wait().unwrap().code();
        assert_eq!(code, (signals != [Signal::KILL]).then_some(130));
        wait_until("nothing is left", || scratch_folders(&folder).is_empty());
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let (folder, harness) = judging_a_zip(libc::SIG_IGN);
    send(&harness, Signal::HUP);
    std::fs::write(wait_for_solution(&folder).join("go"), "").unwrap();
    Ran::of(harness.wait_with_output().unwrap()).exits(0);
}

#[test]
fn a_solutions_files_are_bounded_together() {
    const MIB: &str = "vec![1u8; 1 << 20]";
    let writes = |count, bytes| {
        format!(
            r#"for at in 0..{count} {{ std::fs::write(format!("{{at}}"), {bytes}).unwrap() }} {PRINTS_ONE}"#
        )
    };
    let unlisted = format!(
        r#"use std::os::unix::fs::DirBuilderExt;
        std::fs::DirBuilder::new().mode(0o300).create("d").unwrap();
        std::env::set_current_dir("d").unwrap(); {}"#,
        writes(5, MIB)
    );
    let deletes = |keep| {
        format!(
            r#"use std::os::fd::AsRawFd;
            extern "C" {{ fn mmap(at: usize, length: usize, access: i32, flags: i32, file: i32, offset: i64) -> usize; }}
            for _ in 0..5 {{
                std::fs::write("f", {MIB}).unwrap();
                let file = std::fs::File::open("f").unwrap();
                std::fs::remove_file("f").unwrap();
                {keep};
            }}
            loop {{ std::thread::park() }}"#
        )
    };
    let folder = programs(
        "{ time: 20s, output: 4MiB }",
        &[
            ("within.rs", &writes(4, MIB)),
            ("large.rs", &writes(5, MIB)),
            ("many.rs", &writes(2000, "[]")),
            ("unlisted.rs", &unlisted),
            ("open.rs", &deletes("std::mem::forget(file)")),
            (
                "mapped.rs",
                &deletes("unsafe { mmap(0, 1, 1, 1, file.as_raw_fd(), 0) }"),
            ),
        ],
    );
    let mut ran = Ran::json_of(as_ordinary_user(&mut folder.command("judge p --json -")))
        .gives("within.rs", "AC")
        .says("its files took more than 4 MiB together");
    for solution in ["large.rs", "many.rs", "unlisted.rs", "open.rs", "mapped.rs"] {
        ran = ran.gives(solution, "OLE");
    }
}

#[test]
fn a_new_problem_that_cannot_be_written_leaves_nothing_in_the_way() {
    let long = "1 ".repeat(200);
    let json = format!(
        r#"{{"name": "Q", "timeLimit": 1000, "memoryLimit": 256, "tests": [{{"input": "{long}", "output": "1"}}]}}"#
    );
    for line in ["new q", "new q --from samples", "new q --from q.json"] {
        let folder = Folder::with(&[
            ("samples/1.in", &long),
            ("samples/1.ans", "1"),
            ("q.json", &json),
        ]);
        let mut command = folder.command(line);
        let ran = Ran::of(
            limited(&mut command, Resource::Fsize, 100)
                .output()
                .unwrap(),
        );
        ran.exits(2).says("cannot write").never_says("draft");
        assert_eq!(
            folder.files(""),
            ["q.json", "samples/1.ans", "samples/1.in"]
        );
        folder.run(line).exits(0);
    }
}

#[test]
fn a_new_problem_that_is_killed_leaves_nothing() {
    let folder = Folder::with(&[
        ("samples/1.in", "1"),
        ("samples/1.ans", "1"),
        ("ladder.yaml", "template: pipe.rs"),
    ]);
    // The template is copied last, and a pipe that nobody writes to holds `new` there.
    rustix::fs::mkfifoat(
        rustix::fs::CWD,
        folder.path("pipe.rs"),
        rustix::fs::Mode::RWXU,
    )
    .unwrap();
    let has_copy = || {
        folder
            .files("")
            .iter()
            .any(|file| file.ends_with("sample-1.out"))
    };
    let mut new = folder.command("new q --from samples").spawn().unwrap();
    wait_until("the samples are copied", has_copy);
    send(&new, Signal::KILL);
    new.wait().unwrap();
    assert!(!folder.path("q").exists());
    wait_until("the draft is gone", || !has_copy());
}
