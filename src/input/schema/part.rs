//! The parts of an input, such as the third number of every row, and the way to their values.

use super::definition::Schema;
use super::instance::Instance;
use super::types::{Kind, Type};
use super::value::Value;

/// One type inside a parameter. A test has any number of values of it.
#[derive(Clone)]
pub struct InputPart<'a> {
    /// A parameter's position, and then positions in `Type::parts`.
    pub path: Vec<usize>,
    pub ty: &'a Type,
    /// The list, row or choice that it is a part of.
    pub outer: Option<&'a Type>,
    /// The size that it holds, as `n` does before a list of that length.
    pub size: Option<usize>,
}

/// Every part that can vary, the outer before the inner. The links between nodes are none.
pub fn input_parts(schema: &Schema) -> Vec<InputPart<'_>> {
    let mut parts = Vec::new();
    for (at, param) in schema.params.iter().enumerate() {
        let whole = InputPart {
            path: vec![at],
            ty: &param.ty,
            outer: None,
            size: schema.sizes.iter().position(|size| size.param == Some(at)),
        };
        add_with_inner(whole, &mut parts);
    }
    parts
}

fn add_with_inner<'a>(part: InputPart<'a>, parts: &mut Vec<InputPart<'a>>) {
    if part.ty.literal().is_some() {
        return;
    }
    let is_node = part.outer.is_some_and(|list| list.node_rows().is_some());
    let count = if is_node { 1 } else { usize::MAX };
    parts.push(part.clone());
    for (at, ty) in part.ty.parts().iter().enumerate().take(count) {
        let inner = InputPart {
            path: [&part.path[..], &[at]].concat(),
            ty,
            outer: Some(part.ty),
            size: None,
        };
        add_with_inner(inner, parts);
    }
}

impl InputPart<'_> {
    pub fn values_mut<'t>(&self, schema: &Schema, test: &'t mut Instance) -> Vec<&'t mut Value> {
        let mut values = vec![&mut test.args[self.path[0]]];
        let mut ty = &schema.params[self.path[0]].ty;
        for &at in &self.path[1..] {
            let inner = &ty.parts()[at];
            match ty.kind {
                Kind::Choice(_) => values.retain(|row| inner.is_taken_by(row)),
                Kind::Tuple(_) => {
                    let rows = values.into_iter().filter_map(Value::items_mut);
                    values = rows.filter_map(|row| row.get_mut(at)).collect();
                }
                _ => {
                    values = values
                        .into_iter()
                        .filter_map(Value::items_mut)
                        .flatten()
                        .collect()
                }
            }
            ty = inner;
        }
        values
    }
}

/// Calls `note` with each of the test's values of the part at `path`.
pub fn visit(schema: &Schema, test: &Instance, path: &[usize], note: &mut dyn FnMut(&Value)) {
    visit_inside(
        &schema.params[path[0]].ty,
        &test.args[path[0]],
        &path[1..],
        note,
    );
}

fn visit_inside(ty: &Type, value: &Value, path: &[usize], note: &mut dyn FnMut(&Value)) {
    let Some((&at, rest)) = path.split_first() else {
        return note(value);
    };
    let part = &ty.parts()[at];
    match ty.kind {
        Kind::Tuple(_) => visit_inside(part, &value.items()[at], rest, note),
        Kind::Choice(_) if part.is_taken_by(value) => visit_inside(part, value, rest, note),
        Kind::Choice(_) => {}
        _ => (value.items().iter()).for_each(|item| visit_inside(part, item, rest, note)),
    }
}
