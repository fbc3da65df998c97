//! Puts the bounds into the types, and gives the finished schema.

use std::sync::Arc;

use super::bounds::{Bounds, End, Slot, SlotBounds, inequalities};
use super::description::{Description, DraftColumn, DraftRule, Role};
use super::{Fault, Place};
use crate::model::rules::expression::{Access, Expression, Step};
use crate::model::rules::interval::{Interval, Operator, saturate};
use crate::model::rules::{AnswerRules, Column, Condition, Relation, Rule, Rules, WrittenRule};
use crate::model::schema::{Param, Schema};
use crate::model::types::{Bound, GraphRule, Kind, Span, Type};
use crate::model::value::Value;

/// One end of a range as the types will have it, with the numbers that it can be.
type EndFormula = Option<(Expression, Interval)>;

/// What the bounds decide, worked out while the description cannot change.
struct Decisions {
    ends: Vec<(Slot, [EndFormula; 2])>,
    /// For each rule, this has its condition and whether the types will hold it.
    rules: Vec<(Condition, bool)>,
    sums: Vec<Interval>,
}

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
        self.find_simple_graphs();
        for (draft, (condition, is_in_types)) in self.rules.clone().into_iter().zip(decisions.rules)
        {
            let draft = DraftRule { condition, ..draft };
            let is_in_types = is_in_types || self.set_float_bound(&draft);
            let rule = self.finished_rule(&draft);
            match (self.speaks_of_answer(&draft), draft.role, is_in_types) {
                (true, Role::Implied, _) | (false, Role::Implied, true) => {}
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
        self.check_fields()?;
        rules.columns = self
            .columns
            .iter()
            .map(|column| self.finished_column(column))
            .collect::<Result<_, _>>()?;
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
        schema.chosen_main = main_size(&schema);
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

    fn decide(&self, sums: &[&Expression]) -> Result<Decisions, Fault> {
        let mut bounds = Bounds::of(self)?;
        for (slot, own) in bounds.slots.clone() {
            let pruned = prune(&bounds, slot, own);
            bounds.slots.insert(slot, pruned);
        }
        let mut ends: Vec<_> = (bounds.slots.iter())
            .map(|(slot, own)| (*slot, choose_ends(&bounds, *slot, own)))
            .collect();
        for (field, formula) in &self.lengths {
            let end = Some((
                formula.clone(),
                bounds.evaluate(formula, None).unwrap_or(Interval::ALL),
            ));
            ends.push((Slot::Length(*field), [end.clone(), end]));
        }
        let mut rules = Vec::new();
        for rule in &self.rules {
            let condition = bounds.without_idle_options(rule);
            // An exact length drops its other bounds, so rules that give those have to stay.
            let loses_bounds = |part: &Expression| {
                let slot = part.access().map(|access| match part {
                    Expression::Length(_) => Slot::Length(access.field),
                    _ => Slot::Value(access.field),
                });
                slot.is_some_and(|slot| !is_kept_whole(&bounds, slot))
            };
            let is_in_types = matches!(&condition, Condition::Compare(one) if bounds.is_certain(one, rule.each.as_ref())
                && (!condition.any(&loses_bounds) || one.relation == Relation::Equal && is_exact(&bounds, &one.left, &one.right)));
            self.check_lone_item(&bounds, rule)?;
            rules.push((condition, is_in_types));
        }
        let sums = sums
            .iter()
            .map(|term| bounds.evaluate(term, None).unwrap_or(Interval::ALL))
            .collect();
        Ok(Decisions { ends, rules, sums })
    }

    fn set_range(&mut self, slot: Slot, [low, high]: [EndFormula; 2]) {
        let mut bound = |end: EndFormula, open: Bound| {
            let Some((formula, range)) = end else {
                return open;
            };
            match formula.split_offset() {
                (Expression::Number(_), number) => Bound::Number(saturate(number)),
                (base, offset) => Bound::Size {
                    size: self.size_of(base, range.minus(Interval::of(offset))),
                    offset: saturate(offset),
                },
            }
        };
        let span = Span {
            low: bound(low, Bound::Lowest),
            high: bound(high, Bound::Highest),
        };
        match slot {
            Slot::Size(size) => {
                self.sizes[size].range = span;
                if let Some(param) = self.sizes[size].param {
                    let field = self.fields.params[param];
                    self.fields[field].ty.range = Some(span);
                }
            }
            Slot::Value(field) => self.fields[field].ty.range = Some(span),
            Slot::Length(field) => self.fields[field].ty.length = Some(span),
        }
    }

    fn set_local_lengths(&mut self) {
        for rule in self.rules.clone() {
            if let (Role::LengthOf(list), Condition::Compare(one)) = (rule.role, rule.condition)
                && !one.right.is_of_sizes()
            {
                for count in one
                    .right
                    .leaves()
                    .into_iter()
                    .filter_map(Expression::access)
                {
                    self.fields[count.field].ty.count_field = Some(count.field);
                }
                self.fields[list].ty.local_length = Some(Arc::new(one.right));
            }
        }
        for field in &mut self.fields.all {
            let members = field.ty.one_of.iter().filter_map(Value::as_int);
            if let Some((low, high)) = members.clone().min().zip(members.max()) {
                field.ty.range = Some(Span::between(low, high));
            }
        }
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

    /// Gives true if the float's type now says all that the rule does.
    fn set_float_bound(&mut self, rule: &DraftRule) -> bool {
        let Condition::Compare(one) = &rule.condition else {
            return false;
        };
        for (own, other, end) in [
            (&one.left, &one.right, End::High),
            (&one.right, &one.left, End::Low),
        ] {
            let Expression::Value(access) = own else {
                continue;
            };
            let is_bound =
                matches!(one.relation, Relation::Less | Relation::AtMost) && access.is_every();
            if !is_bound
                || self.fields[access.field].ty.kind != Kind::Float
                || self.is_of_answer(access.field)
            {
                continue;
            }
            let inward = |real: f64| match (one.relation, end) {
                (Relation::Less, End::High) => real.next_down(),
                (Relation::Less, End::Low) => real.next_up(),
                _ => real,
            };
            let bound = match other {
                Expression::Number(number) => Bound::Real(inward(*number as f64)),
                Expression::Constant(Value::Float(real)) => Bound::Real(inward(*real)),
                Expression::Size(size) => Bound::Size {
                    size: *size,
                    offset: 0,
                },
                _ => continue,
            };
            let span = self.fields[access.field].ty.range.get_or_insert(Span {
                low: Bound::Lowest,
                high: Bound::Highest,
            });
            let present = if end == End::High {
                &mut span.high
            } else {
                &mut span.low
            };
            match (*present, bound) {
                (Bound::Real(old), Bound::Real(new)) => {
                    *present = Bound::Real(if end == End::High {
                        old.min(new)
                    } else {
                        old.max(new)
                    })
                }
                (Bound::Lowest | Bound::Highest, _) => *present = bound,
                _ => return false,
            }
            return bound.size().is_none();
        }
        false
    }

    /// A bound that the field's type has no room for would be cut short with nothing said.
    fn check_widths(&self) -> Result<(), Fault> {
        for rule in self
            .rules
            .iter()
            .filter(|rule| !self.speaks_of_answer(rule))
        {
            let Condition::Compare(one) = &rule.condition else {
                continue;
            };
            for (low, high) in inequalities(one) {
                let (access, bound) = match (low.split_offset(), high.split_offset()) {
                    ((Expression::Value(access), own), (Expression::Number(_), other))
                    | ((Expression::Number(_), other), (Expression::Value(access), own)) => {
                        (access, other.saturating_sub(own))
                    }
                    _ => continue,
                };
                let name = self.fields.spell(access.field);
                if self.fields[access.field].ty.kind == Kind::Int && i32::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} is an int, which has 32 bits, so it cannot reach {bound}; make it a long")));
                } else if self.fields.is_integer(access.field) && i64::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} has 64 bits, so it cannot reach {bound}; make it a string that matches /0|[1-9][0-9]*/")));
                }
            }
        }
        Ok(())
    }

    /// `1 <= a[k] <= 9` bounds only one item where `k` is a field, which is seldom what was meant.
    fn check_lone_item(&self, bounds: &Bounds, rule: &DraftRule) -> Result<(), Fault> {
        let Condition::Compare(one) = &rule.condition else {
            return Ok(());
        };
        for side in [&one.left, &one.right]
            .into_iter()
            .filter(|_| matches!(one.relation, Relation::Less | Relation::AtMost))
        {
            let Expression::Value(access) = side else {
                continue;
            };
            let index = access.indexes().find_map(|index| match index {
                Expression::Size(size) => Some(self.sizes[*size].name.clone()),
                other => Some(self.fields.spell(other.access()?.field)),
            });
            let is_unbounded = !bounds.slots.contains_key(&Slot::Value(access.field))
                && self.fields[access.field].ty.one_of.is_empty();
            if let Some(index) =
                index.filter(|_| is_unbounded && self.fields.is_integer(access.field))
            {
                return Err(rule.place.fault(format!(
                    "{index} is a field, so this bounds only the item that it points at, and the others have no bounds; \
                     for every item, use a letter that is not a field's name"
                )));
            }
        }
        Ok(())
    }

    fn is_vertex(&self, field: usize) -> bool {
        let ty = &self.fields[field].ty;
        self.fields.is_integer(field) && ty.has_both_bounds() && ty.one_of.is_empty()
    }

    fn check_fields(&self) -> Result<(), Fault> {
        for (field, own) in self.fields.all.iter().enumerate() {
            let ty = &own.ty;
            let fault = |message: &str| {
                Err(self
                    .place_of(field)
                    .fault(format!("{} {message}", self.fields.spell(field))))
            };
            if !ty.graph.is_empty() {
                let row = &self.fields[own.children[0]];
                let ends = match row.ty.kind {
                    Kind::List(_)
                        if row
                            .ty
                            .length
                            .is_some_and(|span| matches!(span.low, Bound::Number(2..))) =>
                    {
                        &row.children[..1]
                    }
                    Kind::Tuple(_) => row.children.get(..2).unwrap_or_default(),
                    _ => &[],
                };
                self.check_ends(self.place_of(field), ends)?;
            }
            if let Some(Span {
                low: Bound::Real(low),
                high: Bound::Real(high),
            }) = ty.range
                && low > high
            {
                let is_about = |rule: &&DraftRule| {
                    rule.condition
                        .any(&|part| part.access().is_some_and(|access| access.field == field))
                };
                return Err(self.unmeetable(
                    self.rules
                        .iter()
                        .filter(is_about)
                        .map(|rule| rule.place.line)
                        .collect(),
                    self.place_of(field),
                ));
            }
            let is_indexed = |part: &Expression| {
                part.access()
                    .is_some_and(|access| own.children.contains(&access.field))
            };
            if ty.kind == Kind::String
                && ty
                    .letters()
                    .is_some_and(|alphabet| !alphabet.ends().1.is_ascii())
                && self
                    .rules
                    .iter()
                    .any(|rule| rule.condition.any(&is_indexed))
            {
                return fault(
                    "has letters beyond ASCII, so a rule cannot index them; use `matches`",
                );
            }
        }
        Ok(())
    }

    fn check_ends(&self, place: Place, ends: &[usize]) -> Result<(), Fault> {
        if ends.is_empty() || !ends.iter().all(|end| self.is_vertex(*end)) {
            return Err(place.fault("a graph's rows must start with two whole numbers that have bounds, as in 1 <= u, v <= n"));
        }
        let has_local_bound = self.rules.iter().any(|rule| {
            let leaves: Vec<&Expression> = rule
                .condition
                .sides()
                .into_iter()
                .flat_map(Expression::leaves)
                .collect();
            let mut fields = leaves.iter().filter_map(|leaf| leaf.access());
            fields.clone().any(|access| ends.contains(&access.field))
                && fields.any(|access| self.fields[access.field].ty.count_field.is_some())
        });
        match has_local_bound {
            true => Err(place.fault("a graph's vertices must be counted outside any group; for several graphs, use `t tests:`")),
            false => Ok(()),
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
        let is_in_every_row = !fields[0]
            .steps
            .iter()
            .any(|step| matches!(step, Step::Alternative(_)));
        let rows = self.fields.lists_around(column.fields[0])[0];
        let list = Type {
            kind: Kind::List(Box::new(item)),
            length: self.fields[rows].ty.length.filter(|_| is_in_every_row),
            ..column.list.clone()
        };
        Ok(Column {
            fields,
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
        for leaf in rule
            .condition
            .sides()
            .into_iter()
            .flat_map(Expression::leaves)
        {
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
            let offsets: Vec<i128> = access
                .indexes()
                .map(|index| index.split_offset().1)
                .collect();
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
                || self
                    .columns
                    .iter()
                    .any(|column| column.fields.contains(&field)))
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
                written[rule.place.line].params.extend(params);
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

/// Drops the formulas that a size's range cannot hold, so that their rules stay rules.
fn prune(bounds: &Bounds, slot: Slot, mut own: SlotBounds) -> SlotBounds {
    for end in [End::Low, End::High]
        .into_iter()
        .filter(|_| matches!(slot, Slot::Size(_)))
    {
        let whole = own.formulas[end as usize]
            .iter()
            .find(|formula| covers(bounds, formula, end, own.range))
            .cloned();
        own.formulas[end as usize] = Vec::from_iter(whole);
    }
    own
}

/// Whether the formula never passes that end of the range, so that the range's own end can go.
fn covers(bounds: &Bounds, formula: &Expression, end: End, range: Interval) -> bool {
    bounds.evaluate(formula, None).is_ok_and(|own| match end {
        End::Low => own.low >= range.low || range.low < i64::MIN.into(),
        End::High => own.high <= range.high || range.high > i64::MAX.into(),
    })
}

fn exact_formula(own: &SlotBounds) -> Option<&Expression> {
    own.formulas[0]
        .iter()
        .find(|formula| own.formulas[1].contains(formula))
}

fn is_kept_whole(bounds: &Bounds, slot: Slot) -> bool {
    let own = bounds.get(slot);
    exact_formula(&own).is_none_or(|exact| {
        own.formulas.iter().all(|all| all.len() == 1)
            && [End::Low, End::High]
                .iter()
                .all(|end| covers(bounds, exact, *end, own.range))
    })
}

fn is_exact(bounds: &Bounds, left: &Expression, right: &Expression) -> bool {
    [(left, right), (right, left)].iter().any(|(own, other)| {
        bounds
            .slot(own)
            .is_some_and(|slot| exact_formula(&bounds.get(slot)) == Some(other))
    })
}

/// Several bounds on one end become one: the least or the greatest of them.
fn choose_ends(bounds: &Bounds, slot: Slot, own: &SlotBounds) -> [EndFormula; 2] {
    [End::Low, End::High].map(|end| {
        let (number, operator) = match end {
            End::Low => (own.range.low, Operator::Max),
            End::High => (own.range.high, Operator::Min),
        };
        let mut formulas = own.formulas[end as usize].clone();
        if i64::try_from(number).is_ok()
            && !formulas
                .iter()
                .any(|formula| covers(bounds, formula, end, own.range))
        {
            formulas.push(Expression::Number(number));
        }
        let exact = exact_formula(own)
            .filter(|_| !matches!(slot, Slot::Size(_)))
            .cloned();
        let formula = exact.or_else(|| {
            formulas
                .into_iter()
                .reduce(|a, b| Expression::binary(operator, a, b))
        })?;
        let range = bounds.evaluate(&formula, None).unwrap_or(Interval::ALL);
        Some((formula, range))
    })
}

/// The widest of the sizes that give a length, since a size that only bounds numbers says little.
fn main_size(schema: &Schema) -> Option<usize> {
    let extents = schema.extents();
    let is_count = |size: &usize| {
        let counts = |ty: &Type| {
            ty.length
                .is_some_and(|span| schema.span_follows(span, *size))
        };
        schema.sizes[*size].formula.is_none()
            && schema.params.iter().any(|param| param.ty.any(&counts))
    };
    (0..schema.sizes.len())
        .rev()
        .filter(is_count)
        .max_by_key(|size| extents[*size].1)
}
