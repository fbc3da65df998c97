//! Reads a signature such as `twoSum(nums: int[], target: int) -> int[]`.

use crate::input::schema::call::Function;
use crate::input::schema::definition::Param;
use crate::input::schema::nodes::structure::Structure;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::words::is_identifier;

const DEEPEST: usize = 8;

/// Reads a function or a method.
pub fn parse_signature(text: &str) -> Result<Function, String> {
    let misshapen = format!(
        "{text:?} is not a signature; write it as twoSum(nums: int[], target: int) -> int[]"
    );
    let (head, returns) = text.rsplit_once("->").ok_or(&misshapen)?;
    let mut function = parse_head(head, &misshapen)?;
    let is_void = |word: &&str| returns.trim().eq_ignore_ascii_case(word);
    if !["void", "none"].iter().any(is_void) {
        function.returns = Some(parse_type(returns)?);
    }
    Ok(function)
}

/// Reads `LRUCache(capacity: int)`, or a bare name for a constructor with no parameters.
pub fn parse_constructor(text: &str) -> Result<Function, String> {
    let misshapen = format!("{text:?} is not a constructor; write it as LRUCache(capacity: int)");
    match is_identifier(text.trim()) {
        true => parse_head(&format!("{text}()"), &misshapen),
        false => parse_head(text, &misshapen),
    }
}

fn parse_head(head: &str, misshapen: &str) -> Result<Function, String> {
    let (name, params) = head
        .trim()
        .strip_suffix(')')
        .and_then(|head| head.split_once('('))
        .ok_or(misshapen)?;
    let mut parsed: Vec<Param> = Vec::new();
    let params = if params.trim().is_empty() {
        Vec::new()
    } else {
        split_commas(params).collect()
    };
    for param in params {
        let (name, ty) = param
            .split_once(':')
            .filter(|(name, _)| is_identifier(name.trim()))
            .ok_or(misshapen)?;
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
        .ok_or(misshapen)?;
    Ok(Function {
        name: name.into(),
        params: parsed,
        returns: None,
    })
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
        let tuple = Type::of(Kind::Tuple(
            split_commas(fields).map(inner).collect::<Result<_, _>>()?,
        ));
        return match tuple.has_nodes() {
            true => Err("nodes may stand in a list, but not in a tuple".into()),
            false => Ok(tuple),
        };
    }
    let mut structures = Structure::ALL.into_iter();
    if let Some(structure) = structures.find(|one| one.name().eq_ignore_ascii_case(text)) {
        return Ok(structure.data_type());
    }
    let lower = text.to_ascii_lowercase();
    Ok(Type::of(match lower.as_str() {
        "int" => Kind::Int,
        "long" => Kind::Long,
        "float" | "double" => Kind::Float,
        "bool" | "boolean" => Kind::Bool,
        "char" => Kind::Char,
        "string" | "str" => Kind::String,
        "void" | "none" => return Err("only a function's result can be void".into()),
        "node" => {
            return Err("LeetCode has several types named Node; write NaryTreeNode, GraphNode or RandomListNode".into());
        }
        _ => {
            let nodes = Structure::ALL.map(Structure::name).join(", ");
            return Err(format!(
                "{text:?} is not a type; the types are int, long, float, bool, char, string, list, tuple, {nodes}"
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
