//! The types that hold a structure: as data, and as it is written.

use super::structure::{Handover, Structure};
use crate::input::schema::types::{Kind, Type};

impl Structure {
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
