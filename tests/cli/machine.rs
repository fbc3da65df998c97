//! A running solution's verdict does not depend on the machine's load, on signals or on what others leave behind.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::running::programs;
use crate::support::{Folder, Ran};

pub const PRINTS_ONE: &str = r#"println!("1");"#;

/// Takes from root the rights that an ordinary user lacks. For anyone else it changes nothing.
pub fn as_ordinary_user(command: &mut Command) -> &mut Command {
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
pub fn limited(command: &mut Command, resource: Resource, most: u64) -> &mut Command {
    let limit = Rlimit {
        current: Some(most),
        maximum: Some(most),
    };
    // SAFETY: this is a plain system call.
    unsafe { command.pre_exec(move || Ok(setrlimit(resource, limit)?)) }
}

/// Keeps the scratch folders in `tmp`, where a test can see them.
pub fn with_own_tmp(folder: &Folder, line: &str) -> Command {
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut command = folder.command(line);
    command.env("TMPDIR", folder.path("tmp"));
    command
}

pub fn scratch_folders(folder: &Folder) -> Vec<std::path::PathBuf> {
    let entries = folder.path("tmp").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        let is_hopeless = started.elapsed() > Duration::from_secs(120);
        assert!(!is_hopeless, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Waits until a solution has made the file `ready` in its scratch folder, and gives that folder.
pub fn wait_for_solution(folder: &Folder) -> std::path::PathBuf {
    let find = || {
        let mut all = scratch_folders(folder).into_iter();
        all.find(|scratch| scratch.join("ready").exists())
    };
    wait_until("the solution is ready", || find().is_some());
    find().unwrap()
}

pub fn send(child: &Child, signal: Signal) {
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
    wait_until("the sweeper has tidied up", || {
        scratch_folders(&folder).is_empty()
    });
}

#[test]
fn a_solution_may_not_change_a_mode() {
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

/// Runs a command on one core, which it has to share with threads that never rest.
fn on_a_crowded_core(command: &mut Command) -> Ran {
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    let is_over = AtomicBool::new(false);
    let output = std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| {
                sched_setaffinity(None, &core).unwrap();
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        // SAFETY: this is a plain system call.
        unsafe { command.pre_exec(move || Ok(sched_setaffinity(None, &core)?)) };
        let output = command.output();
        is_over.store(true, Ordering::Relaxed);
        output
    });
    Ran::of(output.unwrap())
}

/// Works until the process has used this much CPU time, so the machine's speed does not matter.
const WORK_UNTIL: &str = r#"fn work_until(micros: i64) {
        extern "C" { fn clock() -> i64; }
        while unsafe { clock() } < micros {}
    }"#;

#[test]
fn a_crowded_core_is_forgiven_for_ended_threads_and_children_but_sleep_is_not() {
    let in_turn = format!(
        "{WORK_UNTIL} for turn in 1..=8 {{
            std::thread::spawn(move || work_until(turn * 30_000)).join().unwrap();
        }} {PRINTS_ONE}"
    );
    let in_child = format!(
        r#"{WORK_UNTIL} extern "C" {{ fn fork() -> i32; fn wait(status: *mut i32) -> i32; }}
        if unsafe {{ fork() }} == 0 {{ return work_until(240_000); }}
        unsafe {{ wait(&mut 0) }}; {PRINTS_ONE}"#
    );
    let deadlock = "std::thread::spawn(|| loop { std::thread::park() }).join().unwrap();";
    let folder = programs(
        "{ time: 350ms }",
        &[
            ("in_turn.rs", &in_turn),
            ("in_child.rs", &in_child),
            ("deadlock.rs", deadlock),
        ],
    );
    folder.write(
        "cases/p/problem.yaml",
        "limits: { time: 350ms }\nexpect: { deadlock.rs: TLE }",
    );
    // This builds them, which would take long on the crowded core.
    folder.run("judge p --no-sandbox").exits(0);
    on_a_crowded_core(&mut folder.command("judge p --no-sandbox")).exits(0);
}

#[test]
fn short_lived_children_count_towards_the_time_limit() {
    let forks = format!(
        r#"{WORK_UNTIL} extern "C" {{ fn fork() -> i32; fn wait(status: *mut i32) -> i32; }}
        while unsafe {{ fork() }} != 0 {{ unsafe {{ wait(&mut 0) }}; }}
        work_until(20_000);"#
    );
    let ran = programs("{ time: 100ms }", &[("a.rs", &forks)])
        .json("judge p --no-sandbox")
        .gives("a.rs", "TLE");
    let cpu = ran.rows("results", "a.rs")[0]["cpu_ms"].as_f64().unwrap();
    assert!(cpu < 5000.0, "it ran for {cpu} ms");
}

fn is_stopped(pid: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.contains(") T ")
}

#[test]
fn stopping_the_harness_costs_a_solution_no_time_and_ctrl_z_stops_it_too() {
    let waits = format!(
        r#"std::fs::write("pid", std::process::id().to_string()).unwrap();
        std::fs::write("ready", "").unwrap();
        while !std::fs::exists("go").unwrap() {{
            std::thread::sleep(std::time::Duration::from_millis(20));
        }} {PRINTS_ONE}"#
    );
    let folder = programs("{ time: 1s }", &[("a.rs", &waits)]);
    for signal in [Signal::TSTP, Signal::STOP] {
        // As in a shell, it gets a group of its own. Otherwise the kernel might ignore Ctrl-Z.
        let mut command = with_own_tmp(&folder, "judge p");
        command.process_group(0).stdout(Stdio::piped());
        let harness = command.spawn().unwrap();
        let scratch = wait_for_solution(&folder);
        let solution = std::fs::read_to_string(scratch.join("pid")).unwrap();
        send(&harness, signal);
        wait_until("the harness stops", || {
            is_stopped(&harness.id().to_string())
        });
        if signal == Signal::TSTP {
            wait_until("the solution stops", || is_stopped(&solution));
        }
        // This is longer than the wall clock allows.
        std::thread::sleep(Duration::from_millis(2200));
        send(&harness, Signal::CONT);
        // The watchdog gets a look before the solution can end.
        std::thread::sleep(Duration::from_millis(50));
        std::fs::write(scratch.join("go"), "").unwrap();
        Ran::of(harness.wait_with_output().unwrap()).exits(0);
    }
}
