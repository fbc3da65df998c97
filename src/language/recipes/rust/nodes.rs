//! The types of nodes that LeetCode supplies to Rust, and the code that lets the driver build them.

use super::syntax::SYNTAX;
use crate::input::{MOST_NEW_NODES, NodeClass, Signature, Structure};
use crate::language::plan::BuildJob;

/// A source declares a type of its own with one of these.
pub const KEYWORDS: &[&str] = &["struct", "enum", "type"];

/// A list's node is owned by the one before it, unless the problem needs it to be shared.
fn is_boxed(class: NodeClass, shares_list_nodes: bool) -> bool {
    class == Structure::LinkedList.class() && !shares_list_nodes
}

pub fn pointer(class: NodeClass, shares_list_nodes: bool) -> String {
    match is_boxed(class, shares_list_nodes) {
        true => format!("Option<Box<{}>>", class.name),
        false => format!("Option<Rc<RefCell<{}>>>", class.name),
    }
}

fn blank_links(class: NodeClass) -> String {
    String::from_iter(
        class
            .links
            .iter()
            .map(|link| format!(", {link}: Default::default()")),
    )
}

/// Defines the types that the solution does not.
pub fn definitions(job: &BuildJob, signature: &Signature) -> String {
    let mut text = format!(
        "use std::{{cell::RefCell, rc::Rc}};\npub const LADDER_MOST_NEW_NODES: usize = {MOST_NEW_NODES};\n"
    );
    for class in job.lacking_node_classes(&SYNTAX, KEYWORDS) {
        let name = class.name;
        let link_type = match class.has_list {
            true => format!("Vec<Rc<RefCell<{name}>>>"),
            false => pointer(class, signature.shares_list_nodes),
        };
        let fields = String::from_iter(
            class
                .links
                .iter()
                .map(|link| format!(", pub {link}: {link_type}")),
        );
        let blanks = blank_links(class);
        text += &format!(
            "#[derive(Clone, Debug, PartialEq, Eq)] pub struct {name} {{ pub val: i32{fields} }}\n\
             impl {name} {{ pub fn new(val: i32) -> Self {{ {name} {{ val{blanks} }} }} }}\n"
        );
    }
    text
}

/// Code for the solution's own module, where a name means the solution's own type if it has one.
pub fn implementations(signature: &Signature) -> String {
    let implement = |structure: Structure| {
        let class = structure.class();
        let name = class.name;
        if is_boxed(class, signature.shares_list_nodes) {
            return format!("boxed_node!({name});\n");
        }
        let kind = if class.has_list { "list" } else { "fields" };
        format!("shared_node!({name}, {kind} {});\n", class.links.join(" "))
    };
    signature.structures().into_iter().map(implement).collect()
}
