//! A failure that the shell's `ulimit` can explain is the machine's, and any other is the solution's.

use rustix::process::Resource;

use crate::machine::{PRINTS_ONE, limited};
use crate::running::programs;
use crate::support::{Folder, Ran, has};

const NULL_POINTER: &str = "unsafe { std::hint::black_box(8 as *mut u8).write_volatile(1) }";

/// Builds with no limit first, since a compiler needs more than a solution does.
fn judged_under(folder: &Folder, resource: Resource, most: u64) -> Ran {
    folder.run("judge p --time-limit 100ms");
    Ran::json_of(limited(
        &mut folder.command("judge p --json -"),
        resource,
        most,
    ))
}

#[test]
fn a_low_stack_explains_an_overflow_but_not_a_stray_pointer_or_a_wrong_answer() {
    let deep = format!(
        "fn down(n: u32) -> u8 {{ let b = std::hint::black_box([0; 200]); if n > 0 {{ down(n - 1); }} std::hint::black_box(&b)[0] }}
        down(100_000); {PRINTS_ONE}"
    );
    let folder = programs(
        "{ time: 20s }",
        &[
            ("deep.rs", &deep),
            ("null.rs", NULL_POINTER),
            ("wrong.rs", ""),
        ],
    );
    judged_under(&folder, Resource::Stack, 16 << 20)
        .gives("deep.rs", "IE")
        .says("but `ulimit -s` limits the stack to 16.0 MiB")
        .gives("null.rs", "RE")
        .gives("wrong.rs", "WA")
        .exits(3);
    if has(&["gcc"]) {
        let array =
            "int main() { volatile char a[50 << 20]; a[0] = 1; __builtin_printf(\"%d\", a[0]); }";
        folder.write("solutions/p/array.c", array);
        judged_under(&folder, Resource::Stack, 16 << 20).gives("array.c", "IE");
    }
}

#[test]
fn a_low_limit_on_files_explains_an_output_that_is_cut_short() {
    let pads = format!(r#"print!("{{}}", " ".repeat(3 << 20)); {PRINTS_ONE}"#);
    let folder = programs(
        "{ time: 20s }",
        &[("pads.rs", &pads), ("null.rs", NULL_POINTER)],
    );
    judged_under(&folder, Resource::Fsize, 2 << 20)
        .gives("pads.rs", "IE")
        .says("but `ulimit -f`")
        .gives("null.rs", "RE");
}

#[test]
fn a_low_limit_on_memory_explains_a_failed_allocation() {
    let reserves =
        format!("std::hint::black_box(Vec::<u8>::with_capacity(900 << 20)); {PRINTS_ONE}");
    let folder = programs(
        "{ memory: 1GiB }",
        &[("reserves.rs", &reserves), ("panics.rs", "panic!()")],
    );
    for (resource, flag) in [
        (Resource::As, "but `ulimit -v`"),
        (Resource::Data, "but `ulimit -d`"),
    ] {
        judged_under(&folder, resource, 800 << 20)
            .gives("reserves.rs", "IE")
            .says(flag)
            .gives("panics.rs", "RE");
    }
}

#[test]
fn a_low_limit_on_time_explains_a_kill() {
    let folder = programs(
        "{ time: 60s }",
        &[("spins.rs", "loop {}"), ("null.rs", NULL_POINTER)],
    );
    judged_under(&folder, Resource::Cpu, 2)
        .gives("spins.rs", "IE")
        .says("but `ulimit -t`")
        .gives("null.rs", "RE");
}
