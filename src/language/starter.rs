//! The first solution of a new problem, in the form that LeetCode would give.

use anyhow::{Context, Result};

use super::plan::fill;
use super::recipes::{cpp, rust};
use crate::model::schema::Param;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

#[derive(Clone)]
pub struct Starter {
    pub extension: &'static str,
    /// A stdin/stdout program that adds up a list.
    pub program: &'static str,
    function: Option<&'static str>,
}

macro_rules! starter {
    ($extension:literal) => {
        Starter { function: Some(include_str!(concat!("starters/function.", $extension, ".txt"))), ..starter!($extension, stdin only) }
    };
    ($extension:literal, stdin only) => {
        Starter { extension: $extension, program: include_str!(concat!("starters/program.", $extension, ".txt")), function: None }
    };
}

impl Starter {
    pub fn named(language: &str) -> Result<Starter, String> {
        Ok(match language.to_ascii_lowercase().as_str() {
            "rust" | "rs" => starter!("rs"),
            "cpp" | "c++" => starter!("cpp"),
            "c" => starter!("c", stdin only),
            "python" | "python3" | "py" => starter!("py"),
            "java" => starter!("java"),
            "javascript" | "js" | "node" => starter!("js"),
            _ => return Err("the languages are rust, cpp, c, python, java and javascript".into()),
        })
    }

    /// It returns the blank value of its type.
    pub fn function(&self, name: &str, params: &[Param], returns: &Type) -> Result<String> {
        let template = self
            .function
            .context("C is for stdin/stdout problems; leave out --signature, or choose cpp")?;
        let declare = |Param { name, ty }: &Param| match self.extension {
            "rs" => format!("{}: {}", snake_case(name), rust::spelt(ty)),
            "cpp" => format!(
                "{}{} {name}",
                cpp::spelt(ty),
                if ty.parts().is_empty() { "" } else { "&" }
            ),
            "py" => format!("{name}: {}", python_type(ty)),
            "java" => format!("{} {name}", java_type(ty)),
            _ => name.clone(),
        };
        let json = Value::blank(returns).to_string();
        let (name, returns, blank) = match self.extension {
            "rs" => (snake_case(name), rust::spelt(returns), json),
            "cpp" => (name.into(), cpp::spelt(returns), json),
            "py" => (
                name.into(),
                python_type(returns),
                json.replace("false", "False"),
            ),
            "java" => (name.into(), java_type(returns), java_value(returns)),
            _ => (name.into(), String::new(), json),
        };
        let params = params.iter().map(declare).collect::<Vec<_>>().join(", ");
        let values = [
            ("name", &name),
            ("params", &params),
            ("returns", &returns),
            ("blank", &blank),
        ];
        Ok(
            fill(template, &values.map(|(key, value)| (key, value.as_ref())))
                .to_string_lossy()
                .into(),
        )
    }
}

fn snake_case(name: &str) -> String {
    let split = |(at, letter): (usize, char)| {
        (at > 0 && letter.is_uppercase())
            .then_some('_')
            .into_iter()
            .chain(letter.to_lowercase())
    };
    name.char_indices().flat_map(split).collect()
}

fn python_type(ty: &Type) -> String {
    match ty.kind {
        Kind::Int | Kind::Long => "int".into(),
        Kind::Char | Kind::String => "str".into(),
        Kind::Float | Kind::Bool => ty.to_string(),
        Kind::List(_) | Kind::Tuple(_) => ty
            .common_item()
            .map_or("list".into(), |item| format!("List[{}]", python_type(item))),
    }
}

fn java_type(ty: &Type) -> String {
    match ty.kind {
        Kind::Int | Kind::Long | Kind::Char => ty.to_string(),
        Kind::Float => "double".into(),
        Kind::Bool => "boolean".into(),
        Kind::String => "String".into(),
        Kind::List(_) | Kind::Tuple(_) => {
            ty.common_item().map_or("Object".into(), java_type) + "[]"
        }
    }
}

fn java_value(ty: &Type) -> String {
    match &ty.kind {
        Kind::Char => "'\\0'".into(),
        Kind::List(_) => format!("new {} {{}}", java_type(ty)),
        Kind::Tuple(fields) => format!(
            "new {} {{{}}}",
            java_type(ty),
            fields.iter().map(java_value).collect::<Vec<_>>().join(", ")
        ),
        _ => Value::blank(ty).to_string(),
    }
}
