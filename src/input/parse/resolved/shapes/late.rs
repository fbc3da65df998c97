//! Patterns and permutations, which are set once every line has been read.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::resolved::resolver::{LateShape, Resolver};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::shapes::alphabet::Alphabet;
use crate::input::schema::shapes::pattern::Pattern;

impl Resolver {
    pub fn set_late_shapes(&mut self) -> Result<(), NotationError> {
        for (place, field, shape) in std::mem::take(&mut self.late_shapes) {
            let ty = &self.fields[field].ty;
            let pattern = match shape {
                LateShape::Permutation => {
                    self.set_permutation(place, field);
                    continue;
                }
                _ if ty.pattern.is_some() => {
                    return Err(place.fault("a string may have only one pattern"));
                }
                LateShape::Regular(written) => Pattern::regular(&written, ty.alphabet.as_ref()),
                LateShape::Brackets => Alphabet::parse("()")
                    .and_then(|usual| Pattern::brackets(ty.alphabet.as_ref().unwrap_or(&usual))),
            };
            let pattern = pattern.map_err(|why| place.fault(why))?;
            let length = Expression::Length(self.fields.every(field));
            // A word of a format is not empty, unless a bound says that it may be.
            let shortest = pattern
                .nearest_length(0, (0, i64::MAX))
                .filter(|shortest| *shortest > 0);
            let ends = [
                shortest.map(|shortest| (Expression::Number(shortest.into()), length.clone())),
                pattern
                    .longest()
                    .map(|longest| (length.clone(), Expression::Number(longest.into()))),
            ];
            for (low, high) in ends.into_iter().flatten() {
                self.add_rule(
                    place,
                    field,
                    Condition::numbers(low, Relation::AtMost, high),
                );
            }
            let ty = &mut self.fields[field].ty;
            if let Pattern::Brackets(alphabet) = &pattern {
                ty.alphabet = Some(alphabet.clone());
            }
            ty.pattern = Some(pattern);
            self.shaped.push((place, field));
        }
        Ok(())
    }

    /// A permutation starts from 0 if a bound lets an item be 0, or keeps it below the length.
    fn set_permutation(&mut self, place: Place, list: usize) {
        let item = self.fields[list].children[0];
        let value = Expression::Value(self.fields.every(item));
        let from_zero = Condition::numbers(Expression::Number(0), Relation::AtMost, value.clone());
        let first_index = i128::from(self.fields[list].ty.first_index);
        let is_below_length = |condition: &Condition| match condition {
            Condition::Compare(one) if one.left == value => {
                one.inequalities().iter().any(|(low, high)| {
                    self.beyond_last(list, &high.clone().plus(-low.split_offset().1))
                        == Some(-first_index)
                })
            }
            _ => false,
        };
        let mut conditions = self.rules.iter().map(|rule| &rule.condition);
        let first = i128::from(!conditions.any(|one| *one == from_zero || is_below_length(one)));
        self.fields[list].ty.permutation_from = Some(first as i64);
        let last = Expression::Length(self.fields.every(list)).plus(first - 1);
        self.add_rule(
            place,
            item,
            Condition::numbers(Expression::Number(first), Relation::AtMost, value.clone()),
        );
        self.add_rule(
            place,
            item,
            Condition::numbers(value, Relation::AtMost, last),
        );
    }
}
