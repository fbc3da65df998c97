//! Shrinking plain text through the random numbers that its generator draws.

use std::process::Command;

use crate::stress::{failure, warned};
use crate::support::{Folder, Ran, has};

const STRESS: &str = "stress --reference right.py -s wrong.py --seed 1 --inputs 2000 --no-save";
const SEEDED: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\n";
const READ_WORDS: &str = "import sys\ntext = sys.stdin.read()\nwords = text.split()\n";

/// The wrong solution fails where `condition` holds of the input's `text` or `words`.
fn failing_if(condition: &str, generator: (&str, &str)) -> Folder {
    Folder::with(&[
        generator,
        ("right.py", &format!("{READ_WORDS}print(len(text), False)")),
        (
            "wrong.py",
            &format!("{READ_WORDS}print(len(text), bool({condition}))"),
        ),
    ])
}

#[track_caller]
fn shrunk(ran: &Ran) -> &str {
    let found = failure(ran, "wrong.py");
    assert_eq!(found["shrunk_by"], "draws", "{}", ran.text);
    found["input"].as_str().unwrap()
}

#[test]
fn an_array_shrinks_to_the_one_item_that_matters() {
    if !has(&["python3"]) {
        return;
    }
    let program = format!(
        "{SEEDED}n = random.randint(1, 200)\nprint(n)\nprint(*[random.randint(1, 1000) for _ in range(n)])"
    );
    let folder = failing_if("max(map(int, words[1:])) >= 990", ("gen.py", &program));
    let ran = folder
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1);
    assert_eq!(shrunk(&ran), "1\n990\n");
}

#[test]
fn a_recursive_generator_loses_the_calls_around_the_fault() {
    if !has(&["python3"]) {
        return;
    }
    let program = format!(
        "{SEEDED}def expression(depth):
    if depth == 0 or random.random() < 0.1:
        return str(random.randint(0, 9))
    return '(' + expression(depth - 1) + random.choice('+-*/') + expression(depth - 1) + ')'
print(expression(6))"
    );
    let folder = failing_if("'/7' in text", ("gen.py", &program));
    let ran = folder
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1);
    assert_eq!(shrunk(&ran), "(0/7)\n");
}

#[test]
fn a_generator_in_c_shrinks_through_rand() {
    if !has(&["python3", "gcc"]) {
        return;
    }
    let program = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
    srand(atoi(argv[1]));
    int n = 1 + rand() % 50;
    printf("%d\n", n);
    while (n--) printf("%d\n", rand() % 100);
}"#;
    let folder = failing_if("'77' in words[1:]", ("gen.c", program));
    let ran = folder.json(&format!("{STRESS} --generator gen.c")).exits(1);
    assert_eq!(shrunk(&ran), "1\n77\n");
}

#[test]
fn a_generator_whose_draws_cannot_be_seen_is_searched_and_says_so() {
    if !has(&["python3"]) {
        return;
    }
    let program = "import sys\nprint(*range(int(sys.argv[1]) % 40))";
    let folder = failing_if("len(words) > 2", ("gen.py", program));
    let ran = folder
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1)
        .says("not minimal");
    assert_eq!(failure(&ran, "wrong.py")["shrunk_by"], "search");
}

#[test]
fn a_seed_prints_what_it_prints_under_plain_python_recorded_or_not() {
    if !has(&["python3"]) {
        return;
    }
    let program = format!(
        "{SEEDED}items = list(range(9))
random.shuffle(items)
own = random.Random(5)
print(items, random.sample(range(99), 3), random.choices('abc', [1, 2, 3], k=4), random.uniform(1, 2))
print(random.getrandbits(200), random.randrange(0, 99, 3), random.gauss(0, 1), own.randint(-9, 10**40))"
    );
    let folder = failing_if("True", ("gen.py", &program));
    let mut python = Command::new("python3");
    let plain = python
        .arg(folder.path("gen.py"))
        .arg("12")
        .output()
        .unwrap();
    let ran = folder.json(&format!("{STRESS} --generator 'gen.py 12'"));
    let before = &failure(&ran, "wrong.py")["before"]["text"];
    assert_eq!(
        before.as_str().unwrap().trim_end(),
        String::from_utf8(plain.stdout).unwrap().trim_end()
    );
    // Draws are shrunk only if the recorded run printed the same again.
    assert!(shrunk(&ran).len() < before.as_str().unwrap().len());
}

#[test]
fn a_generator_that_never_seeds_repeats_and_one_that_cannot_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let unseeded = "import random\nprint(random.randint(1, 10**9))";
    let folder = failing_if("int(text) % 5 == 0", ("gen.py", unseeded));
    let first = folder
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1);
    let again = folder
        .json(&format!("{} --no-save", first.repeat()))
        .exits(1);
    assert_eq!(
        failure(&first, "wrong.py")["before"],
        failure(&again, "wrong.py")["before"]
    );
    assert!(first.warning_kinds().is_empty(), "{}", first.text);

    folder.write(
        "gen.py",
        "import os\nprint(int.from_bytes(os.urandom(8), 'big'))",
    );
    let ran = folder
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1);
    assert_eq!(warned(&ran, "unrepeatable"), "gen.py");
}

#[test]
fn arguments_are_filled_in_on_the_command_line_and_in_a_case() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("solutions/p/a.py", "print(1)"),
        (
            "cases/p/generators/echo.py",
            "import sys\nprint(sys.argv[1:])",
        ),
        (
            "cases/p/made.yaml",
            "- name: one\n  generate: { generator: echo, seed: 7, size: 3, args: [-n, \"{size}\", \"s={seed}\", a b] }",
        ),
    ]);
    let printed = "['-n', '3', 's=7', 'a b']";
    folder.run("gen p --case one").exits(0).says(printed);
    folder
        .run("gen p --seed 7 --size 3 --generator \"echo -n {size} s={seed} 'a b'\"")
        .exits(0)
        .says(printed);
    folder
        .run("gen p --generator 'echo {SEED}'")
        .exits(2)
        .says("write {seed} or {size}");
}

#[test]
fn a_generator_that_seeds_from_the_clock_varies_and_repeats() {
    if !has(&["python3", "gcc"]) {
        return;
    }
    let program = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
        int main(void) { srand(time(0)); printf(\"%d\\n\", rand() % 1000); }";
    let ran = failing_if("int(text) % 100 == 7", ("gen.c", program))
        .json(&format!("{STRESS} --generator gen.c"))
        .exits(1);
    assert!(ran.warning_kinds().is_empty(), "{}", ran.text);
}

#[test]
fn a_generator_that_prints_each_input_many_times_in_a_row_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let program = format!("{SEEDED}print(random.randint(1, 100) == 1)");
    let ran = failing_if("False", ("gen.py", &program))
        .json("stress --reference right.py -s wrong.py --generator gen.py --seed 1 --inputs 500")
        .says("only 2 distinct inputs");
    assert_eq!(warned(&ran, "distinct"), "gen.py");
}

#[test]
fn a_fraction_never_shrinks_to_zero() {
    if !has(&["python3"]) {
        return;
    }
    let program = format!("{SEEDED}import math\nprint(math.ceil(random.random() * 1000))");
    let ran = failing_if("True", ("gen.py", &program))
        .json(&format!("{STRESS} --generator gen.py"))
        .exits(1);
    assert_eq!(shrunk(&ran), "1\n");
}
