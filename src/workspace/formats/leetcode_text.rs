//! LeetCode's own way of writing an input or an answer as text.

use std::sync::LazyLock;

use regex::Regex;

/// A string, a bracket, a name with its `=`, or a comma or line break.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\]|\\.)*"|'[^']*'|[\[\]]|(?<name>[A-Za-z_]\w*)\s*=|[,\n]"#)
        .expect("valid")
});

/// One value of an input. Its text is JSON, or near enough for YAML.
pub struct Piece<'a> {
    pub name: Option<&'a str>,
    pub value: &'a str,
}

/// Splits `nums = [2,7], target = 9`, or values with no names, such as one a line.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut name = None;
    let mut start = 0;
    let mut depth = 0;
    let mut close = |name: &mut Option<_>, start, end| {
        let value: &str = text[start..end].trim();
        if !value.is_empty() {
            pieces.push(Piece {
                name: name.take(),
                value,
            });
        }
    };
    for token in TOKEN.captures_iter(text) {
        let whole = token.get_match();
        match (whole.as_str(), token.name("name")) {
            ("[", _) => depth += 1,
            ("]", _) if depth == 1 => {
                depth = 0;
                close(&mut name, start, whole.end());
                start = whole.end();
            }
            ("]", _) => depth -= 1,
            ("," | "\n", next) | (_, next @ Some(_)) if depth == 0 => {
                close(&mut name, start, whole.start());
                name = next.map(|next| next.as_str()).or(name);
                start = whole.end();
            }
            _ => {}
        }
    }
    close(&mut name, start, text.len());
    pieces
}

/// The input as a map if every value has a name, and otherwise as a list.
pub fn as_yaml(text: &str) -> String {
    let pieces = pieces(text);
    let named = pieces
        .iter()
        .map(|piece| Some(format!("{}: {}", piece.name?, piece.value)));
    match named
        .collect::<Option<Vec<String>>>()
        .filter(|entries| !entries.is_empty())
    {
        Some(entries) => format!("{{{}}}", entries.join(", ")),
        None => format!(
            "[{}]",
            Vec::from_iter(pieces.iter().map(|piece| piece.value)).join(", ")
        ),
    }
}

/// Reads `2, nums = [1,2,_]`, which is how many items count, and the list.
pub fn counted_list(text: &str) -> Option<(usize, &str)> {
    match &pieces(text)[..] {
        [count, list] => Some((count.value.parse().ok()?, list.value)),
        _ => None,
    }
}

/// Reads `tail connects to node index 1` and `no cycle`.
pub fn cycle_start(text: &str) -> Option<&str> {
    match text.trim() {
        "no cycle" | "-1" | "null" => None,
        other => Some(other.trim_start_matches("tail connects to node index")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_split_only_outside_strings_and_lists() {
        for (text, yaml) in [
            ("nums = [2,7], target = 9", "{nums: [2,7], target: 9}"),
            ("s = \"a = [\\\",\" k =\n2,", "{s: \"a = [\\\",\", k: 2}"),
            ("grid =\n[[1,\n2]]\nc = ','", "{grid: [[1,\n2]], c: ','}"),
            ("[\"A\",\"f\"] [[],[1]]\n", "[[\"A\",\"f\"], [[],[1]]]"),
            ("[1,2]\n-3", "[[1,2], -3]"),
        ] {
            assert_eq!(as_yaml(text), yaml);
        }
    }
}
