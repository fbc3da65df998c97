//! Gives the finished schema.

use super::lowering::Lowering;
use crate::input::parse::error::NotationError;
use crate::input::parse::resolved::drafts::{DraftColumn, DraftRule, RuleRole};
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::definition::{Param, Schema, Tests};
use crate::input::schema::rule_set::{Column, Rule, Rules, WrittenRule};
use crate::input::schema::types::{Kind, Type};

impl Lowering<'_> {
    pub fn schema(&self, tests: Option<Tests>, mut rules: Rules) -> Result<Schema, NotationError> {
        for (run, room) in self.runs() {
            rules.runs.push(run);
            rules.implied.push(self.finished_rule(&room));
        }
        for column in &self.columns {
            rules.columns.push(self.finished_column(column)?);
        }
        for (rule, across) in &self.pairs {
            rules.input.push(Rule {
                across: Some(across.clone()),
                ..self.finished_rule(rule)
            });
        }
        for frequency in &self.frequencies {
            rules.frequencies.push(self.finished_frequency(frequency));
            rules.implied.extend(
                self.bounds_on_keys(frequency)
                    .iter()
                    .map(|rule| self.finished_rule(rule)),
            );
        }
        rules.preconditions = self.preconditions.clone();
        rules.written = self.written_rules();
        rules.labels = (0..self.fields.all.len())
            .map(|field| self.fields.label(field))
            .collect();
        rules.answer.ty = Some(self.finished_type(self.fields.answer));
        rules.answer.must_exist = self.resolved.answer_must_exist;
        let mut schema = Schema {
            sizes: self.sizes.clone(),
            params: self.params(),
            tests,
            rules,
            left_out: Vec::new(),
        };
        self.check_pairs(&schema)?;
        schema.mark_counts();
        if !self.fields.is_function {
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

    /// Puts each rule with those of the answer, of the types or of the input. `decided` has each
    /// one's condition, and whether the types hold it.
    pub fn sort_rules(
        &mut self,
        decided: Vec<(Condition, bool)>,
        rules: &mut Rules,
    ) -> Result<(), NotationError> {
        for (draft, (condition, is_in_types)) in self.rules.clone().into_iter().zip(decided) {
            let draft = DraftRule { condition, ..draft };
            let is_in_types = is_in_types || self.set_float_bound(&draft);
            let rule = self.finished_rule(&draft);
            match (self.speaks_of_answer(&draft), draft.role, is_in_types) {
                (true, RuleRole::Implied, _) | (false, RuleRole::Implied, true) => {}
                (true, ..) if self.fields.calls.is_some() => {
                    return Err(draft
                        .place
                        .fault("of a method's answer, only `is unordered` can be stated"));
                }
                (true, ..) if self.fields.tests.is_some() && rule.parts.len() > 1 => {
                    return Err(draft.place.fault(
                        "with several tests, the answer can be compared only with fixed values",
                    ));
                }
                (true, ..) => rules.answer.rules.push(rule),
                (false, RuleRole::Implied, false) => rules.implied.push(rule),
                (false, _, true) => rules.in_types.push(rule),
                (false, _, false) => rules.input.push(rule),
            }
        }
        Ok(())
    }

    fn finished_column(&self, column: &DraftColumn) -> Result<Column, NotationError> {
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
            .map(|field| self.finished_type(*field))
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
                self.types[rows].length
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

    pub fn finished_rule(&self, draft: &DraftRule) -> Rule {
        let mut rule = Rule {
            condition: draft.condition.clone(),
            each: draft.each.clone(),
            across: None,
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
                .is_some_and(|list| !self.types[list].graph.is_empty());
        let is_scalar = !self.fields.is_sequence(field);
        is_scalar
            && (is_end
                || self.types[parent].distinct
                || self.types[parent].order.is_some()
                || self.columns.iter().any(|column| {
                    column.fields.contains(&field) || column.elsewhere.contains(&field)
                }))
    }

    fn written_rules(&self) -> Vec<WrittenRule> {
        let mut written: Vec<WrittenRule> = self
            .resolved
            .lines
            .0
            .iter()
            .map(|text| WrittenRule {
                text: text.clone(),
                params: Vec::new(),
            })
            .collect();
        for (place, field) in &self.resolved.shaped {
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
                ty: self.finished_type(field),
            });
        }
        params
    }
}
