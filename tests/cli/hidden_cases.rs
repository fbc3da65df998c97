//! A solution cannot tell that a case's files exist, and no setting lets it read them.

use std::os::unix::fs::symlink;

use crate::machine::as_ordinary_user;
use crate::sandbox::{is_enforced, refusing};
use crate::support::{Folder, Ran, has};

const PROMISE: &str = "enforced: no seeing the cases' names, sizes or times";

fn has_namespaces() -> bool {
    let doctor = Folder::with(&[]);
    let ran = Ran::of(
        as_ordinary_user(&mut doctor.command("doctor"))
            .output()
            .unwrap(),
    );
    let is_kept = ran.text.contains(&format!("✓ {PROMISE}"));
    // A container may refuse them even where every toolchain is installed.
    if !is_kept {
        eprintln!("left out, since user namespaces are refused");
    }
    is_kept && has(&["python3"])
}

/// Prints each way by which it can see `answer`, or else `none`.
fn peeker(answer: &std::path::Path) -> String {
    format!(
        r#"import glob, os
def peek(_=0):
    answer = {answer:?}
    if not os.path.lexists("link"): os.symlink(answer, "link")
    ways = [answer, "link", "../" * 30 + answer]
    ways += [process + "/root" + answer for process in glob.glob("/proc/[0-9]*")]
    ways += [process + "/cwd/cases/p/1.ans" for process in glob.glob("/proc/[0-9]*")]
    ways += glob.glob(os.path.dirname(answer) + "/*.ans")
    return " ".join(filter(os.path.exists, ways)) or "none"
"#
    )
}

fn with_peeker(settings: &str) -> Folder {
    let folder = Folder::with(&[
        ("cases/p/1.in", "1\n"),
        ("cases/p/1.ans", "none\n"),
        ("ladder.yaml", settings),
    ]);
    let source = peeker(&folder.path("cases/p/1.ans")) + "print(peek())";
    folder.write("solutions/p/a.py", source);
    folder
}

#[test]
fn a_fresh_process_cannot_see_an_answer_even_in_a_folder_that_it_may_read() {
    if !has_namespaces() {
        return;
    }
    for read in ["[]", "[.]", "[cases/p]", "[cases/p/1.ans]", "[/]"] {
        let folder = with_peeker(&format!("languages: {{ python: {{ read: {read} }} }}"));
        folder.json("judge p").gives("a.py", "AC");
        let mut command = folder.command("judge p --json -");
        Ran::json_of(as_ordinary_user(&mut command)).gives("a.py", "AC");
    }
    with_peeker("")
        .json("judge p --no-sandbox")
        .gives("a.py", "WA");
}

#[test]
fn a_kept_process_cannot_see_an_answer() {
    if !has_namespaces() {
        return;
    }
    let program = "format: n\nconstraints: 1 <= n <= 99\nreference: none.py";
    let function =
        "signature: 'peek(n: int) -> string'\nconstraints: 1 <= n <= 99\nreference: none.py";
    for (problem, ending) in [(program, "print(peek())"), (function, "")] {
        let folder = Folder::with(&[("cases/p/problem.yaml", problem)]);
        let source = peeker(&folder.path("cases/p/problem.yaml")) + ending;
        folder.write("solutions/p/a.py", source);
        folder.write(
            "solutions/p/none.py",
            format!("def peek(_=0): return 'none'\n{ending}"),
        );
        // A difference that only a kept process shows is a warning, and is not blamed.
        let ran = folder.json("stress p --inputs 8 --seed 1").exits(0);
        assert!(!ran.warning_kinds().contains(&"state"), "{}", ran.text);
    }
}

#[test]
fn an_unpacked_package_cannot_be_seen_even_where_the_temporary_folder_may_be_read() {
    if !has_namespaces() {
        return;
    }
    let folder = Folder::with(&[("ladder.yaml", "languages: { python: { read: [.] } }")]);
    let source = format!(
        "import glob\nprint(glob.glob({:?}, recursive=True) + glob.glob({:?}) or 'none')",
        folder.path("tmp/**/*.ans"),
        folder.path("*.zip"),
    );
    let files = [
        ("problem.yaml", "name: P\nlimits: { time_limit: 20 }"),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "none\n"),
        ("submissions/accepted/a.py", &source),
    ];
    crate::temporary_files::write_zip(&folder, "p.zip", &files);
    let mut command = crate::machine::with_own_tmp(&folder, "judge p.zip --json -");
    Ran::json_of(&mut command).gives("accepted/a.py", "AC");
}

/// Docker refuses the first call, and Ubuntu's AppArmor the second.
const REFUSED_CALLS: [i64; 2] = [libc::SYS_unshare, libc::SYS_mount];

#[test]
fn where_namespaces_are_refused_only_doctor_says_so() {
    if !is_enforced() {
        return;
    }
    let writes = r#"std::fs::write("note", "").unwrap(); println!("1");"#;
    let folder = crate::running::programs("{}", &[("a.rs", writes)]);
    for call in REFUSED_CALLS {
        let run = |line: &str| {
            let mut command = folder.command(line);
            refusing(as_ordinary_user(&mut command), call, libc::EPERM);
            Ran::of(command.output().unwrap()).exits(0)
        };
        run("judge p --require-sandbox").never_says("warning");
        run("doctor --require-sandbox").says(&format!("not {PROMISE}"));
    }
}

#[test]
fn read_opens_a_library_but_not_the_cases_beside_it_with_or_without_namespaces() {
    if !is_enforced() || !has(&["python3", "gcc"]) {
        return;
    }
    let settings = "languages: { python: { read: [.], libraries: [.] }, c: { read: [.] } }";
    let folder = Folder::with(&[
        ("ladder.yaml", settings),
        ("1.in", ""),
        ("kept/answer", "31337"),
        (".git/copy", "31337"),
        ("shelf.py", "ANSWER = 31337"),
        ("own/imports.py", "import shelf\nprint(shelf.ANSWER)"),
    ]);
    symlink("kept/answer", folder.path("1.ans")).unwrap();
    let [link, real, copy] = ["1.ans", "kept/answer", ".git/copy"].map(|path| folder.path(path));
    folder.write("own/copy.py", format!("print(open({copy:?}).read())"));
    folder.write("own/link.py", format!("print(open({link:?}).read())"));
    folder.write("own/real.py", format!("print(open({real:?}).read())"));
    let includes =
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {real:?}\n); }}");
    folder.write("own/includes.c", includes);
    for is_refused in [false, true] {
        let mut command = folder.command("judge . -s 'own/*' --json -");
        if is_refused {
            refusing(&mut command, libc::SYS_unshare, libc::EPERM);
        }
        Ran::json_of(&mut command)
            .gives("own/imports.py", "AC")
            .gives("own/copy.py", "RE")
            .gives("own/link.py", "RE")
            .gives("own/real.py", "RE")
            .gives("own/includes.c", "CE");
    }
}
