//! Kills, damaged caches, closed pipes, full disks and read-only folders.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::running::{functions, programs};
use crate::stress::sums;
use crate::support::{Folder, LADDER, Ran};

const PRINTS_ONE: (&str, &str) = ("a.rs", r#"println!("1");"#);

/// The processes whose command line mentions the folder: its launchers, and programs from its cache.
fn processes(folder: &Folder) -> Vec<String> {
    let lines = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| std::fs::read_to_string(entry.path().join("cmdline")).ok());
    lines
        .filter(|line| line.contains(folder.path("").to_str().unwrap()))
        .collect()
}

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// With its own cache and scratch folders.
fn apart(folder: &Folder, line: &str) -> Command {
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut command = folder.command(line);
    command
        .env_remove("LADDER_CACHE")
        .env("TMPDIR", folder.path("tmp"));
    command
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn nothing_outlives_an_interrupted_or_killed_harness() {
    let sleep = "std::thread::sleep(std::time::Duration::from_secs(200));";
    let escape = format!(
        r#"extern "C" {{ fn fork() -> i32; fn setsid() -> i32; }} unsafe {{ if fork() == 0 {{ setsid(); }} }} {sleep} n"#
    );
    let folder = functions(
        "limits: { time: 200s }\nreference: a.rs",
        &[("a.rs", "n"), ("b.rs", &escape)],
    );
    for (line, sent, code) in [
        ("judge p", Signal::INT, Some(130)),
        ("stress p -j 2", Signal::KILL, None),
        ("judge p --no-sandbox", Signal::KILL, None),
    ] {
        let mut child = apart(&folder, &format!("{line} -s b.rs --json out.json"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let running = || {
            processes(&folder)
                .iter()
                .filter(|line| line.ends_with("/program\0"))
                .count()
        };
        wait_until("the solution runs", || {
            running() > usize::from(line != "judge p")
        });
        signal(&child, sent);
        assert_eq!(child.wait().unwrap().code(), code);
        wait_until("all have ended", || processes(&folder).is_empty());
        wait_until("the temporary folders are gone", || {
            folder.path("tmp").read_dir().unwrap().count() == 0
        });
        assert!(!folder.path("out.json").exists());
    }
}

#[test]
fn runs_at_once_in_one_workspace_all_succeed_and_save_one_file() {
    let folder = sums(
        "reference: sum.rs",
        &[("wrong.rs", "a.iter().skip(1).sum()")],
    );
    let start = |_| {
        apart(&folder, "stress p --seed 1")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in (0..3).map(start).collect::<Vec<_>>() {
        Ran::of(child.wait_with_output().unwrap())
            .exits(1)
            .says("saved")
            .never_says("warning")
            .never_says("error");
    }
    assert_eq!(folder.files("cases/p/regressions").len(), 1);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let folder = programs("{}", &[PRINTS_ONE]);
    let judge = || Ran::of(apart(&folder, "judge p").output().unwrap()).exits(0);
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes.clear(),
        |bytes| bytes.fill(0),
        |bytes| bytes.truncate(bytes.len() / 2),
    ];
    for (damage, which) in damages.into_iter().zip(["", "/program", "/program"]) {
        judge();
        for path in folder
            .files(".ladder/build")
            .iter()
            .filter(|path| path.ends_with(which))
        {
            let mut bytes = std::fs::read(folder.path(path)).unwrap();
            damage(&mut bytes);
            folder.write(path, bytes);
        }
    }
    judge();
}

#[test]
fn a_closed_pipe_is_no_panic_and_a_full_disk_is_an_error() {
    let folder = programs("{}", &[PRINTS_ONE]);
    for line in [
        "judge p",
        "judge p --json -",
        "list",
        "gen p --case c",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.command(line).stdout(writer).output().unwrap())
            .exits(0)
            .never_says("error");
    }
    folder
        .run("judge p --json /dev/full")
        .exits(2)
        .says("No space left");
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file_and_no_new_case() {
    let folder = sums(
        "reference: sum.rs",
        &[("wrong.rs", "a.iter().take(400).sum()")],
    );
    // One digit an item, so that any input fits the limit below, though its case file does not.
    let problem = folder.read("cases/p/problem.yaml");
    folder.write(
        "cases/p/problem.yaml",
        problem.replace("-1000..1000", "0..9"),
    );
    let finished = "{ \"finished\": true }";
    folder.write("out.json", finished);
    folder.write(
        "cases/p/big.yaml",
        format!("input: {{ a: {:?} }}", [1; 401]),
    );
    // Builds first, since the limit below would stop a compiler.
    folder.run("judge p").exits(1);
    let mut command = folder.command("shrink p -s wrong.rs --case big --json out.json --force");
    // SAFETY: both calls are plain system calls.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(
                libc::RLIMIT_FSIZE,
                &libc::rlimit {
                    rlim_cur: 1200,
                    rlim_max: libc::RLIM_INFINITY,
                },
            );
            Ok(())
        })
    };
    Ran::of(command.output().unwrap())
        .exits(2)
        .says("was not saved")
        .says("cannot write out.json");
    assert_eq!(
        (folder.read("out.json"), folder.files("cases/p/regressions")),
        (finished.into(), Vec::new())
    );
}

#[test]
fn a_read_only_workspace_can_be_run() {
    let folder = sums(
        "reference: sum.rs",
        &[("wrong.rs", "a.iter().skip(1).sum()")],
    );
    folder.write("cases/p/c.yaml", "{ input: { a: [0] }, expected: 0 }");
    let elsewhere = Folder::with(&[]);
    let set_mode = |mode| {
        ["", "cases/p"].map(|path| {
            std::fs::set_permissions(folder.path(path), PermissionsExt::from_mode(mode)).unwrap()
        })
    };
    set_mode(0o555);
    let mut command = Command::new(LADDER);
    command
        .arg("run")
        .current_dir(folder.path(""))
        .env("XDG_CACHE_HOME", elsewhere.path(""))
        .env_remove("LADDER_CACHE");
    // SAFETY: a plain system call. It makes root heed permissions, and fails harmlessly for others.
    unsafe {
        command.pre_exec(|| {
            const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
            libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
            Ok(())
        })
    };
    let ran = Ran::of(command.output().unwrap());
    set_mode(0o755);
    ran.exits(1).says("WA wrong.rs").says("was not saved");
    assert!(elsewhere.path("ladder/report.html").exists() && !folder.path(".ladder").exists());
}
