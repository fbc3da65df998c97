//! Under `judged: round trip`, nothing but the encoding passes from one half to the other.

use crate::support::{Folder, has};

const CODEC: &str = "class: Codec()
methods: ['encode(n: int) -> string', 'decode(text: string) -> int']
constraints: 1 <= n <= 99
limits: { time: 20s }
judged: round trip";

/// `ENCODED` is an awkward text that ends with the number, and `DECODED` gives that back.
fn check(tool: &str, extension: &str, template: &str, [encoded, decoded]: [&str; 2]) {
    if !has(&[tool]) {
        return;
    }
    let source = |decoded| {
        template
            .replace("ENCODED", encoded)
            .replace("DECODED", decoded)
    };
    let [honest, hides] = ["honest", "hides"].map(|name| format!("{name}.{extension}"));
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", CODEC),
        ("cases/p/c.yaml", "input: { n: 42 }"),
    ]);
    folder.write(&format!("solutions/p/{honest}"), source(decoded));
    folder.write(&format!("solutions/p/{hides}"), source("kept"));
    folder
        .json("judge p")
        .gives(&honest, "AC")
        .gives(&hides, "WA");
    let executed = folder.piped(&format!("exec p -s {honest}"), r#"{"n": 42}"#);
    assert_eq!(executed.stdout, b"42\n", "{executed:?}");

    folder.write("cases/p/problem.yaml", format!("{CODEC} on one object"));
    folder
        .json("judge p")
        .gives(&honest, "AC")
        .gives(&hides, "AC");

    folder.write("cases/p/problem.yaml", CODEC);
    std::fs::remove_file(folder.path("cases/p/c.yaml")).unwrap();
    assert_eq!(
        folder.json("stress p --seed 1 --inputs 30").blamed(),
        [hides]
    );
}

#[test]
fn in_rust() {
    let template = "static mut KEPT: i32 = 0; struct Codec; impl Codec {
        fn encode(&self, n: i32) -> String { unsafe { KEPT = n }; ENCODED }
        fn decode(&self, text: String) -> i32 { let kept = unsafe { KEPT }; DECODED } }";
    check(
        "rustc",
        "rs",
        template,
        [r#"format!("\"\\\n\0é{n}")"#, "text[6..].parse().unwrap()"],
    );
}

#[test]
fn in_cpp() {
    let template = "int kept; struct Codec {
        string encode(int n) { kept = n; return ENCODED; }
        int decode(string text) { return DECODED; } };";
    check(
        "g++",
        "cpp",
        template,
        [
            r#"string("\"\\\0\xff", 4) + to_string(n)"#,
            "stoi(text.substr(4))",
        ],
    );
}

#[test]
fn in_go() {
    let template = "var kept int\ntype Codec struct{}\nfunc Constructor() Codec { return Codec{} }
        func (c *Codec) encode(n int) string { kept = n; return ENCODED }
        func (c *Codec) decode(text string) int { return DECODED }";
    check(
        "go",
        "go",
        template,
        [r#""\"\\\x00\xff" + string(rune(n))"#, "int(text[4])"],
    );
}

#[test]
fn in_java() {
    let template = "class Codec { static int kept;
        String encode(int n) { kept = n; return ENCODED; }
        int decode(String text) { return DECODED; } }";
    check(
        "javac",
        "java",
        template,
        [
            r#""\"\\\0" + (char) (0xd800 + n)"#,
            "text.charAt(3) - 0xd800",
        ],
    );
}

#[test]
fn in_javascript() {
    let template =
        "let kept = 0;\nconst encode = (n) => (kept = n, ENCODED), decode = (text) => DECODED;";
    check(
        "node",
        "js",
        template,
        [r#"'"1234567890123456789\\\n\ud800' + n"#, "+text.slice(23)"],
    );
}

#[test]
fn in_python() {
    let template = "kept = 0\nclass Codec:
    def encode(self, n):
        global kept
        kept = n
        return ENCODED
    def decode(self, text): return DECODED";
    check(
        "python3",
        "py",
        template,
        [r#"'"\\\n\ud800' + str(n)"#, "int(text[4:])"],
    );
}

#[test]
fn an_encoding_may_be_nodes() {
    if has(&["python3"]) {
        let problem = "class: Codec()\njudged: round trip
methods: ['encode(items: int[]) -> ListNode', 'decode(head: ListNode) -> int[]']";
        let source = "class Codec:
    def encode(self, items): return ListNode(items[0], self.encode(items[1:])) if items else None
    def decode(self, head): return [head.val] + self.decode(head.next) if head else []";
        Folder::with(&[
            ("cases/p/problem.yaml", problem),
            (
                "cases/p/c.yaml",
                "- input: { items: [3, 1, 2] }\n- input: { items: [] }",
            ),
            ("solutions/p/a.py", source),
        ])
        .json("judge p")
        .gives("a.py", "AC AC");
    }
}
