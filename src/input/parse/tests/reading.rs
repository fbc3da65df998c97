use crate::input::examples::{MAZES, QUERIES, described, read, schema_of};
use crate::input::rules::broken::guarantee;
use crate::input::schema::answer::Answer;

#[track_caller]
fn assert_same_rules(format: &str, plain: &str, pasted: &[&str]) {
    let essence = |constraints: &str| {
        let schema = schema_of(&described(&format!("{format}\n--\n{constraints}"))).clone();
        let conditions = Vec::from_iter(schema.rules.input.into_iter().map(|rule| rule.condition));
        (schema.sizes, schema.params, conditions)
    };
    for pasted in pasted {
        assert_eq!(essence(pasted), essence(plain), "{pasted}");
    }
}

#[test]
fn pasted_text_means_what_typed_text_does() {
    assert_same_rules(
        "n\na[n]",
        "1 <= n <= 200000\n-1000000000 <= a[i] <= 1000000000",
        &[
            "• 1 ≤ n ≤ 2·10⁵.\n• −10⁹ ≤ aᵢ ≤ 10⁹.",
            "* $1 \\le n \\le 2 \\cdot 10^5$\n* $-10^9 \\leq a\\_i \\leq 10^{9}$",
            "- 1 <= n <= 200,000;\n- `-1e9 <= a_{i} <= 1e9`",
            "(1≤n≤2×10^5)\n|a_i| ≤ 10<sup>9</sup>  # signed",
            "n >= 1, n <= 2e5\n-10**9 <= a_1, a_2, \\ldots, a_n <= 10**9",
            "1 <= n <= 200\\,000 and -1e9 <= a <= 1e9",
            "\u{a0}1 <= n <= 0.2e6, -1e9 <= a_i <= 1e9 (1 <= i <= n)",
        ],
    );
    assert_same_rules(
        "n\na[n]",
        "1 <= n <= 9\n1 <= a[i] <= 99\na is increasing",
        &[
            "1 <= n <= 9\n1 <= a_1 < a_2 < ... < a_n <= 99",
            "1 <= n <= 9\n1 <= a_i <= 99\na_i < a_{i+1} (1 <= i < n)",
            "1 <= n <= 9\n1 <= a_i <= 99\na_i ≠ a_j (i ≠ j)\na IS Sorted",
        ],
    );
    assert_same_rules(
        "n m\nm lines: x",
        "1 <= n <= 9\n0 <= m <= n*(n-1)/2\n1 <= x <= 2*n",
        &["1 <= n <= 9\n0 <= m <= \\frac{n(n-1)}{2}\n1 <= x_i <= 2n"],
    );
    assert_same_rules("x", "x in {1, 100, 1000}", &["x ∈ \\{1,100,1,000\\}"]);
}

#[test]
fn a_text_that_breaks_a_rule_is_told_its_line_and_the_rule() {
    let queries = described(QUERIES);
    assert!(read(&queries, "3 2 \n\n5  6 7\n1 2 9\n2 1 3\n\n").is_ok());
    for (text, complaint) in [
        (
            "3 2\n5 0 7\n1 2 9\n2 1 3\n",
            "line 2: `1 <= a[k], x <= 10^9` is broken: a[2] = 0",
        ),
        (
            "3 2\n5 6 7\n1 2 9\n2 3 1\n",
            "line 4: `1 <= l <= r <= n` is broken: l = 3, r = 1",
        ),
        (
            "3 2\n5 6 7\n1 4 9\n2 1 3\n",
            "line 3: `1 <= i <= n` is broken: i = 4, n = 3",
        ),
        (
            "3 2\n5 6 7\n1 2 9\n3 1 3\n",
            "line 4: expected a row of queries, which is (1, long, long) or (2, long, long), but found \"3\"",
        ),
        (
            "3 2\n5 6\n1 2 9\n2 1 3\n",
            "line 2: this line ends sooner than the format says",
        ),
        (
            "3 2 5 6 7\n1 2 9\n2 1 3\n",
            "line 1: this line has more values than the format says",
        ),
        (
            "3 1\n5 6 7\n1 2 9\n2 1 3\n",
            "line 4: expected the end of the input, but found \"2\"",
        ),
    ] {
        assert_eq!(read(&queries, text).unwrap_err(), complaint);
    }
    let mazes = described(MAZES);
    for (text, complaint) in [
        (
            "2\n1 2\nSE\n2 2\nS.\n..\n",
            "line 5: `count(grid, \"E\") == 1` is broken: the count = 0",
        ),
        (
            "1\n2 2\nSE\n...\n",
            "line 4: `len(row) == m` is broken: len(row) = 3, m = 2",
        ),
        (
            "1\n1 1\nS\n",
            "line 2: `2 <= n * m <= 2*10^5` is broken: n = 1, m = 1",
        ),
    ] {
        assert_eq!(read(&mazes, text).unwrap_err(), complaint);
    }
}

#[test]
fn each_kind_of_rule_accepts_and_refuses() {
    for (description, valid, invalid) in [
        ("n u v\n--\n1 ≤ u, v ≤ n, u ≠ v", "5 2 3", "5 35 3"),
        (
            "n u v w\n--\n1 ≤ u, v ≤ n, u < v, 1 ≤ w ≤ 9",
            "5 2 3 9",
            "5 2 6 9",
        ),
        ("n l r\n--\n1 ≤ l, r ≤ n, l ≤ r", "5 2 3", "5 3 2"),
        ("n a b\n--\n1 <= a <= n, b <= n", "5 4 -1", "5 4 6"),
        ("a b c\n--\na, b, c are distinct", "1 2 3", "1 2 1"),
        (
            "n\na[n]\n--\n0 = a_1 < a_2 < ... < a_n <= 9",
            "2\n0 5",
            "2\n1 5",
        ),
        ("n\na[n]\n--\na_2 < ... < a_n", "3\n9 1 2", "3\n0 2 1"),
        (
            "n\na[n]\n--\n1 <= a_2, ..., a_{n-1} <= 5",
            "3\n9 1 9",
            "3\n1 9 1",
        ),
        (
            "n\nn lines: w:string\n--\nw is distinct",
            "2\naa\nbb",
            "2\nab\nab",
        ),
        (
            "n\nn lines: w:string\n--\nw[j] is distinct",
            "2\nab\nab",
            "1\naa",
        ),
        (
            "n\nn lines: w:string\n--\nw_i != w_j (i != j)",
            "2\naa\nbb",
            "2\nab\nab",
        ),
        ("n k\n--\nk < \\frac{n}{2}", "3 1", "2 1"),
        ("n k\n--\n\\frac{n}{2} <= k <= ⌈n/2⌉", "3 2", "3 1"),
        ("s:string\n--\ns in \"a–c0..2\"", "b1", "–"),
        ("s:string\n--\ns in \"+-*/\"", "-*", ","),
        ("n\na[n]\n--\na is descending", "3\n2 2 1", "3\n2 1 2"),
        ("n\na[n]\n--\na is rotated", "3\n2 3 1", "3\n2 1 3"),
        ("n\na[n]\n--\na is permutation", "2\n2 1", "2\n1 0"),
        (
            "n\na[n]\n--\n0 <= a[i]\na is permutation",
            "2\n1 0",
            "2\n2 1",
        ),
        ("n\na[n]\n--\na[i] % 2 == 1", "2\n-3 1", "2\n1 -2"),
        ("n\na[n]\n--\nmax(a) - min(a) <= 1", "2\n4 5", "2\n4 6"),
        ("n\na[n]\n--\nsum(a[i] * i) == 5", "2\n1 2", "2\n2 1"),
        (
            "n\na[n]\n--\na[i] == -1 or 1 <= a[i] <= n",
            "2\n-1 2",
            "2\n0 2",
        ),
        (
            "n\na[n]\n--\n0 <= a[i] <= 9\na[i] < i (2 <= i <= n)",
            "2\n9 1",
            "2\n9 2",
        ),
        ("n\na[0..n]\n--\n0 <= a[i] <= i", "1\n0 1", "1\n1 1"),
        (
            "n\nn lines: x y\n--\nx is distinct",
            "2\n1 1\n2 1",
            "2\n1 1\n1 2",
        ),
        (
            "n\nn lines: x y\n--\nsum(x) <= 3\ncount(y, 0) == 1",
            "2\n1 0\n2 1",
            "2\n1 0\n2 0",
        ),
        (
            "n\nn lines: k b[k]\n--\nsum(b) <= 3",
            "2\n1 3\n2 1 2",
            "1\n2 2 2",
        ),
        (
            "n\nn lines: l r\n--\nr_{i-1} < l_i",
            "2\n1 2\n3 4",
            "2\n1 3\n3 4",
        ),
        (
            "n\nn lines: a b\nn lines: a b\n--\na_i < b_i",
            "1\n5 6\n1 2",
            "1\n1 2\n2 1",
        ),
        ("t tests: n\n--\nsum(n) <= 5\n1 <= n", "2\n2\n3", "2\n3\n3"),
        (
            "t tests: s:string\n--\nsum(|s|) <= 3",
            "2\na\nbb",
            "2\naa\nbb",
        ),
        ("s:string\n--\ns is brackets\ns in \"()[]\"", "([])", "([)]"),
        ("s:string\n--\ns matches /a|ab/", "ab", "abb"),
        (
            "s:string\n--\ns[i] in {\"0\", \"1\"}\ns[1] != \"0\"",
            "10",
            "01",
        ),
        ("op:string\n--\nop in {\"add\", \"cut\"}", "cut", "cat"),
        ("x:float\n--\n0 < x <= 1.5", "1.5", "0"),
        ("2 lines: g[2]\n--\ng[i][i] in {0}", "0 1\n2 0", "0 1\n2 3"),
        ("x\na[2]\n--\nx + 1 in a", "4\n9 5", "5\n9 5"),
        ("s:string\n--\n\"b\" in s", "abc", "aac"),
        ("a[2]\nb[2]\n--\nb[j] in a", "1 2\n2 2", "1 2\n2 3"),
        ("a[2]\nb[2]\n--\nb not in a", "1 2\n3 3", "1 2\n3 1"),
        (
            "a[2]\nb[2]\n--\na[i] != b[j] (1 <= i, j <= 2)",
            "1 2\n3 3",
            "1 2\n2 3",
        ),
        (
            "a[2]\nb[2]\n--\na[i] != b[j] (i != j)",
            "1 2\n1 2",
            "1 2\n2 3",
        ),
        ("a[2]\nb[2]\n--\na[i] < b[j]", "1 2\n3 3", "1 3\n2 4"),
        (
            "a[2]\nb[2]\n--\na[i] < b[j] (i < j)",
            "1 9\n0 2",
            "2 1\n9 2",
        ),
        (
            "a[2]\nb[2]:float\n--\na[i] != b[j]",
            "1 2\n3 1.5",
            "1 2\n3 1.0",
        ),
        ("a[3]\n--\na[i] > a[j] (1 <= i < j <= 3)", "3 2 1", "3 1 2"),
        ("a[3]\n--\ngcd(a[i], a[j]) == 1 (i != j)", "2 3 5", "2 3 4"),
        (
            "2 lines: u v\n--\n(u_i, v_i) != (v_j, u_j) (i != j)",
            "1 1\n1 2",
            "2 1\n1 2",
        ),
        (
            "2 lines: x y\ns t\n--\n(s, t) in (x, y)",
            "1 2\n3 4\n3 4",
            "1 2\n3 4\n1 4",
        ),
        (
            "2 lines: x y\ns t\n--\n(s, t) not in (x, y)",
            "1 2\n3 4\n1 4",
            "1 2\n3 4\n3 4",
        ),
        (
            "2 lines: u v\n--\n(v, u) not in (u, v)",
            "1 2\n2 3",
            "1 2\n2 1",
        ),
        ("a[3]\n--\ncount(a, x) == 1 (0 < x < 3)", "2 3 1", "2 2 1"),
        ("a[4]\n--\ncount(a, x) == 2", "7 9 9 7", "7 9 9 9"),
        ("a[3]\n--\ncount(a, x) >= 1 (1 <= x <= 2)", "2 9 1", "2 9 2"),
        ("k\na[3]\n--\n1 < count(a, k) < 3", "5\n5 1 5", "5\n5 5 5"),
        (
            "2 lines: g[2]\n--\ng[i][j] is distinct",
            "1 2\n3 4",
            "1 2\n3 1",
        ),
        (
            "e = 2 lines: u v\n--\n1 <= u, v <= 2\ne is simple, directed",
            "1 2\n2 1",
            "1 2\n1 2",
        ),
        (
            "q\nops = q lines: | 1 x | 2\n--\ncount(ops, 2) >= 1",
            "2\n1 2\n2",
            "1\n1 2",
        ),
        (
            "q\nq lines:\n  | x\n  | l r\n--\nl < r",
            "2\n5\n1 2",
            "2\n5\n2 1",
        ),
    ] {
        let interface = described(description);
        assert_eq!(read(&interface, valid).err(), None, "{description}");
        assert!(read(&interface, invalid).is_err(), "{description}");
    }
}

#[test]
fn a_guarantee_knows_a_printed_phrase_in_any_letter_case() {
    let interface = described("n\n--\nanswer != \"no answer\"\nanswer <= 9.5");
    let test = read(&interface, "1").unwrap().remove(0);
    let is_broken = |output: &'static str| {
        guarantee(schema_of(&interface), &test, &Answer::Text(output.into())).is_some()
    };
    assert_eq!(
        ["NO ANSWER\n", "1\n10\n", "no\n9 answer\n"].map(is_broken),
        [true, true, false]
    );
}
