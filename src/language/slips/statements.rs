//! A statement that is left out.

use std::collections::HashSet;

use super::SlipFinder;
use super::SlipKind::DroppedStatement;
use super::operators::ends_operand;
use crate::language::lexer::Tokens;

impl SlipFinder<'_> {
    pub(super) fn statements(&mut self) {
        let mut known = HashSet::new();
        // A statement cannot start before this position, which lies inside parentheses or square brackets.
        let mut inside_until = 0;
        for (at, token) in self.code.iter().enumerate() {
            let before = self.code.text_before(at);
            let follows_condition = self.words.brackets_conditions && before == ")";
            let is_start = token.starts_line
                || follows_condition
                || matches!(before, ";" | "{" | "}" | "else");
            if at >= inside_until
                && is_start
                && self.has_only_an_effect(at, known.contains(token.text))
                && let Some(end) = self.end_of_statement(at)
            {
                self.replace(DroppedStatement, at..end, self.words.empty_statement);
            }
            if token.is_any(&["(", "["]) {
                inside_until = inside_until.max(self.code.closing(at).unwrap_or(0));
            }
            known.insert(token.text);
        }
    }

    /// Whether the statement is a jump, a call or a change of what exists, so that the rest builds without it.
    fn has_only_an_effect(&self, at: usize, is_known: bool) -> bool {
        let (first, second) = (&self.code[at], self.code.text_at(at + 1));
        match (first.text, second) {
            ("break" | "continue" | "++" | "--", _) => true,
            _ if !first.is_word() || !ends_operand(first) => false,
            (_, "=") => is_known,
            (_, "." | "->" | "[" | "(" | "++" | "--") => true,
            _ => {
                second.len() > 1
                    && second.ends_with('=')
                    && !matches!(second, "==" | "!=" | "<=" | ">=" | ":=")
            }
        }
    }

    /// Gives `None` for what goes on into a block or another line, as a definition does.
    fn end_of_statement(&self, start: usize) -> Option<usize> {
        let positions = self.outside_brackets(start + 1..self.code.len() + 1);
        for at in positions {
            match self.code.get(at) {
                Some(token)
                    if token.is_any(&["{", ":", ",", "."])
                        && (token.text != "." || token.starts_line) =>
                {
                    let is_in_assignment =
                        self.code[start..at].iter().any(|token| token.text == "=");
                    if !is_in_assignment || token.starts_line {
                        return None;
                    }
                }
                Some(token) if !token.starts_line && !token.is_any(&[";", "}"]) => {}
                _ => {
                    return (ends_operand(&self.code[at - 1]) || self.code[at - 1].text == "}")
                        .then_some(at);
                }
            }
        }
        None
    }
}
