//! Trees, linked lists and graphs of nodes.
//!
//! Each has three forms. Its **data** is a plain list with a row for each node, on which rules, the
//! generator and the shrinker work. It is **written** in cases, answers and messages as LeetCode
//! writes it. It is **linked** on its way to and from a driver.

pub mod linked;
pub mod shape;
#[cfg(test)]
mod tests;
pub mod written;

use super::types::{Kind, Type};
use super::value::Value;

/// A way of linking nodes, each of which holds one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// The data is the list of the values.
    LinkedList,
    /// A row is a value and the position that its `random` points to, or -1.
    RandomList,
    /// A row is a value and its depth, from left to right. The root of any run of rows is the first
    /// with the least depth. So every list of rows is a tree, and a search tree is a sorted one.
    BinaryTree,
    /// A row is a value and its depth, with each node before its children.
    NaryTree,
    /// A row is a node's number, from 1, and the list of its neighbours' numbers.
    Graph,
}

/// How a function is given a value. Only cases and drivers need to know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Handover {
    #[default]
    Plain,
    Nodes(Structure),
    /// Nodes that are built, of which the function gets only the one that another parameter names.
    Unseen(Structure),
    /// The number is the value of a node in the parameter at this position, and stands for that node.
    NodeOf(Structure, usize),
    /// The last node of the linked list at this position points back to the node with this number.
    CycleOf(usize),
}

/// The class of a structure's nodes, which is the same in every language.
#[derive(Clone, Copy, PartialEq)]
pub struct NodeClass {
    pub name: &'static str,
    /// The fields other than `val`, in the order that the constructor takes them.
    pub links: &'static [&'static str],
    /// Whether the only link is a list of nodes.
    pub has_list: bool,
}

impl Structure {
    pub const ALL: [Structure; 5] = [
        Structure::BinaryTree,
        Structure::LinkedList,
        Structure::RandomList,
        Structure::NaryTree,
        Structure::Graph,
    ];

    /// The structure's name in a signature.
    pub fn name(self) -> &'static str {
        match self {
            Structure::LinkedList => "ListNode",
            Structure::RandomList => "RandomListNode",
            Structure::BinaryTree => "TreeNode",
            Structure::NaryTree => "NaryTreeNode",
            Structure::Graph => "GraphNode",
        }
    }

    pub fn class(self) -> NodeClass {
        let (name, links): (_, &[&str]) = match self {
            Structure::LinkedList => ("ListNode", &["next"]),
            Structure::RandomList => ("Node", &["next", "random"]),
            Structure::BinaryTree => ("TreeNode", &["left", "right"]),
            Structure::NaryTree => ("Node", &["children"]),
            Structure::Graph => ("Node", &["neighbors"]),
        };
        NodeClass {
            name,
            links,
            has_list: matches!(self, Structure::NaryTree | Structure::Graph),
        }
    }

    pub fn data_type(self) -> Type {
        let number = Type::of(Kind::Int);
        let row = |place| Type::of(Kind::Tuple(vec![number.clone(), place]));
        self.list_of(match self {
            Structure::LinkedList => number.clone(),
            Structure::RandomList | Structure::BinaryTree | Structure::NaryTree => {
                row(number.clone())
            }
            Structure::Graph => row(Type::list_of(number.clone())),
        })
    }

    pub fn written_type(self) -> Type {
        let number = Type::of(Kind::Int);
        let number_or_null = Type {
            is_nullable: true,
            ..number.clone()
        };
        self.list_of(match self {
            Structure::LinkedList => number,
            Structure::RandomList => Type::of(Kind::Tuple(vec![number, number_or_null])),
            Structure::BinaryTree | Structure::NaryTree => number_or_null,
            Structure::Graph => Type {
                unordered: true,
                ..Type::list_of(number)
            },
        })
    }

    fn list_of(self, item: Type) -> Type {
        Type {
            handover: Handover::Nodes(self),
            ..Type::list_of(item)
        }
    }
}

impl Handover {
    /// The structure that the value is the whole of.
    pub fn whole(self) -> Option<Structure> {
        match self {
            Handover::Nodes(structure) | Handover::Unseen(structure) => Some(structure),
            Handover::Plain | Handover::NodeOf(..) | Handover::CycleOf(_) => None,
        }
    }

    /// The structure of the node that the function gets.
    pub fn node(self) -> Option<Structure> {
        match self {
            Handover::Nodes(structure) | Handover::NodeOf(structure, _) => Some(structure),
            Handover::Plain | Handover::Unseen(_) | Handover::CycleOf(_) => None,
        }
    }

    pub fn is_argument(self) -> bool {
        match self {
            Handover::Plain | Handover::Nodes(_) | Handover::NodeOf(..) => true,
            Handover::Unseen(_) | Handover::CycleOf(_) => false,
        }
    }
}

impl Type {
    pub fn has_nodes(&self) -> bool {
        self.any(&|part| part.handover != Handover::Plain)
    }

    /// The structure, if its data has a row for each node and not just a value.
    pub fn node_rows(&self) -> Option<Structure> {
        self.handover
            .whole()
            .filter(|structure| *structure != Structure::LinkedList)
    }

    /// The structure of the nodes in it, and how many lists lie around them.
    pub fn nested_nodes(&self) -> Option<(Structure, usize)> {
        match (self.handover.node(), &self.kind) {
            (Some(structure), _) => Some((structure, 0)),
            (None, Kind::List(item)) => {
                let (structure, depth) = item.nested_nodes()?;
                Some((structure, depth + 1))
            }
            (None, _) => None,
        }
    }
}

/// The value in one row of a structure's data.
pub fn value_in(row: &Value) -> i64 {
    row.items().first().unwrap_or(row).as_int().unwrap_or(0)
}

/// The depth in a tree's row, or the position in a random list's.
pub fn place_in(row: &Value) -> i64 {
    row.items().get(1).and_then(Value::as_int).unwrap_or(0)
}

/// The numbers in a graph's row.
pub fn neighbours_in(row: &Value) -> impl Iterator<Item = i64> {
    let neighbours = row.items().get(1).map_or(&[][..], Value::items);
    neighbours.iter().filter_map(Value::as_int)
}

pub fn row(value: i64, place: Value) -> Value {
    Value::List(vec![Value::Int(value), place])
}
