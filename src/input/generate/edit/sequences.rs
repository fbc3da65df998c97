//! Edits that rearrange a list or a string, or change its length.

use super::notable::NumberSources;
use super::{Editing, Editor};
use crate::input::generate::rng::Rng;
use crate::input::repair::sizes::set_size;
use crate::input::repair::walk::with_letters;
use crate::input::schema::part::{InputPart, visit};
use crate::input::schema::value::Value;

impl Editing<'_> {
    pub(super) fn change_sequence(&mut self, part: &InputPart) -> Option<()> {
        let schema = self.editor.schema;
        let alphabet = part.ty.letters_or_lowercase();
        let word = self.word(alphabet);
        let is_spelling = self.rng.one_in(2);
        let (rng, longest) = (&mut *self.rng, self.growth.length as usize);
        let mut values = part.values_mut(schema, &mut self.test);
        let at = rng.index(values.len());
        let value = &mut **values.get_mut(at)?;
        match value {
            Value::List(items) => rearrange(rng, items, longest),
            Value::Str(text) => with_letters(text, |letters| match is_spelling {
                true => spell(rng, letters, &word),
                false => rearrange(rng, letters, longest),
            }),
            _ => return None,
        }
        let length = value.length()? as i64;
        if let Some((size, offset)) = part.ty.exact_length()
            && schema.sizes[size].formula.is_none()
        {
            let (low, high) = schema.extents()[size];
            set_size(
                schema,
                &mut self.test,
                size,
                (length - offset).min(high).max(low),
            );
        }
        Some(())
    }

    /// Makes a list or string a rearranged copy of another of its type, as chance never does.
    pub(super) fn copy_from_like(&mut self, part: &InputPart) -> Option<()> {
        let Editor { schema, parts, .. } = self.editor;
        let is_like = |other: &&InputPart| {
            other.ty.kind == part.ty.kind && other.ty.letters() == part.ty.letters()
        };
        let like = Vec::from_iter(parts.iter().filter(is_like));
        let mut originals = like[self.rng.index(like.len())].values_mut(schema, &mut self.test);
        let at = self.rng.index(originals.len());
        let mut copy = originals.get_mut(at)?.clone();
        let rng = &mut *self.rng;
        match &mut copy {
            Value::List(items) => disorder(rng, items),
            Value::Str(text) => with_letters(text, |letters| disorder(rng, letters)),
            _ => return None,
        }
        let mut values = part.values_mut(schema, &mut self.test);
        let at = rng.index(values.len());
        **values.get_mut(at)? = copy;
        Some(())
    }

    /// A word from the sources, a notable number, one of the test's own strings, or a letter.
    fn word(&mut self, alphabet: &[char]) -> Vec<char> {
        let editor = self.editor;
        let mut words: Vec<Vec<char>> = Vec::new();
        match self.rng.below(3) {
            0 if alphabet.contains(&'9') && self.rng.one_in(2) => {
                let sources = NumberSources {
                    range: (0, i64::MAX),
                    hints: editor.hints,
                    others: &[1],
                };
                words.push(sources.notable(self.rng, 1).to_string().chars().collect());
            }
            0 => words.clone_from(&editor.hints.words),
            1 => {
                for part in &editor.parts {
                    visit(editor.schema, &self.test, &part.path, &mut |value| {
                        if let Value::Str(text) = value {
                            words.push(text.chars().collect());
                        }
                    });
                }
            }
            _ => {}
        }
        words.retain(|word| word.iter().all(|letter| alphabet.contains(letter)));
        if !words.is_empty() {
            return words.swap_remove(self.rng.index(words.len()));
        }
        let anywhere = self.rng.index(alphabet.len());
        let at = self
            .rng
            .pick(&[0, alphabet.len().saturating_sub(1), anywhere, anywhere]);
        Vec::from_iter(alphabet.get(at).copied())
    }
}

/// Puts the word, or its start or end, into the letters or in their place.
fn spell(rng: &mut Rng, letters: &mut Vec<char>, word: &[char]) {
    let cut = rng.index(word.len());
    let piece = rng.pick(&[word, word, word, &word[..cut], &word[cut..]]);
    let anywhere = rng.index(letters.len() + 1);
    let at = rng.pick(&[0, letters.len(), anywhere, anywhere]);
    let start = at.min(letters.len().saturating_sub(piece.len()));
    let replaced = match rng.below(5) {
        0 => 0..letters.len(),
        1 | 2 => start..letters.len().min(start + piece.len()),
        _ => at..at,
    };
    letters.splice(replaced, piece.iter().copied());
}

fn disorder<T>(rng: &mut Rng, items: &mut [T]) {
    match rng.below(3) {
        0 => rng.shuffle(items),
        1 if items.len() > 1 => {
            let at = rng.index(items.len() - 1);
            items.swap(at, at + 1);
        }
        _ => {}
    }
}

fn rearrange<T: Ord + Clone>(rng: &mut Rng, items: &mut Vec<T>, longest: usize) {
    let length = items.len();
    if length == 0 {
        return;
    }
    let (anywhere, other) = (rng.index(length), rng.index(length));
    let start = rng.pick(&[0, length - 1, anywhere, anywhere, anywhere]);
    let any_length = 1 + rng.index(length - start);
    let run = start..length.min(start + rng.pick(&[1, 1, 2, 3, any_length]));
    match rng.below(12) {
        0 => items.swap(start, other),
        1 => items.swap(start, (start + 1) % length),
        2 => items[start] = items[other].clone(),
        3 => items.reverse(),
        4 => items.sort(),
        5 => items.rotate_left(other),
        6 => {
            let item = items[start].clone();
            items[start.min(other)..=start.max(other)].fill(item);
        }
        7 | 8 => drop(items.drain(run)),
        9 | 10 => drop(items.splice(start..start, items[run].to_vec())),
        _ => {
            let copies = items[run]
                .iter()
                .cycle()
                .take(longest.saturating_sub(length));
            drop(items.splice(start..start, Vec::from_iter(copies.cloned())));
        }
    }
}

/// Cuts a list or a string that is too long, and repeats one that is too short.
pub fn fit_length(value: &mut Value, (low, high): (i64, i64)) {
    let Some(length) = value.length() else {
        return;
    };
    let wanted = (length as i64).min(high).max(low) as usize;
    match value {
        _ if wanted == length => {}
        Value::Str(text) => *text = text.chars().cycle().take(wanted).collect(),
        Value::List(items) => *items = items.iter().cycle().take(wanted).cloned().collect(),
        _ => {}
    }
}
