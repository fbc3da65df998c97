//! Draws trees of every shape, and the other structures whose nodes need a place besides a value.

use super::generator::ValueGenerator;
use super::rng::Rng;
use crate::input::repair::sizes::room;
use crate::input::schema::nodes::rows::{place_in, row};
use crate::input::schema::nodes::shape::{complete_depths, set_places, settle};
use crate::input::schema::nodes::structure::Structure;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Where a binary tree's root stands among its nodes, and so on in each subtree.
#[derive(Clone, Copy, PartialEq)]
enum Split {
    Anywhere,
    /// Each node has only a right child.
    First,
    Last,
    Zigzag,
    /// The tree is a path with short branches.
    NearAnEnd,
    /// The tree is balanced, or just fails to be.
    NearTheMiddle,
}

impl ValueGenerator<'_> {
    pub fn nodes(&mut self, ty: &Type, structure: Structure, budget: i64) -> Vec<Value> {
        let count = self.length(ty, budget);
        let value_type = &ty.parts()[0].parts()[0];
        let list = Type::list_of(value_type.clone()).with_length(count as i64);
        let values = self.list(&list, value_type, budget);
        let blank = Value::blank(&ty.parts()[0].parts()[1]);
        let blank_row = |value: Value| Value::List(vec![value, blank.clone()]);
        let mut rows: Vec<Value> = values.into_iter().map(blank_row).collect();
        let is_even = self.style.is_even;
        match structure {
            Structure::LinkedList => {}
            Structure::BinaryTree => shape_binary_tree(self.rng, &mut rows, is_even),
            Structure::NaryTree => shape_nary_tree(self.rng, &mut rows, is_even),
            Structure::RandomList => {
                let nulls = if is_even {
                    10
                } else {
                    self.rng.pick(&[0, 20, 50, 100])
                };
                let rng = &mut *self.rng;
                set_places(&mut rows, |_, _| match rng.percent(nulls) {
                    true => -1,
                    false => rng.index(count) as i64,
                });
            }
            Structure::Graph => shape_graph(self.rng, &mut rows, is_even),
        }
        settle(ty, &mut rows);
        rows
    }

    /// Two trees that are drawn apart are never alike, so a second is often a near copy of a subtree of the first.
    pub fn part_of_earlier_tree(&mut self, ty: &Type, earlier: &[usize]) -> Option<Value> {
        let is_tree = |ty: &Type| ty.node_rows() == Some(Structure::BinaryTree);
        let source = *earlier
            .iter()
            .find(|at| is_tree(&self.schema.params[**at].ty))?;
        if !is_tree(ty) || self.is_uniform() || self.rng.one_in(3) {
            return None;
        }
        let lengths = room::declared_lengths(ty, &self.test.sizes);
        let mut copy = subtree(self.rng, self.test.args[source].items(), lengths)?;
        settle(ty, copy.items_mut()?);
        match self.rng.one_in(2) {
            true => self.fits(ty, &copy).then_some(copy),
            false => self.near_copy(ty, copy),
        }
    }
}

fn shape_binary_tree(rng: &mut Rng, rows: &mut [Value], is_even: bool) {
    let count = rows.len();
    let depths = match if is_even { 0 } else { rng.below(12) } {
        0..=3 => split_depths(rng, count, Split::Anywhere),
        4 | 5 => split_depths(rng, count, Split::NearTheMiddle),
        6 => split_depths(rng, count, Split::NearAnEnd),
        7 => complete_depths(count),
        8 | 9 => {
            let split = rng.pick(&[Split::First, Split::Last, Split::Zigzag]);
            split_depths(rng, count, split)
        }
        _ => {
            let side = split_depths(rng, count / 2, Split::Anywhere);
            // The two sides are mirror images, or else the same, in their values too.
            let mirrors = !rng.one_in(4);
            let twin = |at: usize| {
                if mirrors {
                    count - 1 - at
                } else {
                    count - side.len() + at
                }
            };
            let mut depths = vec![-1; count];
            for (at, depth) in side.iter().enumerate() {
                depths[at] = *depth;
                depths[twin(at)] = *depth;
                if !rng.one_in(2 * count as u64) {
                    rows[twin(at)] = rows[at].clone();
                }
            }
            depths
        }
    };
    set_places(rows, |at, _| depths[at]);
}

/// The depths from left to right.
fn split_depths(rng: &mut Rng, count: usize, split: Split) -> Vec<i64> {
    let mut depths = vec![0; count];
    let mut subtrees = vec![(0..count, 0)];
    while let Some((nodes, depth)) = subtrees.pop() {
        let Some(last) = nodes.len().checked_sub(1) else {
            continue;
        };
        let offset = match split {
            Split::Anywhere => rng.index(nodes.len()),
            Split::First => 0,
            Split::Last => last,
            Split::Zigzag => last * (depth as usize % 2),
            Split::NearAnEnd if rng.one_in(2) => rng.index(2),
            Split::NearAnEnd => last.saturating_sub(rng.index(2)),
            Split::NearTheMiddle => (last + rng.index(4)).saturating_sub(1) / 2,
        };
        let root = nodes.start + offset.min(last);
        depths[root] = depth;
        subtrees.push((nodes.start..root, depth + 1));
        subtrees.push((root + 1..nodes.end, depth + 1));
    }
    depths
}

fn shape_nary_tree(rng: &mut Rng, rows: &mut [Value], is_even: bool) {
    // Never going down gives a star, and always doing so a path.
    let downward = if is_even {
        40
    } else {
        rng.pick(&[0, 30, 50, 50, 80, 100])
    };
    let mut depth = 0;
    set_places(rows, |_, _| {
        depth = if rng.percent(downward) {
            depth + 1
        } else {
            (depth - rng.between(0, 2)).max(1)
        };
        depth
    });
}

/// Each node lists some earlier ones, from which `settle` makes the edges.
fn shape_graph(rng: &mut Rng, rows: &mut [Value], is_even: bool) {
    const MOST_NEIGHBOURS: i64 = 100;
    let most = if is_even {
        3
    } else {
        rng.pick(&[0, 1, 1, 2, 3, MOST_NEIGHBOURS])
    };
    for (before, old) in (0..).zip(rows) {
        let count = rng.between(most.min(1), most).min(before);
        let earlier = (0..count).map(|_| Value::Int(rng.between(1, before)));
        *old = row(0, Value::List(earlier.collect()));
    }
}

/// A subtree with a number of nodes in the range, if the binary tree has one.
fn subtree(rng: &mut Rng, rows: &[Value], (low, high): (i64, i64)) -> Option<Value> {
    const MOST_TRIED: usize = 32;
    let start = rng.index(rows.len());
    let mut roots = (0..rows.len()).cycle().skip(start).take(MOST_TRIED);
    roots.find_map(|root| {
        let is_below = |row: &&Value| place_in(row) > place_in(&rows[root]);
        let before = rows[..root].iter().rev().take_while(is_below).count();
        let after = rows[root + 1..].iter().take_while(is_below).count();
        let subtree = &rows[root - before..=root + after];
        (low..=high)
            .contains(&(subtree.len() as i64))
            .then(|| Value::List(subtree.to_vec()))
    })
}
