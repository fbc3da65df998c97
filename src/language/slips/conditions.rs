//! A special case that is forgotten, or a part of its condition.

use std::ops::Range;

use super::SlipFinder;
use super::SlipKind::DroppedCondition;
use crate::language::lexer::Tokens;

impl SlipFinder<'_> {
    pub(super) fn conditions(&mut self) {
        for (at, token) in self.code.iter().enumerate() {
            if token.is_any(&["if", "elif", "while"])
                && let Some(condition) = self.condition_from(at + 1)
            {
                if token.text != "while" {
                    self.replace(DroppedCondition, condition.clone(), self.words.falsehood);
                }
                self.drop_each_part(condition);
            }
        }
    }

    /// Gives `None` for one that declares a name, which the code after it would miss.
    fn condition_from(&self, start: usize) -> Option<Range<usize>> {
        let condition = if self.words.brackets_conditions {
            start + 1..self.code.closing(start)?
        } else {
            let is_end = |at: &usize| {
                matches!(
                    self.code.text_at(*at),
                    "{" | ":" | "else" | "for" | "=>" | ")" | "]" | "}"
                )
            };
            start..self.outside_brackets(start..self.code.len()).find(is_end)?
        };
        let tokens = &self.code[condition.clone()];
        let declares = tokens.iter().any(|token| token.is_any(&["let", ":=", ";"]));
        (!tokens.is_empty() && !declares).then_some(condition)
    }

    fn drop_each_part(&mut self, condition: Range<usize>) {
        let is_joint = |at: &usize| self.code[*at].is_any(&["&&", "||", "and", "or"]);
        let mut joints = Vec::from_iter(self.outside_brackets(condition.clone()).filter(is_joint));
        if let Some(&first) = joints.first()
            && first + 1 < condition.end
        {
            self.replace(
                DroppedCondition,
                condition.start..first + 2,
                self.code[first + 1].text,
            );
        }
        joints.push(condition.end);
        for part in joints.windows(2) {
            self.remove(DroppedCondition, part[0]..part[1]);
        }
    }

    /// The positions among `tokens` that are inside no brackets which open there.
    pub(super) fn outside_brackets(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |at: &usize| Some(self.code.closing(*at).unwrap_or(*at) + 1);
        std::iter::successors(Some(tokens.start), next).take_while(move |at| *at < tokens.end)
    }
}
