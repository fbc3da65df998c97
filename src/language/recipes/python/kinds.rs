//! Tells kinds of Python source apart: a program or a library, and for which interpreter.

use super::syntax::{SYNTAX, logical_lines};
use crate::language::lexer::{self, Token, TokenKind, Tokens};

const PRINTS: &[&str] = &["print", "stdout", ".write("];
pub const READS: &[&str] = &["input(", "stdin", "open(0", "os.read(0"];
/// A library may start a line with any of the patterns, and still do nothing when it is imported.
const DECLARES: &[&str] = &[
    "def",
    "class",
    "import",
    "from",
    "@",
    "sys . path",
    "try",
    "except",
    "if __name__",
];

/// A library's self-test also stands under `if __name__`, but it reads no input.
pub fn is_program(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    let uncommented = lexer::without_comments(text, &SYNTAX);
    let has_any = |signs: &[&str]| signs.iter().any(|sign| uncommented.contains(sign));
    has_any(PRINTS)
        && (logical_lines(&code).any(acts_on_import) || code.has("__name__") && has_any(READS))
}

fn acts_on_import(line: &[Token]) -> bool {
    let is_docstring = line.iter().all(|token| token.kind == TokenKind::Literal);
    let is_setting = line.has_at(0, "sys .") && line.text_at(2).starts_with("set");
    let is_assignment = line.until_mark("([").has_mark("=") && !line.has("print (");
    let declares = DECLARES.iter().any(|pattern| line.has_at(0, pattern));
    line[0].column == 0 && !(is_docstring || is_setting || is_assignment || declares)
}

/// Whether it has a `print` statement, or uses a function that Python 3 lacks without defining it.
pub fn is_python_2(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    let mut removed = ["raw_input", "xrange"].into_iter();
    code.places("print").any(|at| is_print_statement(&code, at))
        || removed.any(|name| code.has(name) && !code.has(&format!("{name} =")))
}

fn is_print_statement(code: &[Token], at: usize) -> bool {
    let print = code[at];
    (print.starts_line || code.text_before(at) == ":")
        && code.get(at + 1).is_some_and(|next| {
            let starts_value =
                next.kind != TokenKind::Punctuation || next.text.starts_with(['>', '[', '-']);
            starts_value && next.line == print.line && next.at > print.end()
        })
}

/// PyPy is seldom installed with the packages that are written in C.
pub fn suits_pypy(text: &str) -> bool {
    let packages = ["numpy", "scipy", "sortedcontainers", "networkx", "sympy"];
    !lexer::all_words(text).any(|word| packages.contains(&word))
}

pub fn has_relative_import(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    code.places("from")
        .any(|at| code[at].column == 0 && code.text_at(at + 1).starts_with('.'))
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
