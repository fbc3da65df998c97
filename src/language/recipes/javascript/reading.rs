//! Reads the functions and classes of JavaScript and TypeScript without running them.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::declared::{Declared, DeclaredParam, parameter_list};
use crate::language::outline::{self, Syntax};

/// A brace, a class, or the head of a function up to its opening bracket.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let class = r"\bclass\s+(?<class>[\w$]+)";
    let assigned =
        r"(?:(?<owner>[\w$]+)\.prototype\.)?(?<assigned>[\w$]+)\s*=\s*(?:function\s*[\w$]*\s*)?\(";
    let plain = r"(?<word>\b(?:function|private)\s+)?(?<plain>#?[\w$]+)\s*(?:<[^()]*>)?\(";
    Regex::new(&format!("[{{}}]|{class}|{assigned}|{plain}")).expect("valid")
});
/// What follows a definition's parameters, and not a call's arguments.
static BODY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(?::([^{;=]*))?(?:\{|=>)").expect("valid"));
static DOCUMENTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"@(param|returns?)\s*\{([^}]*)\}\s*([\w$]*)").expect("valid"));
const STATEMENTS: [&str; 7] = ["if", "for", "while", "switch", "catch", "function", "with"];

/// A function at the top level, or a method of a class there.
pub struct Definition {
    pub declared: Declared,
    pub at: usize,
    /// Such a definition is made before any assignment is, wherever it stands.
    pub is_hoisted: bool,
}

pub fn declared(text: &str) -> Vec<Declared> {
    let mut declared: Vec<Declared> = definitions(text)
        .into_iter()
        .map(|one| one.declared)
        .collect();
    let classes: Vec<String> = declared
        .iter()
        .filter_map(|one| one.class.clone())
        .collect();
    // A function whose prototype has methods is a constructor.
    for one in declared
        .iter_mut()
        .filter(|one| classes.contains(&one.name))
    {
        one.class = Some(one.name.clone());
    }
    declared
}

pub fn definitions(text: &str) -> Vec<Definition> {
    let code = outline::blank_literals(text, Syntax::JavaScript);
    let mut definitions = Vec::new();
    let mut depth = 0;
    let mut class = None;
    for found in HEAD.captures_iter(&code) {
        let group = |name| found.name(name).map(|group| group.as_str());
        let whole = found.get_match();
        match whole.as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            class = group("class");
        }
        let name = group("assigned")
            .or(group("plain"))
            .filter(|name| !STATEMENTS.contains(name));
        let Some(name) = name.filter(|_| depth == i32::from(class.is_some())) else {
            continue;
        };
        let (places, rest) = parameter_list(&code, whole.end());
        let Some(body) = BODY.captures(rest) else {
            continue;
        };
        // One with a default value is the function's own, for its recursion.
        let params = places
            .into_iter()
            .map(|place| &code[place])
            .filter(|param| !param.contains('='));
        let mut declared = Declared {
            class: group("owner").or(class).map(String::from),
            name: class
                .filter(|_| name == "constructor")
                .unwrap_or(name)
                .into(),
            params: params.map(DeclaredParam::with_colon).collect(),
            returns: body.get(1).map_or("", |ty| ty.as_str().trim()).into(),
            is_private: name.starts_with(['#', '_']) || whole.as_str().starts_with("private "),
            mentions: 0,
        };
        let comment_start = code[..whole.start()].rfind(['{', '}', ';']).unwrap_or(0);
        add_documented_types(&mut declared, &text[comment_start..whole.start()]);
        definitions.push(Definition {
            declared,
            at: whole.start(),
            is_hoisted: class.is_none() && group("word").is_some(),
        });
    }
    definitions
}

fn add_documented_types(declared: &mut Declared, before: &str) {
    let comment = before.rsplit("/**").next().unwrap_or_default();
    for found in DOCUMENTED.captures_iter(comment) {
        let ty = match declared
            .params
            .iter_mut()
            .find(|param| param.name == found[3])
        {
            Some(param) if &found[1] == "param" => &mut param.ty,
            _ if &found[1] == "param" => continue,
            _ => &mut declared.returns,
        };
        if ty.is_empty() {
            *ty = found[2].into();
        }
    }
}
