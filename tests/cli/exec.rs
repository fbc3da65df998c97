//! `ladder exec` passes a program's streams and exit code through.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, Ran, has};

const ECHO: &str = r#"fn main() {
    let text = std::fs::read_to_string("/dev/stdin").unwrap();
    print!("{}", text.repeat(100_000));
    eprint!("done");
    std::process::exit(5);
}"#;

fn parts(output: Output) -> (Option<i32>, String, String) {
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), stdout, stderr)
}

/// The command that `--debug` printed.
fn debugger(ran: &Ran) -> &str {
    let mut lines = ran.text.lines();
    lines.find_map(|line| line.strip_prefix("debug: ")).unwrap()
}

#[test]
fn the_whole_output_and_the_exit_code_pass_through_from_any_input() {
    let folder = Folder::adding(&[("a.rs", ECHO)]);
    let file = File::open(folder.path("test/1.in")).unwrap();
    for output in [
        folder.piped("exec a.rs", "3 4\n"),
        folder.piped("exec a.rs --case 1", "ignored"),
        folder.command("exec a.rs").stdin(file).output().unwrap(),
    ] {
        assert!(parts(output) == (Some(5), "3 4\n".repeat(100_000), "done".into()));
    }
}

#[test]
fn lines_keep_their_order_where_stdout_and_stderr_go_to_one_place() {
    let source = r#"fn main() { for n in 0..50 { println!("{n}"); eprintln!("{n}") } }"#;
    let folder = Folder::with(&[("a.rs", source)]);
    let log = File::create(folder.path("log")).unwrap();
    let mut command = folder.command("exec a.rs");
    command.stdout(log.try_clone().unwrap()).stderr(log);
    assert!(command.output().unwrap().status.success());
    let expected: String = (0..50).map(|n| format!("{n}\n{n}\n")).collect();
    assert_eq!(folder.read("log"), expected);
}

#[test]
fn a_failure_is_explained_in_the_users_terms() {
    let folder = Folder::adding(&[
        ("typo.rs", "fn main() { nothing }"),
        ("panics.rs", "fn main() {\npanic!() }"),
        ("aborts.rs", "fn main() { std::process::abort() }"),
        ("loops.rs", "fn main() { loop {} }"),
    ]);
    folder.run("exec typo.rs").exits(1).says("typo.rs:1:");
    folder.run("exec panics.rs").exits(101).says("panics.rs:2:");
    folder
        .run("exec aborts.rs")
        .exits(134)
        .says("killed by SIGABRT");
    let ran = folder.run("exec loops.rs --time-limit 100ms");
    ran.exits(137).says("more than 100ms of CPU time");
    folder.run("exec loops.rs --case 9").exits(2);
    let ran = folder.run("exec test -s loops.rs -s typo.rs");
    ran.exits(2).says("exec runs one solution");
}

#[test]
fn a_function_prints_what_it_returns() {
    let folder = Folder::with(&[
        (
            "problem.yaml",
            "{ function: f, input: { n: int }, output: 'int[]' }",
        ),
        ("cases.yaml", "{ name: two, input: { n: 2 } }"),
        (
            "a.rs",
            r#"fn f(n: i32) -> Vec<i32> { println!("called"); vec![n, n] }"#,
        ),
    ]);
    assert_eq!(
        folder.run("exec a.rs --case two").exits(0).text,
        "called\n[2,2]\n"
    );
    let output = folder.piped("exec a.rs", r#"{"n": 5}"#);
    assert_eq!(parts(output).1, "called\n[5,5]\n");
    folder.run("exec a.rs").exits(2).says("cases/two");
}

#[test]
fn named_files_stand_for_stdin_and_stdout() {
    let source = r#"fn main() { std::fs::write("p.out", std::fs::read("p.in").unwrap_or_default()).unwrap() }"#;
    let folder = Folder::with(&[("a.rs", source)]);
    assert_eq!(parts(folder.piped("exec a.rs --files p", "x")).1, "x");
    folder.run("exec a.rs").exits(0).says("give `--files p`");
}

#[test]
fn debug_defines_local_runs_the_sanitizers_and_names_a_debugger_that_works() {
    if !has(&["g++", "gdb"]) {
        return;
    }
    let program = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\n\
        #ifdef LOCAL\nfprintf(stderr, \"local\\n\");\n#endif\nprintf(\"%d\", n + 2147483647); }";
    let function = "struct Solution { int f(int n) {\nreturn n + 2147483647; } };";
    let folder = Folder::adding(&[
        ("a.cpp", program),
        (
            "f/problem.yaml",
            "{ function: f, input: { n: int }, output: int }",
        ),
        ("f/cases.yaml", "input: { n: 3 }"),
        ("f/f.cpp", function),
    ]);
    folder
        .run("exec a.cpp --case 1")
        .exits(0)
        .never_says("local");
    let piped = Ran::of(folder.piped("exec a.cpp --debug", "3")).says("local");
    let called = folder.run("exec f/f.cpp --debug --case 1");
    for (ran, place, line) in [
        (piped, "a.cpp:6:", "int main()"),
        (called, "f/f.cpp:2:", "return n +"),
    ] {
        let ran = ran.exits(1).says(place).says("signed integer overflow");
        let session = format!("echo continue | {}", debugger(&ran));
        let output = Command::new("bash")
            .args(["-c", &session])
            .output()
            .unwrap();
        Ran::of(output).says(line).says("3 + 2147483647");
    }
}

#[test]
fn ctrl_c_ends_a_program_that_waits_for_input() {
    let source = r#"fn main() { println!("!"); std::io::stdin().lines().count(); }"#;
    let folder = Folder::with(&[("a.rs", source)]);
    let mut command = folder.command("exec a.rs");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let _open_stdin = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
