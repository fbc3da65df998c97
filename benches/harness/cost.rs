//! The main job's time, and whether Word Ladder's ratios and counts can be trusted.

use serde_json::Value;

use crate::site::{Site, met};

fn rows(result: &Value) -> &[Value] {
    result["timings"].as_array().unwrap()
}

/// Each binary runs the problem that it comes with.
pub fn main_job() {
    if std::env::var_os("LADDER_BEFORE").is_none() {
        return println!("left out: set LADDER_BEFORE to the last release's binary");
    }
    let site = Site::new();
    site.output("\"$LADDER\" init new; \"$LADDER_BEFORE\" init old");
    let scripts = [
        "\"$LADDER\" -C new run word-ladder",
        "\"$LADDER_BEFORE\" -C old run word-ladder",
    ];
    site.race(1, &scripts);
    let seconds = site.race(3, &scripts);
    let ratio = seconds[0] / seconds[1];
    println!(
        "run word-ladder takes {:.1} s against {:.1} s: {ratio:.2} of the time (at most 1.25: {})",
        seconds[0],
        seconds[1],
        met(ratio <= 1.25)
    );
}

pub fn ratios() {
    let site = Site::new();
    site.output("\"$LADDER\" init .");
    let result = site.json("compare word-ladder --case head-to-tail --case large");
    let number = |row: &Value, key: &str| row[key].as_f64().unwrap();
    let spans = rows(&result)
        .iter()
        .map(|row| number(row, "ratio_high") / number(row, "ratio_low"));
    let spans: Vec<f64> = spans.filter(|span| *span > 1.0).collect();
    let narrow = spans.iter().filter(|span| **span < 2.0).count();
    println!(
        "{narrow} of {} intervals span less than a factor of two",
        spans.len()
    );
    for case in rows(&result).chunk_by(|a, b| a["case"] == b["case"]) {
        let textbook = case.iter().filter(|row| row["solution"] != "packed.rs");
        let lead = textbook
            .map(|row| number(row, "ratio"))
            .fold(f64::MAX, f64::min);
        println!(
            "{}: packed.rs is {lead:.1} times as fast as the best of the others",
            case[0]["case"]
        );
    }
}

/// Counts once on a quiet machine, and once while every core spins.
pub fn counts() {
    let site = Site::new();
    site.output("\"$LADDER\" init .");
    let busy = "for _ in $(seq $(nproc)); do yes > /dev/null & done; trap 'kill $(jobs -p)' EXIT;";
    for chosen in [
        "word-ladder --case head-to-tail -s packed.rs -s set_pruning.rs",
        "leetcode-127 --case example -s set_pruning.py -s bidirectional.cpp",
        "max-subarray --case example -s linear.c -s linear.rs -s prefix_sums.py",
    ] {
        let [quiet, loaded] = ["", busy].map(|load| -> Value {
            let script = format!("{load} \"$LADDER\" compare {chosen} --count --json -");
            serde_json::from_str(&site.output(&script)).unwrap()
        });
        for (first, second) in rows(&quiet).iter().zip(rows(&loaded)) {
            let counts = [first, second].map(|row| row["instructions"].as_f64().unwrap());
            let percent = (counts[0] / counts[1] - 1.0).abs() * 100.0;
            println!(
                "{:20} {:>10} differs by {percent:.3}% (at most 0.1: {})",
                first["solution"].to_string(),
                counts[0],
                met(percent <= 0.1)
            );
        }
    }
}
