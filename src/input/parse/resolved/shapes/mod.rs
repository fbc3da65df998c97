//! What `in`, `matches` and `is` say of a field.
//!
//! `words` has the table of what may follow `is`, and this file sets each `NamedShape` on a type. `members`
//! sets alphabets and sets, `neighbours` knows a shape that is written as a comparison, and `late`
//! sets the shapes that other lines bear on.

mod late;
pub mod members;
pub mod neighbours;
pub mod words;

use self::words::{ListShape, NamedShape, not_a_shape};
use super::drafts::DraftColumn;
use super::fields::list_kind;
use super::resolver::{LateShape, Resolver};
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Property, Term, TermKind};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::shapes::order::Order;
use crate::input::schema::types::{Kind, Type};

impl Resolver {
    /// Gives false if no type can hold the property, so that it has to be a rule.
    pub fn set_shape(
        &mut self,
        subject: &Term,
        property: &Property,
    ) -> Result<bool, NotationError> {
        let place = subject.place;
        if let (TermKind::Tuple(columns), Property::Is(words)) = (&subject.kind, property) {
            let fields: Vec<Vec<usize>> = columns
                .iter()
                .map(|column| self.fields.subject_fields(column))
                .collect::<Result<_, _>>()?;
            return self.shape_pairs(place, &fields, words).map(|()| true);
        }
        let is_list = matches!(
            property,
            Property::InSet(_) | Property::InAlphabet(_) | Property::NotInSet(_)
        );
        if is_list && !self.fields.is_whole_field(subject) {
            return Ok(false);
        }
        let fields = self.fields.subject_fields(subject)?;
        self.join_columns_of_calls(place, &fields, property)?;
        for field in fields {
            // What a program prints has no type to hold anything.
            if is_list && self.fields.is_of_answer(field) {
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
                Property::Is(words) => self.set_words(subject, field, words)?,
                Property::Decimals(decimals) => {
                    for float in self.fields_of(place, field, &[Kind::Float], "a float")? {
                        self.fields[float].ty.decimals = Some(*decimals);
                    }
                }
                Property::Exists if field == self.fields.answer => self.answer_must_exist = true,
                Property::Exists => return Err(place.fault("only `answer` can be said to exist")),
            }
        }
        Ok(true)
    }

    fn set_words(
        &mut self,
        subject: &Term,
        field: usize,
        words: &[(Place, String)],
    ) -> Result<(), NotationError> {
        let is_cell = subject.inner().len() > 1 && self.fields[field].children.is_empty();
        for (place, word) in words {
            let is_of_items = !matches!(
                NamedShape::named(word),
                Some(NamedShape::Brackets | NamedShape::Parity(_) | NamedShape::Prime)
            );
            if is_cell && is_of_items && self.list_of(&[field]).is_some() {
                if NamedShape::named(word) == Some(NamedShape::OfList(ListShape::Distinct)) {
                    self.add_distinct_cells(*place, field)?;
                    continue;
                }
                return Err(place.fault("this can be said of each row, as in `g[i] is sorted`, but not of all the cells together"));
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
        Ok(())
    }

    /// The fields of these kinds at or below `field`. The letters of a string are not among them.
    pub fn fields_of(
        &self,
        place: Place,
        field: usize,
        kinds: &[Kind],
        wanted: &str,
    ) -> Result<Vec<usize>, NotationError> {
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
            true if !self.fields.is_function
                && !self.fields.is_of_answer(field)
                && kinds[0] != Kind::Long =>
            {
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
    pub fn clash(&self, place: Place, field: usize) -> NotationError {
        let earlier = self.shaped.iter().filter(|(_, own)| *own == field);
        self.lines.unmeetable(
            earlier
                .map(|(place, _)| place.line)
                .chain([place.line])
                .collect(),
            place,
        )
    }

    /// `s[i] in {"0", "1"}` is about letters, since it has an index beyond those of any lists.
    pub fn is_of_letters(&self, subject: &Term) -> bool {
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
    ) -> Result<(), NotationError> {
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
    pub fn set_word(
        &mut self,
        place: Place,
        fields: &[usize],
        word: &str,
    ) -> Result<(), NotationError> {
        let field = fields[0];
        if self.fields.is_of_answer(field) && !self.fields.is_function {
            return Err(place.fault(
                "of what a program prints, only comparisons and `answer exists` can be stated",
            ));
        }
        if self.set_word_of_nodes(place, field, word)? {
            return Ok(());
        }
        match NamedShape::named(word) {
            Some(NamedShape::OfList(shape)) => self.set_list_shape(place, fields, shape),
            Some(NamedShape::Parity(parity)) => {
                self.equate_each(place, field, Operator::Remainder, |_| {
                    Expression::Number(parity)
                })
            }
            Some(NamedShape::Prime) => {
                self.equate_each(place, field, Operator::NextPrime, |value| value)
            }
            Some(NamedShape::Brackets) => {
                for text in self.fields_of(place, field, &[Kind::String], "a string")? {
                    self.late_shapes.push((place, text, LateShape::Brackets));
                }
                Ok(())
            }
            Some(NamedShape::Permutation) => {
                let list = self
                    .list_of(fields)
                    .filter(|list| self.fields.is_integer(self.fields[*list].children[0]));
                let list = list.ok_or_else(|| {
                    place.fault("only a list of whole numbers can be a permutation")
                })?;
                self.late_shapes.push((place, list, LateShape::Permutation));
                self.set_word(place, &[list], "distinct")
            }
            // The shape of a tree has been set or refused above.
            Some(NamedShape::OfTree(_)) | None => {
                self.list_type(place, fields)?;
                Err(place.fault(not_a_shape(word)))
            }
        }
    }

    /// For each number at or below the field, the operator on it and 2 must give what is `wanted` of it.
    fn equate_each(
        &mut self,
        place: Place,
        field: usize,
        operator: Operator,
        wanted: impl Fn(Expression) -> Expression,
    ) -> Result<(), NotationError> {
        for number in self.fields_of(place, field, &[Kind::Long, Kind::Int], "a whole number")? {
            let value = Expression::Value(self.fields.every(number));
            let result = Expression::binary(operator, value.clone(), Expression::Number(2));
            self.add_rule(
                place,
                number,
                Condition::numbers(result, Relation::Equal, wanted(value)),
            );
        }
        Ok(())
    }

    fn set_list_shape(
        &mut self,
        place: Place,
        fields: &[usize],
        shape: ListShape,
    ) -> Result<(), NotationError> {
        if shape == ListShape::Unordered && !self.fields.is_of_answer(fields[0]) {
            return Err(place.fault("only the answer can be unordered"));
        }
        let ty = self.list_type(place, fields)?;
        let mut order = None;
        match shape {
            ListShape::Distinct => ty.distinct = true,
            ListShape::Ordered(own) => order = Some(own),
            ListShape::StrictlyOrdered(own) => (order, ty.distinct) = (Some(own), true),
            ListShape::Graph(rule) => ty.graph.push(rule),
            ListShape::Unordered => ty.unordered = true,
        }
        ty.order = match (ty.order, order) {
            (Some(Order::Sorted), Some(Order::Rotated))
            | (Some(Order::Rotated), Some(Order::Sorted)) => Some(Order::Rotated),
            (Some(earlier), Some(order)) if earlier != order => {
                return Err(self.clash(place, self.list_of(fields).unwrap_or(fields[0])));
            }
            (earlier, order) => order.or(earlier),
        };
        Ok(())
    }

    /// The type that holds a shape of these fields: that of their list, or else of their column.
    fn list_type(&mut self, place: Place, fields: &[usize]) -> Result<&mut Type, NotationError> {
        match self.list_of(fields) {
            Some(list) => {
                self.shaped.push((place, list));
                Ok(&mut self.fields[list].ty)
            }
            None => self.column(place, fields),
        }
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

    pub fn column(&mut self, place: Place, fields: &[usize]) -> Result<&mut Type, NotationError> {
        let name = self.fields.spell(fields[0]);
        match self.fields.lists_around(fields[0]).len() {
            0 => {
                return Err(place.fault(format!(
                    "{name} is a single value, but this can be said only of a list"
                )));
            }
            1 if !self.fields.is_of_answer(fields[0]) => {}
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
}
