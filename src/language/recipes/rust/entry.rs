//! Finds the function in a Rust solution, and writes the code that calls it.

use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::BuildJob;
use crate::model::source::Signature;
use crate::model::types::{Kind, Type};

/// Where the outline misses the function, as it does one that a macro or a module defines, the
/// compiler is asked for it in the usual places.
pub fn guesses(job: &BuildJob, signature: &Signature) -> Vec<String> {
    let Some(name) = outline::spelling(job.source, &signature.name) else {
        return Vec::new();
    };
    let types = vec!["_,".to_string(); signature.params.len()];
    let arguments: Vec<String> = (0..types.len())
        .map(|at| format!("std::mem::take(&mut copy.{at})"))
        .collect();
    let callees = [format!("Solution::{name}"), format!("self::{name}")];
    callees
        .map(|callee| entry_text(&callee, &types, &arguments))
        .into()
}

fn entry_text(callee: &str, types: &[String], arguments: &[String]) -> String {
    include_str!("../../drivers/rust/entry.rs")
        .replace("ARGUMENT_TYPES", &format!("({})", types.concat()))
        .replace(
            "READ_ARGUMENTS",
            &format!("({})", "json.item(),".repeat(types.len())),
        )
        .replace(
            "CALL_FUNCTION",
            &format!("{callee}({})", arguments.join(", ")),
        )
}

/// The function's name as it is spelt here, and the code that calls it.
pub fn find(job: &BuildJob, signature: &Signature) -> Result<(String, String), String> {
    let outline = Outline::new(job.source, Syntax::Rust);
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        outline::words(found.before).next_back() == Some("fn")
            && found.scopes.iter().all(|scope| segment(scope).is_some())
    });
    let function = outline.choose(&definitions, signature)?;
    let is_generic = outline.code[function.at + function.name.len()..]
        .split('(')
        .next()
        .is_some_and(|generics| generics.contains(char::is_uppercase));
    let (types, arguments) = passing(function, signature, is_generic);
    let mut path: Vec<&str> = function
        .scopes
        .iter()
        .filter_map(|scope| segment(scope))
        .collect();
    let has_new = definitions.iter().any(|found| {
        found.name == "new" && found.parameters.is_empty() && found.scopes == function.scopes
    });
    let callee = match function.takes_self() {
        true if has_new => format!("{}::new().{}", path.join("::"), function.name),
        true => format!("({} {{}}).{}", path.join("::"), function.name),
        false => {
            path.push(function.name);
            format!("self::{}", path.join("::"))
        }
    };
    Ok((
        function.name.into(),
        entry_text(&callee, &types, &arguments),
    ))
}

/// The name that a `mod` or `impl` block adds to a path. Other blocks, and tests, have none.
fn segment(scope: &str) -> Option<&str> {
    let is_impl = outline::words(scope).any(|word| word == "impl")
        && !outline::words(scope).any(|word| word == "fn");
    let name = outline::declared_name(scope, if is_impl { &["impl", "for"] } else { &["mod"] });
    name.filter(|_| !scope.contains("cfg(test)"))
}

/// For each parameter, the type to read and the expression to pass. A reference borrows an owned copy.
fn passing(
    function: &Mention,
    signature: &Signature,
    is_generic: bool,
) -> (Vec<String>, Vec<String>) {
    let written = function
        .parameters
        .iter()
        .skip(function.takes_self().into())
        .filter_map(|parameter| Some(parameter.split_once(':')?.1));
    let pass = |(at, (written, declared)): (usize, (&str, &Type))| {
        let written = without_lifetimes(written);
        let (argument, target) = match written.trim().strip_prefix('&').map(str::trim) {
            None => (format!("std::mem::take(&mut copy.{at})"), "_"),
            Some(target) => match target.strip_prefix("mut ") {
                Some(target) => (format!("&mut copy.{at}"), target.trim()),
                None => (format!("&copy.{at}"), target),
            },
        };
        let owned = match target
            .strip_prefix('[')
            .and_then(|slice| slice.strip_suffix(']'))
        {
            _ if is_generic || written.contains("impl ") => spelt(declared),
            Some(item) if !item.contains(';') || item.starts_with('[') => format!("Vec<{item}>"),
            _ if target == "str" => "String".into(),
            _ => target.into(),
        };
        (owned + ",", argument)
    };
    written.zip(&signature.params).enumerate().map(pass).unzip()
}

fn without_lifetimes(written: &str) -> String {
    let mut pieces = written.split('\'');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        text + piece.trim_start_matches(outline::is_word_letter)
    })
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    match &ty.kind {
        Kind::Int => "i32".into(),
        Kind::Long => "i64".into(),
        Kind::Float => "f64".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "String".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => match ty.common_item() {
            Some(item) => format!("Vec<{}>", spelt(item)),
            None => format!(
                "({})",
                ty.parts().iter().map(spelt).collect::<Vec<_>>().join(", ")
            ),
        },
    }
}
