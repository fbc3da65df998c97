//! A checker and a generator are tried before they are trusted.

use crate::support::{Folder, has};

const SUM: &str = "print(sum(map(int, input().split())))\n";
const FILES: &str =
    "import sys\n_, second, third = (open(path).read().split() for path in sys.argv[1:])\n";

#[test]
fn a_checker_that_refuses_nothing_passes_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[
        ("right.py", SUM),
        ("wrong.py", "print(9)\n"),
        ("gen.py", "import sys\nprint(sys.argv[1], 1)\n"),
    ]);
    for verdict in [
        "int(int(second[0]) == int(third[0]))",
        "'OK' if second == third else 'WRONG'",
    ] {
        folder.write("check.py", format!("{FILES}print({verdict})\n"));
        let ran = folder.json("judge wrong.py --checker check.py").exits(2);
        ran.gives("wrong.py", "unchecked")
            .says("check.py accepts answers that cannot be right")
            .says("--protocol cms");
        folder.run("stress wrong.py --checker check.py --reference right.py --generator gen.py --inputs 12").exits(2).says("nothing was checked");
        let ran = folder.json("judge wrong.py -s right.py --checker check.py --protocol cms");
        ran.exits(1).gives("wrong.py", "WA").gives("right.py", "AC");
    }
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "signature: 'f(n: int) -> int'\ncheck: { program: check.py }\n",
        ),
        (
            "cases/p/check.py",
            "def check(n, expected, got):\n    return got == got\n",
        ),
        ("cases/p/one.yaml", "{ input: [1], expected: 1 }"),
        ("solutions/p/a.py", "def f(n):\n    return 2\n"),
    ]);
    folder.json("judge").exits(2).gives("a.py", "unchecked");
}

#[test]
fn an_input_on_which_anything_is_right_does_not_discredit_a_checker() {
    if !has(&["python3"]) {
        return;
    }
    let check = format!("{FILES}sys.exit(third != ['0'] and second != third)\n");
    let folder = Folder::adding(&[
        ("a.py", SUM),
        ("check.py", &check),
        ("test/0.in", "0 0\n"),
        ("test/0.ans", "0\n"),
    ]);
    folder
        .json("judge a.py --checker check.py -j 1")
        .exits(0)
        .gives("a.py", "AC AC");
}

#[test]
fn a_cms_checker_gets_the_answer_before_the_output_and_may_give_a_part() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "check: { program: check.py, protocol: cms }\ngroups: { all: { cases: ['*'], points: 10 } }\n",
        ),
        (
            "cases/p/check.py",
            &format!("{FILES}print(max(0, min(1, int(third[0]) / int(second[0]))))\n"),
        ),
        ("cases/p/1.in", "8\n"),
        ("cases/p/1.ans", "8\n"),
        ("solutions/p/quarter.py", "print(2)\n"),
        ("solutions/p/none.py", "print(0)\n"),
    ]);
    let ran = folder
        .json("judge")
        .exits(1)
        .gives("none.py", "WA")
        .gives("quarter.py", "AC");
    assert_eq!(ran.rows("scores", "quarter.py")[0]["score"], 2.5);
    folder.write(
        "cases/p/problem.yaml",
        "check: { program: check.py, protocol: cms }\n",
    );
    folder.json("judge").exits(1).gives("quarter.py", "WA");
    folder.write("cases/p/check.py", "print('fine')\n");
    folder
        .run("judge")
        .exits(3)
        .says(r#"it printed "fine", where its protocol has"#);
}

#[test]
fn a_generator_must_print_inputs_that_differ() {
    if !has(&["python3"]) {
        return;
    }
    let total = "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n";
    let folder = Folder::with(&[
        ("a.py", total),
        ("brute.py", total),
        ("silent.py", "import sys\nprint(1, 2, file=sys.stderr)\n"),
        ("fixed.py", "print(1, 2)\n"),
        (
            "rows.py",
            "import random, sys\nfor _ in range(int(sys.argv[2]) - 1):\n    print(random.randint(1, 999))\n",
        ),
    ]);
    let stress = |generator: &str| {
        folder.run(&format!(
            "stress a.py --reference brute.py --seed 1 --inputs 40 --generator '{generator}'"
        ))
    };
    stress("silent.py")
        .exits(2)
        .says("printed nothing; a generator must write its input to stdout");
    stress("fixed.py").exits(2).says("one distinct input");
    stress("rows.py {seed} 5 | fixed.py")
        .exits(2)
        .says("no shell runs this command");
    stress("rows.py").exits(0).says("40 inputs checked");
}

#[test]
fn a_checker_is_trusted_for_a_refusal_and_not_for_a_crash() {
    if !has(&["python3"]) {
        return;
    }
    let indexes = format!("{FILES}print('OK' if range(10)[int(second[0])] == 7 else 'WRONG')\n");
    let folder = Folder::adding(&[("a.py", "print(9)\n"), ("check.py", &indexes)]);
    let judge = "judge a.py --checker check.py";
    folder.json(judge).exits(2).gives("a.py", "unchecked");
    folder.write("check.py", format!("{FILES}sys.exit(second[0] in _)\n"));
    folder.json(judge).exits(0).gives("a.py", "AC");
}

#[test]
fn an_interactor_that_only_says_wrong_passes_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let talk = "import sys\nprint(3, 4, flush=True)\nprint('yes' if int(input()) == 7 else 'no', file=sys.stderr)\n";
    let folder = Folder::with(&[
        ("a.py", "input()\nprint(9)\n"),
        ("talk.py", talk),
        ("1.in", ""),
    ]);
    folder
        .json("judge a.py --interactor talk.py")
        .exits(2)
        .gives("a.py", "unchecked");
}

#[test]
fn a_right_checker_may_crash_on_every_decoy() {
    if !has(&["python3"]) {
        return;
    }
    let check = format!("{FILES}assert sorted(second) == sorted(third)\n");
    let folder = Folder::with(&[
        ("a.py", "print(3, 1, 2)\n"),
        ("check.py", &check),
        ("1.in", "3\n"),
        ("1.ans", "1 2 3\n"),
    ]);
    let judge = "judge a.py --checker check.py";
    folder.json(judge).exits(0).gives("a.py", "AC");
    let half_broken = "if int(second[0]) < 0: sys.exit(1)\nprint('WRONG: repeated')\n";
    folder.write("check.py", format!("{FILES}{half_broken}"));
    folder.json(judge).exits(2).gives("a.py", "unchecked");
}

#[test]
fn an_interactor_that_takes_any_final_answer_passes_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let reads = "import sys\nmark, guess = input().split()\n";
    let folder = Folder::with(&[
        ("a.py", "print('! 5')\n"),
        ("it.py", reads),
        ("1.in", "5\n"),
    ]);
    let judge = "judge a.py --interactor it.py";
    folder.json(judge).exits(2).gives("a.py", "unchecked");
    folder.write("it.py", format!("{reads}sys.exit(guess != '5')\n"));
    folder.json(judge).exits(0).gives("a.py", "AC");
}
