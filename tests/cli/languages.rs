//! `ladder.yaml`, `--sanitize`, and toolchains that are missing.

use crate::support::{Folder, Ran, has};

/// A folder of one case whose answer is 1, and the given files.
fn answering_one(files: &[(&str, &str)]) -> Folder {
    let case = [("test/1.in", "1\n"), ("test/1.ans", "1\n")];
    Folder::with(&[&case, files].concat())
}

fn judge(folder: &Folder, arguments: &str) -> Ran {
    folder.json(&format!("judge test --time-limit 20s {arguments}"))
}

#[test]
fn flags_replace_the_usual_ones_and_a_change_builds_again() {
    let source = r#"fn main() { println!("{}", cfg!(mine) as u8); }"#;
    let folder = answering_one(&[("a.rs", source)]);
    judge(&folder, "-s a.rs").gives("a.rs", "WA");
    folder.write("ladder.yaml", "languages: { rust: { flags: --cfg mine } }");
    judge(&folder, "-s a.rs").gives("a.rs", "AC");
}

#[test]
fn an_older_cpp_standard_with_strict_warnings_can_be_chosen() {
    if has(&["g++"]) {
        let source =
            "#include <cstdio>\nint main() { std::printf(\"%d\", __cplusplus == 201103); }";
        let settings = "languages: { cpp: { flags: [-std=c++11, -Wall, -Wextra, -Werror] } }";
        let folder = answering_one(&[("a.cpp", source), ("ladder.yaml", settings)]);
        judge(&folder, "-s a.cpp").gives("a.cpp", "AC");
    }
}

#[test]
fn another_python_can_be_chosen_and_its_packages_are_found() {
    if has(&["python3"]) {
        let folder = answering_one(&[("a.py", "from mine import ONE\nprint(ONE)")]);
        let script = "import pathlib, sysconfig, venv
venv.create('env', symlinks=True)
packages = sysconfig.get_path('purelib', 'posix_prefix', {'base': 'env'})
pathlib.Path(packages, 'mine.py').write_text('ONE = 1')";
        let mut python = std::process::Command::new("python3");
        python.args(["-c", script]).current_dir(folder.path(""));
        assert!(python.status().unwrap().success());
        judge(&folder, "-s a.py").gives("a.py", "RE");
        folder.write(
            "ladder.yaml",
            "languages: { python: { tool: env/bin/python3 } }",
        );
        judge(&folder, "-s a.py").gives("a.py", "AC");
    }
}

#[test]
fn a_language_can_be_added_with_or_without_a_build() {
    let settings = "languages:
      sed: { extensions: [.sed], run: 'sed -f {source}' }
      copied:
        extensions: copied
        build: cp {source} {dir}/copy.sed
        run: sed -f {dir}/copy.sed";
    let folder = answering_one(&[
        ("ladder.yaml", settings),
        ("right.sed", "s/x/y/"),
        ("wrong.sed", "s/1/2/"),
        ("right.copied", "s/x/y/"),
    ]);
    judge(&folder, "-s right.sed -s wrong.sed -s right.copied")
        .gives("right.sed", "AC")
        .gives("wrong.sed", "WA")
        .gives("right.copied", "AC");
}

#[test]
fn a_missing_toolchain_skips_and_says_what_to_install() {
    let folder = answering_one(&[
        (
            "ladder.yaml",
            "languages: { java: { tool: no-such-javac } }",
        ),
        ("a.java", ""),
        ("a.hs", ""),
        ("a.py", ""),
        ("a.rs", r#"fn main() { println!("1"); }"#),
    ]);
    judge(&folder, "-s a.java -s a.hs -s a.rs")
        .gives("a.java", "skipped")
        .explains("a.java", "install no-such-javac")
        .gives("a.hs", "skipped")
        .explains("a.hs", "add it to ladder.yaml")
        .exits(0);
    // With nothing else to judge, nothing was checked.
    Ran::json_of(
        folder
            .command("--json - judge test -s a.py")
            .env("PATH", ""),
    )
    .gives("a.py", "skipped")
    .explains("a.py", "install Python 3.9 or later")
    .exits(2);
}

#[test]
fn bad_settings_are_placed_and_explained() {
    for (language, why) in [
        ("cpp: { flag: -O0 }", "flags"),
        ("cpp: { run: x }", "cpp is built in"),
        ("go: { run: x }", "needs `extensions` and `run`"),
        ("cpp: { flags: '\"-O0' }", "a quote is not closed"),
    ] {
        let settings = format!("languages:\n  {language}\n");
        let folder = answering_one(&[("ladder.yaml", &settings), ("a.rs", "")]);
        folder
            .run("judge test -s a.rs")
            .exits(2)
            .says("ladder.yaml:2:")
            .says(why);
    }
}

#[test]
fn sanitizing_rust_catches_overflow() {
    let source = "fn main() {
        let big = std::hint::black_box(u8::MAX);
        println!(\"{}\", big + 2);
    }";
    let folder = answering_one(&[("a.rs", source)]);
    judge(&folder, "-s a.rs").gives("a.rs", "AC");
    let ran = judge(&folder, "-s a.rs --sanitize").gives("a.rs", "RE");
    ran.explains("a.rs", "a.rs:3").explains("a.rs", "overflow");
}

#[test]
fn sanitizing_c_and_cpp_catches_undefined_behaviour_and_forgives_leaks() {
    if !has(&["gcc", "g++"]) {
        return;
    }
    let program = |fault: &str| {
        let start =
            "int main(void) { int one = getchar() - '0', *volatile cell = (int*)calloc(1, 4);";
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n{start}\n{fault}\nprintf(\"%d\", *cell); }}"
        )
    };
    let folder = answering_one(&[
        ("leaks.c", &program("*cell = one;")),
        ("overflows.c", &program("*cell = 2147483647 + one;")),
        (
            "freed.cpp",
            &program("free(cell); one = *cell; putchar(one);"),
        ),
    ]);
    judge(&folder, "-s leaks.c -s overflows.c -s freed.cpp --sanitize")
        .gives("leaks.c", "AC")
        .gives("overflows.c", "RE")
        .explains("overflows.c", "overflows.c:4")
        .gives("freed.cpp", "RE")
        .explains("freed.cpp", "heap-use-after-free")
        .explains("freed.cpp", "freed.cpp:4");
}
