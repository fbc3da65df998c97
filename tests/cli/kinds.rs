//! Trees, lists, changes in place and classes: how a failure is found, shrunk and shown.

use serde_json::json;

use crate::stress::failure;
use crate::support::{Folder, has};

const STRESS: &str = "stress p --seed 1 --inputs 1000";
const TREE: &str = "type Tree = Option<Rc<RefCell<TreeNode>>>;";

fn problem(description: &str, case: &str, solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", description),
        ("cases/p/c.yaml", case),
    ])
    .unoptimised();
    for (name, source) in solutions {
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder
}

#[test]
fn a_wrong_tree_solution_is_shrunk_and_drawn() {
    let ran = Folder::bundled()
        .json("stress tree-diameter -s wrong/through_the_root.rs --seed 1 --inputs 1000 -v")
        .says("┌─");
    let nodes = failure(&ran, "wrong/through_the_root.rs")["input"]["root"]
        .as_array()
        .unwrap();
    // The least such tree has a path of 4 edges under a root that is 3 edges from the leaves.
    assert_eq!(nodes.iter().filter(|node| !node.is_null()).count(), 6);
}

#[test]
fn a_design_failure_names_the_first_wrong_call_and_keeps_its_preconditions() {
    let ran = Folder::bundled()
        .json("stress min-queue -s wrong/forgets_equal_items.rs --seed 1 --inputs 1000 -v")
        .says("call 4, least(): expected 0");
    assert_eq!(
        failure(&ran, "wrong/forgets_equal_items.rs")["input"],
        json!({"calls": [["push", 0], ["push", 0], ["pop"], ["least"]]})
    );
}

#[test]
fn a_case_that_breaks_a_precondition_is_refused() {
    let folder = Folder::bundled();
    folder.write("cases/min-queue/bad.yaml", "input: { calls: [[pop]] }");
    folder
        .run("judge min-queue")
        .exits(2)
        .says("bad.yaml:1")
        .says("count(push) > count(pop)");
}

#[test]
fn a_right_count_does_not_pass_for_a_list_that_was_left_alone() {
    problem(
        "signature: \"dedupe(nums: int[]) -> int\"\njudged: nums[:answer]",
        "{ input: \"nums = [1,1,2]\", output: [1, 2] }",
        &[
            ("counts.rs", "fn dedupe(nums: &mut Vec<i32>) -> i32 { HashSet::<&i32>::from_iter(nums.iter()).len() as i32 }"),
            ("too_many.rs", "fn dedupe(nums: &mut Vec<i32>) -> i32 { nums.dedup(); 3 }"),
            ("right.rs", "fn dedupe(nums: &mut Vec<i32>) -> i32 { nums.dedup(); 2 }"),
        ],
    )
    .json("judge p")
    .gives("counts.rs", "WA")
    .gives("too_many.rs", "WA")
    .gives("right.rs", "AC");
}

#[test]
fn a_cyclic_shared_or_enormous_result_is_wrong() {
    if !has(&["python3"]) {
        return;
    }
    let doubling =
        "def f(root):\n    for _ in range(99): root = TreeNode(1, root, root)\n    return root";
    let endless = "class Endless:\n    val, right = 1, None\n    left = property(lambda self: Endless())\ndef f(root): return Endless()";
    let ran = problem(
        "signature: \"f(root: TreeNode) -> TreeNode\"\nlimits: { time: 60s, memory: 2GiB }",
        "{ input: \"root = [1]\", output: [1] }",
        &[
            (
                "cycle.py",
                "def f(root):\n    root.left = root\n    return root",
            ),
            ("doubling.py", doubling),
            ("endless.py", endless),
            ("number.py", "def f(root): return 1"),
        ],
    )
    .json("judge p");
    for solution in ["cycle.py", "doubling.py", "endless.py", "number.py"] {
        assert_eq!(
            ran.rows("results", solution)[0]["verdict"],
            "WA",
            "{}",
            ran.text
        );
    }
}

#[test]
fn a_copy_may_share_no_node_with_its_original() {
    problem(
        "signature: \"copy(root: TreeNode) -> TreeNode\"\njudged: copy of root",
        "input: \"root = [1,2]\"",
        &[(
            "shallow.rs",
            &format!(
                "{TREE} fn copy(root: Tree) -> Tree {{ root.map(|node| Rc::new((*node).clone())) }}"
            ),
        )],
    )
    .json("judge p")
    .gives("shallow.rs", "WA");
}

#[test]
fn a_codec_needs_no_second_solution_to_be_caught() {
    let codec = "struct Codec; impl Codec { fn new() -> Self { Codec }
        fn encode(&self, words: Vec<String>) -> String { words.join(\",\") }
        fn decode(&self, text: String) -> Vec<String> { text.split(',').map(String::from).collect() } }";
    let ran = problem(
        "class: Codec()\nmethods: [\"encode(words: string[]) -> string\", \"decode(text: string) -> string[]\"]\n\
         judged: round trip\nconstraints: |\n  1 <= words.length <= 9\n  words in \"a,\"",
        "input: { words: [a] }",
        &[("commas.rs", codec)],
    )
    .json(STRESS)
    .exits(1);
    assert_eq!(failure(&ran, "commas.rs")["input"], json!({"words": [","]}));
}

#[test]
fn every_generated_search_tree_is_one() {
    let checks = format!(
        "{TREE} fn f(root: Tree) -> bool {{ let mut all = vec![]; walk(&root, &mut all); all.is_sorted_by(|a, b| a < b) }}
        fn walk(tree: &Tree, all: &mut Vec<i32>) {{ if let Some(node) = tree {{ let node = node.borrow();
            walk(&node.left, all); all.push(node.val); walk(&node.right, all) }} }}"
    );
    let ran = problem(
        "signature: \"f(root: TreeNode) -> bool\"\nconstraints: |\n  root.size <= 500\n  root is bst",
        "{ input: \"root = [2,1,3]\", output: true }",
        &[("checks.rs", &checks), ("trusts.rs", &format!("{TREE} fn f(_: Tree) -> bool {{ true }}"))],
    )
    .json(STRESS)
    .exits(0);
    assert_eq!(ran.json["problems"][0]["stress"]["checked"], 1000);
}

#[test]
fn the_right_items_in_another_order_suggest_unordered() {
    let solution = [("a.rs", "fn f(a: Vec<i32>) -> Vec<i32> { a }")];
    let (signature, case) = (
        "signature: \"f(a: int[]) -> int[]\"",
        "{ input: [[1, 2]], output: [2, 1] }",
    );
    problem(signature, case, &solution)
        .json("judge p")
        .gives("a.rs", "WA")
        .says("unordered");
    problem(
        &format!("{signature}\nconstraints: answer is unordered"),
        case,
        &solution,
    )
    .json("judge p")
    .gives("a.rs", "AC");
}

#[test]
fn a_function_that_is_defined_twice_is_named_with_the_line_that_counts() {
    if has(&["node"]) {
        let ran = problem(
            "signature: \"f(a: int) -> int\"",
            "{ input: [1], output: 2 }",
            &[("a.js", "var f = (a) => a;\n\nvar f = (a) => a + 1;\n")],
        )
        .json("judge p")
        .gives("a.js", "AC")
        .says("line 3");
        assert_eq!(ran.warning_kinds(), ["repeated"]);
    }
}

#[test]
fn a_time_limit_may_differ_by_language() {
    if has(&["python3"]) {
        let spins =
            "import time\ndef f(a):\n    while time.process_time() < 0.6: pass\n    return a";
        for (time, verdict) in [
            ("{ default: 300ms, python: 30s }", "AC"),
            ("{ default: 300ms, java: 30s }", "TLE"),
        ] {
            let description =
                format!("signature: \"f(a: int) -> int\"\nlimits: {{ time: {time} }}");
            problem(
                &description,
                "{ input: [1], output: 1 }",
                &[("a.py", spins)],
            )
            .json("judge p")
            .gives("a.py", verdict);
        }
    }
}

#[test]
fn a_leetgo_folder_is_tested_where_it_lies() {
    if has(&["python3"]) {
        let source = "from leetgo_py import *\n# @lc code=begin\nclass Solution:\n    def add(self, a, b): return sum(a) + b\n# @lc code=end\nmain()\n";
        Folder::with(&[
            ("cases/p/problem.yaml", "signature: \"add(a: int[], b: int) -> int\"\nsolutions: [\"../../python/0001.*/solution.py\"]"),
            ("solutions/.keep", ""),
            ("python/0001.add/solution.py", source),
            ("python/0001.add/testcases.txt", "input:\r\n[1,2]\r\n3\r\noutput:\r\n6\r\n\r\ninput:\r\n[]\r\n1\r\noutput:\r\n2\r\n"),
        ])
        .json("judge p")
        .exits(1)
        .says("expected 2, got 1")
        .says("1 solution on 2 cases");
    }
}

#[test]
fn a_node_of_the_input_is_known_by_which_it_is_and_not_by_what_it_holds() {
    if has(&["python3"]) {
        problem(
            "signature: \"f(root: TreeNode, p: TreeNode) -> TreeNode\"\nconstraints: p, answer in root",
            "{ input: \"root = [1,2], p = 2\", output: 1 }",
            &[
                ("disguises.py", "def f(root, p):\n    p.val = root.val\n    return p"),
                ("marks.py", "def f(root, p):\n    root.val = -7\n    return root"),
            ],
        )
        .json("judge p")
        .gives("disguises.py", "WA")
        .gives("marks.py", "AC");
    }
}

#[test]
fn a_codec_may_use_any_text() {
    if has(&["node"]) {
        problem(
            "class: Codec()\nmethods: [\"encode(n: int) -> string\", \"decode(text: string) -> int\"]\njudged: round trip",
            "input: { n: 55296 }",
            &[("a.js", "const encode = (n) => String.fromCharCode(n), decode = (text) => text.charCodeAt(0);")],
        )
        .json("judge p")
        .gives("a.js", "AC");
    }
}

#[test]
fn code_for_a_newer_or_another_compiler_is_never_blamed() {
    if has(&["g++", "go"]) {
        let lambda = "class Solution { public: int f(int n) { int a[n][n]; return [&] { return a[0][0] = n; }(); } };";
        let ran = problem(
            "signature: \"f(n: int) -> int\"",
            "{ input: [2], output: 2 }",
            &[
                ("a.cpp", lambda),
                (
                    "a.go",
                    "func f(n int) (sum int) { for range n { sum++ }; return }",
                ),
            ],
        )
        .json("judge p");
        for solution in ["a.cpp", "a.go"] {
            let verdict = &ran.rows("results", solution)[0]["verdict"];
            assert!(verdict == "AC" || verdict == "skipped", "{}", ran.text);
        }
    }
}
