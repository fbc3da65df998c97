//! Whether the cost of a run, and the harness's memory, stay flat as a workspace grows.

use crate::site::Site;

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
