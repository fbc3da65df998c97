use crate::input::check::conform::check_input;
use crate::input::examples::{GALLERY, described, read, schema_of, text_of, try_describe};
use crate::input::{Described, Interface, Rng, Scale, generate};

#[test]
fn a_fault_has_its_place_and_says_what_to_do() {
    for (text, line, offset, advice) in [
        ("n\n--\n1 <= n <=", 1, 9, "expected a number or a name"),
        ("n\n--\n1 <= N <= 5", 1, 5, "did you mean n?"),
        (
            "n\nnums[n]\n--\n1 <= num[i] <= 5",
            2,
            5,
            "did you mean nums?",
        ),
        ("n\na[n]\n--\n1 <= ai <= 5", 2, 5, "did you mean a[i]?"),
        ("n\na[m]", 1, 2, "m is not the name of a field"),
        ("s:strng", 0, 2, "did you mean string?"),
        ("n\nn lines u v", 1, 8, "expected `:`"),
        ("n\nn lines:", 1, 0, "expected the rows' fields"),
        (
            "n\na[n]\n--\n1 <= a_i <= 9 (0 <= i < n)",
            2,
            0,
            "count from 1",
        ),
        ("n\na[n]\n--\na[n+1] == 1", 2, 0, "a[0..n-1]"),
        (
            "f(a: int[]) -> int\n--\n1 <= a[i] (1 <= i <= a.length)",
            0,
            0,
            "count from 0",
        ),
        ("n\na[n]\n--\na_i != a_j (j = i+1)", 2, 0, "a[i+1]"),
        (
            "n\ng = n lines: a[n]\n--\ng[i][j] is sorted",
            2,
            11,
            "each row",
        ),
        ("n n", 0, 2, "another field"),
        ("n\na[n]\n--\na is sortd", 2, 5, "did you mean sorted?"),
        ("s\n--\ns in \"a-z\"", 1, 5, "x:string"),
        ("s:string\n--\n1 <= s <= 5", 1, 0, "len(s)"),
        ("s:string\n--\ns matches /a(/", 1, 11, "unclosed group"),
        ("n k\na[n]\n--\n1 <= a[k] <= 9", 2, 0, "k is a field"),
        (
            "n\n--\n1 <= n <= 5\nn >= 10",
            2,
            0,
            "`1 <= n <= 5` and `n >= 10` cannot be met together",
        ),
        (
            "n m\n--\n5 <= n, m\nn * m <= 20",
            2,
            0,
            "`5 <= n, m` and `n * m <= 20` cannot",
        ),
        (
            "n\n--\nn % 2 == 0\nn % 4 == 1",
            2,
            0,
            "`n % 2 == 0` and `n % 4 == 1` cannot",
        ),
        ("n\n--\n1 <= n <= 10^19", 1, 5, "64 bits"),
        ("n\n--\n- 10^9 <= n <= 10^9", 1, 0, "a bullet or a minus"),
        ("n\n--\nall the numbers are whole", 1, 4, "`unread`"),
        ("q\nq lines:\n | 1 x\n | 1 y", 2, 1, "cannot be told apart"),
        (
            "q\nq lines:\n | 1 x\n | 2 y\n--\nx < y",
            4,
            0,
            "never stand in one row",
        ),
        (
            "n\nn lines: x\nn lines: y\n--\nx + y != 5",
            3,
            0,
            "2,000 items",
        ),
        (
            "n\na[n]\n--\na[i] + a[j] != a[k]",
            2,
            0,
            "at most two lists",
        ),
        (
            "2 lines: a[2]\n--\ncount(a, x) <= 2",
            1,
            6,
            "only in a whole list",
        ),
        ("n\na[n]\n--\ncount(a, x) != 2", 2, 9, "only be bounded"),
        ("n\na[n]\n--\n\"x\" in a", 2, 7, "a list of such values"),
        ("n\ne = n lines: u v\n--\ne is tree", 2, 0, "1 <= u, v <= n"),
        (
            "f(k: int) -> int\n--\n1 <= k <= 1e10",
            0,
            5,
            "make it a long",
        ),
    ] {
        let fault = try_describe(text).err().unwrap_or_else(|| panic!("{text}"));
        assert!(fault.message.contains(advice), "{text}: {fault:?}");
        assert_eq!(
            (fault.place.line, fault.place.offset),
            (line, offset),
            "{text}: {fault:?}"
        );
    }
}

#[test]
fn rules_that_leave_no_room_are_named_when_an_input_is_made() {
    let interface = described("n\na[n]\n--\n5 <= n <= 9\n1 <= a[i] <= 3\na is distinct");
    let why = generate(schema_of(&interface), &mut Rng::new(0, 0), Scale::UpTo(5))
        .unwrap_err()
        .to_string();
    for rule in ["`5 <= n <= 9`", "`1 <= a[i] <= 3`", "`a is distinct`"] {
        assert!(why.contains(rule), "{why}");
    }
}

#[test]
fn the_deepest_expressions_are_read_and_deeper_ones_refused() {
    for (open, close) in [
        ("(", ")"),
        ("-", ""),
        ("abs(", ")"),
        ("|", ""),
        ("1^", ""),
        ("{", "}"),
        ("a[", "]"),
        ("2(", ")"),
    ] {
        let nested = |depth| {
            format!(
                "n\na[n]\n--\n{}n{} == 1",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        let refusal = |depth| {
            try_describe(&nested(depth))
                .err()
                .map(|fault| fault.message)
                .unwrap_or_default()
        };
        assert!(!refusal(100).contains("at most 100"));
        assert!(refusal(101).contains("at most 100 operators"));
    }
}

const PIECES: &str = "n m a k x s t i j l r u v row grid answer 0 1 2 10^5 1e9 1e18 -1 0.5 9223372036854775807 1e37 < <= == != >= , + - * / % ^ \
    ( ) [ ] { } | .. ... : = \" \"a\" \"()\" # ? _ \\ $ ⁵ ≤ é in is or and matches /a*/ lines: tests: :string :char :float \
    sum( min( max( len( count( abs( gcd( .length distinct sorted tree brackets permutation exists";

/// A description from the gallery, with a few words changed or lines taken from another.
fn mangled(rng: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut below = |count: usize| rng.below(count as u64) as usize;
    let mut lines: Vec<String> = GALLERY[below(GALLERY.len())]
        .lines()
        .map(String::from)
        .collect();
    for _ in 0..=below(3) {
        let at = below(lines.len());
        let mut words: Vec<&str> = lines[at].split(' ').collect();
        let word = below(words.len());
        match below(5) {
            0 => words.insert(word, pieces[below(pieces.len())]),
            1 | 2 => words[word] = pieces[below(pieces.len())],
            3 => words = Vec::new(),
            _ => {
                let others: Vec<&str> = GALLERY[below(GALLERY.len())].lines().collect();
                lines.push(others[below(others.len())].into());
                continue;
            }
        }
        lines[at] = words.join(" ");
    }
    lines.join("\n")
}

#[test]
fn no_text_makes_a_panic_or_an_invalid_input() {
    let mut rng = Rng::new(6, 0);
    let mut made = 0;
    let count = 6000;
    for _ in 0..count {
        let text = mangled(&mut rng);
        println!("{text}\n");
        let interface = match try_describe(&text) {
            Ok(Described::Complete(interface)) => interface,
            Ok(Described::Draft(_)) => continue,
            Err(fault) => {
                assert!(
                    !fault.message.is_empty() && fault.place.line < text.lines().count().max(1)
                );
                continue;
            }
        };
        // A bound may have become a vast least size, which is slow to make but no fault.
        let is_small = schema_of(&interface)
            .extents()
            .iter()
            .all(|(low, _)| *low < 100);
        if let Some(Ok(input)) =
            is_small.then(|| generate(schema_of(&interface), &mut rng, Scale::UpTo(5)))
        {
            check_input(schema_of(&interface), &input.tests).unwrap();
            if let Interface::Stdio(_) = *interface {
                assert_eq!(
                    read(&interface, &text_of(&interface, &input.tests)),
                    Ok(input.tests)
                );
            }
            made += 1;
        }
    }
    assert!(made > count / 20, "{made}");
}
