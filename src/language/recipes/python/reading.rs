//! Reads Python without running it.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::declared::{Declared, DeclaredParam, parameter_list};
use crate::language::outline::{self, Syntax};

const PRINTS: &[&str] = &["print", "stdout", ".write("];
pub const READS: &[&str] = &["input(", "stdin", "open(0", "os.read(0"];
/// A library may start a line with any of these, and still do nothing when it is imported.
const DECLARES: &[&str] = &[
    "def ",
    "class ",
    "import ",
    "from ",
    "@",
    "#",
    "sys.set",
    "sys.path",
    "try:",
    "except",
    "if __name__",
    ")",
    "]",
    "}",
    " ",
    "\t",
    "\r",
];

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^([ \t]*)(?:class\s+(\w+)|def\s+(\w+)\s*\()").expect("valid")
});

/// A library's self-test also stands under `if __name__`, but it reads no input.
pub fn is_program(text: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let outside_docstrings = text.split("\"\"\"").step_by(2);
    let mut lines = outside_docstrings.flat_map(str::lines);
    let acts = lines.any(|line| {
        let is_assignment = line
            .split(['(', '['])
            .next()
            .is_some_and(|start| start.contains('='));
        !line.is_empty()
            && !DECLARES.iter().any(|start| line.starts_with(start))
            && (!is_assignment || line.contains("print("))
    });
    has_any(PRINTS) && (acts || text.contains("__name__") && has_any(READS))
}

/// Whether it has a `print` statement, or uses a function that Python 3 lacks without defining it.
pub fn is_python_2(text: &str) -> bool {
    static PRINT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)(^|:)[ \t]*print[ \t]+[\w"'>\[-]"#).expect("valid"));
    let code = outline::blank_literals(text, Syntax::Python);
    let is_in_code = |found: regex::Match| code[found.range()].contains("print");
    let lacks = |name: &str| {
        outline::words(&code).any(|word| word == name) && !code.contains(&format!("{name} ="))
    };
    PRINT.find_iter(text).any(is_in_code) || lacks("raw_input") || lacks("xrange")
}

/// PyPy is seldom installed with the packages that are written in C.
pub fn needs_cpython(text: &str) -> bool {
    outline::words(text)
        .any(|word| ["numpy", "scipy", "sortedcontainers", "networkx", "sympy"].contains(&word))
}

pub fn declared(text: &str) -> Vec<Declared> {
    let code = outline::blank_literals(text, Syntax::Python);
    let mut declared = Vec::new();
    // Each enclosing definition has its indent here, and its name if it is a class.
    let mut around: Vec<(usize, Option<&str>)> = Vec::new();
    for found in DEFINITION.captures_iter(&code) {
        let indent = found[1].len();
        around.retain(|(outer, _)| *outer < indent);
        if let (Some(name), [] | [(_, Some(_))]) = (found.get(3), &around[..]) {
            let class = around.first().and_then(|(_, class)| *class);
            declared.push(function(
                text,
                &code,
                found.get_match().end(),
                class,
                name.as_str(),
            ));
        }
        around.push((indent, found.get(2).map(|class| class.as_str())));
    }
    declared
}

/// Annotations may stand between quotes, so they are taken from the text and not from its code.
fn function(text: &str, code: &str, start: usize, class: Option<&str>, name: &str) -> Declared {
    let (places, rest) = parameter_list(code, start);
    let after = code.len() - rest.len();
    let (head, body) = text[after..].split_at(rest.find(':').unwrap_or(0));
    let body = body.split("def ").next().unwrap_or_default();
    let documented = |label: &str| {
        body.split_once(label)
            .and_then(|(_, rest)| rest.lines().next())
            .unwrap_or_default()
            .trim()
            .to_string()
    };
    let mut params: Vec<DeclaredParam> = places
        .into_iter()
        .map(|place| DeclaredParam::with_colon(&text[place]))
        .collect();
    params.retain(|param| !["self", ""].contains(&param.name.as_str()));
    for param in params.iter_mut().filter(|param| param.ty.is_empty()) {
        param.ty = documented(&format!(":type {}:", param.name));
    }
    Declared {
        class: class.map(String::from),
        name: class.filter(|_| name == "__init__").unwrap_or(name).into(),
        params,
        returns: head
            .split_once("->")
            .map_or_else(|| documented(":rtype:"), |(_, ty)| ty.trim().into()),
        is_private: name.starts_with('_') && name != "__init__",
        mentions: 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_programs_are_told_from_libraries() {
        for program in [
            "print(7)",
            "a = int(input()); print(a)",
            "def main():\n    print(input())\nmain()",
            "def main():\n    print(input())\nif __name__ == '__main__':\n    main()",
        ] {
            assert!(is_program(program), "{program}");
        }
        for library in [
            "\"\"\"\nWords.\n\"\"\"\nimport sys\nsys.setrecursionlimit(9)\ndef show(x):\n    print(x)",
            "import sys\ninput = sys.stdin.readline\ndef show(x):\n    print(x)",
            "table = [1]\nfor i in range(9):\n    table.append(i)",
            "def f(): pass\nif __name__ == '__main__':\n    print(f())",
        ] {
            assert!(!is_program(library), "{library}");
        }
    }
}
