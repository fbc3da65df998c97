//! This build against an earlier one, which `LADDER_BEFORE` names. Neither judging nor stress may
//! be more than a tenth slower.

use crate::site::{SUM_CPP, Site, met};
use crate::stress::{ROWS, prepare};

const ROUNDS: usize = 5;

pub fn run() {
    if std::env::var_os("LADDER_BEFORE").is_none() {
        return println!("left out: set LADDER_BEFORE to an earlier ladder binary");
    }
    let site = Site::new();
    site.write("a.cpp", SUM_CPP);
    for case in 0..2000 {
        site.write(&format!("test/{case}.in"), &format!("2\n{case} 1\n"));
        site.write(&format!("test/{case}.out"), &format!("{}\n", case + 1));
    }
    race(&site, "judging", "\"$LADDER\" judge test -s a.cpp");
    for (at, row) in ROWS.iter().enumerate() {
        if let Some(script) = prepare(&site, at, row) {
            race(&site, row.name, &script);
        }
    }
}

fn race(site: &Site, name: &str, script: &str) {
    let earlier = script.replace("$LADDER", "$LADDER_BEFORE");
    // The two may not share their builds, so each makes its own before the clock starts.
    site.race(1, &[script, &earlier]);
    let seconds = site.race(ROUNDS, &[script, &earlier]);
    let ratio = seconds[0] / seconds[1];
    println!(
        "{name:22} {ratio:.2} times the earlier time (at most 1.10: {})",
        met(ratio <= 1.1)
    );
}
