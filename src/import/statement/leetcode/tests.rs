use super::{Pasted, read};
use crate::language::Languages;

fn paste(statement: &str, (file, starter): (&str, &str)) -> Pasted {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    std::fs::write(&path, starter).unwrap();
    read(statement, &Languages::new(&[]).declared_in(&path).unwrap()).unwrap()
}

/// A function of a list `a`, a string `s` and a number `k`, with one example.
fn with_lines(prose: &str, constraints: &str) -> Pasted {
    paste(
        &format!(
            "{prose}\nExample 1:\nInput: a = [1,2,4,8], s = \"10\", k = 2\nOutput: 3\nConstraints:\n{constraints}\n"
        ),
        ("a.py", "def f(a: List[int], s: str, k: int) -> int: pass"),
    )
}

#[track_caller]
fn assert_has(pasted: &Pasted, line: &str) {
    let mut lines = pasted.problem.lines().map(str::trim);
    assert!(
        lines.any(|own| own == line),
        "{line} is not in:\n{}",
        pasted.problem
    );
}

#[test]
fn a_helper_with_the_same_parameters_is_not_taken_for_the_function() {
    let solution = "class Solution:\n    def solve(self, n: int) -> int:\n        return n\n    def best(self, n: int) -> int:\n        return self.solve(n)";
    let problem = paste("Input: n = 1\nOutput: 1", ("a.py", solution)).problem;
    assert!(problem.contains("best(n:"), "{problem}");
}

#[test]
fn each_language_gives_the_same_signature() {
    let statement = "Input: root = [1], words = [\"ab\"]\nOutput: [[1]]";
    for starter in [
        (
            "a.py",
            "class Solution:\n    def findAll(self, root: Optional[TreeNode], words: List[str]) -> List[List[int]]:\n        ",
        ),
        (
            "a.cpp",
            "class Solution {\npublic:\n    vector<vector<int>> findAll(TreeNode* root, vector<string>& words) {\n    }\n};",
        ),
        (
            "a.java",
            "class Solution {\n    public List<List<Integer>> findAll(TreeNode root, String[] words) {\n    }\n}",
        ),
        (
            "a.go",
            "func findAll(root *TreeNode, words []string) [][]int {\n}",
        ),
        (
            "a.ts",
            "function findAll(root: TreeNode | null, words: string[]): number[][] {\n};",
        ),
        (
            "a.js",
            "/**\n * @param {TreeNode} root\n * @param {string[]} words\n * @return {number[][]}\n */\nvar findAll = function(root, words) {\n};",
        ),
        (
            "a.rs",
            "impl Solution {\n    pub fn find_all(root: Option<Rc<RefCell<TreeNode>>>, words: Vec<String>) -> Vec<Vec<i32>> {\n    }\n}",
        ),
    ] {
        let problem = paste(statement, starter)
            .problem
            .replace("find_all", "findAll")
            .replace("long", "int");
        assert!(
            problem.contains("findAll(root: TreeNode, words: string[]) -> int[][]"),
            "{}: {problem}",
            starter.0
        );
    }
}

#[test]
fn sentences_become_the_notation() {
    for (sentence, line) in [
        ("All the integers of a are unique.", "a is distinct"),
        (
            "a is sorted in strictly increasing order.",
            "a is increasing",
        ),
        ("a[i] < a[j] for 1 <= i < j <= a.length", "a is increasing"),
        ("a.length is even.", "a.length % 2 == 0"),
        ("k is in the range [1, 5 x 10^4].", "1 <= k <= 5 * 10^4"),
        ("k == 1 or 2", "k in {1, 2}"),
        ("k is in a.", "k in a"),
        ("k is either 1 or 2.", "k in {1, 2}"),
        ("k is between [1, 50].", "1 <= k <= 50"),
        ("There is at least one 8 in a.", "count(a, 8) >= 1"),
        (
            "Each value appears in a at most twice.",
            "count(a, item) <= 2",
        ),
        (
            "s is not empty and may contain leading zeros.",
            "1 <= len(s)",
        ),
        (
            "s does not contain leading zeros.",
            "s matches /[1-9][0-9]*/",
        ),
        (
            "The answer is guaranteed to fit in a 32-bit integer.",
            "-2^31 <= answer <= 2^31 - 1",
        ),
    ] {
        let pasted = with_lines("", &format!("s consists of digits.\n{sentence}"));
        assert_has(&pasted, line);
        assert_eq!(pasted.unread, [""; 0]);
    }
}

#[test]
fn html_and_markdown_keep_their_exponents_and_a_flat_copy_gets_them_back() {
    for written in [
        "<li><code>1 &lt;= k &lt;= 10<sup>4</sup></code></li>",
        "- `1 <= k <= 10^4`",
        "1 <= k <= 104",
    ] {
        assert_has(&with_lines("", written), "1 <= k <= 10^4");
    }
    // One exponent shows that the copy has kept them all.
    assert_has(
        &with_lines("", "1 <= k <= 104\n1 <= a[i] <= 10^9"),
        "1 <= k <= 104",
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    for (prose, constraint, said) in [
        ("", "a is a zigzag.", "a is a zigzag"),
        ("", "a contains at least 1 distinct values.", "at least 1"),
        ("", "a contains a positive integer.", "a positive"),
        ("", "a represents a valid tree.", "valid tree"),
        ("", "5 <= k <= 9", "An example breaks this"),
        ("It is guaranteed that the game ends.", "", "the game ends"),
        (
            "If there are several answers, return any of them.",
            "",
            "write a checker",
        ),
        (
            "You are given non-overlapping runs a.",
            "",
            "non-overlapping",
        ),
    ] {
        let unread = with_lines(prose, &format!("s consists of digits.\n{constraint}")).unread;
        assert!(unread.len() == 1 && unread[0].contains(said), "{unread:?}");
    }
    assert!(with_lines("", "").unread[0].contains("the letters of s"));
}

#[test]
fn a_reading_of_the_prose_is_told_and_one_of_the_task_is_not_taken() {
    let given = with_lines("You are given a sorted array a.", "");
    assert_has(&given, "a is sorted");
    assert!(given.notes[0].contains("a is sorted"));
    assert!(
        !with_lines("Given an array a, choose distinct items.", "")
            .problem
            .contains("a is distinct")
    );
}

#[test]
fn a_class_gets_its_methods_its_calls_and_its_precondition() {
    let pasted = paste(
        "Input\n[\"Pile\",\"push\",\"pop\"]\n[[],[4],[]]\nOutput\n[null,null,4]\nConstraints:\n\
         pop will always be called on non-empty piles.\nAt most 300 calls will be made to push and pop.",
        (
            "a.java",
            "class Pile {\n public Pile() {}\n public void push(int x) {}\n public int pop() {}\n}",
        ),
    );
    assert_has(&pasted, "before pop: count(push) > count(pop)");
    assert_has(&pasted, "calls <= 300");
    assert!(
        pasted.cases.contains("[[push, 4], [pop]]"),
        "{}",
        pasted.cases
    );
}

#[test]
fn a_matrix_is_a_rectangle_and_another_answer_in_an_explanation_is_noticed() {
    let pasted = paste(
        "Input: grid = [[1,2],[3,4]]\nOutput: [1]\nExplanation: [4] is also a valid answer.\nConstraints:\n1 <= grid.length, grid[i].length <= 9",
        ("a.py", "def f(grid: List[List[int]]) -> List[int]: pass"),
    );
    assert_has(&pasted, "gridWidth == grid[i].length");
    assert!(pasted.unread[0].contains("write a checker"));
}

#[test]
fn a_null_answer_is_kept() {
    let pasted = paste(
        "You are given a node p in the tree.\nInput: root = [2,1], p = 1\nOutput: 2\nInput: root = [2,1], p = 2\nOutput: null",
        (
            "a.py",
            "def next(root: TreeNode, p: TreeNode) -> TreeNode: pass",
        ),
    );
    assert!(pasted.cases.contains("expected: null"), "{}", pasted.cases);
}

#[test]
fn no_part_of_a_sentence_or_of_the_list_is_lost() {
    let after_note = with_lines(
        "",
        "Note: a is short.\n1 <= k <= 5\nFollow up: be quick.\n1 <= a[i] <= 9",
    );
    assert_has(&after_note, "1 <= k <= 5");
    assert_has(&after_note, "1 <= a[i] <= 9");
    assert!(after_note.unread[0].contains("a is short"));
    assert_has(
        &with_lines(
            "",
            "The length of a is an even integer in the range [2, 8].",
        ),
        "len(a) % 2 == 0",
    );
    assert!(with_lines("a never holds a 7.", "").unread[0].contains("never holds"));
    let denied = with_lines("Given an array a that is not necessarily sorted.", "");
    assert!(!denied.problem.contains("a is sorted"));
}

#[test]
fn an_order_that_is_asked_for_is_kept() {
    let pasted = paste(
        "Return the groups in any order, but each group must be sorted.\nInput: a = [1,2]\nOutput: [[1,2]]",
        ("a.py", "def f(a: List[int]) -> List[List[int]]: pass"),
    );
    assert_has(&pasted, "answer is unordered");
    assert!(!pasted.problem.contains("answer[i]"));
}

#[test]
fn a_bound_on_half_of_the_only_length_is_one_on_the_length() {
    let pasted = paste(
        "Input: a = [1,2]\nOutput: 1\nConstraints:\na.length == 2 * n\n1 <= n <= 50",
        ("a.py", "def f(a: List[int]) -> int: pass"),
    );
    assert_has(&pasted, "a.length % 2 == 0");
    assert_has(&pasted, "2 * 1 <= a.length <= 2 * 50");
}

#[test]
fn a_table_is_distinct_in_its_rows_its_cells_or_each_row_as_the_words_say() {
    for (sentence, line) in [
        ("All the pairs g[i] are unique.", "g is distinct"),
        ("g[i] contains only unique values.", "g[i] is distinct"),
        ("All the integers of g are unique.", "g[i][j] is distinct"),
        ("g[i] is sorted in ascending order.", "g[i] is sorted"),
        ("There are no repeated edges.", "g is simple"),
        (
            "Each pair of towns has at most one road between them.",
            "g is simple",
        ),
    ] {
        let pasted = paste(
            &format!(
                "Input: g = [[1,2],[3,4]]\nOutput: 1\nConstraints:\ng[i].length == 2\n1 <= g[i][j] <= 9\n{sentence}"
            ),
            ("a.py", "def f(g: List[List[int]]) -> int: pass"),
        );
        assert_has(&pasted, line);
    }
}

#[test]
fn a_function_is_not_taken_for_a_parameter_that_starts_like_it() {
    let pasted = paste(
        "Input: minSize = 2, k = 5\nOutput: 1\nConstraints:\n1 <= k <= 9\n1 <= minSize <= min(3, k)",
        ("a.py", "def f(minSize: int, k: int) -> int: pass"),
    );
    assert_has(&pasted, "1 <= minSize <= min(3, k)");
}
