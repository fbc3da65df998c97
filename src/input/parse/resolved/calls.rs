//! What constraints say of a design problem's calls.

use super::claims::as_one;
use super::resolver::Resolver;
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Claim, Property, Term, TermKind};
use crate::input::schema::algebra::expression::MOST_INDEXES;
use crate::input::schema::call::{CALLS, Function};
use crate::input::schema::rule_set::{CallCounter, Precondition};
use crate::input::schema::value::Value;
use crate::text::suggest;

impl Resolver {
    /// A method's parameter goes by its own name, which other methods may share, and as in `put.key`.
    pub fn name_methods(&mut self, methods: &[Function]) {
        self.fields.calls = self.fields.params.last().copied();
        let results = self.fields[self.fields.answer].children.clone();
        for ((method, row), result) in methods.iter().zip(self.method_rows()).zip(results) {
            self.fields[result].name = Some(format!("{}.answer", method.name));
            let fields = self.fields[row].children[1..].to_vec();
            for (param, field) in method.params.iter().zip(fields) {
                self.name_value(field, &param.name);
                self.fields[field]
                    .other_names
                    .push(format!("{}.{}", method.name, param.name));
            }
        }
    }

    /// The field of each method's row in `calls`.
    fn method_rows(&self) -> Vec<usize> {
        let choice = self
            .fields
            .calls
            .map(|calls| self.fields[calls].children[0]);
        choice.map_or(Vec::new(), |choice| self.fields[choice].children.clone())
    }

    fn method_name(&self, row: usize) -> &str {
        match self.fields[self.fields[row].children[0]].ty.literal() {
            Some(Value::Str(name)) => name,
            _ => "",
        }
    }

    fn method_row(&self, place: Place, name: &str) -> Result<usize, NotationError> {
        let rows = self.method_rows();
        let names: Vec<&str> = rows.iter().map(|row| self.method_name(*row)).collect();
        let found = names.iter().position(|own| *own == name);
        let unknown = || {
            place.fault(format!(
                "{name} is not the name of a method{}",
                suggest(name, &names)
            ))
        };
        found.map(|at| rows[at]).ok_or_else(unknown)
    }

    /// The position in a method's row of the parameter of that name.
    fn argument_position(&self, row: usize, name: &str) -> Option<usize> {
        let mut fields = self.fields[row].children.iter();
        fields.position(|field| self.fields[*field].name.as_deref() == Some(name))
    }

    /// In arithmetic, `calls` is the number of calls.
    pub fn count_calls(&self, term: &mut Term) {
        match &mut term.kind {
            TermKind::Name(name, indexes)
                if self.fields.calls.is_some() && name == CALLS && indexes.is_empty() =>
            {
                term.kind = TermKind::Call("len".into(), vec![term.clone()]);
            }
            TermKind::Binary(_, left, right) => {
                self.count_calls(left);
                self.count_calls(right);
            }
            _ => {}
        }
    }

    /// A shape of a parameter that several methods have, such as a time that rises, runs through all their calls.
    pub fn join_columns_of_calls(
        &mut self,
        place: Place,
        fields: &[usize],
        property: &Property,
    ) -> Result<(), NotationError> {
        let rows = self.method_rows();
        let is_argument = |field: &usize| {
            let own = &self.fields[*field];
            own.parent.is_some_and(|row| rows.contains(&row)) && own.ty.parts().is_empty()
        };
        let arguments: Vec<usize> = fields.iter().copied().filter(is_argument).collect();
        if let (Property::Is(_), [first, others @ ..]) = (property, &arguments[..])
            && !others.is_empty()
        {
            self.column(place, &[*first])?;
            let columns = self
                .columns
                .iter_mut()
                .filter(|column| column.fields == [*first]);
            columns.for_each(|column| column.elsewhere = others.into());
        }
        Ok(())
    }

    /// Reads `before pop, top: count(push) > count(pop)`.
    pub fn add_preconditions(
        &mut self,
        methods: &[(Place, String)],
        claim: &Claim,
    ) -> Result<(), NotationError> {
        for (place, method) in methods {
            let calls = self
                .fields
                .calls
                .ok_or_else(|| place.fault("`before` is for the methods of a `class`"))?;
            let row = self.method_row(*place, method)?;
            let mut test = as_one(claim)?;
            let mut counters = Vec::new();
            for term in test.terms_mut() {
                self.bind_to_call(row, term, &mut counters)?;
            }
            if counters.len() >= MOST_INDEXES {
                return Err(place.fault(format!(
                    "a precondition may have at most {} counts",
                    MOST_INDEXES - 1
                )));
            }
            let indexes = [format!("#{calls}")]
                .into_iter()
                .chain((0..counters.len()).map(counter_name));
            self.shaped.push((*place, calls));
            self.preconditions.push(Precondition {
                method: Value::Str(method.into()),
                condition: self.fields.condition_with(&test, indexes.collect())?,
                counters,
                written: place.line,
            });
        }
        Ok(())
    }

    /// Makes each name stand for this method's own parameter, and each count for a counter.
    fn bind_to_call(
        &self,
        row: usize,
        term: &mut Term,
        counters: &mut Vec<CallCounter>,
    ) -> Result<(), NotationError> {
        let method = self.method_name(row);
        match &mut term.kind {
            TermKind::Call(function, arguments) if function == "count" => {
                counters.push(self.counter(row, arguments)?);
                term.kind = TermKind::Name(counter_name(counters.len() - 1), Vec::new());
                return Ok(());
            }
            TermKind::Name(name, _) if self.argument_position(row, name).is_some() => {
                *name = format!("{method}.{name}")
            }
            TermKind::Name(name, _) => {
                let first = self.fields.named(name).first().copied();
                if first.is_some_and(|field| {
                    self.fields.line(field).first() == self.fields.calls.as_ref()
                }) {
                    return Err(term
                        .place
                        .fault(format!("{name} is not a parameter of {method}")));
                }
            }
            _ => {}
        }
        let mut inner = term.inner_mut().into_iter();
        inner.try_for_each(|inner| self.bind_to_call(row, inner, counters))
    }

    /// `count(add, key)` counts the earlier calls of `add` whose `key` is this call's.
    fn counter(&self, row: usize, arguments: &[Term]) -> Result<CallCounter, NotationError> {
        let name_in = |term: &'_ Term| match &term.kind {
            TermKind::Text(name) | TermKind::Name(name, _) => Ok(name.clone()),
            _ => Err(term
                .place
                .fault("expected the name of a method or of its parameter")),
        };
        let method = name_in(&arguments[0])?;
        let counted = self.method_row(arguments[0].place, &method)?;
        let mut keys = Vec::new();
        for key in &arguments[1..] {
            let name = name_in(key)?;
            let both = self
                .argument_position(counted, &name)
                .zip(self.argument_position(row, &name));
            let lacking = || {
                key.place.fault(format!(
                    "{method} and {} must both have a parameter named {name}",
                    self.method_name(row)
                ))
            };
            keys.push(both.ok_or_else(lacking)?);
        }
        Ok(CallCounter {
            method: Value::Str(method.into()),
            keys,
        })
    }
}

/// No field can have such a name.
fn counter_name(number: usize) -> String {
    format!("count #{number}")
}
