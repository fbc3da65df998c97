//! Rewrites the formulas that statements use, and that the notation spells in another way.

use super::names::Names;
use super::predicate::{self, graphs_are};
use super::subject::Subject;
use crate::import::statement::pattern::pattern;

/// A formula that needs no rewrite is tried as it stands.
pub fn read(formula: &str, names: &Names) -> Vec<String> {
    let rewrites = [
        choice,
        letter_range,
        long_number,
        implication,
        no_edge_twice,
        distinct_cells,
        rounded_up,
        rising,
        first_row,
        long_equation,
        field_alias,
    ];
    let formula =
        pattern!(r"^- |, and| x 10\^|\)[A-Za-z]\b|\}, ?(?:\d+ <|\|)|, TERM ?\\in\b|\), ?\(")
            .replace_all(formula, |found: &regex::Captures| match &found[0] {
                "- " => "-".into(),
                ", and" => " and".into(),
                " x 10^" => " * 10^".into(),
                product if product.starts_with(')') && product.len() == 2 => {
                    product.replace(')', ")*")
                }
                set if set.starts_with('}') && formula.contains("\\in") => {
                    set.replacen(',', " and ", 1)
                }
                set if set.ends_with("in")
                    && formula[..found.get_match().start()].contains('<') =>
                {
                    set.replacen(',', " and", 1)
                }
                comma if comma.starts_with(')') && formula.matches("!=").count() > 1 => {
                    comma.replace(',', " and ")
                }
                comma => comma.to_string(),
            });
    let lines = rewrites.iter().find_map(|rewrite| rewrite(&formula, names));
    lines.unwrap_or_else(|| vec![formula.into()])
}

fn said_of(subject: &str, words: &str, names: &Names) -> Option<Vec<String>> {
    predicate::read(words, &Subject::read(subject, names)?, names)
}

/// `x = 0 or 1`, `c_i = 1, 2`, and `s[i] == 'L' or s[i] == 'R'`
fn choice(formula: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^(TERM) ?==? ?(.*)").captures(formula)?;
    let values = pattern!(r"(TERM) ?==? ?").replace_all(&found[2], |again: &regex::Captures| {
        if again[1] == found[1] { "" } else { "?" }
    });
    pattern!(r"^LITERAL(?:(?:,? or |, ?)LITERAL)+$")
        .find(&values)
        .filter(|_| !pattern!(r"\d,\d\d\d").is_match(&values))?;
    said_of(&found[1], &values, names)
}

/// `'a' <= s[i] <= 'z'`, and `0 <= s[i] <= 1` where the digits are a string
fn letter_range(formula: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^(?:'(\w)'|(\d)) <= (TERM) <= '?(\w)'?$").captures(formula)?;
    let subject = Subject::read(&found[3], names).filter(|own| own.terms[0].is_of_letters())?;
    let first = found.get(1).or(found.get(2))?.as_str();
    subject.each(&format!("@ in \"{first}-{}\"", &found[4]), |term| {
        term.string()
    })
}

/// A number of more than 64 bits is a string of digits, which falls short of the bound by one at most.
fn long_number(formula: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^([01]) <= (TERMS) <=? 10\^\{?(\d\d+|19)\}?$").captures(formula)?;
    let zero = if &found[1] == "0" { "0|" } else { "" };
    let template = format!("@ matches /{zero}[1-9][0-9]*/\nlen(@) <= {}", &found[3]);
    Subject::read(&found[2], names)?.each(&template, |term| term.string())
}

fn implication(formula: &str, names: &Names) -> Option<Vec<String>> {
    let (condition, rule) = formula.split_once(" => ")?;
    Some(read(&format!("{rule} ({condition})"), names))
}

/// `(u_i, v_i) != (v_j, u_j)` and `{u_i, v_i} != {u_j, v_j}` are said of edges that are not repeated.
fn no_edge_twice(formula: &str, names: &Names) -> Option<Vec<String>> {
    let formula = formula.replace(' ', "");
    let rules = pattern!(r"\(i!=j\)$|\(1<=i<j<=\w+\)$").replace(&formula, "");
    let graphs = names.graphs();
    let [from, to] = &graphs.first()?.ends;
    let [same, turned, as_set] = [
        format!("({from}_i,{to}_i)!=({from}_j,{to}_j)"),
        format!("({from}_i,{to}_i)!=({to}_j,{from}_j)"),
        format!("{{{from}_i,{to}_i}}!={{{from}_j,{to}_j}}"),
    ];
    let undirected = Names {
        is_directed: false,
        ..names.clone()
    };
    (rules == as_set || rules == format!("{same}and{turned}"))
        .then(|| graphs_are(&graphs, "simple", &undirected))?
}

/// `A_{i,j} != A_{x,y} ((i,j) != (x,y))`
fn distinct_cells(formula: &str, names: &Names) -> Option<Vec<String>> {
    let formula = formula.replace(' ', "");
    let found =
        pattern!(r"^(\w+)_\{([\w',]+)\}!=(\w+)_\{([\w',]+)\}\((.*)\)$").captures(&formula)?;
    let is_any_two =
        found[1] == found[3] && found[5] == format!("({})!=({})", &found[2], &found[4]);
    said_of(&format!("{}_{{i,j}}", &found[1]), "distinct", names).filter(|_| is_any_two)
}

/// The notation rounds a quotient down, which is wrong below `<=` and above `<`.
fn rounded_up(formula: &str, _: &Names) -> Option<Vec<String>> {
    let signs = Vec::from_iter(
        pattern!("[<>]=?")
            .find_iter(formula)
            .map(|sign| sign.as_str()),
    );
    let sides = pattern!("[<>]=?")
        .split(formula)
        .enumerate()
        .map(|(at, side)| {
            let (before, after) = (
                at.checked_sub(1).map(|at| signs[at]),
                signs.get(at).copied(),
            );
            let is_quotient = pattern!(r"^[^,=]*(?:/|frac)[^,=]*$").is_match(side)
                && !pattern!("floor|ceil").is_match(side);
            let goes_up = matches!(before, Some("<" | ">=")) || matches!(after, Some("<=" | ">"));
            match is_quotient && goes_up {
                true => format!("ceil({}) {}", side.trim(), after.unwrap_or_default()),
                false => format!("{} {}", side.trim(), after.unwrap_or_default()),
            }
        });
    let rounded = Vec::from_iter(sides).join(" ");
    (rounded.matches("ceil").count() > formula.matches("ceil").count())
        .then(|| vec![rounded.trim().into()])
}

/// `a[i] < a[j] (1 <= i < j <= n)`, which LeetCode says of lists that start from 0
fn rising(formula: &str, _: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^(\w+)(?:\[i\])? (<=?) (\w+)(?:\[j\])? \([01] <= i < j <=? \S+\)$")
        .captures(formula)?;
    let order = if &found[2] == "<" {
        "increasing"
    } else {
        "sorted"
    };
    (found[1] == found[3]).then(|| vec![format!("{} is {order}", &found[1])])
}

/// A bound on `grid[0].length` is one on the width of a rectangle.
fn first_row(formula: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^\d+ <= (\w+)\[0\]\.length <= [\d^ *]+$").captures(formula)?;
    let table = &found[1];
    names
        .field(table)
        .filter(|field| field.lists.len() + usize::from(field.is_text) > 1)?;
    Some(vec![
        format!("{table}Width == {table}[i].length"),
        formula.replace(&format!("{table}[0].length"), &format!("{table}Width")),
    ])
}

/// One rule cannot run over two unrelated lists, as `n == a[i].length == b[j].length` does.
fn long_equation(formula: &str, _: &Names) -> Option<Vec<String>> {
    let found =
        pattern!(r"^(\w) == (\w+\[i\]\.length) == (\w+\[j\]\.length)$").captures(formula)?;
    Some(Vec::from_iter(
        [2, 3].map(|side| format!("{} == {}", &found[1], &found[side])),
    ))
}

/// `0 <= x_i == points[i][0] <= 9` names a field in passing.
fn field_alias(formula: &str, _: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^(\S+ <=? )\w+_i == (\w+\[i\]\[\d\] <=? .*)$").captures(formula)?;
    Some(vec![format!("{}{}", &found[1], &found[2])])
}
