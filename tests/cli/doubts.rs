//! Where a doubt could change a verdict, it is settled or the command fails.

use crate::support::{Folder, has};

const SUM: &str = "a, b = input().split(' ')\nprint(int(a) + int(b))\n";

/// A workspace whose one problem has these settings and solutions.
fn problem(settings: &str, solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("cases/p/problem.yaml", settings)]).unoptimised();
    for (name, source) in solutions {
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder
}

#[test]
fn a_pasted_character_in_a_case_is_named_and_blames_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[("a.py", SUM)]);
    for (input, answer, words) in [
        (
            "3\u{a0}4\n".as_bytes(),
            "7\n",
            "1.in: line 1 of the input has U+00A0",
        ),
        (b"3\xa04\n", "7\n", "1.in: line 1 of the input has U+00A0"),
        (
            "\u{2212}3 4\n".as_bytes(),
            "1\n",
            "line 1 of the input has U+2212",
        ),
        (
            b"3 4\n",
            "\n7\u{200b}\n",
            "1.ans: line 2 of the answer has U+200B",
        ),
    ] {
        folder.write("1.in", input);
        folder.write("1.ans", answer);
        folder
            .json("judge a.py")
            .exits(2)
            .gives("a.py", "unchecked")
            .says(words);
    }
    folder.write("1.ans", "7 7\n");
    folder.write("a.py", "print('7\\xa07')\n");
    folder
        .run("judge a.py")
        .exits(1)
        .says("(with U+00A0)")
        .says("+ 7\\u{a0}7");
}

#[test]
fn a_case_that_breaks_the_description_blames_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let settings = "format: n\nconstraints: 1 <= n <= 3\n";
    let folder = problem(
        settings,
        &[
            ("table.py", "print([0, 1, 4, 9][int(input())])\n"),
            ("square.py", "print(int(input()) ** 2)\n"),
        ],
    );
    folder.write("cases/p/1.in", "4\n");
    folder.write("cases/p/1.ans", "16\n");
    folder
        .json("judge")
        .exits(2)
        .gives("table.py", "unchecked")
        .gives("square.py", "AC")
        .says("correct the case or problem.yaml");
    folder.run("judge -s square.py").exits(0);
}

#[test]
fn a_failure_on_an_input_that_may_be_illegal_is_shown_but_blames_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let described = "format: a b\nconstraints: 1 <= a <= b <= 9\n";
    let solutions = [
        ("sum.py", SUM),
        ("twice.py", "print(2 * int(input().split()[0]))\n"),
    ];
    let folder = problem(
        &format!("{described}reference: sum.py\nunread: [a equals b]\n"),
        &solutions,
    );
    let ran = folder
        .json("stress --seed 1 --inputs 30")
        .exits(2)
        .says("a equals b");
    assert_eq!(ran.rows("failures", "twice.py")[0]["verdict"], "unchecked");
    folder.write(
        "cases/p/problem.yaml",
        format!("{described}unread: [a equals b]\n"),
    );
    folder
        .run("stress --seed 1 --inputs 30")
        .exits(2)
        .says("disagreement");
    folder.write(
        "cases/p/problem.yaml",
        "format: n a[n]\nconstraints: |\n  2 <= n <= 999\n  1 <= a[i] <= 9\nreference: sum.py\nunread: [a sorted]\n",
    );
    folder.run("scale --for 10m").exits(2).says("a sorted");

    folder.write(
        "cases/p/problem.yaml",
        "format: a\nconstraints: 1 <= a <= 9\nreference: twice.py\n",
    );
    folder.write("cases/p/1.in", "2 2\n");
    folder.write("cases/p/1.ans", "4\n");
    folder
        .run("stress --seed 1 --inputs 30")
        .exits(2)
        .says("in a format that the case 1 does not have");
    assert!(folder.files("cases/p/regressions").is_empty());
}

#[test]
fn a_crash_means_no_answer_only_if_nobody_else_has_one() {
    if !has(&["python3"]) {
        return;
    }
    let settings = "signature: 'least(a: int[]) -> int'\nconstraints: |\n  1 <= a.length <= 5\n  -5 <= a[i] <= 5\n  answer exists\nreference: picky.py\n";
    let picky = "def least(a):\n    return min(x for x in a if x == min(a) and x < 3)\n";
    let folder = problem(
        settings,
        &[
            ("picky.py", picky),
            ("plain.py", "def least(a):\n    return min(a)\n"),
        ],
    );
    let stress = "stress --seed 1 --inputs 200";
    folder
        .run(stress)
        .exits(2)
        .says("picky.py crashes as if no answer existed, but plain.py gives");
    folder.write(
        "solutions/p/picky.py",
        "def least(a):\n    return min(a) if min(a) < 3 else None\n",
    );
    folder.run(stress).exits(0).says("set aside");
}

#[test]
fn rounded_numbers_outvote_exact_ones_only_on_a_tiny_input() {
    if !has(&["python3", "node"]) {
        return;
    }
    let script = |name: &str| {
        format!(
            "// {name}\nconst n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(n * n * n % 1009);\n"
        )
    };
    let (one, two) = (script("one"), script("two"));
    let solutions = [
        ("one.js", &*one),
        ("two.js", &*two),
        ("exact.py", "print(int(input()) ** 3 % 1009)\n"),
    ];
    let folder = problem("format: n\nconstraints: 1 <= n <= 10^9\n", &solutions);
    let ran = folder
        .json("stress --seed 1 --inputs 300")
        .exits(1)
        .says("the majority may share an overflow");
    assert!(ran.blamed().is_empty());
    assert!(folder.files("cases/p/regressions").is_empty());

    folder.write(
        "solutions/p/exact.py",
        "n = int(input())\nprint(n ** 3 % 1009 + (n > 4))\n",
    );
    assert_eq!(
        folder
            .json("stress --seed 1 --inputs 300")
            .exits(1)
            .blamed(),
        ["exact.py"]
    );
    let saved = folder.read(&folder.files("cases/p/regressions")[0]);
    assert!(
        saved.contains("n: 5") && !saved.contains("expected"),
        "{saved}"
    );
    folder
        .json("judge -s exact.py")
        .exits(1)
        .gives("exact.py", "WA");
}

#[test]
fn a_solution_that_is_expected_to_be_slow_is_tried_until_it_is() {
    if !has(&["python3"]) {
        return;
    }
    let settings = "signature: 'count(a: int[]) -> int'\nconstraints: |\n  1 <= a.length <= 400\n  0 <= a[i] <= 1\nreference: all.py\nexpect: { most.py: TLE }\n";
    let folder = problem(
        settings,
        &[
            ("all.py", "def count(a):\n    return len(a)\n"),
            ("most.py", "def count(a):\n    return min(len(a), 120)\n"),
        ],
    );
    assert_eq!(
        folder
            .json("stress --seed 1 --inputs 1000 --no-save")
            .exits(1)
            .blamed(),
        ["most.py"]
    );
}

#[test]
fn run_judges_every_case_as_judge_does() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(
        "expect: { a.py: RE }\n",
        &[("a.py", "print(6 // int(input()))\n")],
    );
    folder.write("cases/p/1.in", "0\n");
    folder.write("cases/p/1.ans", "0\n");
    folder.write("cases/p/2.in", format!("2\n{}", "1 ".repeat(60_000)));
    folder.write("cases/p/2.ans", "4\n");
    for command in ["run", "judge"] {
        folder.json(command).exits(1).gives("a.py", "RE WA");
    }
}

#[test]
fn run_remembers_a_foreseen_timeout_until_anything_changes() {
    if !has(&["python3"]) {
        return;
    }
    let endless = "n = int(input())\nwhile n == 1: pass\nprint(0)\n";
    let folder = problem(
        "limits: { time: 1s }\nexpect: { a.py: TLE }\n",
        &[("a.py", endless)],
    );
    folder.write("cases/p/1.in", "1\n");
    folder.write("cases/p/1.ans", "1\n");
    let message = |command: &str| {
        folder.json(command).gives("a.py", "TLE").json["results"][0]["detail"]["message"]
            .to_string()
    };
    message("run");
    assert!(message("run").contains("when this build last ran"));
    assert!(!message("judge").contains("last ran"));
    folder.write("cases/p/1.in", "2\n");
    folder.json("run").exits(1).gives("a.py", "WA");
    folder.write("cases/p/1.in", "1\n");
    folder.write("solutions/p/a.py", "print(0)\n");
    folder.json("run").exits(1).gives("a.py", "WA");
}

#[test]
fn every_bound_on_the_reference_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(
        "format: a b\nconstraints: 1 <= a, b <= 1000\nreference: brute.py\n",
        &[("brute.py", SUM), ("mine.py", SUM)],
    );
    folder
        .run("stress --seed 1 --inputs 20 --max a=20 --max b=30")
        .exits(0)
        .says("a is within 20")
        .says("b is within 30");
}

#[test]
fn a_float_that_was_typed_is_as_exact_as_its_digits() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(
        "signature: 'third(n: int) -> float'\n",
        &[("a.py", "def third(n):\n    return n / 3\n")],
    );
    let cases = [
        "0.66667",
        "0.66666",
        "0.66665",
        "0.6666660",
        "0.66666600001",
        "0.67",
    ]
    .map(|answer| format!("- {{ input: [2], expected: {answer} }}\n"));
    folder.write("cases/p/c.yaml", cases.concat());
    folder
        .json("judge")
        .exits(1)
        .gives("a.py", "AC AC WA AC WA WA")
        .says("write five decimals");
    folder
        .json("judge --tolerance 1e-7")
        .exits(1)
        .gives("a.py", "WA WA WA WA WA WA");
}

#[test]
fn shards_of_other_cases_are_not_merged() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[("a.py", SUM), ("test/2.in", "1 1\n"), ("test/2.ans", "2\n")]);
    folder
        .run("judge test -s a.py --shard 1/2 --json 1.json")
        .exits(0);
    folder
        .run("judge test -s a.py --shard 2/2 --json 2.json --ignore-case")
        .exits(0);
    folder
        .run("merge 1.json 2.json")
        .exits(2)
        .says("other cases, settings");
    folder.write("test/1.ans", "8\n");
    folder
        .run("judge test -s a.py --shard 2/2 --json 2.json")
        .exits(0);
    folder
        .run("merge 1.json 2.json")
        .exits(2)
        .says("other cases, settings");
}

#[test]
fn a_reference_that_may_have_rounded_blames_no_exact_solution() {
    if !has(&["python3", "node"]) {
        return;
    }
    let rounds = "const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(n * n * n % 1009);\n";
    let settings = "format: n\nconstraints: 1 <= n <= 10^9\nreference: rounds.js\n";
    let folder = problem(
        settings,
        &[
            ("rounds.js", rounds),
            ("exact.py", "print(int(input()) ** 3 % 1009)\n"),
        ],
    );
    let stress = "stress --seed 1 --inputs 1000";
    assert!(folder.json(stress).exits(2).blamed().is_empty());
    assert!(folder.files("cases/p/regressions").is_empty());
    folder.write("solutions/p/exact.py", "print(int(input()) ** 2 % 1009)\n");
    assert_eq!(folder.json(stress).exits(1).blamed(), ["exact.py"]);
}

#[test]
fn of_a_rounded_and_an_exact_answer_only_the_rounded_is_ever_blamed() {
    if !has(&["python3"]) {
        return;
    }
    let solutions = [
        ("rounds.py", "print(int(3 ** int(input()) / 2))\n"),
        ("exact.py", "print(3 ** int(input()) // 2)\n"),
    ];
    let stress = |reference: &str| {
        let settings = format!("format: n\nconstraints: 35 <= n <= 39\nreference: {reference}\n");
        problem(&settings, &solutions).json("stress --seed 1 --inputs 20")
    };
    assert!(stress("rounds.py").exits(2).blamed().is_empty());
    assert_eq!(stress("exact.py").exits(1).blamed(), ["rounds.py"]);
    let shortest = [
        ("a.py", "print(2 ** 55 + 1)\n"),
        ("b.py", "print(36028797018963970)\n"),
    ];
    let settings = "format: n\nconstraints: 1 <= n <= 9\nreference: b.py\n";
    let ran = problem(settings, &shortest).json("stress --seed 1 --inputs 5");
    assert!(ran.exits(2).blamed().is_empty());
}
