//! What `in` says of a field: its alphabet, or the set of its values.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Term, TermKind};
use crate::input::parse::resolved::resolver::Resolver;
use crate::input::schema::shapes::alphabet::Alphabet;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

impl Resolver {
    pub fn set_alphabet(&mut self, field: usize, written: &Term) -> Result<(), NotationError> {
        let TermKind::Text(text) = &written.kind else {
            return Err(written.place.fault("expected an alphabet between quotes"));
        };
        let alphabet = read_alphabet(written.place, text)?;
        for text in self.fields_of(
            written.place,
            field,
            &[Kind::String, Kind::Char],
            "a string",
        )? {
            self.narrow_alphabet(written.place, text, &alphabet)?;
        }
        Ok(())
    }

    fn narrow_alphabet(
        &mut self,
        place: Place,
        field: usize,
        alphabet: &Alphabet,
    ) -> Result<(), NotationError> {
        let narrowed = match &self.fields[field].ty.alphabet {
            None => Some(alphabet.clone()),
            Some(earlier) => Alphabet::of(
                earlier
                    .letters()
                    .iter()
                    .copied()
                    .filter(|letter| alphabet.contains(*letter))
                    .collect(),
            ),
        };
        self.shaped.push((place, field));
        self.fields[field].ty.alphabet = Some(narrowed.ok_or_else(|| self.clash(place, field))?);
        Ok(())
    }

    pub fn set_members(
        &mut self,
        subject: &Term,
        field: usize,
        members: &[Term],
    ) -> Result<(), NotationError> {
        let place = subject.place;
        let values = members.iter().map(|member| {
            let value = self
                .fields
                .constant(member)
                .filter(|value| matches!(value, Value::Int(_) | Value::Str(_)));
            value.ok_or_else(|| {
                member
                    .place
                    .fault("expected a 64-bit whole number or a quoted word")
            })
        });
        let mut values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let mut seen = std::collections::HashSet::new();
        values.retain(|value| seen.insert(value.clone()));
        let fields = match values.iter().filter_map(Value::as_int).count() {
            0 => self.fields_of(place, field, &[Kind::String, Kind::Char], "a string")?,
            numbers if numbers == values.len() => {
                self.fields_of(place, field, &[Kind::Long, Kind::Int], "a whole number")?
            }
            _ => return Err(place.fault("a set has numbers or quoted words, but not both")),
        };
        let letters = values.iter().map(|value| match value {
            Value::Str(text) => text.parse::<char>().ok(),
            _ => None,
        });
        let letters = letters
            .collect::<Option<Vec<char>>>()
            .and_then(Alphabet::of);
        for field in fields {
            match (&self.fields[field].ty.kind, &letters) {
                (Kind::Char, Some(letters)) => self.narrow_alphabet(place, field, letters)?,
                (Kind::String, Some(letters)) if self.is_of_letters(subject) => {
                    self.narrow_alphabet(place, field, letters)?
                }
                (Kind::Char, None) => {
                    return Err(
                        place.fault(format!("{} is one character", self.fields.spell(field)))
                    );
                }
                _ => {
                    let earlier = &self.fields[field].ty.one_of;
                    let both = values
                        .iter()
                        .filter(|value| earlier.is_empty() || earlier.contains(value));
                    let both: Vec<Value> = both.cloned().collect();
                    if both.is_empty() {
                        return Err(self.clash(place, field));
                    }
                    self.shaped.push((place, field));
                    self.fields[field].ty.one_of = both;
                }
            }
        }
        Ok(())
    }
}

/// A range is of letters or digits, or ends in `~`, and may have a pasted dash or `..` in it. Any
/// other `-` is itself, as in "+-*/".
pub fn read_alphabet(place: Place, written: &str) -> Result<Alphabet, NotationError> {
    let marks: Vec<char> = written.chars().collect();
    let mut rest = marks.as_slice();
    let mut plain = String::new();
    let mut has_dash = false;
    loop {
        rest = match rest {
            [] => break,
            [first, '-' | '–' | '−' | '—', last, tail @ ..]
            | [first, '.', '.', last, tail @ ..]
                if first.is_alphanumeric() && last.is_alphanumeric()
                    || rest[1..].starts_with(&['-', '~']) =>
            {
                plain.extend([*first, '-', *last]);
                tail
            }
            ['-', tail @ ..] => {
                has_dash = true;
                tail
            }
            [letter, tail @ ..] => {
                plain.push(*letter);
                tail
            }
        };
    }
    plain.extend(has_dash.then_some('-'));
    Alphabet::parse(&plain).map_err(|why| place.fault(why))
}
