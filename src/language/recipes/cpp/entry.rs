//! Finds the function in a C++ solution, and says how its driver is to call it.

use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::BuildJob;
use crate::model::source::Signature;
use crate::model::types::{Kind, Type};

/// One way to call the function.
pub struct EntryPoint {
    pub name: String,
    /// The expression to call.
    pub callee: String,
    /// The type that names its parameters' types.
    pub taking: String,
    /// The flag that a private method needs.
    pub access: &'static str,
}

/// Where the outline misses the function, as it does one that a macro or a header defines, the
/// compiler is asked for it in the usual places.
pub fn guesses(job: &BuildJob, signature: &Signature) -> Vec<EntryPoint> {
    let Some(name) = outline::spelling(job.source, &signature.name) else {
        return Vec::new();
    };
    let callees = [
        format!("ladder_driver::Fresh<LADDER_SCOPE::Solution>()->{name}"),
        format!("LADDER_SCOPE::{name}"),
    ];
    let guess = |callee| EntryPoint {
        name: name.into(),
        callee,
        taking: usual_taking(signature),
        access: "-fno-access-control",
    };
    callees.map(guess).into()
}

fn usual_taking(signature: &Signature) -> String {
    let types: Vec<String> = signature.params.iter().map(|ty| spelt(ty) + "&").collect();
    format!("ladder_driver::Taking<{}>", types.join(","))
}

/// The likeliest way comes first.
pub fn find(job: &BuildJob, signature: &Signature) -> Result<Vec<EntryPoint>, String> {
    let outline = Outline::new(job.source, Syntax::Cpp);
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "&*>:".contains(last));
        follows_a_type
            && !found.before.contains('=')
            && found
                .scopes
                .iter()
                .all(|scope| is_namespace(scope) || class_name(scope).is_some())
    });
    let function = outline.choose(&definitions, signature)?;
    let name_of = |scope: &&str| {
        class_name(scope)
            .or(outline::declared_name(scope, &["namespace"]))
            .map(|name| format!("::{name}"))
    };
    let mut owner: String = function.scopes.iter().filter_map(name_of).collect();
    owner.insert_str(0, "LADDER_SCOPE");
    // `int Solution::name(...)`, whose class is declared in a header.
    let qualifier = function.before.strip_suffix("::");
    let qualifier = qualifier.and_then(|before| outline::words(before).next_back());
    owner.extend(qualifier.map(|class| format!("::{class}")));
    let name = function.name;
    let class = function.scopes.last().and_then(|scope| class_name(scope));
    let callee = match class.or(qualifier) {
        Some(_) => format!("ladder_driver::Fresh<{owner}>()->{name}"),
        None => format!("{owner}::{name}"),
    };
    let is_alone = definitions
        .iter()
        .filter(|found| found.name == name && found.scopes == function.scopes)
        .count()
        == 1;
    let takings = if is_alone
        && function.parameters.len() == signature.params.len()
        && !function.before.contains("template")
    {
        vec![format!(
            "decltype(ladder_driver::parameters(&{owner}::{name}))"
        )]
    } else {
        let written = function.parameters[..signature.params.len()]
            .iter()
            .map(|written| written.split('=').next().unwrap_or_default());
        let written = written
            .collect::<Vec<_>>()
            .join(",")
            .replace(['\n', '\r'], " ");
        vec![
            format!("decltype(ladder_driver::parameters((void(*)({written}))nullptr))"),
            usual_taking(signature),
        ]
    };
    let is_private = class.is_some() && !is_public(&outline, function);
    let entry = |taking| EntryPoint {
        name: name.into(),
        callee: callee.clone(),
        taking,
        access: if is_private {
            "-fno-access-control"
        } else {
            ""
        },
    };
    Ok(takings.into_iter().map(entry).collect())
}

/// Goes by the last label before a method. To take it for private by mistake does no harm.
fn is_public(outline: &Outline, method: &Mention) -> bool {
    let labels = ["public", "private", "protected", "class", "struct"];
    let last = outline::words(&outline.code[..method.at]).rfind(|word| labels.contains(word));
    last == Some("public")
}

fn is_namespace(scope: &str) -> bool {
    outline::words(scope).any(|word| word == "namespace")
}

fn class_name(scope: &str) -> Option<&str> {
    outline::declared_name(scope, &["class", "struct"]).filter(|_| !scope.contains('('))
}

/// The type as LeetCode spells it.
pub fn spelt(ty: &Type) -> String {
    match &ty.kind {
        Kind::Int => "int".into(),
        Kind::Long => "long long".into(),
        Kind::Float => "double".into(),
        Kind::Bool => "bool".into(),
        Kind::Char => "char".into(),
        Kind::String => "string".into(),
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => match ty.common_item() {
            Some(item) => format!("vector<{}>", spelt(item)),
            None => format!(
                "tuple<{}>",
                ty.parts().iter().map(spelt).collect::<Vec<_>>().join(", ")
            ),
        },
    }
}
