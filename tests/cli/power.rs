//! How `stress` spends its inputs: across the whole range, with what is at hand, and on none twice.

use crate::stress::failure;
use crate::support::{Folder, Ran, has};

const LIST: &str = "f(a: int[]) -> int";

/// Each solution is the body of a Python function, and `right.py` is the reference.
fn problem(signature: &str, constraints: &str, right: &str, others: &[(&str, &str)]) -> Folder {
    let settings =
        format!("signature: \"{signature}\"\nconstraints: [{constraints}]\nreference: right.py");
    let folder = Folder::with(&[("cases/p/problem.yaml", &settings)]);
    let parameters = signature[2..].split(')').next().unwrap().split(", ");
    let names = Vec::from_iter(parameters.map(|parameter| &parameter[..1])).join(", ");
    for (name, body) in others.iter().chain(&[("right.py", right)]) {
        folder.write(
            &format!("solutions/p/{name}"),
            format!("def f({names}):\n    {body}\n"),
        );
    }
    folder
}

fn stress(folder: &Folder, flags: &str) -> Ran {
    folder.json(&format!("stress p --seed 1 --no-save {flags}"))
}

#[test]
fn thirty_inputs_go_from_the_least_to_the_greatest() {
    if !has(&["python3"]) {
        return;
    }
    let ends = [
        ("least.py", "return int(a != [5])"),
        ("greatest.py", "return int(len(a) < 150 or min(a) < 10**5)"),
    ];
    let folder = problem(
        LIST,
        "'1 <= a.length <= 150', '5 <= a[i] <= 10^5'",
        "return 1",
        &ends,
    );
    let ran = stress(&folder, "--inputs 30").exits(1);
    assert_eq!(ran.blamed(), ["greatest.py", "least.py"]);
}

#[test]
fn a_small_space_is_tried_whole_and_that_is_said() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(
        "f(l: int, r: int) -> int",
        "1 <= l < r <= 4",
        "return r - l",
        &[("a.py", "return -l + r")],
    );
    let ran = stress(&folder, "")
        .exits(0)
        .says("tried every input that the constraints allow");
    assert_eq!(ran.says("all as expected").json["inputs"], 6);
    stress(&folder, "--inputs 5")
        .exits(0)
        .never_says("every input");
    stress(&folder, "--shard 1/2")
        .exits(0)
        .never_says("every input");
}

#[test]
fn no_input_comes_twice_and_each_is_the_same_for_any_number_of_jobs() {
    if !has(&["python3"]) {
        return;
    }
    // It keeps state, so a repeat in its one process would be blamed.
    let remembers = "f.seen = getattr(f, 'seen', set()); key = str(a); was = key in f.seen; f.seen.add(key); return int(was)";
    let bits = "'0 <= a.length <= 20', '0 <= a[i] <= 1'";
    let folder = problem(LIST, bits, "return 0", &[("a.py", remembers)]);
    assert_eq!(
        stress(&folder, "--inputs 2000 -j 1").exits(0).json["inputs"],
        2000
    );

    let rare = "return sum(a) + (hash(tuple(a)) % 701 == 77)";
    let folder = problem(
        LIST,
        bits,
        "return sum(a)",
        &[("a.py", rare), ("b.py", "return sum(a) + 0 * 12345")],
    );
    let found = |flags| {
        let ran = stress(&folder, &format!("--inputs 6000 {flags}")).exits(1);
        let failure = failure(&ran, "a.py");
        (failure["origin"].clone(), failure["before"].clone())
    };
    let first = found("-j 1");
    assert!(
        first.0["generated"]["index"].as_u64() > Some(100),
        "{first:?}"
    );
    assert_eq!(found("-j 4"), first);
    assert_eq!(found("-j 2 -s a.py"), first);
}

#[test]
fn words_and_numbers_in_the_sources_are_tried() {
    if !has(&["python3"]) {
        return;
    }
    let letters = "'1 <= s.length <= 100', 's in \"a-z\"'";
    let folder = problem(
        "f(s: string) -> int",
        letters,
        "return int('mimosa' in s)",
        &[("a.py", "return int(s == 'mimosa')")],
    );
    let ran = stress(&folder, "--inputs 2000").exits(1);
    assert_eq!(failure(&ran, "a.py")["input"]["s"], "amimosa");

    let folder = problem(
        "f(n: long) -> int",
        "1 <= n <= 10^18",
        "return int(n > 765432109)",
        &[("a.py", "return int(n >= 765432109)")],
    );
    let ran = stress(&folder, "--inputs 2000").exits(1);
    assert_eq!(failure(&ran, "a.py")["input"]["n"], 765_432_109);
}

#[test]
fn a_stored_case_is_edited_and_one_that_a_solution_fails_is_not_overlooked() {
    if !has(&["python3"]) {
        return;
    }
    let wrapping = [("a.py", "return (sum(a) + 2**31) % 2**32 - 2**31")];
    let folder = problem(
        "f(a: long[]) -> long",
        "1 <= a.length <= 9",
        "return sum(a)",
        &wrapping,
    );
    stress(&folder, "--inputs 500").exits(0);
    folder.write(
        "cases/p/big.yaml",
        "input: { a: [3000000000] }\nexpected: 3000000000",
    );
    assert_eq!(stress(&folder, "--inputs 500").exits(1).blamed(), ["a.py"]);
    stress(&folder, "--inputs 3")
        .exits(1)
        .says("a.py: it gives a wrong answer on big");
}

#[test]
fn a_wrong_answer_on_a_small_input_is_shown_before_an_earlier_timeout() {
    if !has(&["python3"]) {
        return;
    }
    let slow_and_wrong = "while len(a) > 500: pass\n    return sum(a) + (len(a) == 7)";
    let folder = problem(
        LIST,
        "'1 <= a.length <= 3000', '0 <= a[i] <= 9'",
        "return sum(a)",
        &[("a.py", slow_and_wrong)],
    );
    let ran = stress(&folder, "--inputs 300 --time-limit 200ms").exits(1);
    assert_eq!(failure(&ran, "a.py")["verdict"], "WA");
    assert!(failure(&ran, "a.py")["origin"]["generated"]["index"].as_u64() > Some(12));
}

#[test]
fn rare_answers_lead_step_by_step_to_an_input_that_chance_would_not_give() {
    if !has(&["python3"]) {
        return;
    }
    // Each item that is right, counted from the first, gives an answer that is five times as rare.
    let matched = "k = next((i for i, x in enumerate(a) if x != (i * i * 7 + 3) % 5), len(a))";
    let (right, wrong) = (
        format!("{matched}; return 'x' * k"),
        format!("{matched}; return 'x' * min(k, 6)"),
    );
    let folder = problem(
        "f(a: int[]) -> string",
        "a.length == 8, '0 <= a[i] <= 4'",
        &right,
        &[("a.py", &wrong)],
    );
    assert_eq!(stress(&folder, "--inputs 5000").exits(1).blamed(), ["a.py"]);
}

#[test]
fn a_search_ends_when_both_auto_and_a_generator_have_run_out_of_inputs() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(
        "f(n: int) -> int",
        "1 <= n <= 3",
        "return n",
        &[("a.py", "return +n")],
    );
    folder.write(
        "cases/p/generators/few.py",
        "import sys\nprint('{\"n\": %d}' % (1 + int(sys.argv[1]) % 3))",
    );
    assert_eq!(stress(&folder, "--inputs 40").exits(0).json["inputs"], 3);
}
