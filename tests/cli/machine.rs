//! The machine's state never changes a verdict, and one solution never ends the run for the others.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};

use crate::running::programs;
use crate::support::{Folder, Ran};

const PRINTS_ONE: &str = r#"println!("1");"#;

/// Takes from root the rights that an ordinary user lacks. For anyone else it changes nothing.
fn as_ordinary_user(command: &mut Command) -> &mut Command {
    const DAC_OVERRIDE: libc::c_ulong = 1;
    const DAC_READ_SEARCH: libc::c_ulong = 2;
    const SYS_ADMIN: libc::c_ulong = 21;
    const CHECKPOINT_RESTORE: libc::c_ulong = 40;
    // SAFETY: these are plain system calls.
    unsafe {
        command.pre_exec(|| {
            for right in [DAC_OVERRIDE, DAC_READ_SEARCH, SYS_ADMIN, CHECKPOINT_RESTORE] {
                libc::prctl(libc::PR_CAPBSET_DROP, right);
            }
            Ok(())
        })
    }
}

/// Lowers both the soft and the hard limit, as `ulimit` does.
fn limited(command: &mut Command, resource: Resource, most: u64) -> &mut Command {
    let limit = Rlimit {
        current: Some(most),
        maximum: Some(most),
    };
    // SAFETY: this is a plain system call.
    unsafe { command.pre_exec(move || Ok(setrlimit(resource, limit)?)) }
}

/// Keeps the scratch folders in `tmp`, where a test can see them.
fn with_own_tmp(folder: &Folder, line: &str) -> Command {
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut command = folder.command(line);
    command.env("TMPDIR", folder.path("tmp"));
    command
}

fn scratch_folders(folder: &Folder) -> Vec<std::path::PathBuf> {
    let entries = folder.path("tmp").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        let is_hopeless = started.elapsed() > Duration::from_secs(120);
        assert!(!is_hopeless, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Waits until a solution has made the file `ready` in its scratch folder, and gives that folder.
fn wait_for_solution(folder: &Folder) -> std::path::PathBuf {
    let find = || {
        let mut all = scratch_folders(folder).into_iter();
        all.find(|scratch| scratch.join("ready").exists())
    };
    wait_until("the solution is ready", || find().is_some());
    find().unwrap()
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Nests folders that may be entered but not listed, and goes back to where it began.
const NESTS_FOLDERS: &str = r#"use std::os::unix::fs::DirBuilderExt;
    let top = std::env::current_dir().unwrap();
    for _ in 0..2500 {
        std::fs::DirBuilder::new().mode(0o300).create("d").unwrap();
        std::env::set_current_dir("d").unwrap();
    }
    std::fs::DirBuilder::new().mode(0).create("closed").unwrap();
    std::env::set_current_dir(top).unwrap();"#;

#[test]
fn deep_and_unreadable_scratch_folders_are_removed() {
    let nests = format!("{NESTS_FOLDERS} {PRINTS_ONE}");
    let folder = programs("{ time: 60s }", &[("a.rs", &nests), ("b.rs", PRINTS_ONE)]);
    let mut command = with_own_tmp(&folder, "judge p -j 1 --json -");
    limited(&mut command, Resource::Nofile, 128);
    Ran::json_of(as_ordinary_user(&mut command))
        .exits(0)
        .gives("a.rs", "AC")
        .gives("b.rs", "AC");
    assert!(scratch_folders(&folder).is_empty());
}

#[test]
fn a_killed_harness_leaves_no_deep_scratch_folder() {
    let stays = r#"std::fs::write("ready", "").unwrap(); loop { std::thread::park() }"#;
    let nests = format!("{NESTS_FOLDERS} {stays}");
    let folder = programs("{ time: 200s }", &[("a.rs", &nests)]);
    let mut command = with_own_tmp(&folder, "judge p");
    let mut harness = as_ordinary_user(&mut command).spawn().unwrap();
    wait_for_solution(&folder);
    send(&harness, Signal::KILL);
    harness.wait().unwrap();
    wait_until("the launcher has tidied up", || {
        scratch_folders(&folder).is_empty()
    });
}

#[test]
fn a_solution_may_not_change_a_mode_as_the_launcher_may() {
    let body = r#"extern "C" { fn fchmodat(at: i32, name: *const u8, mode: u32, flags: i32) -> i32; }
        println!("{}", -unsafe { fchmodat(-100, b".\0".as_ptr(), 0o700, 0) });"#;
    let folder = programs("{}", &[("a.rs", body)]);
    folder.json("judge p").gives("a.rs", "AC");
    folder.json("judge p --no-sandbox").gives("a.rs", "WA");
}

#[test]
fn an_unconfined_solution_may_remove_its_scratch_folder() {
    let removes = r#"std::fs::remove_dir(std::env::current_dir().unwrap()).unwrap();"#;
    let writes = r#"std::fs::write("note", "").unwrap();"#;
    let folder = programs(
        "{}",
        &[
            ("a.rs", &format!("{removes} {PRINTS_ONE}")),
            ("b.rs", &format!("{writes} {PRINTS_ONE}")),
        ],
    );
    let mut command = with_own_tmp(&folder, "judge p -j 1 --no-sandbox --json -");
    Ran::json_of(&mut command).exits(0).gives("b.rs", "AC");
    assert!(scratch_folders(&folder).is_empty());
}

#[test]
fn a_source_that_builds_as_a_library_fails_alone() {
    let folder = programs("{}", &[("b.rs", PRINTS_ONE)]);
    folder.write("solutions/p/a.rs", "#![crate_type = \"lib\"]\nfn main() {}");
    folder
        .json("judge p")
        .exits(1)
        .gives("a.rs", "RE")
        .gives("b.rs", "AC")
        .says("built as a library");
}
