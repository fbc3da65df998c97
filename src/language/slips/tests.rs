use super::*;
use crate::input::Rng;
use crate::language::Languages;

fn slips_in(file: &str, source: &str) -> Vec<Slip> {
    let languages = Languages::new(&[]);
    let language = languages.of(file.as_ref()).unwrap();
    slips(source, language.syntax(), &language.recipe.slip_words)
}

#[track_caller]
fn check(file: &str, source: &str, made: &[&str], not_made: &[&str]) {
    let lines = Vec::from_iter(
        slips_in(file, source)
            .iter()
            .map(|slip| slip.lines(source).1.trim().to_string()),
    );
    for line in made {
        assert!(lines.contains(&line.to_string()), "no {line} in {lines:#?}");
    }
    for part in not_made {
        assert!(
            !lines.iter().any(|line| line.contains(part)),
            "{part} in {lines:#?}"
        );
    }
}

#[test]
fn python_has_a_slip_of_every_kind() {
    let source = "import a1, a2\nn, m = f()  # a < b\nbest = 10**18\nfor i in range(n):\n    if i < m and i != 3:\n        \
                  best = min(best, i * n // 2 + 1) % m\n";
    let made = [
        "if i <= m and i != 3:",
        "if False:",
        "if i < m:",
        "if i != 3:",
        "for i in range(n - 1):",
        "best = 10**9",
        "pass",
        "best = min(best, i * n // 2) % m",
        "best = min(best, i * n // 2 + 1)",
        "best = min(best, int(i * n / 2) + 1) % m",
        "best = max(best, i * n // 2 + 1) % m",
        "if i < n and i != 3:",
    ];
    check("a.py", source, &made, &["a <= b", "import"]);
    let dropped = slips_in("a.py", source)
        .into_iter()
        .filter(|slip| slip.kind == SlipKind::DroppedStatement);
    assert_eq!(Vec::from_iter(dropped.map(|slip| slip.line)), [6]);
}

#[test]
fn the_brackets_of_a_type_are_no_comparisons() {
    let source = "#define ll long long\nvector<pair<int, int>> v;\nlong long s = 1LL;\nif (a < b && c > d) s++;\n";
    let made = [
        "#define ll int",
        "int s = 1LL;",
        "long long s = 1;",
        "if (a <= b && c > d) s++;",
        "if (a < b && c > d) ;",
    ];
    check("a.cpp", source, &made, &["vector<=", "pair<="]);
}

#[test]
fn a_strict_language_is_narrowed_everywhere_at_once() {
    let source = "let s: i64 = 0;\nfor i in 0..n { s += a[i] as i64; }\nif let Some(x) = y {}\n";
    let slips = slips_in("a.rs", source);
    let narrowed = slips
        .iter()
        .find(|slip| slip.kind == SlipKind::NarrowerType)
        .unwrap();
    assert_eq!(narrowed.apply(source), source.replace("i64", "i32"));
    check(
        "a.rs",
        source,
        &[
            "for i in 0..=n { s += a[i] as i64; }",
            "for i in 0..n { ; }",
        ],
        &["if false"],
    );
}

#[test]
fn no_text_makes_the_finder_panic() {
    let pieces = "if while ( ) [ ] { } \n : ; % // - 1 + and && < > x y range abs , . = é long 9223372036854775807";
    let pieces = Vec::from_iter(pieces.split(' '));
    let rng = &mut Rng::new(1, 0);
    for _ in 0..1500 {
        let source =
            Vec::from_iter((0..rng.below(12)).map(|_| pieces[rng.index(pieces.len())])).join(" ");
        for slip in ["a.py", "a.cpp", "a.go"]
            .into_iter()
            .flat_map(|file| slips_in(file, &source))
        {
            let (before, after) = slip.lines(&source);
            assert!(
                source.contains(&before) && slip.apply(&source).contains(&after),
                "{source}"
            );
        }
    }
}
