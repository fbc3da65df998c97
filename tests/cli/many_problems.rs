//! Many problems at once: naming them, the summary, shards, and what CI services are told.

use crate::support::{Folder, Ran, has};
use crate::trees::ADD;

/// Eight problems, of which `p3` and `p6` have the solution `wrong`.
fn eight(wrong: &str) -> Option<Folder> {
    let folder = has(&["python3"]).then(|| Folder::with(&[]))?;
    for number in 1..=8 {
        folder.write(
            &format!("p{number}/main.py"),
            if number % 3 == 0 { wrong } else { ADD },
        );
        folder.write(&format!("p{number}/1.in"), "3 4\n");
        folder.write(&format!("p{number}/1.ans"), "7\n");
    }
    Some(folder)
}

fn problems(ran: &Ran) -> String {
    let problems = ran.json["problems"].as_array().unwrap().iter();
    Vec::from_iter(problems.map(|one| one["problem"].as_str().unwrap())).join(" ")
}

#[test]
fn only_the_failures_are_shown_and_the_last_lines_name_them() {
    let Some(folder) = eight("print(0)\n") else {
        return;
    };
    let ending = "8 problems: 2 failed\n  ✗ p3/main.py: WA on 1\n  ✗ p6/main.py: WA on 1\n\
                  ✗ not as expected: 2 problems failed, 8 runs checked\n";
    let ran = folder
        .run("judge")
        .exits(1)
        .says("judge p6")
        .never_says("judge p1");
    assert!(ran.text.ends_with(ending), "{}", ran.text);
    folder.run(ran.repeat()).exits(1).says("judge p3");
    folder.run("judge -v").exits(1).says("judge p1");
}

#[test]
fn several_problems_are_named_or_matched() {
    let Some(folder) = eight(ADD) else {
        return;
    };
    assert_eq!(
        problems(&folder.json("judge p2 p1/ 'p[78]'").exits(0)),
        "p1 p2 p7 p8"
    );
    folder
        .run("judge 'q*'")
        .exits(2)
        .says("q* matches no problem");
    let bundled = Folder::bundled();
    let listed = bundled.json("list 'word-*' maze").exits(0);
    assert_eq!(problems(&listed), "maze word-ladder word-ladder-ii");
}

#[test]
fn shards_take_whole_problems_and_merge_into_the_one_result() {
    let Some(folder) = eight("print(0)\n") else {
        return;
    };
    assert_eq!(
        problems(&folder.json("judge --shard 2/3").exits(0)),
        "p2 p5 p8"
    );
    for shard in 1..=3 {
        folder.run(&format!("judge --shard {shard}/3 --json {shard}.json"));
    }
    folder
        .run("merge 1.json 2.json 3.json")
        .exits(1)
        .ends_with("✗ not as expected: 2 problems failed, 8 runs checked");
    folder.write("p9/main.py", ADD);
    folder.write("p9/problem.yaml", "");
    folder.run("judge --shard 3/3 --json 3.json");
    folder
        .run("merge 1.json 2.json 3.json")
        .exits(2)
        .says("were given other problems");
}

#[test]
fn github_gets_annotations_and_a_summary_in_which_output_stays_text() {
    let Some(folder) =
        eight("print('::error::forged 100%\\n##[error]too\\n```\\n<b>x</b>')\nraise ValueError\n")
    else {
        return;
    };
    let mut command = folder.command("-C p3 judge main.py");
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", folder.path(""));
    let ran = Ran::of(
        command
            .env("GITHUB_STEP_SUMMARY", folder.path("summary.md"))
            .output()
            .unwrap(),
    )
    .exits(1);
    let (commands, text): (Vec<&str>, Vec<&str>) = ran
        .text
        .lines()
        .partition(|line| line.trim().starts_with("::"));
    assert_eq!(commands.len(), 1, "{}", ran.text);
    assert!(
        commands[0]
            .starts_with("::error file=p3/main.py,line=2,title=main.py%3A RE on 1::exit code 1%0A"),
        "{}",
        ran.text
    );
    assert!(text.concat().contains("forged") && !text.concat().contains("##["));
    let summary = folder.read("summary.md");
    assert!(
        summary.contains("| ✗ | main.py | RE on 1 |") && summary.contains("\n    ValueError"),
        "{summary}"
    );
}

#[test]
fn a_junit_failure_has_its_whole_message_in_its_body() {
    let Some(folder) = eight("print(\n") else {
        return;
    };
    folder.run("judge p3 --junit junit.xml").exits(1);
    let xml = folder.read("junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let body = document
        .descendants()
        .find(|node| node.has_tag_name("failure"))
        .unwrap()
        .text()
        .unwrap();
    assert!(
        body.starts_with("CE: ") && body.contains("SyntaxError") && body.contains("input:\n3 4"),
        "{body}"
    );
}
