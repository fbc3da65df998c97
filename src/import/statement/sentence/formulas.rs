//! Rewrites the formulas that statements use, and that the notation spells in another way.

use super::letters::Allowed;
use crate::import::statement::names::Names;
use crate::import::statement::pattern::pattern;

/// Gives `None` if the formula is to be tried as it stands.
pub fn rewrite(formula: &str, names: &Names) -> Option<Vec<String>> {
    let rewrites = [
        choice,
        letter_range,
        rising,
        multiple,
        first_row,
        long_equation,
        field_alias,
    ];
    rewrites.iter().find_map(|rewrite| rewrite(formula, names))
}

/// `x == 0 or 1`, and `s[i] == 'L' or s[i] == 'R'`
fn choice(formula: &str, names: &Names) -> Option<Vec<String>> {
    let (subject, rest) = formula.split_once(" == ")?;
    let values = rest.replace(&format!("{subject} == "), "");
    pattern!(r"^(?:\d+|'.')(?: or (?:\d+|'.'))+$").find(&values)?;
    let allowed = Allowed::read(&values)?.as_set(names.is_text(subject));
    Some(vec![format!("{subject} in {allowed}")])
}

/// `'a' <= s[i] <= 'z'`
fn letter_range(formula: &str, _: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^'(\w)' <= (\S+) <= '(\w)'$").captures(formula)?;
    Some(vec![format!(
        "{} in \"{}-{}\"",
        &found[2], &found[1], &found[3]
    )])
}

/// `a[i] < a[j] for 1 <= i < j <= n`
fn rising(formula: &str, _: &Names) -> Option<Vec<String>> {
    let found =
        pattern!(r"^(\w+)(?:\[i\])? (<=?) (\w+)(?:\[j\])?,? for (?:all )?[01] <= i < j <=? \S+$")
            .captures(formula)?;
    let order = if &found[2] == "<" {
        "increasing"
    } else {
        "sorted"
    };
    (found[1] == found[3]).then(|| vec![format!("{} is {order}", &found[1])])
}

/// After `nums.length == 2 * n`, what is said of `n` is about the length.
fn multiple(formula: &str, names: &Names) -> Option<Vec<String>> {
    let multiple = names.multiple.as_ref()?;
    let (length, factor) = (&multiple.length, &multiple.factor);
    if formula == multiple.equation {
        return Some(vec![format!("{length} % {factor} == 0")]);
    }
    let found = pattern!(r"^([\d^ *]+) <= (\w) <= ([\d^ *]+)$").captures(formula)?;
    (found[2] == multiple.name).then(|| {
        vec![format!(
            "{factor} * {} <= {length} <= {factor} * {}",
            &found[1], &found[3]
        )]
    })
}

/// A bound on `grid[0].length` is one on the width of a rectangle.
fn first_row(formula: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(r"^\d+ <= (\w+)\[0\]\.length <= [\d^ *]+$").captures(formula)?;
    let table = &found[1];
    names.type_of(&format!("{table}[i][j]"))?;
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
