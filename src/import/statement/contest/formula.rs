//! Gives formulas one spelling, whether they come in TeX, in Unicode or as a browser's copy.

use regex::Captures;
use std::cmp::Ordering;

use crate::import::statement::copied::with_exponents;
use crate::import::statement::pattern::pattern;

/// Each spelling, with the TeX commands and the marks that it replaces. The notation reads the other commands itself.
#[rustfmt::skip]
const SPELLINGS: [(&str, &[&str]); 14] = [
    (" <= ", &["le", "leq", "leqq", "leqslant", "≤", "≦", "⩽"]),
    (" >= ", &["ge", "geq", "geqq", "geqslant", "≥", "≧", "⩾"]),
    (" != ", &["ne", "neq", "≠"]),
    (" < ", &["lt"]),
    (" > ", &["gt"]),
    ("*", &["times", "cdot", "×", "·", "⋅"]),
    ("-", &["−"]),
    (" => ", &["implies", "Rightarrow", "⇒"]),
    ("…", &["dots", "ldots", "cdots", "dotsc", "dotsb", "⋯"]),
    ("⋮", &["vdots", "ddots"]),
    ("{", &["lbrace", "{"]),
    ("}", &["rbrace", "}"]),
    ("|", &["lvert", "rvert", "vert"]),
    (" ", &["left", "right", "displaystyle", "limits", "quad", "qquad", "rm", "it", ",", ";", ":", "!", " "]),
];

/// Formulas stay between `$`, with plain signs, `…` for dots, and braces only where they are needed.
pub fn tidy(line: &str) -> String {
    let line = line
        .replace("$$$", "$")
        .replace("$$", "$")
        .replace("\\_", "_")
        .replace("\\not=", "≠");
    let line = pattern!(r"(\d)\*\*(\d)").replace_all(&line, "$1^$2");
    let line = pattern!(r"\\[()]").replace_all(&line, "$$");
    let line = pattern!(r"\*\*|[\u{200b}\u{feff}]|\\(?:hspace\*?|color) ?\{[^}]*\}|\{\}|</?(?:p|span|br|b|strong|font)(?: [^<>$]*)?/?>").replace_all(&line, "");
    let line = pattern!(r"\b\d{1,3}(?:(?:\\,|~|\\ |\{,\}|\s)\d{3}\b)+")
        .replace_all(&line, |found: &Captures| {
            found[0].replace(|mark: char| !mark.is_ascii_digit(), "")
        });
    let line = pattern!(r"\\(?:texttt|mathtt|tt) ?\{\\?([^{}]*)\}").replace_all(&line, "`$1`");
    let line = pattern!(
        r"\\(?:math[a-z]*|text[a-z]*|boldsymbol|rm) ?\{([^{}]*)\}|\{\\(?:rm|it) ([^{}]*)\}"
    )
    .replace_all(&line, "$1$2");
    let line = pattern!(r"`[^`]*`|\\([a-zA-Z]+|[,;! {}])|([^\x00-\x7f])|(\.\.\.)|(~)").replace_all(
        &line,
        |found: &Captures| {
            let mark = found
                .get(1)
                .or(found.get(2))
                .map_or("", |mark| mark.as_str());
            let known = SPELLINGS.iter().find(|(_, marks)| marks.contains(&mark));
            match &found[0] {
                "..." => "…".to_string(),
                "~" => " ".into(),
                whole => known.map_or(whole, |(spelling, _)| spelling).into(),
            }
        },
    );
    let line = Vec::from_iter(line.split_whitespace()).join(" ");
    let line = pattern!(r"([\w}]) ?([_^]) ?(?:\{ ?(\d+|[A-Za-z]|[a-z]{3,}) ?\}|([\w{]))")
        .replace_all(&line, "$1$2$3$4");
    let line = line.replace(" ,", ",").replace(['‘', '’'], "'");
    let line = pattern!(r"(\w)–(\w)").replace_all(&line, "$1-$2");
    let line = pattern!(r"\\(min|max) ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\())").replace_all(
        &line,
        |found: &Captures| {
            found.get(2).map_or(format!("{}(", &found[1]), |inner| {
                format!("{}({})", &found[1], inner.as_str())
            })
        },
    );
    let line = pattern!(r"\$([^$]*)\$").replace_all(&line, |found: &Captures| {
        with_brackets_outside(found[1].trim())
    });
    line.into()
}

/// The bounds in `$n (1 <= n <= 9)$` are a bracket of the sentence, and so is one that the formula leaves open.
fn with_brackets_outside(inner: &str) -> String {
    let inner = pattern!(r"(^|[<=>,(] ?)- (\w)").replace_all(inner, "$1-$2");
    let inner = pattern!(r"\b([A-Za-z]) \((\w ?[-+] ?\w) ?\)").replace_all(&inner, "$1($2)");
    let marked = |text: &str| {
        if text.is_empty() {
            String::new()
        } else {
            format!("${text}$")
        }
    };
    let bounds =
        pattern!(r"^([^<>=()]*?) ?\(((?:[^()]|\([^()]*\))*<(?:[^()]|\([^()]*\))*)\)([.,]?)$")
            .captures(&inner);
    match (
        bounds,
        inner.matches('(').count().cmp(&inner.matches(')').count()),
    ) {
        _ if inner.is_empty() => " ".into(),
        (Some(found), _) => format!(
            "{} ({}){}",
            marked(&found[1]),
            marked(found[2].trim()),
            &found[3]
        )
        .trim_start()
        .into(),
        (_, Ordering::Greater) if inner.starts_with('(') && !inner.contains(']') => {
            format!("({}", marked(inner[1..].trim()))
        }
        (_, Ordering::Less) if inner.ends_with(')') && !inner.contains('[') => {
            format!("{})", marked(inner[..inner.len() - 1].trim()))
        }
        _ => marked(&inner),
    }
}

/// Replaces each variable in the sentence's formulas. `change` gets it with its subscript, and without.
pub fn change_variables(sentence: &str, mut change: impl FnMut(&str, &str) -> String) -> String {
    let variable = pattern!(
        r"`[^`]*`|\\[A-Za-z]+|\b(?:min|max|gcd|mod|and|or)\b|\d[eE]\d|([A-Za-z]+\d*)(?:_(?:\{[^{}]*\}|\w+))?"
    );
    let formulas = pattern!(r"\$[^$]*\$").replace_all(sentence, |formula: &Captures| {
        let changed = variable.replace_all(&formula[0], |found: &Captures| {
            found
                .get(1)
                .map_or(found[0].into(), |base| change(&found[0], base.as_str()))
        });
        changed.into_owned()
    });
    formulas.into()
}

/// The variables in the sentence's formulas, but for `i` and `j`. One whose length is taken starts with `|`.
pub fn variables(sentence: &str) -> Vec<String> {
    let mut found = Vec::new();
    change_variables(sentence, |word, _| {
        let bar = if sentence.contains(&format!("|{word}|")) {
            "|"
        } else {
            ""
        };
        found.extend((!["i", "j"].contains(&word)).then(|| format!("{bar}{word}")));
        String::new()
    });
    found
}

/// The name of a variable, without its subscript.
pub fn base_of(variable: &str) -> &str {
    variable
        .trim_start_matches('|')
        .split('_')
        .next()
        .unwrap_or_default()
}

/// Without its `$`, and with quotes in place of backticks.
pub fn bare(sentence: &str) -> String {
    let quoted =
        pattern!(r#"["'“«]?`([^`]+)`["'”»]?|\$"#).replace_all(sentence, |found: &Captures| {
            match found.get(1) {
                Some(text) if text.as_str().chars().count() == 1 => format!("'{}'", text.as_str()),
                Some(text) => format!("\"{}\"", text.as_str()),
                None => String::new(),
            }
        });
    quoted.trim().into()
}

/// Puts back what a browser's copy has lost: the `$` around formulas, subscripts and, if
/// there is a list for the `changes`, exponents.
pub fn restore(line: &str, changes: Option<&mut Vec<String>>) -> String {
    let upright = |letter: char| match u32::from(letter) {
        code @ 0x1d434..=0x1d44d => char::from(b'A' + (code - 0x1d434) as u8),
        code @ 0x1d44e..=0x1d467 => char::from(b'a' + (code - 0x1d44e) as u8),
        0x210e => 'h',
        _ => letter,
    };
    let line = String::from_iter(line.chars().map(upright));
    let line = pattern!(r"\*([A-Za-z]\w?)\*").replace_all(&line, "$1");
    let line = line
        .replace("<sub>", "_{")
        .replace("<sup>", "^{")
        .replace("</sub>", "}")
        .replace("</sup>", "}");
    let mut line = tidy(&line);
    if let Some(changes) = changes {
        line = with_exponents(&line, changes);
        let doubled = pattern!(r"\b2([a-zA-Z])\b").captures(&line);
        changes.extend(
            doubled.map(|found| format!("2{0} as 2*{0}, though it may be 2^{0}", &found[1])),
        );
    }
    let line = pattern!(r"\b([a-zA-Z])1, ?[a-zA-Z]2, ?…, ?[a-zA-Z]([a-zA-Z])\b")
        .replace_all(&line, "${1}_1,…,${1}_$2");
    let line = pattern!(r"\b([a-zA-Z])i\b").replace_all(&line, "${1}_i");
    let formula = pattern!(concat!(
        r#"'.'|"[^"]*"|\b(?:[aA] [a-z]{2}|\w-th|\w[-–]\w\b[.,]|i\.e\.|e\.g\.)|'[st]\b|\(([^()]*(?:\([^()]*\)[^()]*)*<[^()]*(?:\([^()]*\)[^()]*)*)\)"#,
        r"|((?:-?\b[\d.,^]*\d <=? ?)*\b[a-zA-Z](?:_\w(?:,…,\w+)?)?(?: ?[-+] ?\d)?\b(?:(?:, ?[a-zA-Z](?:_\w)?\b)*(?: <=? ?-?\w(?:[\w^]|[.,]\d)*)+)?)",
    ));
    let marked = formula.replace_all(&line, |found: &Captures| {
        match (found.get(1), found.get(2)) {
            (Some(bounds), _) => format!("(${}$)", bounds.as_str().trim()),
            (_, Some(name)) => format!("${}$", name.as_str()),
            _ => found[0].into(),
        }
    });
    marked.into()
}
