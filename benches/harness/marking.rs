//! What a conversation costs beyond two bare processes, how marking grows with the class, and whether load moves a mark.

use std::collections::BTreeMap;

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
        "{ratio:.1} times as long (at most 11: {})",
        met(ratio <= 11.0)
    );
}

/// The work of each submission, in hundredths of the model's. The line is at 300.
const WORKS: [u32; 4] = [100, 290, 310, 900];

/// C is counted, and JavaScript is timed.
pub fn steady() {
    let site = Site::new();
    let write = |stem: &str, work: u32| {
        let c = format!("int main(void) {{ for (volatile long i = 0; i < {work}0000; i++); }}");
        let js = format!(
            "let x = 1; for (let i = 0; i < {work}00000; i++) x = (x * 3 + i) % 1000003; if (x < 0) console.log(x);"
        );
        site.write(&format!("{stem}.c"), &c);
        site.write(&format!("{stem}.js"), &js);
    };
    write("solutions/p/model", 100);
    WORKS
        .into_iter()
        .for_each(|work| write(&format!("class/{work}"), work));
    site.write("cases/p/one.yaml", "{ input: '', expected: '' }");
    site.write("cases/p/problem.yaml", "limits: { time: 20s }\ngroups: { one: { points: 1, within: { times: 3, of: [model.c, model.js] } } }");
    let marks =
        "\"$LADDER\" judge p --submissions class --csv - 2> /dev/null | cut -d, -f1,2 | tail -n +2";
    let load = "for _ in $(seq $((2 * $(nproc)))); do yes > /dev/null & done; trap 'kill $(jobs -p)' EXIT;";
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for before in ["", load].repeat(10) {
        for row in site.output(&format!("{before} {marks}")).lines() {
            *counts.entry(row.into()).or_default() += 1;
        }
    }
    for (row, count) in &counts {
        println!("{row:10} in {count} of 20 runs, every second one on a busy machine");
    }
    println!(
        "the same mark each time: {}",
        met(counts.values().all(|count| *count == 20))
    );
}
