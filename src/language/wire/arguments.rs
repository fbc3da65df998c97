//! Writes a call's arguments.

use std::io::Write;

use crate::input::{Handover, Kind, Linked, Param, Type, Value, value_in};

/// The list of the arguments that a function gets, of an input with these parameters and values.
pub fn arguments(params: &[Param], values: &[Value]) -> Vec<u8> {
    let mut writer = ArgumentWriter {
        out: Vec::with_capacity(128),
        params,
        values,
        first_numbers: Vec::new(),
        nodes: 0,
    };
    writer.out.push(b'[');
    for (at, (param, value)) in params.iter().zip(values).enumerate() {
        if param.ty.handover.whole().is_some() {
            writer.first_numbers.push((at, writer.nodes));
        }
        if param.ty.handover.is_argument() {
            writer.typed(&param.ty, value, Some(at));
            writer.out.push(b',');
        }
    }
    close(&mut writer.out);
    writer.out
}

struct ArgumentWriter<'a> {
    out: Vec<u8>,
    params: &'a [Param],
    values: &'a [Value],
    /// For each parameter that is a structure, the number of its first node.
    first_numbers: Vec<(usize, usize)>,
    /// The number of nodes written so far.
    nodes: usize,
}

impl ArgumentWriter<'_> {
    /// `param` is the position of the parameter, if the value is the whole of one.
    fn typed(&mut self, ty: &Type, value: &Value, param: Option<usize>) {
        match (ty.handover, &ty.kind) {
            (Handover::Nodes(structure), _) => {
                let linked = Linked::of_data(structure, value.items());
                let root = linked.root.map(|root| self.nodes + root);
                self.structure(root, linked, param);
            }
            (Handover::NodeOf(structure, holder), _) => {
                let rows = self.values[holder].items();
                let first = self.first_numbers.iter().find(|(own, _)| *own == holder);
                let position = rows
                    .iter()
                    .position(|row| Some(value_in(row)) == value.as_int());
                let linked = match self.params[holder].ty.handover.is_argument() {
                    true => Linked::default(),
                    false => Linked::of_data(structure, rows),
                };
                let root = first
                    .zip(position)
                    .map(|((_, first), position)| first + position);
                self.structure(root, linked, Some(holder));
            }
            (_, Kind::List(item)) if item.has_nodes() || matches!(item.kind, Kind::Choice(_)) => {
                self.out.push(b'[');
                for one in value.items() {
                    self.typed(item, one, None);
                    self.out.push(b',');
                }
                close(&mut self.out);
            }
            (_, Kind::Choice(methods)) => {
                let method = methods
                    .iter()
                    .position(|row| row.is_taken_by(value))
                    .unwrap_or(0);
                let _ = write!(self.out, "[{method}");
                for (ty, argument) in methods[method].parts().iter().zip(value.items()).skip(1) {
                    self.out.push(b',');
                    self.typed(ty, argument, None);
                }
                self.out.push(b']');
            }
            _ => write_plain(&mut self.out, value),
        }
    }

    fn structure(&mut self, root: Option<usize>, mut linked: Linked, param: Option<usize>) {
        let is_its_cycle =
            |own: &Param| param.is_some_and(|at| own.ty.handover == Handover::CycleOf(at));
        if let Some(cycle) = self.params.iter().position(is_its_cycle) {
            let target = self.values[cycle]
                .as_int()
                .and_then(|at| usize::try_from(at).ok());
            let target = target.filter(|at| *at < linked.nodes.len());
            linked
                .nodes
                .last_mut()
                .into_iter()
                .for_each(|last| last.links[0] = target);
        }
        let first = self.nodes;
        let _ = write!(self.out, "[[{}]", root.map_or(-1, |root| root as i64));
        for node in &linked.nodes {
            let _ = write!(self.out, ",[{},{}", self.nodes, node.value);
            for link in &node.links {
                let _ = write!(self.out, ",{}", link.map_or(-1, |at| (first + at) as i64));
            }
            self.out.push(b']');
            self.nodes += 1;
        }
        self.out.push(b']');
    }
}

/// Ends a list, each of whose items has been followed by a comma.
fn close(out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

fn write_plain(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::List(items) => {
            out.push(b'[');
            for item in items {
                write_plain(out, item);
                out.push(b',');
            }
            close(out);
        }
        Value::Str(text) => write_text(out, text),
        Value::Char(letter) => write_text(out, letter.encode_utf8(&mut [0; 4])),
        Value::Float(real) if !real.is_finite() => {
            out.extend(real.to_string().replace("inf", "Infinity").bytes())
        }
        // Writing to memory cannot fail.
        Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Null => {
            drop(serde_json::to_writer(&mut *out, value))
        }
    }
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' | ..b' ' => drop(write!(out, "\\u{byte:04x}")),
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}
