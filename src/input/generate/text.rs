//! Draws characters and strings.

use std::collections::HashSet;

use compact_str::CompactString;

use super::generator::ValueGenerator;
use super::palette::Palette;
use super::style::{arrange, put_in_order};
use crate::input::repair::sizes::room::{SHORT, USUAL_LETTERS, count_letters};
use crate::input::schema::types::Type;

const LOWERCASE: usize = 26;

impl ValueGenerator<'_> {
    pub fn letter_index(&mut self, letters: usize) -> usize {
        if self.is_uniform() {
            return self.rng.index(letters);
        }
        let known = self.palettes.iter().find(|(known, _)| *known == letters);
        let palette = known.map(|(_, palette)| *palette).unwrap_or_else(|| {
            let palette = Palette::draw(self.rng, letters, self.style.is_one_chain(), self.level);
            self.palettes.push((letters, palette));
            palette
        });
        palette.pick(self.rng, letters)
    }

    pub fn letter(&mut self, ty: &Type) -> char {
        match ty.letters() {
            Some(alphabet) => alphabet.letters()[self.letter_index(alphabet.letters().len())],
            None => {
                let letters = (self.wanted as usize).clamp(LOWERCASE, USUAL_LETTERS.len());
                USUAL_LETTERS[self.letter_index(letters)].into()
            }
        }
    }

    pub fn string(&mut self, ty: &Type, budget: i64) -> CompactString {
        let mut letters = std::mem::take(&mut self.spare_letters);
        letters.clear();
        let length = self.length(ty, budget);
        if self.echo_string(ty, length, &mut letters).is_none() {
            letters.extend((0..length).map(|_| self.letter(ty)));
            // Arranging each of many short words would only make them alike.
            if !self.is_uniform() && (self.is_parameter || length > SHORT as usize) {
                arrange(self.rng, &mut letters, true);
            }
        }
        if ty.distinct {
            self.replace_repeats(ty, &mut letters);
        }
        if let Some(order) = ty.order {
            put_in_order(self.rng, order, &mut letters);
        }
        if let Some(pattern) = &ty.pattern {
            pattern.mend(&mut letters, &mut |count| self.rng.index(count));
        }
        let text: CompactString = letters.iter().collect();
        self.spare_letters = letters;
        self.strings.push(text.clone());
        text
    }

    /// Fills `letters` with an earlier string, or a piece of one, most often with one change.
    fn echo_string(&mut self, ty: &Type, length: usize, letters: &mut Vec<char>) -> Option<()> {
        // For timing, words need neighbours, but rows of a grid that are nearly alike are degenerate.
        let is_word = length <= 2 * SHORT as usize && count_letters(ty) > 4;
        let may_echo = self.wanted == 0 && (is_word || !self.style.is_even);
        if !may_echo || !self.rng.percent(self.style.text_echo) {
            return None;
        }
        let source = match self.is_parameter {
            true => self.parameter_source()?,
            false => self.style.source(self.rng, self.strings.len())?,
        };
        letters.extend(self.strings[source].chars());
        let is_resized = self.resize(ty, letters, length);
        if let Some(alphabet) = ty.letters() {
            for letter in letters.iter_mut().filter(|old| !alphabet.contains(**old)) {
                *letter = self.letter(ty);
            }
        }
        let is_exact = match self.is_parameter {
            true => {
                self.style.is_even
                    || self
                        .rng
                        .percent(if self.strings.len() > 1 { 60 } else { 15 })
            }
            false => self.rng.percent(self.style.exact),
        };
        if !is_exact && !is_resized && length > 0 {
            self.change(ty, letters);
        }
        Some(())
    }

    /// Parameters favour the two ends of a chain, which are far apart.
    fn parameter_source(&mut self) -> Option<usize> {
        let count = self.strings.len();
        if self.style.is_even || (!self.style.is_one_chain() && self.rng.one_in(2)) {
            return (count > 0).then(|| self.rng.index(count));
        }
        match std::mem::replace(&mut self.has_copied_latest, true) {
            true => (count > 0).then_some(0),
            false => count.checked_sub(1),
        }
    }

    /// Keeps a prefix, a suffix or a middle, or pads around the whole. Says whether it had to.
    fn resize(&mut self, ty: &Type, letters: &mut Vec<char>, length: usize) -> bool {
        let gap = letters.len().abs_diff(length);
        if gap == 0 {
            return false;
        }
        let anywhere = self.rng.index(gap + 1);
        let before = self.rng.pick(&[0, gap, anywhere]);
        if letters.len() > length {
            letters.drain(..before);
            letters.truncate(length);
        } else {
            letters.extend((0..gap).map(|_| self.letter(ty)));
            letters.rotate_right(before);
        }
        true
    }

    fn change(&mut self, ty: &Type, letters: &mut [char]) {
        let length = letters.len();
        // Changing one position twice running would let a chain skip a link.
        let at = (self.last_changed + 1 + self.rng.index(length - 1)) % length;
        self.last_changed = at;
        match self
            .rng
            .below(if self.style.is_one_chain() { 400 } else { 40 })
        {
            0 => letters.swap(at, self.rng.index(length)),
            1 => letters.reverse(),
            2 => letters.rotate_left(at),
            3 => self.rng.shuffle(letters),
            _ => {
                let old = letters[at];
                let other = (0..4).map(|_| self.letter(ty)).find(|new| *new != old);
                letters[at] = other.unwrap_or(old);
            }
        }
    }

    /// The length is at most the alphabet's, so a new letter always turns up.
    fn replace_repeats(&mut self, ty: &Type, letters: &mut [char]) {
        let mut seen = HashSet::with_capacity(letters.len());
        let wanted = letters.len() as i64;
        for letter in letters {
            while !seen.insert(*letter) {
                *letter = self.uniformly(wanted, |generator| generator.letter(ty));
            }
        }
    }
}
