//! How long `auto` takes to make an input of 200,000 rows.

use crate::site::{Site, met};

const ROUNDS: usize = 9;
const ROWS: &str = "200000";
const TARGET_SECONDS: f64 = 0.1;

/// Each has its name, its format and its constraints, with `;` for the end of a line.
#[rustfmt::skip]
const PROBLEMS: [(&str, &str, &str); 7] = [
    ("queries", "q n; a[n]; q lines:;   | 1 i x;   | 2 l r", "1 <= n, q <= 2e5; 1 <= a[k], x <= 1e9; 1 <= i <= n; 1 <= l <= r <= n"),
    ("intervals", "n; n lines: l r", "1 <= n <= 2e5; 1 <= l <= r <= 1e9"),
    ("parents", "n; p[2..n]", "2 <= n <= 2e5; 1 <= p[i] < i"),
    ("tree", "n; edges = n-1 lines: u v", "1 <= n <= 2e5; 1 <= u, v <= n; edges is tree"),
    ("sum", "n; n lines: a", "1 <= n <= 2e5; 1 <= a <= 1e9; sum(a) <= 1e9"),
    ("local lengths", "n; n lines: k b[k]", "1 <= n, k <= 2e5; sum(k) <= 4e5; 1 <= b[j] <= 1e9"),
    ("numerals", "n; n lines: s:string", "1 <= n <= 2e5; 1 <= len(s) <= 9; s matches /0|[1-9][0-9]*/"),
];

pub fn run() {
    let site = Site::new();
    // The same rows with no rule between their fields show what the rules themselves cost.
    site.write(
        "plain/problem.yaml",
        &problem("n; n lines: l r", "1 <= n <= 2e5; 1 <= l, r <= 1e9"),
    );
    let command = |folder: &str| format!("\"$LADDER\" gen ./{folder} --size {ROWS} > /dev/null");
    for (name, format, constraints) in PROBLEMS {
        site.write("p/problem.yaml", &problem(format, constraints));
        let seconds = site.race(ROUNDS, &[&command("p"), &command("plain")]);
        println!(
            "{name:14} {:4.0} ms (under 100: {}), {:.1} times as long as plain pairs",
            1000.0 * seconds[0],
            met(seconds[0] < TARGET_SECONDS),
            seconds[0] / seconds[1]
        );
    }
}

fn problem(format: &str, constraints: &str) -> String {
    let block = |lines: &str| lines.replace("; ", "\n  ");
    format!(
        "format: |\n  {}\nconstraints: |\n  {}\n",
        block(format),
        block(constraints)
    )
}
