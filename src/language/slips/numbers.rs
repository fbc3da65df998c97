//! Slips in numbers: a bound that is off by one, a constant that is too small, a type that is too narrow.

use super::SlipKind::{Constant, NarrowerType, OffByOne};
use super::operators::ends_operand;
use super::{Slip, SlipFinder};
use crate::language::lexer::{Token, TokenKind, Tokens};
use crate::language::reading::literals::whole_number;

/// The usual stand-in for infinity, which is too small where answers need 64 bits.
const BILLION: i64 = 1_000_000_000;

impl SlipFinder<'_> {
    pub(super) fn numbers(&mut self) {
        for (at, token) in self.code.iter().enumerate() {
            if Some(token.text) == self.words.range_function
                && let Some((arguments, _)) = self.code.list(at + 1)
                && let Some(last) = arguments
                    .get(1)
                    .or(arguments.first())
                    .and_then(|end| end.last())
                && last.kind != TokenKind::Number
            {
                let last = self.code.partition_point(|other| other.at < last.at);
                for change in [" - 1", " + 1"] {
                    self.replace(
                        OffByOne,
                        last..last + 1,
                        format!("{}{change}", self.code[last].text),
                    );
                }
            }
            // After a point, a number names a field.
            if let Some(number) = whole_number(token).filter(|_| self.code.text_before(at) != ".") {
                self.change_number(at, number);
            }
        }
    }

    fn change_number(&mut self, at: usize, number: i64) {
        let is_added =
            at >= 2 && self.code[at - 1].is_any(&["+", "-"]) && ends_operand(&self.code[at - 2]);
        let is_factor = matches!(
            self.code.text_at(at + 1),
            "*" | "/" | "//" | "%" | "**" | "<<"
        );
        if number == 1 && is_added && !is_factor {
            return self.remove(OffByOne, at - 1..at + 1);
        }
        let text = self.code[at].text;
        let suffix = text
            .find(['l', 'L', 'u', 'U', 'i', 'n'])
            .map_or("", |start| &text[start..]);
        let mut others = vec![number.saturating_add(1)];
        others.extend((number > 0).then(|| number - 1));
        others.extend((number >= 10).then_some((number / 2).min(BILLION)));
        for other in others {
            self.replace(Constant, at..at + 1, format!("{other}{suffix}"));
        }
        if suffix.ends_with(['l', 'L']) && number < BILLION {
            self.replace(NarrowerType, at..at + 1, number.to_string());
        }
    }

    pub(super) fn narrower_types(&mut self, directives: &[Token]) {
        for (wide, narrow) in self.words.narrower {
            let length = wide.split(' ').count();
            let mut places = Vec::from_iter(
                self.code
                    .places(wide)
                    .map(|at| (self.code[at].line, self.code[at..at + length].span())),
            );
            // A macro's text is not cut into tokens, so only a pattern that no name can hold is sought there.
            for directive in directives.iter().filter(|_| length > 1) {
                let starts = directive
                    .text
                    .match_indices(wide)
                    .map(|(start, _)| directive.at + start);
                places.extend(starts.map(|start| (directive.line, start..start + wide.len())));
            }
            places.sort_by_key(|(_, span)| span.start);
            let together = if self.words.converts_numbers {
                1
            } else {
                usize::MAX
            };
            self.found
                .extend(places.chunks(together).map(|places| Slip {
                    kind: NarrowerType,
                    line: places[0].0,
                    spans: places.iter().map(|(_, span)| span.clone()).collect(),
                    text: (*narrow).into(),
                }));
        }
    }
}
