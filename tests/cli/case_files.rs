//! Case files and `problem.yaml` as people save them, and as they get them wrong.

use serde_json::{Value, json};

use crate::support::Folder;

const PROBLEM: &str = "function: count
sizes: { L: 1..10, N: 0..100 }
input:
  first: &word { type: string, length: L, alphabet: a-z }
  words: { type: list, length: N, of: *word, distinct: true }
output: int
";
const CASE: &str = "- name: one
  input:
    first: hit
    words: [hot, dot]
  expected: 2
";

fn workspace() -> Folder {
    let solution = "fn count(_: &str, words: &[String]) -> usize { words.len() }";
    Folder::with(&[
        ("cases/p/problem.yaml", PROBLEM),
        ("cases/p/c.yaml", CASE),
        ("solutions/p/a.rs", solution),
    ])
}

fn input(folder: &Folder) -> Value {
    folder.json("gen p --case one").exits(0).json["input"].take()
}

/// A text as editors and shells save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n").into(),
        format!("{text}\n\n").into(),
    ]
}

#[test]
fn yaml_as_people_save_it_reads_as_the_clean_file() {
    let folder = workspace();
    let clean = input(&folder);
    for (file, text) in [("cases/p/problem.yaml", PROBLEM), ("cases/p/c.yaml", CASE)] {
        let marked = [
            format!("---\n{text}"),
            format!("{text}---\n"),
            format!("# note\n\n{text}...\n"),
        ];
        for bytes in as_saved(text).into_iter().chain(marked.map(Vec::from)) {
            folder.write(file, bytes);
            assert_eq!(input(&folder), clean);
        }
    }
    for case in [
        &CASE.replace(": 2", ": \"2\""),
        r#"{"name": "one", "input": {"first":"hit","words":["hot","dot"]}, "expected": 2}"#,
    ] {
        folder.write("cases/p/c.yaml", case);
        folder.json("judge p").exits(0).gives("a.rs", "AC");
    }
}

#[test]
fn word_lists_and_pairs_as_people_save_them_read_as_the_clean_file() {
    let folder = workspace();
    folder.write(
        "cases/p/c.yaml",
        CASE.replace("[hot, dot]", "{ file: words.txt }"),
    );
    for bytes in as_saved("hot\n\ndot\n") {
        folder.write("cases/p/words.txt", bytes);
        assert_eq!(input(&folder)["words"], json!(["hot", "dot"]));
    }
    folder.write("echo.rs", r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap().replace(' ', "").trim_end()) }"#);
    for (at, (input, answer)) in as_saved("1\n2\n")
        .into_iter()
        .zip(as_saved("\"1\\n2\"\n"))
        .enumerate()
    {
        folder.write(&format!("pairs/{at}.in"), input);
        folder.write(&format!("pairs/{at}.ans"), answer);
    }
    folder
        .json("judge pairs -s echo.rs")
        .exits(0)
        .gives("echo.rs", "AC AC AC AC AC AC AC");
}

#[test]
fn yamls_keywords_are_words() {
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "{ function: f, input: { words: 'string[]' }, output: int }",
        ),
        ("solutions/p/a.rs", ""),
    ]);
    let words = [
        "null", "true", "false", "no", "on", "nan", "~", "1e3", "007", "0x1F", ".inf", "True",
    ];
    folder.write(
        "cases/p/c.yaml",
        format!(
            "{{ name: one, input: {{ words: [{}] }} }}",
            words.join(", ")
        ),
    );
    assert_eq!(input(&folder)["words"], json!(words));
}

#[test]
fn a_filter_drops_what_breaks_the_constraints_and_without_it_the_line_is_named() {
    let folder = workspace();
    folder.write("cases/p/words.txt", "Zoe\nhot\nhots\nit's\nhot\ndot\n");
    folder.write(
        "cases/p/c.yaml",
        CASE.replace("[hot, dot]", "{ file: words.txt, filter: true }"),
    );
    assert_eq!(input(&folder)["words"], json!(["hot", "dot"]));
    folder.write(
        "cases/p/c.yaml",
        CASE.replace("[hot, dot]", "{ file: words.txt }"),
    );
    folder
        .run("judge p")
        .exits(2)
        .says("cases/p/words.txt:1: words[0] is \"Zoe\"");
    folder.write("cases/p/words.txt", "Red\nTan\n\nSky\n");
    let filtered = CASE.replace("[hot, dot]", "{ file: words.txt, filter: true }");
    folder.write("cases/p/c.yaml", filtered);
    let ran = folder.run("judge p").exits(2);
    ran.says("cases/p/words.txt: the filter dropped all 3 items");
}

#[test]
fn a_bad_case_is_refused_with_its_file_line_and_cause() {
    let folder = workspace();
    for (right, wrong, message) in [
        (
            "dot]",
            "dots]",
            r#"4:18: words[1] is "dots", 4 letters long, but first makes L = 3"#,
        ),
        (
            "hot, dot",
            "hot dot",
            r#"4:13: words[0] is "hot dot", 7 letters long, but first makes L = 3; is a comma missing?"#,
        ),
        (
            "dot]",
            "hot]",
            r#"4:18: words[1] is "hot", which repeats an earlier one"#,
        ),
        (
            "dot]",
            "Dot]",
            r#"4:18: words[1] is "Dot", but 'D' is not in the alphabet a-z"#,
        ),
        (
            " [hot, dot]",
            "\n      - hot\n      -",
            "6:8: expected a string",
        ),
        (
            "[hot, dot]",
            "hot",
            r#"4:12: expected a list, in [ ], but found "hot""#,
        ),
        (
            "[hot, dot]",
            "{ file: none.txt }",
            "4:20: cases/p/none.txt does not exist",
        ),
        (
            "expected",
            "expectd",
            r#"5:3: "expectd" is not a key here; did you mean expected?"#,
        ),
        ("words", "first", "4:5: the key first is given twice"),
        ("    first: hit\n", "", "3:5: the key first is missing"),
        (
            ": 2",
            ": two, since both fit",
            r#"5:13: expected a whole number, but found "two, since both fit""#,
        ),
        (": 2\n", ": 2\n-\n", "6:2: expected a case"),
        (
            ": 2\n",
            &format!(": 2\n{CASE}"),
            "6:3: an earlier case is also named one",
        ),
        ("dot]", "dot", "5:11: did not find expected ',' or ']'"),
        (
            "  expected",
            "\texpected",
            "5:1: found character that cannot start any token, while scanning for the next token; indent with spaces",
        ),
        (
            "  input:\n    first: hit\n    words: [hot, dot]",
            "  generate: { generator: auto }",
            "2:26: a case cannot name auto",
        ),
    ] {
        folder.write("cases/p/c.yaml", CASE.replace(right, wrong));
        folder
            .run("judge p")
            .exits(2)
            .says(&format!("error: cases/p/c.yaml:{message}"));
    }
    folder.write("cases/p/c.yaml", b"- name: one\n- name: caf\xe9\n");
    folder
        .run("judge p")
        .exits(2)
        .says("c.yaml:2: this is not UTF-8");
    folder.write("cases/p/c.yaml", CASE);
    folder.write("cases/p/c.yml", CASE);
    folder
        .run("judge p")
        .exits(2)
        .says("also has a case named c/one");
}

#[test]
fn a_bad_problem_is_refused_with_its_file_line_and_cause() {
    let folder = workspace();
    for (right, wrong, message) in [
        ("length: N", "length: M", "5:32: M is not under `sizes`"),
        ("0..100", "100..0", "2:23: the range 100..0 is empty"),
        ("0..100", "0..N", "2:23: the range of N depends on N itself"),
        (
            "distinct",
            "range",
            "5:53: `range` does not apply to the type string[]",
        ),
        (
            "a-z",
            "z-a",
            "4:53: the alphabet's range z-a runs backwards",
        ),
        (
            "output: int",
            "output: int\nreference: b.rs",
            "7:12: no solution is named b.rs",
        ),
        (
            "output: int",
            "output: int\nexpect: { a.rs: SLOW }",
            r#"7:17: "SLOW" is not a verdict"#,
        ),
        (
            "output: int",
            "output: int\nlimits: { time: soon }",
            r#"7:17: "soon" is not a length of time"#,
        ),
        ("output: int", "", "1:1: the key output is missing"),
    ] {
        folder.write("cases/p/problem.yaml", PROBLEM.replace(right, wrong));
        folder
            .run("list")
            .exits(2)
            .says(&format!("error: cases/p/problem.yaml:{message}"));
    }
    // A flag could still give the interactor, so only a command that runs solutions complains.
    let interactive = PROBLEM.replace("output: int", "output: int\ninteractive: true");
    folder.write("cases/p/problem.yaml", interactive);
    folder
        .run("judge p")
        .exits(2)
        .says("cases/p/problem.yaml:7:14: it is interactive, so it needs an interactor");
}

#[test]
fn typed_inputs_are_written_through_the_template() {
    let problem = "sizes: { N: 1..9, M: 0..9, W: 1..9 }
input:
  grid: { type: list, length: 2, of: { type: list, length: W, of: { type: char, alphabet: '.#' } } }
  edges: { type: list, length: M, of: { type: tuple, of: [&v { type: int, range: 1..N }, *v, { type: float, decimals: 2 }] }, graph: tree }
  names: string[]
stdin: |
  {N} {M}
  {grid}
  {edges}
  {names:lines}
tests: { count: 1..5, sum: { N: 4 } }
";
    let case = "name: one
input:
  - { N: 3, grid: [[., '#'], [., .]], edges: [[1, 2, 0.5], [3, 2, 7]], names: [a, b] }
  - { N: 1, grid: [[.], [.]], edges: [], names: [c] }
";
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", problem),
        ("cases/p/c.yaml", case),
        ("solutions/p/a.rs", ""),
    ]);
    assert_eq!(
        folder.run("gen p --case one").exits(0).text,
        "2\n3 2\n.#\n..\n1 2 0.50\n3 2 7.00\na\nb\n1 0\n.\n.\nc\n"
    );
    for (right, wrong, message) in [
        ("[3, 2, 7]", "[2, 1, 7]", "edges is in 2 pieces"),
        (
            "[3, 2, 7]",
            "[4, 2, 7]",
            "edges[1][0] is 4, outside 1..N (N = 3)",
        ),
        ("0.5", "0.125", "more than 2 decimals"),
        ("N: 1, ", "", "the key N is missing"),
        (
            "N: 1, grid: [[.], [.]], edges: []",
            "N: 2, grid: [[.], [.]], edges: [[1, 2, 0]]",
            "N adds up to 5 over the tests, more than 4",
        ),
    ] {
        folder.write("cases/p/c.yaml", case.replace(right, wrong));
        folder.run("list").exits(2).says(message);
    }
}

#[test]
fn files_past_the_limits_are_refused_under_a_cap_on_memory_and_time() {
    let folder = workspace();
    let aliases: String = (1..12)
        .map(|level| {
            format!(
                "k{level}: &k{level} [{}]\n",
                format!("*k{},", level - 1).repeat(400)
            )
        })
        .collect();
    for (text, message) in [
        ("[".repeat(1_000_000), "nest more than 64 deep"),
        (format!("{}x", "- ".repeat(100_000)), "recursion limit"),
        (
            format!("input: &k0 [{}]\n{aliases}", "1,".repeat(2000)),
            "aliases",
        ),
        (
            format!("- input: {{ words: [{}] }}", "hot, ".repeat(4 << 20)),
            "larger than the 8 MiB limit",
        ),
    ] {
        folder.write("cases/p/c.yaml", text);
        let mut capped = std::process::Command::new("sh");
        capped
            .args([
                "-c",
                "ulimit -v 1000000; ulimit -t 20; exec \"$0\" list",
                crate::support::LADDER,
            ])
            .current_dir(folder.path(""));
        crate::support::Ran::of(capped.output().unwrap())
            .exits(2)
            .says("cases/p/c.yaml")
            .says(message);
    }
}

#[test]
fn a_json_file_of_cases_is_judged_and_other_json_is_passed_over() {
    let folder = workspace();
    let case = r#"[{"input": {"first": "a", "words": ["b"]}, "expected": 9}]"#;
    folder.write("cases/p/d.json", format!("\u{feff}{case}\r\n"));
    folder.write(
        "cases/p/table.json",
        r#"{"name": "primes", "items": [2, 3]}"#,
    );
    folder.run("judge p --json cases/p/results.json").exits(1);
    folder.json("judge p").exits(1).gives("a.rs", "AC WA");

    for (right, wrong, message) in [
        ("}]", "},]", "d.json:1:"),
        ("}]", "}", "d.json:2:1: EOF"),
        (": 9", ":\n  9.5", "d.json:2:3: expected a whole number"),
        (
            ": 9",
            ": 9, \"Expected\": 1",
            "the key expected is given twice",
        ),
        ("\"a\"", "\"\\ud83d\"", "d.json:1:22:"),
        (
            "9",
            &format!("{}{}", "[".repeat(99), "]".repeat(99)),
            "nest more than 64",
        ),
    ] {
        folder.write("cases/p/d.json", case.replace(right, wrong));
        folder.run("judge p").exits(2).says(message);
    }
}

const CAT: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;

#[test]
fn a_programs_text_is_read_as_it_was_typed() {
    for (file, text, stdin) in [
        (
            "t.json",
            r#"[{"Input": "\ud83d\ude00", "EXPECTED": "x"}]"#,
            "😀\n",
        ),
        ("t.json.txt", r#"{"input": 1.50, "output": 1.5}"#, "1.50\n"),
        (
            "t.json",
            r#"{"input": 123456789012345678901234567890123456789012, "output": 0}"#,
            "123456789012345678901234567890123456789012\n",
        ),
        (
            "t.yaml",
            "- Input: 'Case #1' # why\n  Output: x",
            "Case #1\n",
        ),
        (
            "t.yaml",
            "- input: | # why\n    #.\n    . #\n  expected: x",
            "#.\n. #\n",
        ),
        (
            "t.yaml",
            "- input:\n    a#b\n  # why\n  expected: x\n# end",
            "a#b\n",
        ),
        (
            "t.yaml",
            "- input: \"1\\n\\\n    2\"\n  expected: x",
            "1\n2\n",
        ),
        (
            "t.yaml",
            "- input: '1\n\n    it''s\n\n    '\n  expected: x",
            "1\nit's\n",
        ),
        (
            "t.yaml",
            "- input: >\n    1 2\n\n    3\n  expected: >\n    x",
            "1 2\n3\n",
        ),
        (
            "t.yaml",
            "- expected: &both |\n    1\n    2\n  input: *both",
            "1\n2\n",
        ),
    ] {
        let folder = Folder::with(&[("a.rs", CAT), (file, text)]);
        assert_eq!(folder.run("gen a.rs --case 1").exits(0).text, stdin);
    }
}

#[test]
fn a_text_that_yaml_cuts_or_folds_is_refused() {
    const CUT: &str = "YAML takes a # in this text";
    const FOLDED: &str = "YAML joins the lines";
    for (value, place, why) in [
        (" Case #1: 3", "2", CUT),
        (" YES\t# why", "2", CUT),
        (" YES\n  ##\n  #.", "2", CUT),
        (" |\n  #.", "2", CUT),
        (" #1", "2", CUT),
        ("\n    #.\n    ..", "4", CUT),
        ("\n    2 2\n    #.\n    #.", "3", CUT),
        ("\n    2\n    1 2", "3", FOLDED),
        (" 2\n    1 2", "2", FOLDED),
        (" \"2\n    1 2\"", "2", FOLDED),
        (" 'it''s\n    1 2'", "2", FOLDED),
        (" >\n    2\n    1 2", "2", FOLDED),
    ] {
        for [other, key] in [["input", "expected"], ["expected", "input"]] {
            let text = format!("- {other}: 1\n  {key}:{value}\n");
            let ran = Folder::with(&[("a.rs", CAT), ("t.yaml", &text)]).run("judge a.rs");
            ran.exits(2).says(&format!("t.yaml:{place}:")).says(why);
        }
    }
    let folder = workspace();
    folder.write(
        "cases/p/c.yaml",
        CASE.replace("]", "] # two").replace(": 2", ": 2  # why"),
    );
    folder.json("judge p").exits(0).gives("a.rs", "AC");
    folder.write("cases/p/c.yaml", CASE.replace("hit", "hit #1"));
    folder
        .run("judge p")
        .exits(2)
        .says(&format!("c.yaml:3:12: {CUT}"));
}
