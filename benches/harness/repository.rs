//! What a repository of many problems costs: one edit among them, and all of them.

use crate::site::{Site, met};

const ADD: &str = "print(sum(map(int, input().split())))\n";
const CASES: usize = 3;
const STATEMENT: &str = "Return the greatest item.\nExample 1:\nInput: items = [1,2]\nOutput: 2\n\
                         Constraints:\n1 <= items.length <= 100\n0 <= items[i] <= 100\n";
const GREATEST: &str = "class Solution:\n    def greatest(self, items: List[int]) -> int:\n        return max(items)\n";

fn write_with_tests(site: &Site, folder: &str, number: usize) {
    site.write(&format!("{folder}/main.py"), &format!("{ADD}# {number}\n"));
    for case in 0..CASES {
        site.write(
            &format!("{folder}/test/{case}.in"),
            &format!("{case} {number}\n"),
        );
        site.write(
            &format!("{folder}/test/{case}.ans"),
            &format!("{}\n", case + number),
        );
    }
}

/// Half of the problems have tests, and the others a statement. Gives the seconds beyond the one file's.
fn one_edit_among(problems: usize) -> f64 {
    let site = Site::new();
    for number in (0..problems).step_by(2) {
        write_with_tests(&site, &format!("p{number}"), number);
        site.write(&format!("q{number}/README.md"), STATEMENT);
        site.write(&format!("q{number}/main.py"), GREATEST);
    }
    site.output("git init -q -b main; git add -A; git -c user.name=b -c user.email=b@example.invalid -c gc.auto=0 commit -qm all; sleep 1; git status");
    site.write("p0/main.py", ADD);
    let seconds = site.race(
        5,
        &[
            "\"$LADDER\" judge p0/main.py",
            "\"$LADDER\" judge --since main | grep '3 runs checked'",
        ],
    );
    let mib = site.peak_mib("judge --since main");
    println!(
        "{problems} problems: {:.2} s for the file alone, {:.2} s with --since, in {mib:.0} MiB (under 200: {})",
        seconds[0],
        seconds[1],
        met(mib < 200.0)
    );
    seconds[1] - seconds[0]
}

pub fn since() {
    let [few, many] = [1000, 10_000].map(one_edit_among);
    println!(
        "among 1,000 it adds {few:.2} s (at most 1: {})",
        met(few <= 1.0)
    );
    println!(
        "among 10,000 it adds {many:.2} s (at most 10: {}), {:.1} times as much",
        met(many <= 10.0),
        many / few
    );
}

/// The loop calls the interpreter itself, and not a version manager's slow shim.
pub fn whole() {
    let site = Site::new();
    (0..200).for_each(|number| write_with_tests(&site, &format!("p{number}"), number));
    let python = site.output("python3 -c 'import sys; print(sys.executable)'");
    let by_hand = format!(
        "for p in p*; do for i in $p/test/*.in; do {} $p/main.py < $i | diff - ${{i%.in}}.ans; done; done",
        python.trim()
    );
    let judged = "\"$LADDER\" judge | grep '600 runs checked'";
    site.output(judged);
    let seconds = site.race(5, &[&by_hand, judged]);
    let ratio = seconds[0] / seconds[1];
    println!(
        "200 Python problems of {CASES} cases: {:.1} s in a bash loop, {:.1} s judged",
        seconds[0], seconds[1]
    );
    println!(
        "{ratio:.1} times as fast (at least 3: {})",
        met(ratio >= 3.0)
    );
}
