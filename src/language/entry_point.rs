//! Tells a whole program from a library, by whether it has anywhere to start.

use super::outline::{self, Syntax};
use super::table::{Language, Languages, Recipe};
use crate::model::source::Source;

const PYTHON_PRINTS: &[&str] = &["print", "stdout", ".write("];
const SCRIPT_READS: &[&str] = &["input(", "stdin", "open(0", "os.read(0", "readFileSync(0"];
/// A library may start a line with any of these, and still do nothing when it is imported.
const PYTHON_DECLARES: &[&str] = &[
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

/// `function` is the name of the problem's function, if it has one.
pub fn is_in(language: &Language, text: &str, function: Option<&str>) -> bool {
    let syntax = match language.recipe {
        Recipe::C | Recipe::Cpp => Some(Syntax::Cpp),
        Recipe::Rust => Some(Syntax::Rust),
        Recipe::Java => Some(Syntax::Java),
        Recipe::JavaScript => Some(Syntax::JavaScript),
        Recipe::Python => None,
        Recipe::Go | Recipe::Kotlin | Recipe::CSharp | Recipe::Added => return true,
    };
    let code = syntax.map_or(text.into(), |syntax| outline::blank_literals(text, syntax));
    let mut words = outline::words(&code);
    match (function, syntax) {
        (Some(name), _) => words.any(|word| outline::same_name(word, name)),
        (None, None) => is_python_program(text),
        (None, Some(Syntax::JavaScript)) => {
            !words.any(|word| ["export", "exports"].contains(&word))
        }
        (None, Some(Syntax::Cpp | Syntax::Rust | Syntax::Java)) => words.any(|word| word == "main"),
    }
}

impl Languages {
    /// Whether the source is a program that takes its input from stdin, as far as its words show.
    pub fn reads_stdin(&self, source: &Source) -> bool {
        let text = &source.text;
        self.of(source.path.as_ref())
            .is_some_and(|language| match language.recipe {
                Recipe::Python | Recipe::JavaScript => {
                    SCRIPT_READS.iter().any(|word| text.contains(word))
                }
                _ => is_in(language, text, None),
            })
    }
}

/// A library's self-test also stands under `if __name__`, but it reads no input.
fn is_python_program(text: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let outside_docstrings = text.split("\"\"\"").step_by(2);
    let mut lines = outside_docstrings.flat_map(str::lines);
    let acts = lines.any(|line| {
        let is_assignment = line
            .split(['(', '['])
            .next()
            .is_some_and(|start| start.contains('='));
        !line.is_empty()
            && !PYTHON_DECLARES.iter().any(|start| line.starts_with(start))
            && (!is_assignment || line.contains("print("))
    });
    has_any(PYTHON_PRINTS) && (acts || text.contains("__name__") && has_any(SCRIPT_READS))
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
            assert!(is_python_program(program), "{program}");
        }
        for library in [
            "\"\"\"\nWords.\n\"\"\"\nimport sys\nsys.setrecursionlimit(9)\ndef show(x):\n    print(x)",
            "import sys\ninput = sys.stdin.readline\ndef show(x):\n    print(x)",
            "table = [1]\nfor i in range(9):\n    table.append(i)",
            "def f(): pass\nif __name__ == '__main__':\n    print(f())",
        ] {
            assert!(!is_python_program(library), "{library}");
        }
    }
}
