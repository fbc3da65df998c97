//! Reads a signature such as `twoSum(nums: int[], target: int) -> int[]`.

use super::notation::is_identifier;
use super::schema::Param;
use super::types::{Kind, Type};

const DEEPEST: usize = 8;

/// The function's name, its parameters and what it returns.
pub fn parse_signature(text: &str) -> Result<(String, Vec<Param>, Type), String> {
    let misshapen = || {
        format!(
            "{text:?} is not a signature; write it as twoSum(nums: int[], target: int) -> int[]"
        )
    };
    let (head, returns) = text.rsplit_once("->").ok_or_else(misshapen)?;
    let (name, params) = head
        .trim()
        .strip_suffix(')')
        .and_then(|head| head.split_once('('))
        .ok_or_else(misshapen)?;
    let mut parsed: Vec<Param> = Vec::new();
    for param in split_commas(params) {
        let (name, ty) = param
            .split_once(':')
            .filter(|(name, _)| is_identifier(name.trim()))
            .ok_or_else(misshapen)?;
        if parsed.iter().any(|earlier| earlier.name == name.trim()) {
            return Err(format!("two parameters are named {}", name.trim()));
        }
        parsed.push(Param {
            name: name.trim().into(),
            ty: parse_type(ty)?,
        });
    }
    let name = Some(name.trim())
        .filter(|name| is_identifier(name))
        .ok_or_else(misshapen)?;
    Ok((name.into(), parsed, parse_type(returns)?))
}

/// Reads `int`, `string[][]` or `(int, long)`.
pub fn parse_type(text: &str) -> Result<Type, String> {
    parse_nested(text, DEEPEST)
}

fn parse_nested(text: &str, depth_left: usize) -> Result<Type, String> {
    let text = text.trim();
    let inner = |text| {
        parse_nested(
            text,
            depth_left
                .checked_sub(1)
                .ok_or("the type is nested too deeply")?,
        )
    };
    if let Some(item) = text.strip_suffix("[]") {
        return Ok(Type::of(Kind::List(Box::new(inner(item)?))));
    }
    if let Some(fields) = text
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'))
    {
        return Ok(Type::of(Kind::Tuple(
            split_commas(fields).map(inner).collect::<Result<_, _>>()?,
        )));
    }
    let lower = text.to_ascii_lowercase();
    Ok(Type::of(match lower.as_str() {
        "int" => Kind::Int,
        "long" => Kind::Long,
        "float" | "double" => Kind::Float,
        "bool" | "boolean" => Kind::Bool,
        "char" => Kind::Char,
        "string" | "str" => Kind::String,
        "void" | "none" => {
            return Err(
                "a function that returns nothing is not supported; have it return what it changed"
                    .into(),
            );
        }
        _ if lower.contains("tree") => {
            return Err(format!(
                "trees ({text}) are not supported; a list of edges with `graph: tree` is"
            ));
        }
        _ if lower.contains("node") || lower.contains("linked") => {
            return Err(format!(
                "linked lists and other nodes ({text}) are not supported"
            ));
        }
        _ => {
            return Err(format!(
                "{text:?} is not a type; the types are int, long, float, bool, char, string, list and tuple"
            ));
        }
    }))
}

/// At the commas that no bracket encloses.
fn split_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i64;
    text.split(move |mark| {
        depth += i64::from(mark == '(') - i64::from(mark == ')');
        mark == ',' && depth == 0
    })
}
