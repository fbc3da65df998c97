//! `ladder new`: what it writes must work before anything is edited.

use crate::fixtures::in_each_language;
use crate::support::Folder;

const SIGNATURES: &[&str] = &[
    "twoSum(nums: int[], target: int) -> int[]",
    // Reserved words as names, every type, and tuples with and without a common type.
    "match(type: string, in: char[][], new: (int, long)[], from: (string, float), N: bool) \
     -> (char, string, bool, float, long, (int, long), string[])",
    "graft(root: TreeNode, lists: ListNode[]) -> TreeNode",
    "rotate(matrix: int[][]) -> void",
];

#[track_caller]
fn works_as_written(folder: &Folder, problem: &str, extension: &str, verdicts: &str) {
    let ran = folder.json(&format!("judge {problem} --time-limit 20s"));
    ran.gives(&format!("solution.{extension}"), verdicts)
        .exits(0);
    // Stress compares solutions, so it needs a second one.
    let starter = folder.read(&format!("solutions/{problem}/solution.{extension}"));
    folder.write(&format!("solutions/{problem}/copy.{extension}"), starter);
    let ran = folder.json(&format!(
        "stress {problem} --time-limit 20s --seed 1 --inputs 5"
    ));
    assert_eq!(ran.exits(0).json["inputs"], 5);
}

in_each_language!(a_new_program_works and c);
fn a_new_program_works(extension: &str) {
    let folder = Folder::with(&[]);
    folder
        .run(&format!("new sum --language {extension}"))
        .exits(0);
    works_as_written(&folder, "sum", extension, "AC AC");
}

in_each_language!(a_new_function_works and go ts);
fn a_new_function_works(extension: &str) {
    let folder = Folder::with(&[]);
    for (at, signature) in SIGNATURES.iter().enumerate() {
        let line = format!("new p{at} --language {extension} --signature '{signature}'");
        folder.run(&line).exits(0);
        works_as_written(&folder, &format!("p{at}"), extension, "AC");
    }
}

#[test]
fn what_cannot_be_made_is_refused_by_name_and_nothing_is_written() {
    let folder = Folder::with(&[]);
    for (arguments, why) in [
        ("--signature 'f(a: NestedInteger) -> int'", "NestedInteger"),
        ("--signature 'f(a: int) -> void'", "returns nothing"),
        (
            "--signature 'f(a: int) -> int' --language c",
            "C is for stdin/stdout",
        ),
        ("--signature twoSum", "is not a signature"),
        ("--language cobol", "the languages are"),
    ] {
        folder.run(&format!("new p {arguments}")).exits(2).says(why);
    }
    assert_eq!(folder.files(""), [""; 0]);
    folder.run("new p").exits(0);
    folder.run("new p").exits(2).says("exists already");
}
