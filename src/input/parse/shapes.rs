//! What `in`, `matches` and `is` say of a field.

use super::description::{Description, DraftColumn, LateShape};
use super::fields::list_kind;
use super::syntax::{Property, Term, TermKind};
use super::{Fault, Place};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::shapes::alphabet::Alphabet;
use crate::input::schema::shapes::order::Order;
use crate::input::schema::shapes::pattern::Pattern;
use crate::input::schema::types::{GraphRule, Kind, Type};
use crate::text::suggest;

const SHAPES: [&str; 20] = [
    "distinct",
    "sorted",
    "increasing",
    "descending",
    "decreasing",
    "rotated",
    "permutation",
    "brackets",
    "tree",
    "connected",
    "simple",
    "acyclic",
    "directed",
    "even",
    "odd",
    "unordered",
    "bst",
    "complete",
    "perfect",
    "full",
];

impl Description {
    /// Gives false if no type can hold the property, so that it has to be a rule.
    pub fn set_shape(&mut self, subject: &Term, property: &Property) -> Result<bool, Fault> {
        let place = subject.place;
        if let (TermKind::Tuple(columns), Property::Is(words)) = (&subject.kind, property) {
            let fields: Vec<Vec<usize>> = columns
                .iter()
                .map(|column| self.subject_fields(column))
                .collect::<Result<_, _>>()?;
            return self.shape_pairs(place, &fields, words).map(|()| true);
        }
        let is_list = matches!(
            property,
            Property::InSet(_) | Property::InAlphabet(_) | Property::NotInSet(_)
        );
        if is_list && !self.is_whole_field(subject) {
            return Ok(false);
        }
        let fields = self.subject_fields(subject)?;
        self.join_columns_of_calls(place, &fields, property)?;
        for field in fields {
            // What a program prints has no type to hold anything.
            if is_list && self.is_of_answer(field) {
                return Ok(false);
            }
            self.shaped.push((place, field));
            match property {
                Property::InAlphabet(written) => self.set_alphabet(field, written)?,
                Property::InSet(members) if members.iter().all(Term::is_constant) => {
                    self.set_members(subject, field, members)?
                }
                Property::InSet(_) | Property::NotInSet(_) | Property::Among(_) => {
                    return Ok(false);
                }
                Property::Matches(place, pattern) => {
                    for text in self.fields_of(*place, field, &[Kind::String], "a string")? {
                        self.late_shapes
                            .push((*place, text, LateShape::Regular(pattern.clone())));
                    }
                }
                Property::Is(words) => {
                    let is_cell =
                        subject.inner().len() > 1 && self.fields[field].children.is_empty();
                    for (place, word) in words {
                        let is_of_items =
                            !["brackets", "balanced", "even", "odd"].contains(&&**word);
                        if is_cell && is_of_items && self.list_of(&[field]).is_some() {
                            return Err(place.fault("this can be said of each row, as in `g[i] is distinct`, but not of all the cells together"));
                        }
                        let is_of_letters = is_of_items
                            && self.fields[field].ty.kind == Kind::String
                            && self.is_of_letters(subject);
                        let field = if is_of_letters {
                            self.fields[field].children[0]
                        } else {
                            field
                        };
                        self.set_word(*place, &[field], word)?;
                    }
                }
                Property::Decimals(decimals) => {
                    for float in self.fields_of(place, field, &[Kind::Float], "a float")? {
                        self.fields[float].ty.decimals = Some(*decimals);
                    }
                }
                Property::Exists if field == self.answer => self.answer_must_exist = true,
                Property::Exists => return Err(place.fault("only `answer` can be said to exist")),
            }
        }
        Ok(true)
    }

    /// The fields of these kinds at or below `field`. The letters of a string are not among them.
    pub(super) fn fields_of(
        &self,
        place: Place,
        field: usize,
        kinds: &[Kind],
        wanted: &str,
    ) -> Result<Vec<usize>, Fault> {
        let mut found = self.fields.below(field);
        found.retain(|inner| {
            let own = &self.fields[*inner];
            let is_letter = own
                .parent
                .is_some_and(|parent| self.fields[parent].ty.kind == Kind::String);
            kinds.contains(&own.ty.kind)
                && !is_letter
                && (*inner == field || own.name.is_some() || own.ty.literal().is_none())
        });
        match found.is_empty() {
            true if !self.is_function && !self.is_of_answer(field) && kinds[0] != Kind::Long => {
                Err(place.fault(format!(
                    "{} is not {wanted}; in `format`, write its type after its name, as in x:{}",
                    self.fields.spell(field),
                    Type::of(kinds[0].clone())
                )))
            }
            true => Err(place.fault(format!("{} is not {wanted}", self.fields.spell(field)))),
            false => Ok(found),
        }
    }

    /// The error for a shape that an earlier line rules out.
    pub(super) fn clash(&self, place: Place, field: usize) -> Fault {
        let earlier = self.shaped.iter().filter(|(_, own)| *own == field);
        self.unmeetable(
            earlier
                .map(|(place, _)| place.line)
                .chain([place.line])
                .collect(),
            place,
        )
    }

    /// `s[i] in {"0", "1"}` is about letters, since it has an index beyond those of any lists.
    pub(super) fn is_of_letters(&self, subject: &Term) -> bool {
        let TermKind::Name(name, indexes) = &subject.kind else {
            return false;
        };
        self.fields.named(name).into_iter().any(|field| {
            let lists = self
                .fields
                .below(field)
                .into_iter()
                .filter(|inner| matches!(self.fields[*inner].ty.kind, Kind::List(_)));
            indexes.len() > lists.count()
        })
    }

    /// Each name may stand for fields of several groups, and those of one row belong together.
    fn shape_pairs(
        &mut self,
        place: Place,
        fields: &[Vec<usize>],
        words: &[(Place, String)],
    ) -> Result<(), Fault> {
        let in_row_of = |first: &usize| {
            let is_beside =
                |field: &&usize| self.fields[**field].parent == self.fields[*first].parent;
            fields
                .iter()
                .map(|named| named.iter().find(is_beside).copied())
                .collect()
        };
        let rows: Vec<Vec<usize>> = fields[0].iter().filter_map(in_row_of).collect();
        if rows.is_empty() {
            return Err(place.fault("these are not fields of one row"));
        }
        for (row, (place, word)) in rows
            .iter()
            .flat_map(|row| words.iter().map(move |word| (row, word)))
        {
            self.set_word(*place, row, word)?;
        }
        Ok(())
    }

    /// Several fields are a part of each row.
    pub fn set_word(&mut self, place: Place, fields: &[usize], word: &str) -> Result<(), Fault> {
        let field = fields[0];
        if self.is_of_answer(field) && !self.is_function {
            return Err(place.fault(
                "of what a program prints, only comparisons and `answer exists` can be stated",
            ));
        }
        if self.set_word_of_nodes(place, field, word)? {
            return Ok(());
        }
        match word {
            "even" | "odd" => {
                for number in
                    self.fields_of(place, field, &[Kind::Long, Kind::Int], "a whole number")?
                {
                    let value = Expression::Value(self.fields.every(number));
                    let remainder =
                        Expression::binary(Operator::Remainder, value, Expression::Number(2));
                    let parity = Expression::Number((word == "odd").into());
                    self.add_rule(
                        place,
                        number,
                        Condition::numbers(remainder, Relation::Equal, parity),
                    );
                }
                return Ok(());
            }
            "brackets" | "balanced" => {
                for text in self.fields_of(place, field, &[Kind::String], "a string")? {
                    self.late_shapes.push((place, text, LateShape::Brackets));
                }
                return Ok(());
            }
            "unordered" if !self.is_of_answer(field) => {
                return Err(place.fault("only the answer can be unordered"));
            }
            _ => {}
        }
        let list = self.list_of(fields);
        if word == "permutation" {
            let list = list.filter(|list| self.fields.is_integer(self.fields[*list].children[0]));
            let list = list
                .ok_or_else(|| place.fault("only a list of whole numbers can be a permutation"))?;
            self.late_shapes.push((place, list, LateShape::Permutation));
            return self.set_word(place, &[list], "distinct");
        }
        let ty = match list {
            Some(list) => {
                self.shaped.push((place, list));
                &mut self.fields[list].ty
            }
            None => self.column(place, fields)?,
        };
        let earlier = ty.order;
        let mut order = None;
        match word {
            "distinct" | "unique" => ty.distinct = true,
            "sorted" | "ascending" | "non-decreasing" | "nondecreasing" => {
                order = Some(Order::Sorted)
            }
            "descending" | "non-increasing" | "nonincreasing" => order = Some(Order::Descending),
            "increasing" => (order, ty.distinct) = (Some(Order::Sorted), true),
            "decreasing" => (order, ty.distinct) = (Some(Order::Descending), true),
            "rotated" => order = Some(Order::Rotated),
            "unordered" => ty.unordered = true,
            "tree" => ty.graph.push(GraphRule::Tree),
            "connected" => ty.graph.push(GraphRule::Connected),
            "simple" => ty.graph.push(GraphRule::Simple),
            "acyclic" => ty.graph.push(GraphRule::Acyclic),
            "directed" => ty.graph.push(GraphRule::Directed),
            _ => {
                return Err(place.fault(format!("{word} is not a shape{}", suggest(word, &SHAPES))));
            }
        }
        ty.order = match (earlier, order) {
            (Some(Order::Sorted), Some(Order::Rotated))
            | (Some(Order::Rotated), Some(Order::Sorted)) => Some(Order::Rotated),
            (Some(earlier), Some(order)) if earlier != order => {
                return Err(self.clash(place, list.unwrap_or(field)));
            }
            (earlier, order) => order.or(earlier),
        };
        Ok(())
    }

    /// The list that the fields are, or of whose rows they are the whole.
    fn list_of(&self, fields: &[usize]) -> Option<usize> {
        let is_list = |field: &usize| self.fields.is_sequence(*field);
        if let [only] = fields {
            // Of a string that is a row's field, as of a number, a shape is about the rows.
            let own = &self.fields[*only];
            let is_word = own.ty.kind == Kind::String && own.name.is_some() && own.parent.is_some();
            return Some(*only)
                .filter(|only| is_list(only) && !is_word)
                .or(self.fields[*only].parent.filter(is_list));
        }
        let row = &self.fields[self.fields[fields[0]].parent?];
        row.parent
            .filter(|list| is_list(list) && row.children == fields)
    }

    pub(super) fn column(&mut self, place: Place, fields: &[usize]) -> Result<&mut Type, Fault> {
        let name = self.fields.spell(fields[0]);
        match self.fields.lists_around(fields[0]).len() {
            0 => {
                return Err(place.fault(format!(
                    "{name} is a single value, but this can be said only of a list"
                )));
            }
            1 if !self.is_of_answer(fields[0]) => {}
            _ => return Err(place.fault(format!(
                "{name} lies in a list inside another, so this can be said only of its whole rows"
            ))),
        }
        let known = self.columns.iter().position(|column| {
            column.fields == fields || matches!(fields, [only] if column.elsewhere.contains(only))
        });
        let at = known.unwrap_or_else(|| {
            let list = Type::of(list_kind());
            self.columns.push(DraftColumn {
                place,
                fields: fields.into(),
                elsewhere: Vec::new(),
                list,
            });
            self.columns.len() - 1
        });
        Ok(&mut self.columns[at].list)
    }

    pub fn set_late_shapes(&mut self) -> Result<(), Fault> {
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
