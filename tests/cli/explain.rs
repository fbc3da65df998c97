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
    grid(&[("line.rs", &wrong)])
        .run("explain grid")
        .exits(1)
        .says("the right one is 4");
}
