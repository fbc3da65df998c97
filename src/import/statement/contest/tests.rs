//! Statements in the sites' layouts, written for these tests.

use super::read;

/// The lines of `format`, `constraints` and `check`, with no comments, joined by `; `.
fn described(page: &str) -> String {
    let problem = read(page).unwrap();
    assert_eq!(problem.unread, [""; 0], "{}", problem.description);
    let lines = problem
        .description
        .lines()
        .map(str::trim)
        .take_while(|line| *line != "unconfirmed:");
    Vec::from_iter(lines.filter(|line| !line.starts_with('#') && !line.ends_with(": |"))).join("; ")
}

fn in_markdown(constraints: &str, input: &str, sample: &str) -> String {
    format!(
        "## Constraints\n\n{constraints}\n\n## Input\n\n{input}\n\n## Output\n\nPrint it.\n\n```input1\n{sample}\n```\n\n```output1\n1\n```\n"
    )
}

#[test]
fn each_sites_page_gives_the_same_problem() {
    let atcoder = r#"<html><body><p>Time Limit: 3 sec / Memory Limit: 64 MiB</p><span class="lang-ja"><h3>入力</h3><pre>?</pre></span>
        <h3>Constraints</h3><ul><li><var>1 \leq n \leq 10^{5}</var></li><li><var>0\le a _ i\le 9</var></li><li>All input values are integers.</li></ul>
        <h3>Input</h3><p>The input is given from Standard Input in the following format:</p><pre><var>n</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var></pre><h3>Output</h3><p>Print it.</p>
        <h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>2
3 4</pre><h3>Sample Output 1</h3><pre>7</pre>"#;
    let codeforces = r#"<div><div>time limit per test</div>3 seconds</div><div><div>memory limit per test</div>64 megabytes</div>
        <div><div>input</div>standard input</div><div><div>output</div>standard output</div>
        <div><div>Input</div><p>The first line contains an integer $$$n$$$ ($$$1 \le n \le 10^5$$$)&nbsp;— the length.</p>
        <p>The next line contains <span class="tex-span"><i>n</i></span> integers $$$a_1, a_2, \dots, a_n$$$
        (<span class="tex-span">0 ≤ <i>a</i><sub><i>i</i></sub> ≤ 9</span>).</p></div><div>Output</div><p>Print it.</p>
        <div>Example</div><div>Input</div><pre><div>2</div><div>3 4</div></pre><div>Output</div><pre>7</pre>"#;
    let katex = |tex: &str| {
        format!(
            r#"<span class="math"><span class="katex"><math><semantics><mrow><mi>x</mi></mrow><annotation>{tex}</annotation></semantics></math><span class="katex-html">x</span></span></span>"#
        )
    };
    let cses = format!(
        "<ul><li>Time limit: 3.00 s</li><li>Memory limit: 64 MB</li></ul><h1>Input</h1><p>The first line has an integer {0}.</p>\
         <p>Then there are {0} integers {1}: the list.</p><h1>Output</h1><h1>Constraints</h1><ul><li>{2}</li><li>{3}</li></ul>\
         <h1>Example</h1><p>Input:</p><pre>2\n3 4</pre><p>Output:</p><pre>7</pre>",
        katex("n"),
        katex(r"a_1,\dots,a_n"),
        katex(r"1 \le n \le 10^5"),
        katex(r"0 \le a_i \le 9"),
    );
    let kattis = r#"<div>CPU Time limit 3 seconds</div><div>Memory limit 64 MB</div><h2>Input</h2>
        <p>The first line contains an integer $n$ ($1 \le n \le 10^5$). The second line
        contains $n$ integers $a_i$ ($0 \le a_i \le 9$).</p><h2>Output</h2>
        <table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>2
3 4</pre></td><td><pre>7</pre></td></tr></table>"#;
    let copied = "time limit per test3 seconds\nmemory limit per test64 megabytes\nInput\n\
        The first line contains an integer 𝑛 (1≤n≤105).\n\nThe second line contains n integers a1,a2,…,an (0≤ai≤9).\n\n\
        Output\nPrint it.\n\nExample\nInputCopy\n2\n3 4\nOutputCopy\n7\n";
    for page in [atcoder, codeforces, &cses, kattis, copied] {
        assert_eq!(
            described(page),
            "n; a[n]; 1 <= n <= 10^5; 0 <= a_i <= 9",
            "{page}"
        );
        let problem = read(page).unwrap().parsed;
        assert!(
            problem
                .problem_file()
                .text
                .contains("time: 3000ms, memory: 64MiB"),
            "{page}"
        );
        assert_eq!(
            [&problem.tests[0].input, &problem.tests[0].output],
            ["2\n3 4\n", "7\n"]
        );
    }
}

#[test]
fn a_story_may_give_the_bounds_and_a_heading_the_files() {
    let page = "There are $N$ cows ($1 \\leq N \\leq 100,000$).\n<div class='prob-in-spec'><h4>INPUT FORMAT (file herd.in):</h4>\n\
        The first line of input contains $N$.</div><h4>OUTPUT FORMAT (file herd.out):</h4>Print it.\n\
        <h4>SAMPLE INPUT:</h4><pre class='in'>\n5\n</pre><h4>SAMPLE OUTPUT:</h4><pre class='out'>\n4\n</pre>";
    assert_eq!(described(page), "N; 1 <= N <= 100,000");
    assert!(
        read(page)
            .unwrap()
            .parsed
            .problem_file()
            .text
            .contains(r#"input: "herd.in", output: "herd.out""#)
    );
}

#[test]
fn blocks_give_rows_grids_queries_and_tests() {
    for (constraints, block, sample, wanted) in [
        (
            "- $1 \\le H, W \\le 9$\n- $C_{i,j}$ is `#` or `.`.",
            "> $H$ $W$\n> $C_{1,1}C_{1,2}\\dots C_{1,W}$\n> $\\vdots$\n> $C_{H,1}C_{H,2}\\dots C_{H,W}$",
            "1 2\n#.",
            r##"H W; all_C = H lines: C:string; len(C) == W; 1 <= H, W <= 9; C in "#.""##,
        ),
        (
            "- $2 \\le N \\le 9$\n- $1 \\le u_i, v_i \\le N$\n- The given graph is a tree.",
            "> $N$\n> $u_1$ $v_1$\n> :\n> $u_{N-1}$ $v_{N-1}$",
            "2\n1 2",
            "N; N-1 lines: u v; 2 <= N <= 9; 1 <= u_i, v_i <= N; (u, v) is tree",
        ),
        (
            "- $1 \\le Q, x \\le 9$",
            "> $Q$\n> $\\mathrm{query}_1$\n> $\\vdots$\n> $\\mathrm{query}_Q$\n\nEach is in one of the following formats:\n\n> $1$ $x$\n> $2$",
            "2\n1 5\n2",
            "Q; queries = Q lines:; | 1 x; | 2; 1 <= Q, x <= 9",
        ),
        (
            "- $1 \\le T, P \\le 99$\n- $P$ is prime.",
            "> $T$\n> $case_1$\n> $\\vdots$\n> $case_T$\n\nEach is in the following format:\n\n> $P$",
            "1\n7",
            "T tests:; P; 1 <= T, P <= 99; P is prime",
        ),
    ] {
        assert_eq!(described(&in_markdown(constraints, block, sample)), wanted);
    }
}

#[test]
fn what_is_not_read_whole_is_unread() {
    for (rule, said) in [
        ("$N$ is the sum of two squares.", "sum of two squares"),
        ("$N \\le 9.000$", "thousands"),
        (
            "$N$ is the length of the longest run, and is odd.",
            "is odd",
        ),
        ("$N \\le 3$", "An example breaks this"),
        ("$N$ is $1$, $5$, or $2^{K}$.", "2^K"),
    ] {
        let problem = read(&in_markdown(
            &format!("- $1 \\le N \\le 9$\n- {rule}"),
            "> $N$",
            "5",
        ))
        .unwrap();
        assert!(
            matches!(&problem.unread[..], [line] if line.contains(said)),
            "{:?}",
            problem.unread
        );
    }
    let unbounded = read(&in_markdown("- $1 \\le N$", "> $N$", "5")).unwrap();
    assert!(unbounded.unread[0].contains("the greatest value of N"));
    let misfit = read(&in_markdown("- $1 \\le N \\le 9$", "> $N$", "5 6")).unwrap();
    assert!(!misfit.has_format && misfit.description.contains("? <= n <= ?"));
}

#[test]
fn the_output_section_says_how_answers_are_checked() {
    let page = |output: &str| {
        in_markdown("- $1 \\le N \\le 9$", "> $N$", "5").replace("Print it.", output)
    };
    assert!(
        described(&page("An absolute error of $10^{-6}$ is accepted."))
            .ends_with("check: { tolerance: 1e-6 }")
    );
    for several in [
        "If there are several answers, print any of them.",
        "If there are multiple ways to choose the smallest set, pick any of them.",
        "Of two equally good sets, you may choose any.",
        "You do not need to minimize the number of moves.",
    ] {
        assert!(read(&page(several)).unwrap().unread[0].contains("write a checker"));
    }
    assert!(
        read(&page("This is an interactive task."))
            .unwrap()
            .parsed
            .is_interactive()
    );
}

#[test]
fn a_copy_that_has_torn_its_exponents_off_is_refused() {
    let copy = "Constraints\n1≤N≤2×10 \n5\n \nInput\nN\nOutput\nPrint it.\nSample Input 1\n5\nSample Output 1\n1\n";
    assert!(
        read(copy)
            .err()
            .unwrap()
            .to_string()
            .contains("save the page")
    );
}

#[test]
fn no_word_that_narrows_a_list_is_lost() {
    let list = |adjective: &str, rest: &str| {
        let input = format!(
            "The first line has an integer $n$.\n\nThe next line has $n$ {adjective} integers $a_i$ {rest}"
        );
        read(&in_markdown(
            "- $1 \\le n \\le 10**5$\n- $-9 \\le a_i \\le 9$",
            &input,
            "2\n2 4",
        ))
        .unwrap()
    };
    let plain = list("non-zero", "").description;
    assert!(
        plain.contains("a[i] != 0") && plain.contains("10^5"),
        "{plain}"
    );
    for (adjective, rest) in [
        ("pairwise coprime", ""),
        ("", "— powers of two."),
        ("", "— the number of coins in each box, which is even."),
        (
            "",
            ". Note that the array is a zigzag and not necessarily distinct.",
        ),
    ] {
        assert_eq!(list(adjective, rest).unread.len(), 1, "{adjective}{rest}");
    }
}

#[test]
fn a_graph_that_is_called_undirected_is_never_directed() {
    let constraints = "- $2 \\le N, M \\le 9$\n- $1 \\le u_i, v_i \\le N$\n- The graph is simple.";
    let page = in_markdown(
        constraints,
        "> $N$ $M$\n> $u_1$ $v_1$\n> :\n> $u_M$ $v_M$",
        "3 2\n1 2\n2 3",
    );
    assert!(
        described(&format!(
            "Make an undirected graph into a directed one.\n\n{page}"
        ))
        .ends_with("(u, v) is simple")
    );
}

/// A statement whose section on input is prose, with its bounds in brackets.
fn in_prose(input: &str, sample: &str) -> String {
    in_markdown("", input, sample)
}

#[test]
fn prose_gives_rows_of_several_lines_forms_and_names_that_come_again() {
    for (input, sample, wanted) in [
        (
            "The first line has an integer $n\\ (1 \\le n \\le 9)$. The next $2n$ lines describe the teams. \
             The first line of each description contains an integer $k_i$ ($1 \\le k_i \\le 5$). \
             The second line contains $k_i$ integers from $0$ to $7$.",
            "2\n1\n7\n2\n0 3",
            "n tests:; k; x[k]; 1 <= n <= 9; 1 <= k <= 5; 0 <= x[i] <= 7",
        ),
        (
            "The first line contains an integer $1 \\le q \\le 9$. Each of the next $q$ lines has one of these forms:\n\n\
             - $1$ $x$ ($1 \\le x \\le 5$) — add it.\n- $2$ $x$ ($0 \\le x \\le 99$) — look for it.\n\n\
             There is at least one query of the second type.",
            "2\n1 5\n2 70",
            "q; queries = q lines:; | 1 x; | 2 x2; 1 <= q <= 9; 1 <= x <= 5; 0 <= x2 <= 99; count(queries, 2) >= 1",
        ),
        (
            "The first line contains two integers $n$ and $q$ ($2 \\le n, q \\le 9$). The next $n-1$ lines each contain two \
             distinct integers $u$ and $v$ ($1 \\le u, v \\le n$) — an edge. Each of the next $q$ lines contains $u$ and $v$ ($1 \\le u, v \\le n$).",
            "2 2\n1 2\n1 1\n2 1",
            "n q; n-1 lines: u v; q lines: u2 v2; 2 <= n, q <= 9; u != v; 1 <= u, v <= n; 1 <= u2, v2 <= n; (u, v) is tree",
        ),
        (
            "The first line contains an integer $n$ ($1 \\le n \\le 9$) — the length of the string. \
             The second line contains a string $s$, where $s_i = 1$ if the lamp is on, and $s_i = 0$ if not.",
            "3\n011",
            "n; s:string; 1 <= n <= 9; len(s) == n; s in \"01\"",
        ),
    ] {
        assert_eq!(described(&in_prose(input, sample)), wanted);
    }
}

#[test]
fn the_samples_give_what_the_prose_does_not_and_the_user_is_told() {
    let page = in_prose(
        "You get $n$ and $m$ ($1 \\le n, m \\le 9$), and after those the weights $w_i$ ($1 \\le w_i \\le 50$).",
        "3 7\n10 20 30",
    );
    assert_eq!(
        described(&page),
        "n m; w[n]; 1 <= n, m <= 9; 1 <= w_i <= 50"
    );
    assert!(read(&page).unwrap().notes[0].contains("from the samples"));
    let unnamed = in_prose(
        "The first line contains an integer $n$ ($2 \\le n \\le 9$). The next $n-1$ lines describe the edges of a tree.",
        "3\n1 2\n1 3",
    );
    assert_eq!(
        described(&unnamed),
        "n; n-1 lines: x y; 2 <= n <= 9; 1 <= x, y <= n; (x, y) is tree"
    );
}

fn with_two_lists(rule: &str) -> String {
    in_markdown(
        &format!("- $1 \\le N \\le 9$\n- $1 \\le A_i, B_i \\le 9$\n- {rule}"),
        "> $N$\n> $A_1$ $\\dots$ $A_{2N}$\n> $B_1$ $\\dots$ $B_N$",
        "2\n1 2 2 1\n3 4",
    )
}

#[test]
fn sentences_relate_lists_and_count_their_values() {
    for (rule, wanted) in [
        (
            "Each integer from $1$ to $N$ appears exactly twice in $A$.",
            "count(A, item) == 2 (1 <= item <= N)",
        ),
        (
            "$A_i \\ne B_j$ $(1 \\le i \\le 2N, 1 \\le j \\le N)$",
            "A_i != B_j",
        ),
        (
            "$B_1, \\dots, B_N$ are pairwise distinct and sorted in ascending order.",
            "B is distinct; B is sorted",
        ),
        ("$A_1 + A_2 + \\dots + A_{2N}$ is even.", "sum(A) % 2 == 0"),
        ("If $i < j$, then $B_i < B_j$.", "B_i < B_j (i < j)"),
        ("$N$ is even, but $A_i$ may be equal to $A_j$.", "N is even"),
    ] {
        let described = described(&with_two_lists(rule));
        assert!(
            described.ends_with(&format!("<= 9; {wanted}")),
            "{described}"
        );
    }
}

#[test]
fn a_sentence_that_only_looks_like_a_known_one_is_unread() {
    for rule in [
        "$A$ contains at least $1$ distinct integers.",
        "$A_1, \\dots, A_N$ are distinct.",
        "$B_i$ is even for $i \\ge 2$.",
        "$A$ is a mountain, and may contain duplicates.",
        "The sum of $A$ and $B$ is at most $99$.",
        "All the numbers are distinct.",
        "$N$ is at most <img class=\"tex-formula\">.",
    ] {
        assert_eq!(
            read(&with_two_lists(rule)).unwrap().unread.len(),
            1,
            "{rule}"
        );
    }
}

#[test]
fn each_output_belongs_to_its_own_input() {
    let head = "## Input\n\nOne line with an integer $n$ ($1 \\le n \\le 9$).\n\n## Output\n\nPrint it.\n\n";
    let samples = "```input1\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n4\n```\n";
    let tests = read(&format!("{head}{samples}")).unwrap().parsed.tests;
    let texts = Vec::from_iter(
        tests
            .iter()
            .flat_map(|one| [one.input.trim(), one.output.trim()]),
    );
    assert_eq!(texts, ["1", "3", "2", "4"]);
}

fn with_graph_and_queries(last: &str) -> String {
    let input = format!(
        "The first line has two integers $n$ and $m$ ($2 \\le n, m \\le 9$). Each of the next $m$ lines has two integers $u$ and $v$ \
         ($1 \\le u, v \\le n$) — a road. Each of the next $n$ lines has two integers $a$ and $b$ ($1 \\le a, b \\le n$). {last}"
    );
    in_prose(&input, "3 2\n1 2\n2 3\n1 3\n1 2\n2 3")
}

#[test]
fn a_rule_on_the_graph_is_about_its_edges_and_says_no_more_than_the_sentence() {
    let page = with_graph_and_queries("It is guaranteed that the graph is connected.");
    assert!(described(&page).ends_with("(u, v) is connected"));
    let page = with_graph_and_queries("There are no multiple edges.");
    let notes = read(&page).unwrap().notes;
    assert!(notes.concat().contains("(u, v) is simple"), "{notes:?}");
    assert!(described(&format!("Each road is one-way.\n\n{page}")).ends_with("(u, v) is distinct"));
}

#[test]
fn a_rule_is_not_lost_with_the_routine_words_around_it() {
    for sentence in [
        "The towns are numbered from $1$ to $n$, and it is guaranteed that the graph is planar.",
        "It is guaranteed that no road is listed twice in the lines that follow.",
        "A road cannot connect a town to itself, and two towns can have several roads.",
        "It is guaranteed that $a$ or $b$ is at least $2$.",
    ] {
        let unread = read(&with_graph_and_queries(sentence)).unwrap().unread;
        assert_eq!(unread.len(), 1, "{sentence}");
    }
}

#[test]
fn all_of_the_story_is_kept_and_its_likeliest_rule_comes_first() {
    let story = "The king looks at the map. ".repeat(20) + "No two towns have the same name;";
    let page = format!("{story}\n\n{}", with_graph_and_queries(""));
    let description = read(&page).unwrap().description;
    assert!(
        description.contains("not_read:\n    - \"No two towns"),
        "{description}"
    );
    assert_eq!(description.matches("The king").count(), 20);
}

#[test]
fn words_that_are_easily_misread_are_read_as_they_are_meant() {
    let page = |rule: &str| {
        let constraints = format!(
            "- $1 \\le N, K \\le 9$\n- $S_i$ is a string of length $2$ consisting of lowercase English letters.\n- {rule}"
        );
        in_markdown(
            &constraints,
            "> $N$ $K$\n> $S_1$\n> :\n> $S_N$",
            "2 5\nab\nba",
        )
    };
    for (rule, wanted) in [
        ("$S_i$ consists of distinct characters.", "S[j] is distinct"),
        (
            "$S_i$ contains both `a` and `b`.",
            "count(S, 'a') >= 1; count(S, 'b') >= 1",
        ),
        ("$S_i$ contains all of `a` and `b`.", "count(S, 'b') >= 1"),
        ("$N < K/2$", "N < ceil(K/2)"),
        ("$\\frac{N}{2} \\le K$", "ceil(\\frac{N}{2}) <= K"),
        ("$N \\le K/2$", "N <= K/2"),
    ] {
        let described = described(&page(rule));
        assert!(described.ends_with(wanted), "{described}");
    }
    assert!(described(&page("$K$ is a real number.")).starts_with("N K:float"));
    for rule in [
        "$S_i$ is sorted in ascending order.",
        "$S_i$ contains `a` and `b`.",
        "$K$ is not a multiple of $2$ and $5$.",
    ] {
        assert_eq!(read(&page(rule)).unwrap().unread.len(), 1, "{rule}");
    }
}

#[test]
fn a_chain_that_names_a_list_orders_it() {
    let input = "The first line has an integer $n$ ($1 \\le n \\le 9$). The next has $n$ integers $x_1 < x_2 < \\dots < x_n$ ($1 \\le x_i \\le 99$).";
    assert!(described(&in_prose(input, "2\n1 5")).contains("x_1 < x_2 < … < x_n"));
}
