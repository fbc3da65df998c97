//! The types of nodes that LeetCode supplies to C++.

use super::syntax::SYNTAX;
use crate::input::{MOST_NEW_NODES, NodeClass, Signature};
use crate::language::plan::BuildJob;

/// Defines the types that the solution does not, and tells the driver where their links are.
pub fn header(job: &BuildJob, signature: &Signature) -> String {
    let mut text = format!("#define LADDER_MOST_NEW_NODES {MOST_NEW_NODES}\n");
    for class in job.lacking_node_classes(&SYNTAX, &["struct", "class", "using", "union"]) {
        text += &definition(class);
    }
    for structure in signature.structures() {
        let links = structure
            .class()
            .links
            .iter()
            .map(|link| format!("node.{link}"));
        let links = format!("std::tie({})", Vec::from_iter(links).join(", "));
        text += &format!(
            "template <class T> auto ladder_links(T& node) -> decltype({links}) {{ return {links}; }}\n"
        );
    }
    text
}

fn definition(class: NodeClass) -> String {
    let name = class.name;
    let ty = match class.has_list {
        true => format!("std::vector<{name}*>"),
        false => format!("{name}*"),
    };
    let [mut fields, mut parameters, mut initializers]: [String; 3] = Default::default();
    for link in class.links {
        fields += &format!(" {ty} {link};");
        parameters += &format!(", {ty} {link} = {{}}");
        initializers += &format!(", {link}({link})");
    }
    format!(
        "struct {name} {{ int val;{fields} {name}(int val = 0{parameters}) : val(val){initializers} {{}} }};\n"
    )
}
