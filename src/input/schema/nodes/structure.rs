//! The kinds of structure, and how a function is given one.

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

/// What the constraints ask of a tree, apart from its values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TreeShape {
    /// Every level is filled from the left before the next is begun.
    pub is_complete: bool,
    /// No node has just one child.
    pub is_full: bool,
    /// The most nodes on the longest path down.
    pub most_height: Option<i64>,
}
