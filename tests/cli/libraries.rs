//! A solution builds with its owner's library, and is built again when that changes. It still
//! cannot read a case, another submission or a private file.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, Ran, has};

/// Judges `p/NAME`, then changes the 7 in the library to 8, and judges it again.
#[track_caller]
fn follows(name: &str, source: &str, library: (&str, &str), others: &[(&str, &str)]) {
    let path = format!("p/{name}");
    let folder = Folder::adding(&[&[(&*path, source), library], others].concat());
    let judge = || {
        let mut command = folder.command(&format!("judge test -s {path} --time-limit 20 --json -"));
        for variable in ["CPLUS_INCLUDE_PATH", "PYTHONPATH"] {
            command.env(variable, folder.path("on-path"));
        }
        Ran::json_of(&mut command)
    };
    judge().gives(&path, "AC");
    folder.write(library.0, library.1.replace('7', "8"));
    judge().gives(&path, "WA");
}

fn including(header: &str) -> String {
    format!("#include <stdio.h>\n#include {header}\nint main() {{ printf(\"%d\", seven()); }}")
}

const SEVEN: &str = "int seven() { return 7; }";

#[test]
fn c_and_cpp_find_headers_where_their_compiler_would() {
    if !has(&["g++"]) {
        return;
    }
    for (header, file) in [
        (r#""template.cpp""#, "p/template.cpp"),
        (r#""../lib/Seven.h""#, "lib/Seven.h"),
        ("<seven.hpp>", "on-path/seven.hpp"),
    ] {
        follows("a.cpp", &including(header), (file, SEVEN), &[]);
    }
    for root in ["p", "on-path"] {
        let all = format!("{root}/atcoder/all");
        follows(
            "a.cpp",
            &including("<atcoder/all>"),
            (&format!("{root}/atcoder/seven.hpp"), SEVEN),
            &[(&all, "#include <atcoder/seven.hpp>")],
        );
    }
    for settings in [
        "libraries: [lib]",
        "flags: -Ilib",
        "flags: -I lib, read: lib",
    ] {
        let settings = format!("languages: {{ c: {{ {settings} }} }}");
        let others = [("ladder.yaml", &*settings)];
        follows("a.c", &including("<7.h>"), ("lib/7.h", SEVEN), &others);
    }
}

#[test]
fn python_imports_its_neighbours_and_its_search_path() {
    if !has(&["python3"]) {
        return;
    }
    let settings = [("ladder.yaml", "languages: { python: { libraries: lib } }")];
    for (import, file) in [
        ("import mylib", "p/mylib.py"),
        ("import mylib", "on-path/mylib.py"),
        ("import mylib", "lib/mylib/__init__.py"),
        ("from tools import numbers as mylib", "p/tools/numbers.py"),
        (
            "import sys; sys.path.append('../up'); import mylib",
            "up/mylib.py",
        ),
    ] {
        let source = format!("{import}\nprint(mylib.SEVEN)");
        let others = [settings[0], ("lib/README.md", "")];
        follows("a.py", &source, (file, "SEVEN = 7"), &others);
    }
}

#[test]
fn rust_has_its_modules() {
    let source = r#"mod x; fn main() { println!("{}", x::SEVEN) }"#;
    let seven = "pub const SEVEN: u8 = 7;";
    follows("a.rs", source, ("p/x.rs", seven), &[]);
    let outer = [("p/x/mod.rs", "mod y; pub use y::*;")];
    follows("a.rs", source, ("p/x/y.rs", seven), &outer);
}

#[test]
fn rust_in_a_cargo_project_has_its_crates() {
    let manifest = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
    };
    let own = manifest(
        "p",
        "[dependencies]\nmy-lib = { path = '../lib' }\nunused = '99'",
    );
    follows(
        "src/bin/a.rs",
        r#"fn main() { println!("{}", my_lib::SEVEN) }"#,
        ("lib/src/lib.rs", "pub const SEVEN: u8 = 7;"),
        &[
            ("p/Cargo.toml", &own),
            ("lib/Cargo.toml", &manifest("my-lib", "")),
        ],
    );
    // The tests' own build has downloaded this crate.
    let folder = Folder::adding(&[
        (
            "Cargo.toml",
            &manifest("p", "[dependencies]\nshlex = '*'\nno-such-crate = '1'"),
        ),
        (
            "src/a.rs",
            r#"fn main() { println!("{}", shlex::split("'7'").unwrap()[0]) }"#,
        ),
        ("src/b.rs", "use no_such_crate::*; fn main() {}"),
    ]);
    folder
        .json("judge test -s src/a.rs -s src/b.rs")
        .gives("src/a.rs", "AC")
        .gives("src/b.rs", "skipped")
        .says("run `cargo fetch`");
}

#[test]
fn java_has_its_other_classes_and_packages() {
    if !has(&["javac"]) {
        return;
    }
    let main = "public class Main { public static void main(String[] a) { System.out.println(Lib.seven()); } }";
    let lib = "public class Lib { public static int seven() { return 7; } }";
    follows("Main.java", main, ("p/Lib.java", lib), &[]);
    follows(
        "contest/Main.java",
        &format!("package contest;\nimport tools.Lib;\n{main}"),
        ("p/tools/Lib.java", &format!("package tools;\n{lib}")),
        &[],
    );
}

#[test]
fn javascript_has_its_modules() {
    if has(&["node"]) {
        let source = "console.log(require('./lib').seven)";
        follows("a.js", source, ("p/lib.js", "exports.seven = 7"), &[]);
        let source = "import{seven}from'../lib.mjs';console.log(seven)";
        follows("a.mjs", source, ("lib.mjs", "export const seven = 7"), &[]);
    }
}

#[test]
fn a_library_among_the_solutions_is_not_judged() {
    let folder = Folder::with(&[
        ("cases/p/1.in", ""),
        ("cases/p/1.ans", "7"),
        (
            "solutions/p/a.rs",
            r#"mod x; fn main() { println!("{}", x::SEVEN) }"#,
        ),
        ("solutions/p/x.rs", "pub const SEVEN: u8 = 7;"),
    ]);
    let ran = folder.json("judge p --strict").exits(0);
    ran.gives("a.rs", "AC").gives("x.rs", "");
    // One that nothing includes may be a solution whose `main` is missing.
    folder.write("solutions/p/y.rs", "pub const EIGHT: u8 = 8;");
    folder.json("judge p").exits(1).gives("y.rs", "CE");
}

#[test]
fn a_refused_file_is_named_with_the_setting_and_never_shown() {
    if !has(&["gcc"]) {
        return;
    }
    let secret = "int seven() { return 7; } // 31337";
    let program = format!("{secret}\nint main() {{}}");
    let folder = Folder::adding(&[
        (".ssh/key.h", secret),
        ("closed/key.h", secret),
        ("home/passwords.txt", secret),
        ("bob/b.c", &program),
        ("bob/bobs.h", secret),
        ("carol/c.c", &program),
        ("test/2.in", secret),
    ]);
    let only_owner = std::fs::Permissions::from_mode(0o700);
    std::fs::set_permissions(folder.path("closed"), only_owner).unwrap();
    for (file, why) in [
        (".ssh/key.h", "is hidden or private"),
        ("closed/key.h", "is hidden or private"),
        ("home/passwords.txt", "is not a header or a source"),
        ("bob/b.c", "is another submission"),
        (
            "bob/bobs.h",
            "lies with the cases or with another submission",
        ),
        ("carol/c.c", "is a whole program"),
        ("test/2.in", "is part of a case"),
    ] {
        folder.write("alice/a.c", including(&format!("\"../{file}\"")));
        let ran = folder.json("judge test -s alice/a.c -s bob/b.c --case 1");
        let message = ran.rows("results", "alice/a.c")[0]["detail"].to_string();
        assert!(message.contains(&format!("{file} {why}")), "{message}");
        ran.gives("alice/a.c", "CE")
            .says("libraries")
            .never_says("31337");
    }
    folder.write(
        "ladder.yaml",
        "languages: { c: { libraries: [., closed] } }",
    );
    for (file, verdict) in [
        ("closed/key.h", "AC"),
        ("test/2.in", "CE"),
        (".ssh/key.h", "CE"),
    ] {
        folder.write("alice/a.c", including(&format!("\"../{file}\"")));
        folder
            .json("judge test -s alice/a.c --case 1")
            .gives("alice/a.c", verdict);
    }
}

#[test]
fn a_library_keeps_its_place_on_the_search_path() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let beside = [("p/seven.h", "int seven() { return 0; }")];
    follows(
        "a.c",
        &including("<seven.h>"),
        ("lib/seven.h", SEVEN),
        &[
            beside[0],
            ("ladder.yaml", "languages: { c: { libraries: lib } }"),
        ],
    );
    let first = "import sys\nsys.path.insert(0, 'lib')\nfrom seven import N\nprint(N)";
    follows(
        "a.py",
        first,
        ("p/lib/seven.py", "N = 7"),
        &[("p/seven.py", "N = 0")],
    );
    let last = "import sys\nsys.path.append('lib')\nfrom bisect import insort\nfrom seven import N\nprint(N)";
    follows(
        "a.py",
        last,
        ("p/lib/seven.py", "N = 7"),
        &[("p/lib/bisect.py", "")],
    );
    let all = [("p/lib/__init__.py", "__all__ = ['seven']")];
    follows(
        "a.py",
        "from lib import *\nprint(seven.N)",
        ("p/lib/seven.py", "N = 7"),
        &all,
    );
}

#[test]
fn a_file_may_include_itself_and_has_its_projects_default_features() {
    let source = "#if !__INCLUDE_LEVEL__\n#include \"a.c\"\nint main() { printf(\"%d\", seven()); }\n\
                  #else\n#include <stdio.h>\n#include \"seven.h\"\n#endif";
    if has(&["gcc"]) {
        follows("a.c", source, ("p/seven.h", SEVEN), &[]);
    }
    let manifest =
        "[package]\nname = 'p'\n[features]\ndefault = ['fast']\nfast = ['n7']\nn7 = []\nn8 = []";
    let source = r#"fn main() { println!("{}", if cfg!(feature = "n7") { 7 } else { 0 }) }"#;
    follows("a.rs", source, ("p/Cargo.toml", manifest), &[]);
}
