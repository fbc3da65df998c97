//! The words that may follow `is`, and what each means.

use self::ListShape::{Distinct, Graph, Ordered, StrictlyOrdered, Unordered};
use self::NamedShape::{Brackets, OfList, OfTree, Parity, Permutation, Prime};
use crate::input::schema::shapes::order::Order;
use crate::input::schema::types::GraphRule;
use crate::text::suggest;

#[derive(Clone, Copy, PartialEq)]
pub enum NamedShape {
    OfList(ListShape),
    OfTree(TreeKind),
    Permutation,
    Brackets,
    /// The remainder that a number leaves when it is halved.
    Parity(i128),
    Prime,
}

/// A shape that the type of a list, a string or a column holds as it is.
#[derive(Clone, Copy, PartialEq)]
pub enum ListShape {
    Distinct,
    Ordered(Order),
    /// In the order, and distinct too.
    StrictlyOrdered(Order),
    Graph(GraphRule),
    /// Of an answer: any order is right.
    Unordered,
}

/// A shape that only a binary tree of nodes can have.
#[derive(Clone, Copy, PartialEq)]
pub enum TreeKind {
    Search,
    Complete,
    Perfect,
    Full,
}

/// Each shape with its spellings, of which a message suggests the first.
const SHAPES: &[(&[&str], NamedShape)] = &[
    (&["distinct", "unique"], OfList(Distinct)),
    (
        &["sorted", "ascending", "non-decreasing", "nondecreasing"],
        OfList(Ordered(Order::Sorted)),
    ),
    (&["increasing"], OfList(StrictlyOrdered(Order::Sorted))),
    (
        &["descending", "non-increasing", "nonincreasing"],
        OfList(Ordered(Order::Descending)),
    ),
    (&["decreasing"], OfList(StrictlyOrdered(Order::Descending))),
    (&["rotated"], OfList(Ordered(Order::Rotated))),
    (&["permutation"], Permutation),
    (&["brackets", "balanced"], Brackets),
    (&["tree"], OfList(Graph(GraphRule::Tree))),
    (&["connected"], OfList(Graph(GraphRule::Connected))),
    (&["simple"], OfList(Graph(GraphRule::Simple))),
    (&["acyclic"], OfList(Graph(GraphRule::Acyclic))),
    (&["directed"], OfList(Graph(GraphRule::Directed))),
    (&["even"], Parity(0)),
    (&["odd"], Parity(1)),
    (&["prime"], Prime),
    (&["unordered"], OfList(Unordered)),
    (&["bst"], OfTree(TreeKind::Search)),
    (&["complete"], OfTree(TreeKind::Complete)),
    (&["perfect"], OfTree(TreeKind::Perfect)),
    (&["full"], OfTree(TreeKind::Full)),
];

impl NamedShape {
    pub fn named(word: &str) -> Option<NamedShape> {
        let known = SHAPES.iter().find(|(words, _)| words.contains(&word));
        known.map(|(_, shape)| *shape)
    }
}

/// The message for a word that names no shape.
pub fn not_a_shape(word: &str) -> String {
    let known: Vec<&str> = SHAPES.iter().map(|(words, _)| words[0]).collect();
    format!("{word} is not a shape{}", suggest(word, &known))
}
