//! Draws lists of edges: a skeleton in one pattern, then further edges in another.

use std::collections::HashSet;

use super::generator::{ValueGenerator, patience};
use super::rng::Rng;
use crate::input::repair::sizes::room;
use crate::input::schema::shapes::graph;
use crate::input::schema::shapes::order::Order;
use crate::input::schema::types::{GraphRule, Type};
use crate::input::schema::value::Value;

/// Which earlier vertex each new one joins.
#[derive(Clone, Copy)]
enum GraphPattern {
    Random,
    Path,
    Star,
    Binary,
    /// One of the last few, which gives long routes with choices along them.
    Band,
    /// A path with leaves.
    Caterpillar,
}

impl GraphPattern {
    fn draw(rng: &mut Rng) -> GraphPattern {
        use GraphPattern::*;
        rng.pick(&[
            Random,
            Random,
            Random,
            Path,
            Path,
            Star,
            Binary,
            Band,
            Band,
            Caterpillar,
        ])
    }

    /// `vertex` is at least 1.
    fn partner(self, rng: &mut Rng, vertex: usize) -> usize {
        match self {
            GraphPattern::Random => rng.index(vertex),
            GraphPattern::Path => vertex - 1,
            GraphPattern::Star => 0,
            GraphPattern::Binary => (vertex - 1) / 2,
            GraphPattern::Band => vertex - 1 - rng.index(vertex.min(3)),
            GraphPattern::Caterpillar => (vertex - 1) / 2 * 2,
        }
    }
}

/// The edges so far, and the rules that the next must meet.
struct GraphBuilder<'t> {
    list: &'t Type,
    edge: &'t Type,
    ranges: [(i64, i64); 2],
    /// If present, each edge runs toward the vertex of higher rank, so there is no cycle.
    ranking: Option<Ranking>,
    budget: i64,
    pairs: HashSet<(i64, i64)>,
    seen: HashSet<Value>,
    edges: Vec<Value>,
}

#[derive(Clone, Copy)]
enum Ranking {
    Rising,
    Falling,
    /// By the product with this odd number, which is a permutation.
    Scrambled(i64),
}

impl Ranking {
    fn rank(self, vertex: i64) -> i64 {
        match self {
            Ranking::Rising => vertex,
            Ranking::Falling => !vertex,
            Ranking::Scrambled(odd) => vertex.wrapping_mul(odd),
        }
    }
}

impl GraphBuilder<'_> {
    fn has(&self, rule: GraphRule) -> bool {
        self.list.graph.contains(&rule)
    }

    /// Adds an edge between two vertices, in this direction if it may, and says whether it could.
    fn join(&mut self, generator: &mut ValueGenerator, a: i64, b: i64) -> bool {
        let within = |vertex, (low, high): (i64, i64)| (low..=high).contains(&vertex);
        let is_allowed = |&(from, to): &(i64, i64)| {
            within(from, self.ranges[0])
                && within(to, self.ranges[1])
                && self
                    .ranking
                    .is_none_or(|order| order.rank(from) <= order.rank(to))
        };
        let Some((from, to)) = [(a, b), (b, a)].into_iter().find(is_allowed) else {
            return false;
        };
        let is_simple = self.has(GraphRule::Simple);
        if a == b && (is_simple || self.has(GraphRule::Acyclic) || self.edge.distinct) {
            return false;
        }
        if is_simple && !self.pairs.insert(graph::edge_key(self.list, from, to)) {
            return false;
        }
        let edge = self.fill(generator, from, to);
        let is_new = is_simple || !self.list.distinct || self.seen.insert(edge.clone());
        if is_new {
            self.edges.push(edge);
        }
        is_new
    }

    /// Draws the fields that follow the two ends.
    fn fill(&self, generator: &mut ValueGenerator, from: i64, to: i64) -> Value {
        let count = match self.edge.length {
            Some(_) => generator.length(self.edge, self.budget),
            None => self.edge.parts().len(),
        };
        let mut fields = Vec::with_capacity(count.max(2));
        fields.extend([Value::Int(from), Value::Int(to)]);
        let types = (2..count).filter_map(|at| self.edge.item(at));
        fields.extend(types.map(|ty| generator.value(ty, self.budget)));
        Value::List(fields)
    }
}

impl ValueGenerator<'_> {
    /// Gives `None` if the items have no two integer fields to be an edge's ends.
    pub fn edges(&mut self, list: &Type, count: usize, budget: i64) -> Option<Vec<Value>> {
        let edge = list.item(0)?;
        let ranges = room::end_ranges(list, &self.test.sizes)?;
        let is_simple = list.graph.contains(&GraphRule::Simple);
        let mut graph = GraphBuilder {
            list,
            edge,
            ranges,
            ranking: self.ranking(list, ranges),
            budget,
            pairs: HashSet::with_capacity(if is_simple { count } else { 0 }),
            seen: HashSet::new(),
            edges: Vec::with_capacity(count),
        };
        let vertices = self.vertices(&graph, count);
        let patterns = [(); 2].map(|()| match self.style.is_even {
            true => GraphPattern::Random,
            false => GraphPattern::draw(self.rng),
        });
        // Where direction is free, a skeleton that all runs one way lets a walk get far.
        let flips = if self.style.is_even {
            50
        } else {
            self.rng.pick(&[0, 0, 50, 100])
        };
        let gaps = if room::must_connect(list) {
            0
        } else {
            self.rng.pick(&[0, 0, 20, 100])
        };
        for (at, &vertex) in vertices.iter().enumerate().skip(1) {
            if graph.edges.len() == count || (!self.style.is_even && self.rng.percent(gaps)) {
                continue;
            }
            // The first two vertices suit any other, even where the ends have different ranges.
            let partners = [patterns[0].partner(self.rng, at), 0, 1.min(at - 1)];
            partners
                .into_iter()
                .any(|partner| match self.rng.percent(flips) {
                    true => graph.join(self, vertex, vertices[partner]),
                    false => graph.join(self, vertices[partner], vertex),
                });
        }
        self.add_edges(&mut graph, &vertices, patterns[1], count);
        if !self.style.is_even {
            self.numbers
                .extend(vertices.first().into_iter().chain(vertices.last()));
        }
        Some(graph.edges)
    }

    fn add_edges(
        &mut self,
        graph: &mut GraphBuilder,
        vertices: &[i64],
        pattern: GraphPattern,
        count: usize,
    ) {
        const PATTERNED_DRAWS: usize = 2;
        let mut misses = 0;
        for _ in 0..patience(count) {
            if graph.edges.len() >= count {
                return;
            }
            let at = self.rng.index(vertices.len());
            let [a, b] = if misses < PATTERNED_DRAWS && at > 0 && !self.rng.one_in(8) {
                let mut ends = [vertices[pattern.partner(self.rng, at)], vertices[at]];
                self.rng.shuffle(&mut ends);
                ends
            } else if graph.ranges[0] == graph.ranges[1] {
                [vertices[at], self.rng.pick(vertices)]
            } else {
                graph.ranges.map(|(low, high)| self.rng.between(low, high))
            };
            let wanted = if misses > PATTERNED_DRAWS {
                count as i64
            } else {
                0
            };
            let is_added = self.uniformly(wanted, |generator| graph.join(generator, a, b));
            misses = if is_added { 0 } else { misses + 1 };
        }
    }

    fn ranking(&mut self, list: &Type, [from, to]: [(i64, i64); 2]) -> Option<Ranking> {
        let is_acyclic = list.graph.contains(&GraphRule::Acyclic);
        let may_choose = from == to && !list.distinct && !list.graph.contains(&GraphRule::Directed);
        if list.item(0)?.order == Some(Order::Sorted) || (self.style.orders_pairs && may_choose) {
            return Some(Ranking::Rising);
        }
        is_acyclic.then(|| match from.cmp(&to) {
            std::cmp::Ordering::Less => Ranking::Rising,
            std::cmp::Ordering::Greater => Ranking::Falling,
            std::cmp::Ordering::Equal => Ranking::Scrambled(self.rng.next_u64() as i64 | 1),
        })
    }

    /// The vertices that `count` edges may touch, in the order in which the skeleton joins them.
    fn vertices(&mut self, graph: &GraphBuilder, count: usize) -> Vec<i64> {
        let enough = 2 * count as i64 + 2;
        let is_bounded = graph.edge.item(0).is_some_and(|end| end.range.is_some());
        let (first, last) = match is_bounded {
            true => graph::vertices(graph.list, &self.test.sizes),
            false => (0, count as i64 + 1),
        };
        let mut vertices: Vec<i64> = if room::width((first, last)) <= enough {
            (first..=last.max(first)).collect()
        } else {
            let span = i128::from(last) - i128::from(first);
            let spaced = |at| i128::from(first) + span * i128::from(at) / i128::from(enough - 1);
            (0..enough).map(|at| spaced(at) as i64).collect()
        };
        let inner = 1..(vertices.len() - 1).max(1);
        match if self.style.is_even {
            0
        } else {
            self.rng.below(6)
        } {
            0 | 1 => self.rng.shuffle(&mut vertices),
            // The first and last vertex are the usual start and goal, so keep them far apart.
            2 | 3 => self.rng.shuffle(&mut vertices[inner]),
            4 => vertices.reverse(),
            _ => {}
        }
        if let Some(ranking) = graph.ranking
            && self.style.chooses(self.rng)
        {
            vertices.sort_by_key(|vertex| ranking.rank(*vertex));
        }
        let [from, to] = graph.ranges;
        if from != to {
            let hubs = if from < to {
                [from.0, to.1]
            } else {
                [from.1, to.0]
            };
            vertices.sort_by_key(|vertex| !hubs.contains(vertex));
        }
        vertices
    }
}
