//! How fast the bundled problems are stressed, and how soon their largest failure is shrunk.

use crate::site::{Site, met};

const LEAST_RATE: f64 = 500.0;
const SHRINK: &str =
    "\"$LADDER\" shrink word-ladder --case long-snake -s wrong/skips_z.rs --no-save";
const MOST_SHRINKING_SECONDS: f64 = 10.0;

pub fn run() {
    let site = Site::new();
    site.output("\"$LADDER\" init");
    for problem in site.output("ls cases").lines() {
        // This builds the solutions.
        site.json(&format!("stress {problem} --seed 1 --inputs 50 --no-save"));
        let report = site.json(&format!("stress {problem} --seed 1 --no-save"));
        let totals = &report["problems"][0]["stress"];
        let rate = totals["inputs"].as_f64().unwrap() / totals["seconds"].as_f64().unwrap();
        println!(
            "{problem:22} {rate:9.0} inputs/s  target {LEAST_RATE}: {}",
            met(rate >= LEAST_RATE)
        );
    }
    let seconds = site.race(3, &[SHRINK])[0];
    println!(
        "shrinking long-snake takes {seconds:.1} s  target {MOST_SHRINKING_SECONDS}: {}",
        met(seconds < MOST_SHRINKING_SECONDS)
    );
}
