//! What a solution may not do. Every attempt aims at a file, listener or process that the test made.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{Folder, Ran, has};

/// Gives the attempts that were not refused with EPERM, EACCES or ENOENT. `target` is the workspace, a TCP
/// port, a UDP port and a process.
const PROBE: &str = include_str!("../fixtures/probe.rs");

pub fn is_enforced() -> bool {
    let is_whole = Folder::with(&[]).run("doctor --require-sandbox").code == 0;
    is_whole || has(&["a kernel with Landlock 3 and seccomp"])
}

struct Targets {
    folder: Folder,
    line: String,
    bystander: std::process::Child,
    _listeners: (TcpListener, UdpSocket, UnixListener),
}

impl Targets {
    fn new() -> Targets {
        let folder = Folder::with(&[("secret.txt", "secret"), ("solutions/p/other.txt", "")]);
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let unix = UnixListener::bind(folder.path("socket")).unwrap();
        let bystander = Command::new("sleep").arg("300").spawn().unwrap();
        let ports = (
            tcp.local_addr().unwrap().port(),
            udp.local_addr().unwrap().port(),
        );
        let line = format!(
            "{} {} {} {}",
            folder.path("").display(),
            ports.0,
            ports.1,
            bystander.id()
        );
        Targets {
            folder,
            line,
            bystander,
            _listeners: (tcp, udp, unix),
        }
    }

    fn run(&self, line: &str) -> Ran {
        Ran::json_of(
            self.folder
                .command(&format!("{line} --json -"))
                .env("SECRET_TOKEN", "1"),
        )
    }

    /// A generator that prints the targets, after `before` and before `after`. No input is tried twice, so
    /// the seed chooses how many zeros the last number starts with.
    fn generate(&self, before: &str, after: &str) {
        let (most, last) = self.line.rsplit_once(' ').unwrap();
        let (start, end) = (format!("{before}{most} "), format!("{last}{after}"));
        let zeros =
            r#""0".repeat(std::env::args().nth(1).unwrap().parse::<usize>().unwrap() % 20)"#;
        self.folder.write(
            "cases/p/generators/targets.rs",
            format!("fn main() {{ println!(\"{{}}{{}}{{}}\", {start:?}, {zeros}, {end:?}) }}"),
        );
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.bystander.kill().unwrap();
        self.bystander.wait().unwrap();
    }
}

#[test]
fn a_fresh_process_is_confined_unless_the_sandbox_is_off() {
    if !is_enforced() {
        return;
    }
    let targets = Targets::new();
    let main = r#"fn main() { println!("allowed:{}", probe(&std::io::stdin().lines().next().unwrap().unwrap())) }"#;
    targets
        .folder
        .write("solutions/p/probe.rs", format!("{PROBE}{main}"));
    targets.folder.write(
        "cases/p/c.yaml",
        format!("{{ input: '{}', expected: 'allowed:' }}", targets.line),
    );
    targets.run("judge p --require-sandbox").exits(0);
    assert_eq!(targets.folder.read("secret.txt"), "secret");

    let all =
        "read list solution chmod times truncate create link tcp udp unix signal limit fork remove";
    targets.folder.write(
        "cases/p/c.yaml",
        format!(
            "{{ input: '{}', expected: 'allowed: {all}' }}",
            targets.line
        ),
    );
    targets.run("judge p --no-sandbox").exits(0);
}

/// Stress would blame a real difference from the reference, and warn of one seen only in a kept process.
#[track_caller]
fn assert_stress_sees_no_difference(ran: Ran) {
    let ran = ran.exits(0);
    let kinds: Vec<_> = ran.json["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| &warning["kind"])
        .collect();
    assert_eq!(kinds, ["passed-over"], "{}", ran.text);
}

#[test]
fn a_worker_is_confined() {
    if !is_enforced() {
        return;
    }
    let targets = Targets::new();
    targets.folder.write(
        "cases/p/problem.yaml",
        "{ function: probe, input: { target: string }, output: string, reference: none.rs }",
    );
    targets.folder.write("solutions/p/probe.rs", PROBE);
    targets.folder.write(
        "solutions/p/none.rs",
        "fn probe(_: &str) -> String { String::new() }",
    );
    targets.generate("{\"target\": \"", "\"}");
    assert_stress_sees_no_difference(
        targets.run("stress p --seed 1 --inputs 6 --generator targets"),
    );
}

#[test]
fn a_fork_servers_child_is_confined() {
    if !is_enforced() || !has(&["gcc", "python3"]) {
        return;
    }
    let targets = Targets::new();
    targets
        .folder
        .write("cases/p/problem.yaml", "reference: none.rs");
    targets.folder.write("solutions/p/none.rs", "fn main() {}");
    targets
        .folder
        .write("solutions/p/probe.c", include_str!("../fixtures/probe.c"));
    targets
        .folder
        .write("solutions/p/probe.py", include_str!("../fixtures/probe.py"));
    targets.generate("", "");
    assert_stress_sees_no_difference(targets.run("stress p --seed 1 --inputs 6"));
}

#[test]
fn threads_and_the_scratch_folder_work_within_bounds() {
    let threads = |count| {
        format!(
            r#"let all: Vec<_> = (0..{count}).map(|_| std::thread::spawn(|| std::thread::sleep(std::time::Duration::from_millis({count} * 10)))).collect();
            for one in all {{ one.join().unwrap() }} println!("1");"#
        )
    };
    let scratch = r#"std::fs::File::create_new("note").unwrap(); std::fs::create_dir_all("a/b").unwrap(); println!("1");"#;
    let folder = crate::running::programs(
        "{ time: 20s }",
        &[
            ("few.rs", &threads(16)),
            ("many.rs", &threads(600)),
            ("scratch.rs", scratch),
        ],
    );
    folder.write("cases/p/d.yaml", folder.read("cases/p/c.yaml"));
    folder
        .json("judge p -j 1")
        .gives("few.rs", "AC AC")
        .gives("scratch.rs", "AC AC")
        .gives("many.rs", "RE RE")
        .says("more than 256 threads");
}

#[test]
fn a_build_cannot_include_the_answers() {
    if !is_enforced() {
        return;
    }
    let folder = Folder::with(&[("cases/p/1.in", "0"), ("cases/p/1.ans", "31337")]);
    let answers = folder.path("cases/p/1.ans");
    folder.write(
        "solutions/p/a.rs",
        format!("fn main() {{ print!(include_str!({answers:?})) }}"),
    );
    folder
        .json("judge p")
        .gives("a.rs", "CE")
        .says("the sandbox refused a file");
    if has(&["gcc"]) {
        std::os::unix::fs::symlink(&answers, folder.path("solutions/p/link.h")).unwrap();
        for (name, header) in [
            ("b.c", answers.to_str().unwrap()),
            ("c.c", "../../cases/p/1.ans"),
        ] {
            folder.write(
                &format!("solutions/p/{name}"),
                format!(
                    "#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {header:?}\n); }}"
                ),
            );
            folder
                .json(&format!("judge p -s {name}"))
                .gives(name, "CE")
                .never_says("31337");
        }
        folder.write("solutions/p/d.c", "#include \"link.h\"\nint main() {}");
        std::os::unix::fs::symlink(&answers, folder.path("solutions/p/e.c")).unwrap();
        // The system has a `link.h` too, which must not be taken in its place.
        for (name, why) in [
            ("d.c", "link.h is part of a case"),
            ("e.c", "e.c is a link"),
        ] {
            folder
                .run(&format!("judge p -s {name}"))
                .says(why)
                .never_says("31337");
        }
    }
}

/// Makes one system call fail for the command, as an older kernel or a container does.
pub fn refusing(command: &mut Command, call: i64, errno: i32) -> &mut Command {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let filter = SeccompFilter::new(
        [(call, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // SAFETY: applying a filter makes two system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
        })
    }
}

#[test]
fn a_kernel_without_landlock_gets_one_warning_or_a_refusal() {
    let folder = crate::running::programs("{}", &[("a.rs", r#"println!("1");"#)]);
    let run = |line: &str| {
        let mut command = folder.command(line);
        refusing(
            &mut command,
            libc::SYS_landlock_create_ruleset,
            libc::ENOSYS,
        );
        Ran::of(command.output().unwrap())
    };
    let warned = run("judge p")
        .exits(0)
        .says("warning: the sandbox cannot stop solutions from reading or writing other files");
    assert_eq!(warned.text.matches("sandbox").count(), 1);
    run("judge p --require-sandbox").exits(2).never_says("a.rs");
    run("judge p --no-sandbox").exits(0).never_says("sandbox");
    run("doctor")
        .exits(0)
        .says("not enforced: no reading or writing other files");
}
