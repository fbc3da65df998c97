//! Gives the finished schema.

use super::Fault;
use super::description::{Description, DraftColumn, DraftRule, Role};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::algebra::interval::Interval;
use crate::input::schema::definition::{Param, Schema};
use crate::input::schema::rule_set::{AnswerRules, Column, Rule, Rules, WrittenRule};
use crate::input::schema::types::{GraphRule, Kind, Type};

impl Description {
    pub fn schema(&mut self) -> Result<Schema, Fault> {
        let (mut tests, mut sums) = self.take_tests()?;
        self.check_widths()?;
        self.keep_words_from_being_empty();
        self.find_sizes(&mut sums);
        let terms: Vec<&Expression> = sums.iter().map(|sum| &sum.term).collect();
        let decisions = self.decide(&terms)?;
        for (slot, ends) in decisions.ends {
            self.set_range(slot, ends);
        }
        let mut rules = Rules::default();
        for (sum, range) in sums.iter().zip(decisions.sums) {
            let size = self.size_of(&sum.term, range.meet(Interval::up_to(sum.most.into())));
            tests
                .iter_mut()
                .for_each(|tests| tests.sums.push((size, sum.most)));
            if !sum.term.is_of_sizes() {
                let condition =
                    Condition::numbers(sum.term.clone(), Relation::AtMost, Expression::Size(size));
                rules.implied.push(self.finished_rule(&DraftRule {
                    place: sum.place,
                    condition,
                    each: None,
                    role: Role::Implied,
                }));
            }
        }
        self.set_local_lengths();
        self.set_remainders();
        self.find_simple_graphs();
        for (draft, (condition, is_in_types)) in self.rules.clone().into_iter().zip(decisions.rules)
        {
            let draft = DraftRule { condition, ..draft };
            let is_in_types = is_in_types || self.set_float_bound(&draft);
            let rule = self.finished_rule(&draft);
            match (self.speaks_of_answer(&draft), draft.role, is_in_types) {
                (true, Role::Implied, _) | (false, Role::Implied, true) => {}
                (true, ..) if self.calls.is_some() => {
                    return Err(draft
                        .place
                        .fault("of a method's answer, only `is unordered` can be stated"));
                }
                (true, ..) if self.tests.is_some() && rule.parts.len() > 1 => {
                    return Err(draft.place.fault(
                        "with several tests, the answer can be compared only with fixed values",
                    ));
                }
                (true, ..) => rules.answer.rules.push(rule),
                (false, Role::Implied, false) => rules.implied.push(rule),
                (false, _, true) => rules.in_types.push(rule),
                (false, _, false) => rules.input.push(rule),
            }
        }
        for (run, room) in self.runs() {
            rules.runs.push(run);
            rules.implied.push(self.finished_rule(&room));
        }
        self.check_fields()?;
        rules.columns = self
            .columns
            .iter()
            .map(|column| self.finished_column(column))
            .collect::<Result<_, _>>()?;
        rules.memberships = self.memberships.clone();
        rules.preconditions = self.preconditions.clone();
        rules.written = self.written_rules();
        rules.labels = (0..self.fields.all.len())
            .map(|field| self.fields.label(field))
            .collect();
        rules.answer = AnswerRules {
            ty: Some(self.fields.finished_type(self.answer)),
            must_exist: self.answer_must_exist,
            ..rules.answer
        };
        let mut schema = Schema {
            sizes: self.sizes.clone(),
            params: self.params(),
            tests,
            rules,
            ..Schema::default()
        };
        schema.mark_counts();
        if !self.is_function {
            let lengths = schema
                .params
                .iter()
                .filter_map(|param| param.ty.exact_length());
            schema.left_out = lengths
                .filter_map(|(size, _)| schema.sizes[size].param)
                .collect();
        }
        Ok(schema)
    }

    /// Distinct pairs under `u < v` or `u != v` are a simple graph, whose room the generator knows.
    fn find_simple_graphs(&mut self) {
        for rule in self.rules.clone() {
            let Condition::Compare(one) = &rule.condition else {
                continue;
            };
            let (Expression::Value(from), Expression::Value(to)) = (&one.left, &one.right) else {
                continue;
            };
            let are_ends = [from, to]
                .iter()
                .all(|end| end.is_every() && self.is_vertex(end.field));
            let is_pair = |fields: &[usize]| {
                fields == [from.field, to.field] || fields == [to.field, from.field]
            };
            let row = self.fields[from.field]
                .parent
                .filter(|row| is_pair(&self.fields[*row].children));
            let list = match row.and_then(|row| self.fields[row].parent) {
                Some(list) => Some(&mut self.fields[list].ty),
                None => self
                    .columns
                    .iter_mut()
                    .find(|column| is_pair(&column.fields))
                    .map(|column| &mut column.list),
            };
            if let Some(list) =
                list.filter(|list| list.distinct && !list.graph.contains(&GraphRule::Simple))
                && are_ends
                && matches!(one.relation, Relation::Less | Relation::Unequal)
            {
                list.graph.push(GraphRule::Simple);
                list.graph
                    .extend((one.relation == Relation::Unequal).then_some(GraphRule::Directed));
            }
        }
    }

    fn finished_column(&self, column: &DraftColumn) -> Result<Column, Fault> {
        if !column.list.graph.is_empty() {
            self.check_ends(column.place, column.fields.get(..2).unwrap_or_default())?;
        }
        let fields: Vec<Access> = column
            .fields
            .iter()
            .map(|field| self.fields.every(*field))
            .collect();
        let mut types: Vec<Type> = column
            .fields
            .iter()
            .map(|field| self.fields.finished_type(*field))
            .collect();
        let item = if types.len() == 1 {
            types.remove(0)
        } else {
            Type::of(Kind::Tuple(types))
        };
        let is_in_every_row = !fields[0].is_in_alternative();
        let rows = self.fields.lists_around(column.fields[0])[0];
        let list = Type {
            kind: Kind::List(Box::new(item)),
            length: if is_in_every_row {
                self.fields[rows].ty.length
            } else {
                None
            },
            ..column.list.clone()
        };
        Ok(Column {
            fields,
            elsewhere: column
                .elsewhere
                .iter()
                .map(|field| self.fields.every(*field))
                .collect(),
            list,
            written: column.place.line,
        })
    }

    fn finished_rule(&self, draft: &DraftRule) -> Rule {
        let mut rule = Rule {
            condition: draft.condition.clone(),
            each: draft.each.clone(),
            parts: Vec::new(),
            written: draft.place.line,
        };
        for leaf in rule.condition.leaves() {
            if !matches!(leaf, Expression::Index(_)) && !rule.parts.contains(leaf) {
                rule.parts.push(leaf.clone());
            }
        }
        rule.parts.sort_by_key(|part| {
            let access = part.subject()?;
            let depth = access
                .indexes()
                .filter(|index| !index.is_of_sizes())
                .count();
            let offsets = access.offsets();
            // A value gives way before a total, and one with no shape before one whose list has one.
            Some(match part {
                Expression::Total(_) => (0, false, 0, Vec::new()),
                _ => (
                    depth + 1,
                    !self.is_shaped(access.field),
                    access.field,
                    offsets,
                ),
            })
        });
        rule
    }

    fn is_shaped(&self, field: usize) -> bool {
        let Some(parent) = self.fields[field].parent else {
            return false;
        };
        let holder = &self.fields[parent];
        let is_end = holder.children.iter().take(2).any(|end| *end == field)
            && holder
                .parent
                .is_some_and(|list| !self.fields[list].ty.graph.is_empty());
        let is_scalar = !self.fields.is_sequence(field);
        is_scalar
            && (is_end
                || holder.ty.distinct
                || holder.ty.order.is_some()
                || self.columns.iter().any(|column| {
                    column.fields.contains(&field) || column.elsewhere.contains(&field)
                }))
    }

    fn written_rules(&self) -> Vec<WrittenRule> {
        let mut written: Vec<WrittenRule> = self
            .lines
            .iter()
            .map(|text| WrittenRule {
                text: text.clone(),
                params: Vec::new(),
            })
            .collect();
        for (place, field) in &self.shaped {
            written[place.line]
                .params
                .push(self.fields.every(*field).param);
        }
        for rule in &self.rules {
            rule.condition.clone().rewrite(&mut |part| {
                let params = match part {
                    Expression::Size(size) => {
                        let shown = self.lengths.iter().filter(|(_, length)| {
                            self.sizes[*size].param.is_none() && *length == part
                        });
                        shown
                            .map(|(field, _)| self.fields.every(*field).param)
                            .chain(self.sizes[*size].param)
                            .collect()
                    }
                    other => Vec::from_iter(other.subject().map(|access| access.param)),
                };
                // Even with no line written, there is the rule that no length is negative.
                if let Some(line) = written.get_mut(rule.place.line) {
                    line.params.extend(params);
                }
                None
            });
        }
        written.iter_mut().for_each(|line| {
            line.params
                .retain(|param| *param < self.fields.params.len())
        });
        written
    }

    /// A group with no name is called after its only field, or else `rows`.
    fn params(&self) -> Vec<Param> {
        let mut params: Vec<Param> = Vec::new();
        for &field in &self.fields.params {
            let own = &self.fields[field];
            let name = own.name.clone().unwrap_or_else(|| {
                let only = own
                    .children
                    .first()
                    .and_then(|item| self.fields[*item].name.clone());
                let numbered = (2..).map(|number| format!("rows{number}"));
                let free = ["rows".to_string()]
                    .into_iter()
                    .chain(numbered)
                    .filter(|name| !self.fields.has(name));
                let mut names = only.into_iter().chain(free);
                names
                    .find(|name| params.iter().all(|param| param.name != *name))
                    .unwrap_or_default()
            });
            params.push(Param {
                name,
                ty: self.fields.finished_type(field),
            });
        }
        params
    }
}
