//! The form in which inputs are shrunk: a letter, a boolean or a member of a set is its rank, and a
//! string is a list.
//!
//! Every move on numbers and lists then serves letters and strings too.

use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// With no alphabet these come first, then the rest of Unicode, and control characters last.
const READABLE: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ ";
const FIRST_AFTER_READABLE: u32 = '¡' as u32;
const CODE_POINTS: u32 = char::MAX as u32 + 1;

pub fn flatten(schema: &Schema, test: &Instance) -> Instance {
    convert(schema, test, flatten_value)
}

/// A rank that an edit has taken out of range stands for the nearest one.
pub fn spell(schema: &Schema, test: &Instance) -> Instance {
    convert(schema, test, spell_value)
}

fn convert(schema: &Schema, test: &Instance, each: fn(&Type, &Value) -> Value) -> Instance {
    let args = schema.params.iter().zip(&test.args);
    Instance {
        sizes: test.sizes.clone(),
        args: args.map(|(param, arg)| each(&param.ty, arg)).collect(),
    }
}

/// The type of an item. A string's letters go by the string's own type.
pub fn item_type(ty: &Type, at: usize) -> &Type {
    ty.item(at).unwrap_or(ty)
}

fn convert_items(ty: &Type, items: &[Value], each: fn(&Type, &Value) -> Value) -> Value {
    let items = items.iter().enumerate();
    Value::List(
        items
            .map(|(at, item)| each(item_type(ty, at), item))
            .collect(),
    )
}

fn flatten_value(ty: &Type, value: &Value) -> Value {
    let ty = ty.chosen(value);
    match value {
        // A fixed word stays as it is, since it says which alternative its row takes.
        _ if ty.literal().is_some() => value.clone(),
        _ if !ty.one_of.is_empty() => Value::Int(
            ty.one_of
                .iter()
                .position(|member| member == value)
                .unwrap_or(0) as i64,
        ),
        Value::Bool(flag) => Value::Int((*flag).into()),
        Value::Char(letter) => rank(ty, *letter),
        Value::Str(text) => Value::List(text.chars().map(|letter| rank(ty, letter)).collect()),
        Value::List(items) => convert_items(ty, items, flatten_value),
        Value::Int(_) | Value::Float(_) | Value::Null => value.clone(),
    }
}

fn spell_value(ty: &Type, value: &Value) -> Value {
    let ty = ty.chosen(value);
    match value {
        Value::Int(rank) if ty.one_of.len() > 1 => ty.one_of[within_range(ty, *rank)].clone(),
        Value::Int(rank) => match ty.kind {
            Kind::Bool => Value::Bool(*rank > 0),
            Kind::Char | Kind::String => Value::Char(letter(ty, *rank)),
            Kind::Int
            | Kind::Long
            | Kind::Float
            | Kind::List(_)
            | Kind::Tuple(_)
            | Kind::Choice(_) => value.clone(),
        },
        Value::List(ranks) if ty.kind == Kind::String => {
            let ranks = ranks.iter().filter_map(Value::as_int);
            Value::Str(ranks.map(|rank| letter(ty, rank)).collect())
        }
        Value::List(items) => convert_items(ty, items, spell_value),
        Value::Float(_) | Value::Bool(_) | Value::Char(_) | Value::Str(_) | Value::Null => {
            value.clone()
        }
    }
}

/// The least and greatest integer that stands for a value of the type.
pub fn range(ty: &Type, sizes: &[i64]) -> (i64, i64) {
    match (&ty.kind, ty.letters()) {
        _ if ty.one_of.len() > 1 => (0, ty.one_of.len() as i64 - 1),
        (Kind::Bool, _) => (0, 1),
        (Kind::Char | Kind::String, Some(alphabet)) => (0, alphabet.letters().len() as i64 - 1),
        (Kind::Char | Kind::String, None) => (0, READABLE.len() as i64 + i64::from(CODE_POINTS)),
        (
            Kind::Int | Kind::Long | Kind::Float | Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_),
            _,
        ) => ty.int_range(sizes),
    }
}

fn within_range(ty: &Type, rank: i64) -> usize {
    let (low, high) = range(ty, &[]);
    rank.min(high).max(low) as usize
}

fn rank(ty: &Type, letter: char) -> Value {
    let listed = match ty.letters() {
        Some(alphabet) => alphabet.letters().iter().position(|known| *known == letter),
        None => READABLE
            .iter()
            .position(|known| char::from(*known) == letter),
    };
    let beyond = (u32::from(letter) + CODE_POINTS - FIRST_AFTER_READABLE) % CODE_POINTS;
    Value::Int(listed.unwrap_or(READABLE.len() + beyond as usize) as i64)
}

fn letter(ty: &Type, rank: i64) -> char {
    let rank = within_range(ty, rank);
    let letter = match (ty.letters(), rank.checked_sub(READABLE.len())) {
        (Some(alphabet), _) => alphabet.letters().get(rank).copied(),
        (None, None) => Some(READABLE[rank].into()),
        (None, Some(beyond)) => {
            char::from_u32((beyond as u32).wrapping_add(FIRST_AFTER_READABLE) % CODE_POINTS)
        }
    };
    letter.unwrap_or(char::REPLACEMENT_CHARACTER)
}
