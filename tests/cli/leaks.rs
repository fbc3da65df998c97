//! State that leaks between a function's calls is its own fault, in every command.

use crate::support::{Folder, has};

#[test]
fn a_leak_fails_every_command_and_a_sound_cache_none() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "signature: 'double(n: int) -> int'\nconstraints: 1 <= n <= 999\n",
        ),
        ("cases/p/one.yaml", "{ input: [4], expected: 8 }"),
        (
            "solutions/p/leaky.py",
            "def double(n, kept=[]):\n    kept += [n, n]\n    return sum(kept)\n",
        ),
        (
            "solutions/p/cached.py",
            "def double(n, kept={}):\n    return kept.setdefault(n, 2 * n)\n",
        ),
        ("solutions/p/plain.py", "def double(n):\n    return n + n\n"),
    ]);
    for command in ["judge", "run", "compare"] {
        let ran = folder.json(command).exits(1).says("only after other calls");
        ran.gives("leaky.py", "WA").gives("cached.py", "AC");
    }
    let ran = folder
        .json("stress --seed 1 --inputs 50")
        .exits(1)
        .says("only after other calls");
    assert_eq!(ran.blamed(), ["leaky.py"]);
    assert!(folder.files("cases/p/regressions").is_empty());
}

#[test]
fn a_leak_shows_in_one_case_in_a_loop_and_between_two_that_agree() {
    if !has(&["python3"]) {
        return;
    }
    let total = "def f(n, kept=[]):\n    kept.append(n)\n    return max(kept)\n";
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "signature: 'f(n: int) -> int'\nconstraints: 1 <= n <= 10^9\nreference: a.py\n",
        ),
        (
            "cases/p/c.yaml",
            "[{ input: [5], expected: 5 }, { input: [2], expected: 2 }]",
        ),
        ("solutions/p/a.py", total),
        ("solutions/p/b.py", total),
        (
            "loops.py",
            "def f(n, seen=set()):\n    while n in seen: pass\n    seen.add(n)\n    return n\n",
        ),
    ]);
    folder
        .json("judge p -s b.py --case c/2")
        .exits(1)
        .gives("b.py", "WA");
    folder
        .json("judge p -s loops.py")
        .exits(1)
        .gives("loops.py", "TLE AC");
    let ran = folder
        .json("stress p -s b.py --seed 1 --inputs 100 -j 1")
        .exits(1);
    assert_eq!(ran.blamed(), ["b.py"]);
}
