//! `explain`: its counts, its order, and searches that are not about words.

use serde_json::json;

use crate::support::{Folder, has};

const GRID: &str = "function: steps\ninput: { side: int }\noutput: int\n";

/// Walks from one corner of a square grid to the other, moving right or down.
const WALK_PY: &str = include_str!("../browser/fixtures/walk.py");

const LINE_RS: &str = "
use crate::trace;

pub fn steps(side: i32) -> i32 {
    trace::start!(0);
    for at in 0..2 * side - 2 {
        trace::expand!(at);
        trace::candidate!();
        trace::discover!(at + 1, at);
    }
    trace::found!(2 * side - 3, 2 * side - 2);
    2 * side - 2
}";

fn grid(solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("cases/grid/problem.yaml", GRID),
        ("cases/grid/small.yaml", "input: { side: 3 }\nexpected: 4\n"),
    ]);
    for (name, source) in solutions {
        folder.write(&format!("solutions/grid/{name}"), source);
    }
    folder
}

#[test]
fn the_bundled_solvers_come_in_the_order_of_their_headers_with_exact_counts() {
    let ran = Folder::bundled()
        .json("explain word-ladder --case basic/example")
        .exits(0);
    let work = ran.json["work"].as_array().unwrap();
    let names: Vec<&str> = work
        .iter()
        .map(|row| row["solution"].as_str().unwrap())
        .collect();
    assert_eq!(
        names.join(" ").replace(".rs", ""),
        "pairwise_diff adjacency_matrix adjacency_list list_lookup set_pruning level_counter \
         wildcard_buckets bidirectional packed"
    );
    for row in work {
        assert_eq!(row["answer"], 5);
        let path = row["path"].as_array().unwrap();
        assert_eq!(
            (path.len(), &path[0], &path[4]),
            (5, &json!("hit"), &json!("cog"))
        );
    }
    // hit, hot, dot and lot try all 75 spellings, and dog gets to cog with its third.
    let row = ran.rows("work", "set_pruning.rs")[0];
    assert_eq!(
        [&row["expanded"], &row["candidates"], &row["peak_frontier"]],
        [5, 303, 2]
    );
}

#[test]
fn a_class_can_set_its_own_words() {
    let folder = Folder::bundled();
    let explain = "explain word-ladder -s set_pruning.rs -s bidirectional.rs";
    folder
        .run(&format!(
            "{explain} --set beginWord=cold --set endWord=warm"
        ))
        .exits(0)
        .says("cold → ")
        .says(" → warm");
    folder
        .run(&format!("{explain} --set beginWord=colder"))
        .exits(2)
        .says("beginWord");
}

#[test]
fn any_graph_search_can_be_traced_in_rust_or_python() {
    if !has(&["python3"]) {
        return;
    }
    let formula = "def steps(side):\n    return 2 * side - 2\n";
    let folder = grid(&[
        ("walk.py", WALK_PY),
        ("line.rs", LINE_RS),
        ("formula.py", formula),
    ]);
    let ran = folder.json("explain grid").exits(0);
    let row = |name| ran.rows("work", name)[0];
    assert_eq!(row("line.rs")["path"], json!(["0", "1", "2", "3", "4"]));
    assert_eq!(row("walk.py")["path"][4], "(2, 2)");
    assert_eq!(row("walk.py")["expanded"], 7);
    assert_eq!(row("formula.py")["expanded"], json!(null));
    folder.run("explain grid").says("untraced");
}

#[test]
fn a_wrong_answer_is_called_wrong() {
    let wrong = LINE_RS.replace("    2 * side - 2\n", "    side\n");
    let ran = grid(&[("line.rs", &wrong)])
        .json("explain grid")
        .exits(1)
        .says("3 (wrong)")
        .says("expected 4, got 3");
    assert_eq!(ran.json["work"][0]["verdict"], "WA");
}

/// Each program makes the same calls. It prints how often their arguments were evaluated.
const TRACED_PROGRAMS: [(&str, &str, &str); 6] = [
    ("rustc", "a.rs", "use crate::trace;\nfn main() { let mut seen = 0; trace::start!({ seen += 1; (0, 0) });
        trace::expand!((0, 0)); trace::relax!((0, 1), (0, 0)); trace::found!((0, 1), \"a\\tb\"); trace::candidate!();
        println!(\"{seen}\"); std::process::exit(0) }"),
    ("g++", "a.cpp", "#include <bits/stdc++.h>\n#define int long long\n#define N 5\n#include <ladder/trace.hpp>\nusing namespace std;
        int seen; int see() { return seen++; }
        signed main() { trace.start({see(), 0}); trace.expand(array{0, 0});
        trace.relax(tuple(0, 1), vector{0, 0}); trace.found(pair(0, 1), \"a\\tb\"); trace.candidate(); cout << seen; }"),
    ("python3", "a.py", "from ladder import trace\nseen = []\ntrace.start((seen.append(0) or 0, 0))\ntrace.expand((0, 0))
trace.relax((0, 1), (0, 0))\ntrace.found((0, 1), 'a\\tb')\ntrace.candidate()\nprint(len(seen))"),
    ("javac", "a.java", "import ladder.Trace; import java.util.List; class Main { static int seen; static int see() { return seen++; }
        public static void main(String[] a) { Trace.start(new int[] {see(), 0}); Trace.expand(List.of(0, 0)); Trace.relax(List.of(0, 1), List.of(0, 0));
        Trace.found(List.of(0, 1), \"a\\tb\"); Trace.candidate(); System.out.println(seen); } }"),
    ("node", "a.js", "const { trace } = require('ladder'); let seen = 0, see = () => seen++\ntrace.start([see(), 0])\ntrace.expand([0, 0])
        trace.relax([0, 1], [0, 0]); trace.found([0, 1], 'a\\tb'); trace.candidate(); console.log(seen)"),
    ("node", "a.mjs", "import { trace } from \"ladder\"; let seen = 0, see = () => seen++; trace.start([see(), 0]); trace.expand([0, 0]);
        trace.relax([0, 1], [0, 0]); trace.found([0, 1], 'a\\tb'); trace.candidate(); console.log(seen)"),
];

#[test]
fn programs_are_traced_alike_in_every_language_and_keep_their_effects_elsewhere() {
    for (_, name, source) in TRACED_PROGRAMS.iter().filter(|(tool, ..)| has(&[tool])) {
        let folder = Folder::with(&[(name, source), ("test/1.in", ""), ("test/1.ans", "1")]);
        folder.run(&format!("judge {name}")).exits(0);
        let ran = folder.json(&format!("explain {name}"));
        let row = &ran.json["work"][0];
        assert_eq!(
            row["path"],
            json!(["(0, 0)", "(0, 1)", "a b"]),
            "{}",
            ran.text
        );
        assert_eq!([&row["expanded"], &row["candidates"]], [1, 1], "{name}");
    }
}

#[test]
fn a_programs_own_trace_and_its_side_effects_are_left_alone() {
    if !has(&["node", "python3"]) {
        return;
    }
    Folder::with(&[
        ("test/1.in", ""),
        ("test/1.ans", "7"),
        (
            "a.js",
            "const trace = { start: console.log };\ntrace.start(7);",
        ),
        ("b.py", "from ladder import trace\ntrace.start(7)"),
        (
            "c/c.py",
            "from ladder import trace\nq = [7, 8]\ntrace.expand(q.pop())\nprint(*q)",
        ),
        ("ladder.py", "class trace:\n    start = print"),
    ])
    .run("judge test -s a.js -s b.py -s c/c.py")
    .exits(0);
}

#[test]
fn the_bundled_searches_trace_a_shortest_path_in_every_language() {
    if !has(&["g++", "javac", "node", "python3"]) {
        return;
    }
    let folder = Folder::bundled();
    for (chosen, solvers, nodes) in [
        (
            "leetcode-127 -s 'bidirectional*' -s 'set_pruning*' -s 'level*'",
            6,
            5,
        ),
        ("shortest-path -s 'dijkstra*'", 3, 4),
        ("maze", 4, 20),
    ] {
        let ran = folder.json(&format!("explain {chosen}")).exits(0);
        let work = ran.json["work"].as_array().unwrap();
        assert_eq!(work.len(), solvers);
        for row in work {
            assert_eq!(row["path"].as_array().unwrap().len(), nodes, "{row}");
            assert!(row["peak_frontier"].as_u64() > Some(1), "{row}");
        }
    }
}

#[test]
fn a_python_subscript_in_a_trace_call_keeps_its_effect() {
    if has(&["python3"]) {
        let source =
            "from ladder import trace\nimport collections\nseen = collections.defaultdict(int)
trace.expand((0, seen[1]))\nprint(6 + len(seen))";
        let ran = Folder::adding(&[("a.py", source)]).json("judge a.py");
        ran.gives("a.py", "AC");
    }
}
