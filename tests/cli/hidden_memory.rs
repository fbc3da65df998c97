//! Memory counts towards the limit even where the resident size does not show it.

use crate::machine::{PRINTS_ONE, as_ordinary_user};
use crate::running::functions;
use crate::support::{Folder, Ran, has};

/// A problem with a case for each way that `hoard.c` knows to hold memory.
fn hoarder(ways: &str) -> Folder {
    let cases = ways.split(' ');
    let cases = cases.map(|way| format!("- {{ input: {way}, expected: 1 }}\n"));
    Folder::with(&[
        ("cases/p/c.yaml", &cases.collect::<String>()),
        (
            "cases/p/problem.yaml",
            "limits: { time: 20s, memory: 64MiB, output: 128MiB }",
        ),
        (
            "solutions/p/a.c",
            include_str!("../fixtures/machine/hoard.c"),
        ),
    ])
}

#[test]
fn memory_outside_the_resident_size_counts() {
    if !has(&["gcc"]) {
        return;
    }
    for (flags, ways, verdicts) in [
        ("", "sparse freed dropped", "AC AC MLE"),
        ("", "unmapped", "MLE"),
        ("", "main-exits", "MLE"),
        ("", "stdin", "MLE"),
        ("--no-sandbox", "sparse zero", "AC MLE"),
        ("--no-sandbox", "memfd", "MLE"),
        ("--no-sandbox", "system-v", "MLE"),
    ] {
        let folder = hoarder(ways);
        let mut command = folder.command(&format!("judge p {flags} --json -"));
        Ran::json_of(&mut command).gives("a.c", verdicts);
        Ran::json_of(as_ordinary_user(&mut command)).gives("a.c", verdicts);
    }
}

#[test]
fn memory_outside_the_resident_size_counts_in_a_fork_server() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = hoarder("none");
    folder.write(
        "solutions/p/one.rs",
        format!("fn main() {{ {PRINTS_ONE} }}"),
    );
    folder.write("drop.rs", r#"fn main() { println!("dropped") }"#);
    folder
        .run("stress p --reference one.rs --generator drop.rs --inputs 2")
        .exits(1)
        .says("MLE a.c");
}

#[test]
fn memory_outside_the_resident_size_counts_in_a_worker() {
    let hoards = r#"extern "C" {
            fn mmap(at: usize, length: usize, access: i32, flags: i32, file: i32, offset: i64) -> *mut u8;
            fn madvise(at: *mut u8, length: usize, advice: i32) -> i32;
        }
        for _ in 0..24 { unsafe {
            let chunk = mmap(0, 8 << 20, 3, 0x21, -1, 0);
            chunk.write_bytes(1, 8 << 20);
            madvise(chunk, 8 << 20, 4);
        } }
        std::thread::sleep(std::time::Duration::from_secs(30));
        n"#;
    let settings = "limits: { time: 20s, memory: 64MiB }\nreference: a.rs";
    functions(settings, &[("a.rs", "n"), ("b.rs", hoards)])
        .run("stress p --inputs 2")
        .exits(1)
        .says("MLE b.rs");
}
