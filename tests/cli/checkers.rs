//! Comparing answers: the built-in modes, checker programs and validators.

use crate::support::{Folder, Ran, has};

/// Prints its input, so each case says what the solution's output is.
pub const CAT: &str = include_str!("../fixtures/checkers/cat.rs");

/// Each case is what is printed, and what was expected.
fn printing(settings: &str, cases: &[(&[u8], &[u8])]) -> Folder {
    let folder = Folder::with(&[
        ("solutions/p/cat.rs", CAT),
        ("cases/p/problem.yaml", settings),
    ]);
    for (at, (printed, expected)) in cases.iter().enumerate() {
        folder.write(&format!("cases/p/{at}.in"), printed);
        folder.write(&format!("cases/p/{at}.ans"), expected);
    }
    folder
}

fn judge(folder: &Folder, verdicts: &str) -> Ran {
    folder.json("judge p").gives("cat.rs", verdicts)
}

#[test]
fn each_mode_forgives_its_own_differences() {
    let printed = ["a 2$", "a 2  $", "a 2^$", "a 2", "a$2$", "A 2$"];
    let cases = printed.map(|printed| (printed.as_bytes(), &b"a 2\n"[..]));
    judge(&printing("", &cases), "AC AC AC AC AC WA");
    judge(&printing("check: Lines", &cases), "AC AC AC AC WA WA");
    judge(&printing("check: exact", &cases), "AC WA WA WA WA WA")
        .explains("cat.rs", "a·2··␊")
        .explains("cat.rs", "a·2␍␊");
}

#[test]
fn a_tolerance_is_shown_beside_the_error_and_admits_no_infinity() {
    let printed = ["2.0000001", "2e0", "2.1", "inf", "nan"];
    let cases = printed.map(|printed| (printed.as_bytes(), &b"2"[..]));
    judge(
        &printing("check: { tolerance: 1e-6 }", &cases),
        "AC AC WA WA WA",
    )
    .explains(
        "cat.rs",
        "the error is 1.0e-1 (5.0e-2 relative), and the tolerance 1e-6",
    );
}

#[test]
fn bytes_that_are_not_utf8_are_compared_as_bytes_and_shown_escaped() {
    let folder = printing("", &[(b"a\xff", b"a\xff"), (b"a\xfe", b"a\xff")]);
    judge(&folder, "AC WA");
    folder.run("judge p").says(r"a\xfe").says(r"a\xff");
}

fn with_checker(protocol: &str, printed: &[&str]) -> Folder {
    let cases: Vec<_> = printed
        .iter()
        .map(|text| (text.as_bytes(), &b"answer"[..]))
        .collect();
    let settings = format!("check: {{ program: checker.rs, protocol: {protocol} }}");
    let folder = printing(&settings, &cases);
    folder.write(
        "cases/p/checker.rs",
        include_str!("../fixtures/checkers/obedient.rs"),
    );
    folder
}

#[test]
fn a_testlib_checker_is_read_by_its_exit_code() {
    judge(
        &with_checker("testlib", &["0", "1", "2", "4", "8"]),
        "AC WA WA WA WA",
    )
    .explains("cat.rs", "the checker says: told to exit with 1")
    .exits(1);
    judge(&with_checker("testlib", &["3", "42", "crash"]), "IE IE IE")
        .explains("cat.rs", "told to exit with 3")
        .exits(3);
}

#[test]
fn an_icpc_checker_is_read_by_its_exit_code() {
    judge(&with_checker("icpc", &["42", "43"]), "AC WA")
        .explains("cat.rs", "the checker says: told to exit with 43")
        .exits(1);
    judge(&with_checker("icpc", &["0", "1", "crash"]), "IE IE IE").exits(3);
}

#[test]
fn a_checker_that_hangs_is_to_blame() {
    let ran = judge(&with_checker("testlib", &["hang"]), "IE");
    ran.explains("cat.rs", "checker.rs failed").exits(3);
}

#[test]
fn a_checker_that_does_not_build_is_to_blame() {
    let folder = with_checker("testlib", &["0"]);
    folder.write("cases/p/checker.rs", "not Rust");
    judge(&folder, "IE")
        .explains("cat.rs", "cases/p/checker.rs:1")
        .exits(3);
}

#[test]
fn an_uncaught_exception_is_not_taken_for_a_wrong_answer() {
    if has(&["python3"]) {
        let folder = printing(
            "check: { program: c.py, protocol: testlib }",
            &[(b"1", b"1")],
        );
        folder.write("cases/p/c.py", "1 / 0\n");
        judge(&folder, "IE")
            .explains("cat.rs", "ZeroDivisionError")
            .exits(3);
    }
}

#[test]
fn a_text_validator_accepts_with_0_or_42() {
    let folder = printing("validator: validator.rs", &[(b"0", b"0"), (b"42", b"42")]);
    folder.write(
        "cases/p/validator.rs",
        include_str!("../fixtures/checkers/obedient.rs"),
    );
    judge(&folder, "AC AC").exits(0);
    folder.write("cases/p/1.in", "43");
    let ran = folder.run("judge p").exits(2);
    ran.says("1.in")
        .says("refuses this input: told to exit with 43");
}

/// A function that returns its argument. Each case is what is returned, and what was expected.
fn returning(settings: &str, cases: &[(&str, &str)]) -> Folder {
    let input = "input: { rows: { type: list, of: { type: list, of: float } } }";
    let case = |(rows, expected): &(&str, &str)| {
        format!("- {{ input: {{ rows: {rows} }}, expected: {expected} }}\n")
    };
    Folder::with(&[
        (
            "solutions/p/cat.rs",
            "fn cat(rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> { rows }",
        ),
        (
            "cases/p/problem.yaml",
            &format!("function: cat\n{input}\n{settings}"),
        ),
        (
            "cases/p/cases.yaml",
            &cases.iter().map(case).collect::<String>(),
        ),
    ])
    .unoptimised()
}

#[test]
fn unordered_and_tolerance_apply_at_their_own_level() {
    let returned = [
        "[[3], [1, 2]]",
        "[[2, 1], [3]]",
        "[[3.0001], [1, 2]]",
        "[[1, 2], [1, 2]]",
    ];
    let cases = returned.map(|rows| (rows, "[[1, 2], [3]]"));
    for (outer, inner, verdicts) in [
        ("", "", "WA WA WA WA"),
        ("unordered: true,", "", "AC WA WA WA"),
        ("", "unordered: true,", "WA AC WA WA"),
        (
            "unordered: true, tolerance: 1e-3,",
            "unordered: true,",
            "AC AC AC WA",
        ),
    ] {
        let output =
            format!("output: {{ type: list, {outer} of: {{ type: list, {inner} of: float }} }}");
        judge(&returning(&output, &cases), verdicts);
    }
}

const ROWS: &str = "output: { type: list, of: { type: list, of: float } }";

#[test]
fn a_function_checker_gets_the_input_then_the_expected_answer_then_the_solutions() {
    let cases = [("[[1]]", "[[2]]"), ("[[3]]", "[[2]]"), ("[]", "[[2]]")];
    let folder = returning(&format!("{ROWS}\ncheck: {{ program: checker.rs }}"), &cases);
    let checker = "fn check(rows: &[Vec<f64>], expected: &[Vec<f64>], got: &[Vec<f64>]) -> bool {
        rows == got && got[0][0] < expected[0][0]
    }";
    folder.write("cases/p/checker.rs", checker);
    judge(&folder, "AC WA IE")
        .explains("cat.rs", "checker.rs:2")
        .exits(3);
}

#[test]
fn a_typed_validator_is_a_function() {
    let folder = returning(
        &format!("{ROWS}\nvalidator: validator.rs"),
        &[("[[1]]", "[[1]]")],
    );
    let validator = "fn validate(rows: &[Vec<f64>]) -> bool { rows.len() == 1 }";
    folder.write("cases/p/validator.rs", validator);
    judge(&folder, "AC").exits(0);
    folder.write("cases/p/bad.yaml", "input: { rows: [] }\nexpected: []");
    folder
        .run("judge p")
        .exits(2)
        .says("bad.yaml")
        .says("refuses this input");
}

#[test]
fn one_file_may_be_both_the_validator_and_the_checker() {
    let settings = format!("{ROWS}\nvalidator: rules.rs\ncheck: {{ program: rules.rs }}");
    let folder = returning(&settings, &[("[[1]]", "[[2]]")]);
    let rules = "fn validate(_: &[Vec<f64>]) -> bool { true }
        fn check(_: &[Vec<f64>], expected: &[Vec<f64>], got: &[Vec<f64>]) -> bool { expected == got }";
    folder.write("cases/p/rules.rs", rules);
    judge(&folder, "WA");
}

#[test]
fn a_checkers_stdout_is_shown_and_quoting_a_traceback_is_no_crash() {
    if !has(&["python3"]) {
        return;
    }
    let quoted = b"Traceback (most recent call last):$  File \"cases/p/c.py\", line 1";
    let folder = printing(
        "check: { program: c.py, protocol: testlib }",
        &[(quoted, b"1")],
    );
    for (checker, verdict, words) in [
        (
            "print('off by one'); exit(1)",
            "WA",
            "the checker says: off by one",
        ),
        (
            "import sys; sys.exit(open(sys.argv[2]).read())",
            "WA",
            "the checker says: Traceback",
        ),
        (
            "import sys; int(open(sys.argv[2]).read())",
            "IE",
            "ValueError",
        ),
    ] {
        folder.write("cases/p/c.py", checker);
        judge(&folder, verdict).explains("cat.rs", words);
    }
}

#[test]
fn any_number_of_unordered_rows_are_paired_within_the_tolerance() {
    let rows = |row: &dyn Fn(u32) -> [f64; 2]| format!("{:?}", Vec::from_iter((0..3000).map(row)));
    let expected = rows(&|at| [0.3, at.into()]);
    // Rounding sorts the first row last, and in the second pair every row is near its neighbours.
    let rounded = rows(&|at| [if at == 0 { 0.1 + 0.2 } else { 0.3 }, at.into()]);
    let crowded = rows(&|at| [f64::from(at) * 1e-7, f64::from(at % 2) * 2e-6]);
    let jittered = rows(&|at| {
        [
            f64::from(at) * 1e-7 + f64::from(at % 2) * 5e-7,
            f64::from(at % 2) * 2e-6,
        ]
    });
    let doubled = rows(&|at| [0.3, at.max(1).into()]);
    let output =
        "output: { type: list, unordered: true, tolerance: 1e-6, of: { type: list, of: float } }";
    let cases = [
        (&*rounded, &*expected),
        (&jittered, &crowded),
        (&doubled, &expected),
    ];
    judge(&returning(output, &cases), "AC AC WA");
}
