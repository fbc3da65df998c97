//! What a conversation costs beyond two bare processes, and how marking grows with the class.

use crate::site::{SUM_CPP, Site, met};

const ROUND_TRIPS: u32 = 200_000;
const CASES: usize = 50;

pub fn interactive() {
    let site = Site::new();
    site.write("ping.cpp", include_str!("programs/ping.cpp"));
    site.write("pong.cpp", include_str!("programs/pong.cpp"));
    site.write("test/1.in", &format!("{ROUND_TRIPS}\n"));
    let judged = "\"$LADDER\" judge test -s ping.cpp --interactor pong.cpp --time-limit 60";
    site.output(&format!(
        "g++ -O2 ping.cpp -o ping; g++ -O2 pong.cpp -o pong; mkfifo back; {judged}"
    ));
    let seconds = site.race(7, &["./pong test/1.in < back | ./ping > back", judged]);
    let micros = [0, 1].map(|at| seconds[at] * 1e6 / f64::from(ROUND_TRIPS));
    let added = micros[1] - micros[0];
    println!(
        "a round trip: {:.1} µs over bare pipes, {:.1} µs judged",
        micros[0], micros[1]
    );
    println!("{added:.1} µs more (under 20: {})", met(added < 20.0));
}

/// Each submission is a different program, and the builds are in the cache when they are timed.
pub fn class() {
    let site = Site::new();
    for case in 0..CASES {
        site.write(&format!("test/{case}.in"), &format!("2\n{case} 1\n"));
        site.write(&format!("test/{case}.ans"), &format!("{}\n", case + 1));
    }
    for size in [30, 300] {
        for student in 0..size {
            site.write(
                &format!("{size}/{student}/main.cpp"),
                &format!("{SUM_CPP}// {student}\n"),
            );
        }
    }
    let scripts = [30, 300]
        .map(|size| format!("\"$LADDER\" judge test --submissions {size} --csv marks.csv"));
    site.output(&scripts[1]);
    let seconds = site.race(3, &[&scripts[0], &scripts[1]]);
    let ratio = seconds[1] / seconds[0];
    println!(
        "on {CASES} cases, 30 submissions take {:.2} s and 300 take {:.2} s",
        seconds[0], seconds[1]
    );
    println!(
        "{ratio:.1} times as long (at most 10: {})",
        met(ratio <= 10.0)
    );
}
