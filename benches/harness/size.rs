//! Whether the cost of a run, and the harness's memory, stay flat as a workspace grows.

use crate::site::{SUM_CPP, Site, met};

pub fn run() {
    // Copies in name only share one build, which keeps this quick and leaves the runs the same.
    let solution = include_str!("programs/sum.rs");
    for (solutions, cases, numbers) in [
        (20, 1000, 2),
        (200, 1000, 2),
        (20, 10_000, 2),
        (200, 10_000, 2),
        (2, 1000, 500_000),
    ] {
        let site = Site::new();
        (0..solutions).for_each(|at| site.write(&format!("solutions/p/{at}.rs"), solution));
        site.write(
            "cases/p/0.in",
            &format!("{numbers}\n{}\n", "1 ".repeat(numbers)),
        );
        site.write("cases/p/0.ans", &format!("{numbers}\n"));
        site.output(&format!(
            "cd cases/p; for case in $(seq {}); do ln 0.in $case.in; ln 0.ans $case.ans; done",
            cases - 1
        ));
        site.output("\"$LADDER\" judge p --case 0");
        let started = std::time::Instant::now();
        let peak = site.peak_mib("judge p");
        let micros = started.elapsed().as_secs_f64() * 1e6 / f64::from(solutions * cases);
        println!(
            "{solutions:3} solutions, {cases:5} cases of {:7} bytes: {micros:5.0} µs a run, {peak:4.0} MiB",
            numbers * 2
        );
    }
}

/// Ten times the problems should take about ten times as long to list.
pub fn loading() {
    let site = Site::new();
    for count in [300, 3000] {
        for at in 0..count {
            site.write(
                &format!("{count}/cases/p{at}/c.yaml"),
                "{ input: '1', expected: '1' }",
            );
            site.write(&format!("{count}/solutions/p{at}/a.cpp"), SUM_CPP);
        }
    }
    let seconds = site.race(5, &["\"$LADDER\" -C 300 list", "\"$LADDER\" -C 3000 list"]);
    let ratio = seconds[1] / seconds[0];
    println!(
        "300 problems {:.0} ms, 3,000 problems {:.0} ms: {ratio:.1} times (under 15: {})",
        seconds[0] * 1e3,
        seconds[1] * 1e3,
        met(ratio < 15.0)
    );
}

/// The harness's peak beside its largest file.
pub fn memory() {
    let site = Site::new();
    site.write("a.c", "int main() { return 0; }");
    site.write("big/1.in", &"123456789\n".repeat(20_000_000));
    site.write("big/1.ans", "");
    site.write("cases/p/1.in", "1");
    site.write("cases/p/problem.yaml", "expect: { 'wrong/*': WA }");
    // Two solutions agree, and each of the others prints something of its own.
    for at in 0..100 {
        let name = if at < 2 {
            format!("{at}.py")
        } else {
            format!("wrong/{at}.py")
        };
        let source = format!(
            "print({})\nfor _ in range(80): print('x' * 99999)\n",
            at.max(1)
        );
        site.write(&format!("solutions/p/{name}"), &source);
    }
    for (what, arguments) in [
        ("a 200 MB input", "judge big -s a.c"),
        ("100 different outputs of 8 MB", "judge p"),
    ] {
        // The first run builds, and a compiler outweighs the harness.
        site.output(&format!("\"$LADDER\" {arguments}"));
        println!("{what}: {:.0} MiB", site.peak_mib(arguments));
    }
}
