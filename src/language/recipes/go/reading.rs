//! Reads the functions and methods of a Go source.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::declared::{Declared, DeclaredParam, parameter_list};
use crate::language::outline::{self, Syntax};

static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*func\s*(?:\(\s*(?:\w+\s+|\w*\s*\*)\s*(\w+)\s*\)\s*|\s)(\w+)\s*\(")
        .expect("valid")
});

/// LeetCode calls every class's constructor this.
pub const CONSTRUCTOR: &str = "Constructor";

/// Each function as it is written, with a method's receiver as its class.
pub fn functions(text: &str) -> Vec<Declared> {
    let code = outline::blank_literals(text, Syntax::Go);
    let read = |found: regex::Captures| {
        let (places, rest) = parameter_list(&code, found.get_match().end());
        let mut params: Vec<DeclaredParam> = Vec::new();
        // In `a, b int`, a name has the type of the one after it.
        for written in places.into_iter().rev().map(|place| code[place].trim()) {
            let name = outline::words(written).next().unwrap_or_default();
            let own = written
                .strip_prefix(name)
                .map(str::trim)
                .filter(|ty| !ty.is_empty());
            let ty = own
                .or(params.last().map(|next| next.ty.as_str()))
                .unwrap_or_default()
                .into();
            params.push(DeclaredParam {
                name: name.into(),
                ty,
            });
        }
        params.reverse();
        let result = rest
            .split('\n')
            .next()
            .unwrap_or_default()
            .replace("interface{}", "any");
        let result = result
            .split('{')
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['(', ')']);
        Declared {
            class: found.get(1).map(|class| class.as_str().into()),
            name: found[2].into(),
            params,
            // A result may have a name.
            returns: result
                .split_whitespace()
                .next_back()
                .unwrap_or("void")
                .into(),
            is_private: false,
            mentions: 0,
        }
    };
    FUNCTION.captures_iter(&code).map(read).collect()
}

pub fn declared(text: &str) -> Vec<Declared> {
    let mut functions = functions(text);
    for constructor in functions.iter_mut().filter(|one| one.name == CONSTRUCTOR) {
        constructor.name = constructor.returns.trim_start_matches('*').into();
        constructor.class = Some(constructor.name.clone());
    }
    functions
}
