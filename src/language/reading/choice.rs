//! Chooses the definitions that a problem's signature means.

use std::ops::RangeInclusive;

use super::names::same_name;
use super::outline::Mention;
use crate::input::{Function, Kind, Signature};
use crate::language::lexer::Tokens;

/// Why a source seems to have nothing to call.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unfound {
    #[error("{path}: no function is named {name}{}", it_defines(.defined))]
    Function {
        path: String,
        name: String,
        defined: Vec<String>,
    },
    #[error("{place}: {name} takes {taken} parameters, but the problem has {wanted}")]
    Arity {
        /// A path, and the line if that is known.
        place: String,
        name: String,
        taken: usize,
        wanted: usize,
    },
    #[error("{path}: {name} is not a method of a type")]
    Method { path: String, name: String },
    #[error("{path}: no class has a main method")]
    Main { path: String },
}

impl Unfound {
    /// `defined` are the names that the file has instead.
    pub fn function<'a>(
        path: &str,
        name: &str,
        defined: impl IntoIterator<Item = &'a str>,
    ) -> Unfound {
        const MOST_LISTED: usize = 8;
        let mut defined = Vec::from_iter(defined.into_iter().map(String::from));
        defined.dedup();
        defined.truncate(MOST_LISTED);
        Unfound::Function {
            path: path.into(),
            name: name.into(),
            defined,
        }
    }
}

fn it_defines(names: &[String]) -> String {
    match names {
        [] => String::new(),
        _ => format!("; it defines {}", names.join(", ")),
    }
}

/// The class in which a solution is expected to have its function, or its methods.
pub fn usual_owner(signature: &Signature) -> &str {
    match signature.methods() {
        [] => "Solution",
        _ => &signature.entry.name,
    }
}

/// The definitions to call: the function alone, or each of the class's methods.
pub fn choose_all<'m>(
    path: &str,
    definitions: &'m [Mention<'m>],
    signature: &Signature,
) -> Result<Vec<&'m Mention<'m>>, Unfound> {
    let owner = usual_owner(signature);
    let mut candidates = Vec::from_iter(definitions);
    let first = choose(path, &candidates, signature.first_function(), owner)?;
    candidates.retain(|found| found.is_beside(first));
    let mut chosen = vec![first];
    for method in signature.methods().iter().skip(1) {
        chosen.push(choose(path, &candidates, method, owner)?);
    }
    Ok(chosen)
}

/// One in the class `owner` is preferred; then one whose types fit, and the outermost, since a
/// helper class may use the same name.
fn choose<'m>(
    path: &str,
    definitions: &[&'m Mention<'m>],
    wanted: &Function,
    owner: &str,
) -> Result<&'m Mention<'m>, Unfound> {
    let mut named = definitions.to_vec();
    named.retain(|found| same_name(found.name, &wanted.name));
    let Some(&first) = named.first() else {
        let names = definitions.iter().map(|found| found.name);
        return Err(Unfound::function(path, &wanted.name, names));
    };
    named.retain(|found| arities(found).contains(&wanted.params.len()));
    let best = named.into_iter().min_by_key(|found| {
        (
            found.name != wanted.name,
            !found.is_in(owner),
            misfits(found, wanted),
            found.scopes.len(),
            !found.is_exposed,
        )
    });
    best.ok_or_else(|| Unfound::Arity {
        place: format!("{path}:{}", first.line),
        name: first.name.into(),
        taken: first.parameters.len(),
        wanted: wanted.params.len(),
    })
}

/// How many parameters look like a container where the problem has a number, or the reverse.
fn misfits(found: &Mention, wanted: &Function) -> usize {
    let pairs = found.parameters.iter().zip(wanted.param_types());
    pairs
        .filter(|(_, ty)| ty.kind != Kind::String && !ty.has_nodes())
        .filter(|(written, ty)| written.has_mark("[<") == ty.parts().is_empty())
        .count()
}

/// How many arguments it can take, given that some have default values.
fn arities(found: &Mention) -> RangeInclusive<usize> {
    let required = found.parameters.iter().filter(|one| !one.has_mark("="));
    required.count()..=found.parameters.len()
}
