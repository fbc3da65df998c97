//! The first solution of a new problem, in the form that LeetCode would give.

use anyhow::{Context, Result};

use super::plan::fill;
use super::recipes::{cpp, rust};
use crate::model::schema::Param;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

/// A starter is the first file that `ladder new` writes in one language, so that a new problem runs
/// at once.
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
        let declare = |Param { name, ty }: &Param| {
            let name = self.identifier(name);
            let by_reference = if ty.parts().is_empty() { "" } else { "&" };
            match self.extension {
                "rs" => format!("{name}: {}", rust::spelt(ty)),
                "cpp" => format!("{}{by_reference} {name}", cpp::spelt(ty)),
                "py" => format!("{name}: {}", python_type(ty)),
                "java" => format!("{} {name}", java_type(ty)),
                _ => name,
            }
        };
        let name = self.identifier(name);
        let blank = self.blank(returns);
        let returns = match self.extension {
            "rs" => rust::spelt(returns),
            "cpp" => cpp::spelt(returns),
            "py" => python_type(returns),
            _ => java_type(returns),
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

    /// Drivers ignore case and underscores, so they still find a function that is named so.
    fn identifier(&self, name: &str) -> String {
        let name = match self.extension {
            "rs" => snake_case(name),
            _ => name.into(),
        };
        let is_reserved = include_str!("starters/reserved.txt")
            .lines()
            .filter_map(|line| line.strip_prefix(self.extension)?.strip_prefix(':'))
            .any(|words| words.split_whitespace().any(|word| word == name));
        if is_reserved { name + "_" } else { name }
    }

    /// `Value::blank`, as an expression.
    fn blank(&self, ty: &Type) -> String {
        let is_tuple = matches!(ty.kind, Kind::Tuple(_));
        let fields = ty.parts().iter().filter(|_| is_tuple);
        let fields = fields.map(|field| {
            self.blank(
                ty.common_item()
                    .filter(|_| field.parts().is_empty())
                    .unwrap_or(field),
            )
        });
        let fields = fields.collect::<Vec<_>>().join(", ");
        match (self.extension, &ty.kind) {
            ("rs" | "cpp" | "java", Kind::Char) => "'\\0'".into(),
            ("rs", Kind::String) => "String::new()".into(),
            ("py", Kind::Bool) => "False".into(),
            ("java", Kind::Long) => "0L".into(),
            (_, Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String) => {
                Value::blank(ty).to_string()
            }
            (extension, Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_)) => match extension {
                "rs" if ty.common_item().is_none() => format!("({fields})"),
                "rs" => format!("vec![{fields}]"),
                "cpp" => format!("{}{{{fields}}}", cpp::spelt(ty)),
                "java" => format!("new {} {{{fields}}}", java_type(ty)),
                _ => format!("[{fields}]"),
            },
        }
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
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => ty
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
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => {
            ty.common_item().map_or("Object".into(), java_type) + "[]"
        }
    }
}
