//! `ladder new --from STATEMENT --starter FILE`.

use crate::support::Folder;

const NEW: &str = "new p --from statement.txt --starter starter.py";
const STATEMENT: &str = "7. Pair Sum\n\nYou are given a list nums. Return the positions of two items that add up to goal.\n\
    You may assume that there is exactly one solution.\nYou can return the answer in any order.\n\n\
    Example 1:\nInput: nums = [4,1,8], goal = 9\nOutput: [1,2]\n\nConstraints:\n2 <= nums.length <= 104\n-9 <= nums[i], goal <= 9\n";
const STARTER: &str =
    "class Solution:\n    def pairSum(self, nums: List[int], goal: int) -> List[int]:\n        ";

fn pasted(statement: &str) -> Folder {
    Folder::with(&[("statement.txt", statement), ("starter.py", STARTER)])
}

#[test]
fn a_pasted_problem_is_judged_and_a_failure_under_an_unread_rule_is_not_saved() {
    let folder = pasted(STATEMENT);
    folder
        .run(NEW)
        .exits(0)
        .says("104 as 10^4")
        .says("exactly one solution");
    assert_eq!(folder.files("solutions"), [""; 0]);
    for (name, positions) in [
        ("first.rs", "0..nums.len()"),
        ("last.rs", "(0..nums.len()).rev()"),
    ] {
        let source = format!(
            "fn pair_sum(nums: Vec<i32>, goal: i32) -> Vec<usize> {{ for i in {positions} {{ for j in 0..i {{
                if nums[i] + nums[j] == goal {{ return vec![i, j] }} }} }} vec![] }}"
        );
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder.json("judge p").exits(0).gives("last.rs", "AC");
    folder
        .run("stress p --reference first.rs --seed 1 --inputs 500")
        .says("exactly one solution");
    assert_eq!(
        folder.files("cases"),
        ["cases/p/examples.yaml", "cases/p/problem.yaml"]
    );
}

#[test]
fn a_statement_as_windows_saves_it_gives_the_same_problem() {
    let written = |statement: &str| {
        let folder = pasted(statement);
        folder.run(NEW).exits(0);
        folder.read("cases/p/problem.yaml") + &folder.read("cases/p/examples.yaml")
    };
    assert_eq!(
        written(STATEMENT),
        written(&format!("\u{feff}{}", STATEMENT.replace('\n', " \r\n")))
    );
}

#[test]
fn what_cannot_be_read_is_refused_and_nothing_is_written() {
    let callback = "# The isBadVersion API is already defined for you.\n# def isBadVersion(version: int) -> bool:\n\n\
        class Solution:\n    def firstBad(self, n: int) -> int:\n        ";
    let with_callback = "You are given an API bool isBadVersion(version) which says whether a version is bad.\n\
        Input: n = 5, bad = 4\nOutput: 4\n";
    for (statement, starter, why) in [
        ("Add two numbers.", STARTER, "no example"),
        (STATEMENT, "x = 1", "no function"),
        (with_callback, callback, "isBadVersion"),
    ] {
        let folder = Folder::with(&[("statement.txt", statement), ("starter.py", starter)]);
        folder.run(NEW).exits(2).says(why);
        assert_eq!(folder.files("").len(), 2);
    }
}

#[test]
fn examples_in_binary_in_chinese_or_with_no_cycle_are_read() {
    let bits = format!("Example 1:\nInput: n = {:032b}\nOutput: 3\n", 22);
    let cycle = "Return the node where the cycle begins in a linked list.\nExample 1:\nInput: head = [5,8], pos = 1\n\
        Output: tail connects to node index 1\nExample 2:\nInput: head = [7], pos = -1\nOutput: no cycle\n";
    for (statement, head, file, wanted) in [
        (&*bits, "n: int) -> int", "examples.yaml", "n: 22"),
        (
            cycle,
            "head: Optional[ListNode]) -> Optional[ListNode]",
            "examples.yaml",
            "example-2",
        ),
        (
            "示例 1：\n输入：n = 4\n输出：2\n提示：\n1 <= n <= 100\n",
            "n: int) -> int",
            "problem.yaml",
            "1 <= n <= 100",
        ),
        (
            "Input: n = 1\nOutput: 2\nConstraints:\nn is 1, 1,000, or 2^31 - 1.\n",
            "n: int) -> int",
            "problem.yaml",
            "n in {1, 1000, 2^31 - 1}",
        ),
    ] {
        let starter = format!("class Solution:\n    def solve(self, {head}:\n");
        let folder = Folder::with(&[("statement.txt", statement), ("starter.py", &starter)]);
        folder.run(NEW).exits(0);
        let written = folder.read(&format!("cases/p/{file}"));
        assert!(written.contains(wanted), "{written}");
    }
}
