//! The call, as a driver in a language that generates no code is told of it.

use serde_json::{Value as Json, json};

use crate::input::{Function, MOST_NEW_NODES, NodeClass, Signature, Structure, Type, Usage};

pub const FILE: &str = "ladder_call.json";

/// LeetCode has these two in scope for every problem, and `Node` where the problem has it.
pub fn node_classes(signature: &Signature) -> Vec<NodeClass> {
    let used = signature.structures();
    let is_supplied = |one: &Structure| {
        used.contains(one) || [Structure::BinaryTree, Structure::LinkedList].contains(one)
    };
    let supplied = Structure::ALL.into_iter().filter(is_supplied);
    supplied.map(Structure::class).collect()
}

/// The file's name and text.
pub fn file(signature: &Signature) -> (String, String) {
    let class = |class: NodeClass| {
        (
            class.name,
            json!({ "links": class.links, "hasList": class.has_list }),
        )
    };
    let description = json!({
        "usage": match signature.usage {
            Usage::Once(_) => "once",
            Usage::Calls(_) => "calls",
            Usage::RoundTrip { shares_object: false, .. } => "half",
            Usage::RoundTrip { shares_object: true, .. } => "round trip",
        },
        "entry": function(&signature.entry),
        "methods": Vec::from_iter(signature.methods().iter().map(function)),
        "sentBack": signature.sent_back(),
        "classes": node_classes(signature).into_iter().map(class).collect::<Json>(),
        "mostNewNodes": MOST_NEW_NODES,
    });
    (FILE.into(), description.to_string())
}

fn function(function: &Function) -> Json {
    json!({
        "name": function.name,
        "params": Vec::from_iter(function.param_types().map(nodes)),
        "result": function.returns.as_ref().map(nodes),
        "resultDepth": function.returns.as_ref().map_or(0, depth),
        "isVoid": function.returns.is_none(),
        "resultMayChange": result_may_change(function),
    })
}

/// A later call may change a list or a node that a method has returned, so such a result is written at once.
pub fn result_may_change(function: &Function) -> bool {
    function
        .returns
        .as_ref()
        .is_some_and(|ty| !ty.parts().is_empty())
}

/// A plain value is null.
fn nodes(ty: &Type) -> Json {
    let describe = |(structure, depth): (Structure, usize)| json!({ "class": structure.class().name, "depth": depth });
    ty.nested_nodes().map(describe).into()
}

/// How deeply lists are nested in a value. A driver looks that far for one that is not yet computed.
fn depth(ty: &Type) -> usize {
    match ty.nested_nodes() {
        Some((_, depth)) => depth,
        None => ty
            .parts()
            .iter()
            .map(|part| 1 + depth(part))
            .max()
            .unwrap_or(0),
    }
}
