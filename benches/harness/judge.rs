//! `judge` on many tiny cases against a shell loop, and what one edit costs.

use crate::site::{SUM_CPP, Site, is_installed, met};

const CASES: usize = 500;

pub fn run() {
    let site = Site::new();
    site.write("a.cpp", SUM_CPP);
    for case in 0..CASES {
        site.write(&format!("test/{case}.in"), &format!("2\n{case} 1\n"));
        site.write(&format!("test/{case}.out"), &format!("{}\n", case + 1));
    }
    site.output("g++ -O2 a.cpp -o a; \"$LADDER\" judge test -s a.cpp");

    let shell = "for case in test/*.in; do ./a < $case > got; cmp got ${case%.in}.out; done";
    let mut rivals = vec![
        ("bash loop", shell),
        ("ladder", "\"$LADDER\" judge test -s a.cpp"),
        ("ladder -j 1", "\"$LADDER\" judge test -s a.cpp -j 1"),
    ];
    rivals.extend(is_installed("oj").then_some(("oj test", "oj test -c ./a")));
    let seconds = site.race(
        5,
        &rivals.iter().map(|(_, script)| *script).collect::<Vec<_>>(),
    );
    for ((name, _), own) in rivals.iter().zip(&seconds) {
        println!(
            "{name:12} {:6.2} ms a case  {:5.1} times the loop",
            own * 1e3 / CASES as f64,
            seconds[0] / own
        );
    }
    println!("target of 4 times: {}", met(seconds[0] / seconds[1] >= 4.0));

    site.write(
        "lib/twice.hpp",
        "inline int twice(int n) { return 2 * n; }\n",
    );
    site.write(
        "p/a.cpp",
        &format!("{SUM_CPP}#include \"../lib/twice.hpp\"\n"),
    );
    site.output("mkdir p/test; cp test/0.* p/test; \"$LADDER\" judge p/a.cpp");
    let judge_one = "\"$LADDER\" judge p/a.cpp";
    let edit = format!("echo \"// $RANDOM $(date +%N)\" >> p/a.cpp; {judge_one}");
    let seconds = site.race(9, &[judge_one, &edit, "g++ -O2 p/a.cpp -o a"]);
    println!(
        "one case, warm cache  {:5.0} ms  (under 50: {})",
        seconds[0] * 1e3,
        met(seconds[0] < 0.05)
    );
    println!(
        "edit, build and judge {:5.0} ms  (under 1000: {}); g++ alone {:.0} ms",
        seconds[1] * 1e3,
        met(seconds[1] < 1.0),
        seconds[2] * 1e3
    );
}
