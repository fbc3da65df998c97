//! Reaches the values of a test in order to change them.

use compact_str::CompactString;

use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Calls `change` on each value but a fixed word, a list before its items.
pub fn change_all(schema: &Schema, args: &mut [Value], change: &mut impl FnMut(&Type, &mut Value)) {
    fn walk(ty: &Type, value: &mut Value, change: &mut impl FnMut(&Type, &mut Value)) {
        let ty = ty.chosen(value);
        if ty.literal().is_none() {
            change(ty, value);
        }
        if let Value::List(items) = value {
            for (at, item) in items.iter_mut().enumerate() {
                walk(ty.item(at).unwrap_or(ty), item, change);
            }
        }
    }
    for (param, arg) in schema.params.iter().zip(args) {
        walk(&param.ty, arg, change);
    }
}

/// The value at a parameter, and then at a position in each list. A path into a string leads to the string.
pub fn value_at<'t>(test: &'t mut Instance, path: &[usize]) -> Option<&'t mut Value> {
    let mut value = test.args.get_mut(path[0])?;
    for at in &path[1..] {
        match value {
            Value::List(items) => value = items.get_mut(*at)?,
            _ => break,
        }
    }
    Some(value)
}

pub fn with_letters(text: &mut CompactString, change: impl FnOnce(&mut Vec<char>)) {
    let mut letters: Vec<char> = text.chars().collect();
    change(&mut letters);
    *text = letters.into_iter().collect();
}
