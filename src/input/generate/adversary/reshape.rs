//! Gives a parameter's evenly drawn value the habits that its blueprint asks for.

use super::blueprint::{Blueprint, Ceiling, EdgeOrder, Graph, Habits, Numbers, Ranges, Reach};
use super::graphs::{self, GraphSize, Weight};
use super::numbers;
use super::set_length::SetLength;
use super::text::{self, TextStanding};
use crate::input::generate::generator::ValueGenerator;
use crate::input::generate::style::put_in_order;
use crate::input::repair::sizes::room;
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::dimension::Dimension;
use crate::input::schema::nodes::shape;
use crate::input::schema::nodes::structure::Structure;
use crate::input::schema::shapes::graph;
use crate::input::schema::span::Span;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// What the generator follows while it draws from a blueprint, and what it has made of that so far.
pub struct Guide<'a> {
    schema: &'a Schema,
    blueprint: &'a Blueprint,
    pub lengths: Vec<SetLength<'a>>,
    /// For each parameter, these say in words what it was made like.
    traits: Vec<Vec<&'static str>>,
}

impl<'a> Guide<'a> {
    pub fn new(
        schema: &'a Schema,
        dimensions: &[Dimension],
        blueprint: &'a Blueprint,
        ceiling: Ceiling,
    ) -> Guide<'a> {
        let length = |(one, reach): (&Dimension, &Reach)| {
            Some(SetLength {
                ty: one.quantity.type_in(schema)?,
                reach: *reach,
                most: one.high.min(ceiling.size),
            })
        };
        Guide {
            schema,
            blueprint,
            lengths: dimensions
                .iter()
                .zip(&blueprint.reaches)
                .filter_map(length)
                .collect(),
            traits: vec![Vec::new(); schema.params.len()],
        }
    }

    /// Whether a repair should change this test's values as little as it can, to keep their shape.
    pub fn has_shaped_anything(&self) -> bool {
        self.traits.iter().any(|traits| !traits.is_empty())
    }

    /// Such as "a: all equal".
    pub fn into_traits(self) -> Vec<String> {
        let named = self.schema.params.iter().zip(self.traits);
        let shaped = named.filter(|(_, traits)| !traits.is_empty());
        shaped
            .map(|(param, traits)| format!("{}: {}", param.name, traits.join(", ")))
            .collect()
    }

    /// A value that the habits would make illegal stays as it was drawn.
    pub fn reshape(&mut self, generator: &mut ValueGenerator, param: usize, value: Value) -> Value {
        let habits = self.blueprint.habits[param];
        let holds_a_size = self
            .schema
            .sizes
            .iter()
            .any(|size| size.param == Some(param));
        if habits == Habits::RANDOM || holds_a_size {
            return value;
        }
        let ty = &self.schema.params[param].ty;
        let mut shaper = Shaper {
            generator,
            param,
            habits,
            traits: Vec::new(),
        };
        let mut shaped = value.clone();
        shaper.parameter(ty, &mut shaped);
        if shaper.traits.is_empty() || !shaper.generator.fits(ty, &shaped) {
            return value;
        }
        if self.traits[param].is_empty() {
            self.traits[param] = shaper.traits;
        }
        shaped
    }
}

/// Shapes one parameter.
struct Shaper<'g, 'a> {
    generator: &'g mut ValueGenerator<'a>,
    param: usize,
    habits: Habits,
    traits: Vec<&'static str>,
}

impl Shaper<'_, '_> {
    fn note(&mut self, words: &'static str) {
        if !self.traits.contains(&words) {
            self.traits.push(words);
        }
    }

    fn parameter(&mut self, ty: &Type, value: &mut Value) {
        let earlier = self.generator.schema.params[..self.param].iter();
        let earlier_strings = earlier
            .filter(|param| param.ty.kind == Kind::String)
            .count();
        match value {
            Value::Int(_) => {
                if let Some(words) = self.choose_numbers(ty, std::slice::from_mut(value), false) {
                    self.note(if self.habits.numbers == Numbers::Equal {
                        "in the middle of its range"
                    } else {
                        words
                    });
                }
            }
            _ => self.sequence(ty, value, TextStanding::Alone(earlier_strings)),
        }
    }

    fn sequence(&mut self, ty: &Type, value: &mut Value, standing: TextStanding) {
        match (&ty.kind, &mut *value) {
            (Kind::String, Value::Str(old)) if ty.one_of.is_empty() => {
                if let Some(mut letters) = self.letters(ty, old.chars().count(), standing) {
                    if let Some(pattern) = &ty.pattern {
                        pattern.mend(&mut letters, &mut |_| 0);
                    }
                    *old = letters.iter().collect();
                }
            }
            (Kind::List(item), Value::List(items)) if item.kind == Kind::Char => {
                if let Some(letters) = self.letters(item, items.len(), standing) {
                    *items = letters.into_iter().map(Value::Char).collect();
                }
            }
            (Kind::List(item), Value::List(items)) if !items.is_empty() => {
                match item.kind {
                    _ if ty.node_rows().is_some() => self.nodes(ty, item, items),
                    Kind::Int | Kind::Long | Kind::Float | Kind::Bool => {
                        self.flat_list(ty, item, items)
                    }
                    Kind::Tuple(_) | Kind::Choice(_) => self.rows(ty, item, items),
                    _ if room::vertex_size(ty).is_some() || is_short_row(item) => {
                        self.rows(ty, item, items)
                    }
                    _ => self.sequences(item, items.iter_mut().collect(), ty.distinct),
                }
                if let Some(order) = ty.order {
                    put_in_order(self.generator.rng, order, items);
                }
            }
            _ => {}
        }
    }

    /// Values are shaped as a list's are, and a tree takes the shape that is asked of graphs.
    fn nodes(&mut self, ty: &Type, row: &Type, rows: &mut [Value]) {
        let structure = ty.node_rows();
        if structure == Some(Structure::Graph) {
            return;
        }
        let values = Type::of(Kind::Tuple(row.parts()[..1].into()));
        self.fields(&values, rows.iter_mut().collect(), 0);
        if let Some(depths) =
            structure.and_then(|tree| graphs::depths(&self.habits, tree, rows.len()))
        {
            shape::set_places(rows, |at, _| depths[at]);
            shape::settle(ty, rows);
            self.traits.extend(graphs::words(self.habits.graph, false));
        }
    }

    fn sequences(&mut self, ty: &Type, values: Vec<&mut Value>, must_differ: bool) {
        let count = values.len();
        for (at, value) in values.into_iter().enumerate() {
            self.sequence(
                ty,
                value,
                TextStanding::Among {
                    at,
                    count,
                    must_differ,
                },
            );
        }
    }

    fn letters(&mut self, ty: &Type, length: usize, standing: TextStanding) -> Option<Vec<char>> {
        let (letters, words) =
            text::spell(&self.habits, ty.letters_or_lowercase(), length, standing)?;
        self.note(words);
        Some(letters)
    }

    fn flat_list(&mut self, list: &Type, item: &Type, items: &mut [Value]) {
        let shape = self.habits.graph;
        if self.holds_parents(item) && graphs::parent(shape, 1).is_some() {
            let (low, high) = self.generator.integer_range(item);
            for (vertex, item) in (1..).zip(items) {
                let parent = graphs::parent(shape, vertex).unwrap_or(0) as i64;
                *item = Value::Int(low.saturating_add(parent).min(high));
            }
            self.traits.extend(graphs::words(shape, false));
        } else if list.permutation_from.is_some() {
            self.rearrange(items);
        } else if let Some(words) = self.choose_numbers(item, items, list.distinct) {
            self.note(words);
        } else if list.order.is_none() {
            self.rearrange(items);
        }
    }

    /// A rule such as `p[i] < i` ties each number to its place.
    fn holds_parents(&self, item: &Type) -> bool {
        let rules = &self.generator.schema.rules;
        let is_index = |side: &&Expression| {
            side.leaves()
                .iter()
                .any(|leaf| matches!(leaf, Expression::Index(_)))
        };
        item.range.is_some_and(|span| span.high.size().is_some())
            && rules.input.iter().any(|rule| {
                rules.written[rule.written].params.contains(&self.param)
                    && rule.condition.sides().iter().any(is_index)
            })
    }

    fn rearrange(&mut self, values: &mut [Value]) {
        if let Some(words) = numbers::rearrange(self.habits.numbers, values) {
            self.note(words);
        }
    }

    fn choose_numbers(
        &mut self,
        ty: &Type,
        values: &mut [Value],
        must_differ: bool,
    ) -> Option<&'static str> {
        let is_free = matches!(ty.kind, Kind::Int | Kind::Long)
            && ty.one_of.is_empty()
            && ty.count_field.is_none();
        let is_pointless = values.len() == 1 && self.habits.numbers == Numbers::Alternating;
        if !is_free || is_pointless {
            return None;
        }
        let range = room::quotients(ty, self.generator.integer_range(ty));
        let (chosen, words) =
            numbers::choose(self.habits.numbers, values.len(), range, must_differ)?;
        for (value, number) in values.iter_mut().zip(chosen) {
            *value = Value::Int(room::dividend(ty, number));
        }
        Some(words)
    }

    fn rows(&mut self, list: &Type, row: &Type, rows: &mut [Value]) {
        let Kind::Choice(alternatives) = &row.kind else {
            let is_graph = !list.graph.is_empty()
                || room::vertex_size(list).is_some()
                    && self.habits.graph != Graph::Random
                    && self.habits.ranges == Ranges::Random;
            self.fields(row, rows.iter_mut().collect(), if is_graph { 2 } else { 0 });
            if is_graph {
                self.edges(list, row, rows);
            }
            return;
        };
        if let Some(only) = self.habits.alternative.and_then(|at| alternatives.get(at))
            && room::has_a_value(only, &self.generator.test.sizes)
        {
            // The last row stays, since a rule often asks for one query at least.
            let most = rows.len() - 1;
            for other in rows[..most].iter_mut().filter(|row| !only.is_taken_by(row)) {
                *other = self.generator.value(only, other.weight() as i64);
            }
            let place = [
                "of the first kind",
                "of the second kind",
                "of the third kind",
                "of one later kind",
            ];
            self.note(place[self.habits.alternative.unwrap_or(0).min(3)]);
        }
        for alternative in alternatives {
            let own = rows.iter_mut().filter(|row| alternative.is_taken_by(row));
            self.fields(alternative, own.collect(), 0);
        }
    }

    /// Shapes each field of the rows as a list of its own, from the field at `first` on.
    fn fields(&mut self, row: &Type, rows: Vec<&mut Value>, first: usize) {
        let mut rows: Vec<&mut Vec<Value>> =
            rows.into_iter().filter_map(Value::items_mut).collect();
        let width = rows.iter().map(|row| row.len()).min().unwrap_or(0);
        let mut at = first;
        while at < width
            && let Some(ty) = row.item(at)
        {
            if at + 1 < width && self.range(ty, row.item(at + 1), &mut rows, at) {
                at += 1;
            } else if matches!(ty.kind, Kind::String | Kind::List(_)) {
                self.sequences(ty, rows.iter_mut().map(|row| &mut row[at]).collect(), false);
            } else if ty.one_of.is_empty()
                && ty.count_field.is_none()
                && self.habits.numbers != Numbers::Random
            {
                let mut column: Vec<Value> = rows.iter().map(|row| row[at].clone()).collect();
                match self.choose_numbers(ty, &mut column, false) {
                    Some(words) => self.note(words),
                    None => self.rearrange(&mut column),
                }
                rows.iter_mut()
                    .zip(column)
                    .for_each(|(row, value)| row[at] = value);
            }
            at += 1;
        }
    }

    /// Sets two like fields far apart or close together, and says whether it did.
    fn range(
        &mut self,
        first: &Type,
        second: Option<&Type>,
        rows: &mut [&mut Vec<Value>],
        at: usize,
    ) -> bool {
        if self.habits.ranges == Ranges::Random {
            return false;
        }
        let sizes = &self.generator.test.sizes;
        let ends = second.and_then(|second| room::like_ranges([first, second], sizes));
        let Some([starts, ends]) = ends else {
            return false;
        };
        let rng = &mut *self.generator.rng;
        // The ends vary a little, so that the rows are not all one row.
        let slack = room::width(starts) / 100;
        for row in rows {
            let (start, end) = match self.habits.ranges {
                Ranges::Wide => (
                    starts.0 + rng.between(0, slack),
                    ends.1 - rng.between(0, slack),
                ),
                Ranges::Narrow | Ranges::Random => {
                    let start = rng.between(starts.0, starts.1);
                    (start, start.saturating_add(1).min(ends.1))
                }
            };
            row[at] = Value::Int(start);
            row[at + 1] = Value::Int(end);
        }
        self.note(if self.habits.ranges == Ranges::Wide {
            "every range wide"
        } else {
            "every range narrow"
        });
        true
    }

    fn edges(&mut self, list: &Type, row: &Type, rows: &mut [Value]) -> Option<()> {
        let sizes = &self.generator.test.sizes;
        let [from, to] = room::end_ranges(list, sizes)?;
        let (first, last) = graph::vertices(list, sizes);
        let weight_type = row.item(2).filter(|ty| {
            rows[0].items().len() > 2
                && ty.has_both_bounds()
                && rows[0].items()[2].as_int().is_some()
        });
        let weights = weight_type.map(|ty| ty.int_range(sizes));
        let words = graphs::words(self.habits.graph, weights.is_some())?;
        let size = GraphSize {
            vertices: room::width((first, last)) as usize,
            edges: rows.len(),
            must_connect: room::must_connect(list),
            is_weighted: weights.is_some(),
        };
        let mut edges = (size.vertices > 1).then(|| graphs::edges(self.habits.graph, size))?;
        // The last vertex is the usual goal, so it ends the shape even if some others are left out.
        let furthest = edges.iter().map(|(from, to, _)| *from.max(to)).max()?;
        self.note(words);
        match self.habits.edge_order {
            EdgeOrder::Forwards => {}
            EdgeOrder::Backwards => {
                edges.reverse();
                self.note("listed backwards");
            }
            EdgeOrder::Shuffled => {
                self.generator.rng.shuffle(&mut edges);
                self.note("shuffled");
            }
        }
        for (row, (a, b, weight)) in rows.iter_mut().filter_map(Value::items_mut).zip(edges) {
            let ends = if from.0 > to.0 { [b, a] } else { [a, b] };
            for (field, vertex) in row.iter_mut().zip(ends) {
                *field = Value::Int(if vertex == furthest {
                    last
                } else {
                    first + vertex as i64
                });
            }
            if let Some(((low, high), field)) = weights.zip(row.get_mut(2)) {
                let light = 1.min(high).max(low);
                match weight {
                    Weight::AsDrawn => {}
                    Weight::Light => *field = Value::Int(light),
                    Weight::Heavy => *field = Value::Int(high),
                    Weight::Beyond(steps) => {
                        *field = Value::Int(
                            light
                                .saturating_add(1)
                                .saturating_mul(steps as i64)
                                .min(high)
                                .max(low),
                        )
                    }
                }
            }
        }
        Some(())
    }
}

/// A function's intervals and queries are lists of a few numbers, where a format has tuples.
fn is_short_row(ty: &Type) -> bool {
    let is_short =
        |span: Span| span.low == span.high && span.low.size().is_none() && span.low.int(&[]) <= 4;
    matches!(&ty.kind, Kind::List(item) if matches!(item.kind, Kind::Int | Kind::Long))
        && ty.length.is_some_and(is_short)
}
