//! Finds the function or the class in a C++ solution, and writes the code that calls it.

use super::reading::{class_of, definitions, last_label, scope_name};
use super::starter::spelt;
use super::syntax::SYNTAX;
use crate::input::{Function, Signature, Usage};
use crate::language::lexer::{self, Tokens};
use crate::language::plan::BuildJob;
use crate::language::reading::choice::{self, Unfound};
use crate::language::reading::outline::Mention;
use crate::language::reading::{names, repeats};

/// The generated code passes its arguments on as it gets them.
const FORWARDED: &str = "static_cast<decltype(ladder_arguments)>(ladder_arguments)...";
const TAKES_ANY: &str = "auto&&... ladder_arguments";
const ANY_ACCESS: &str = "-fno-access-control";

/// One way to call the solution.
pub struct CppEntry {
    /// The name of the function in which a debugger stops.
    pub name: String,
    /// The expression that answers one call.
    pub code: String,
    /// The flag that a private method needs.
    pub access: &'static str,
    pub repeats: Option<(String, String)>,
}

/// Where the outline misses the function, as it does one that a macro or a header defines, the
/// compiler is asked for it in the usual places.
pub fn guesses(job: &BuildJob, signature: &Signature) -> Vec<CppEntry> {
    if !signature.methods().is_empty() {
        return Vec::new();
    }
    let Some(name) = names::spelling_anywhere(job.source, &signature.entry.name) else {
        return Vec::new();
    };
    let callees = [
        format!("ladder_driver::Fresh<LADDER_SCOPE::Solution>()->{name}"),
        format!("LADDER_SCOPE::{name}"),
    ];
    let guess = |callee: String| CppEntry {
        name: name.into(),
        code: called_once(
            signature,
            &usual_taking(&signature.entry),
            &format!("{callee}({FORWARDED})"),
        ),
        access: ANY_ACCESS,
        repeats: None,
    };
    callees.map(guess).into()
}

fn called_once(signature: &Signature, taking: &str, call: &str) -> String {
    let sent_back = signature.sent_back().map_or(-1, |at| at as i64);
    format!("{taking}::once<{sent_back}>(ladder_request, []({TAKES_ANY}) {{ return {call}; }})")
}

/// A taking is a type that names a function's parameters' types.
fn usual_taking(function: &Function) -> String {
    let types: Vec<String> = function.param_types().map(|ty| spelt(ty) + "&").collect();
    format!("ladder_driver::Taking<{}>", types.join(","))
}

/// The likeliest way comes first.
pub fn find(job: &BuildJob, signature: &Signature) -> Result<Vec<CppEntry>, Unfound> {
    let code = lexer::code(&job.source.text, &SYNTAX);
    let definitions = definitions(&code);
    let chosen = choice::choose_all(&job.source.path, &definitions, signature)?;
    let first = chosen[0];
    // `int Solution::name(...)`, whose class is declared in a header.
    let qualifier = match first.before {
        [before @ .., last] if last.text == "::" => before.words().next_back(),
        _ => None,
    };
    let mut owner = vec!["LADDER_SCOPE"];
    owner.extend(first.scopes.iter().filter_map(|scope| scope_name(scope)));
    owner.extend(qualifier);
    let caller = Caller {
        definitions: &definitions,
        chosen: &chosen,
        owner: owner.join("::"),
        class: class_of(first).or(qualifier),
    };
    let has_private = (chosen.iter())
        .any(|found| class_of(found).is_some() && last_label(&code, found) != Some("public"));
    let mut entries = Vec::from([false, true].map(|is_usual| CppEntry {
        name: first.name.into(),
        code: caller.code(signature, is_usual),
        access: if has_private { ANY_ACCESS } else { "" },
        repeats: Some(repeats::note_of(first, &definitions)),
    }));
    entries.dedup_by(|a, b| a.code == b.code);
    Ok(entries)
}

/// What has been found of the solution.
struct Caller<'a> {
    definitions: &'a [Mention<'a>],
    /// The function alone, or the class's methods.
    chosen: &'a [&'a Mention<'a>],
    /// The path of the class or namespace that has them.
    owner: String,
    class: Option<&'a str>,
}

impl Caller<'_> {
    /// With `is_usual`, types that are not certain are taken to be LeetCode's, and not as they are written.
    fn code(&self, signature: &Signature, is_usual: bool) -> String {
        let Caller { owner, chosen, .. } = self;
        let fresh = format!("ladder_driver::Fresh<{owner}>()");
        match &signature.usage {
            Usage::Once(_)
            | Usage::RoundTrip {
                shares_object: false,
                ..
            } => called_once(
                signature,
                &self.taking(chosen[0], signature.first_function(), is_usual),
                &self.call(&fresh, 0, FORWARDED),
            ),
            Usage::RoundTrip {
                methods,
                shares_object: true,
            } => {
                let object = if self.class.is_some() { &fresh } else { "0" };
                let there = self.call("ladder_object", 0, FORWARDED);
                let back = self.call("ladder_object", 1, "ladder_copy");
                let both = format!(
                    "[&] {{ auto ladder_object = {object}; auto ladder_text = {there}; auto ladder_copy = ladder_text; return std::make_pair(ladder_text, {back}); }}()"
                );
                called_once(
                    signature,
                    &self.taking(chosen[0], &methods[0], is_usual),
                    &both,
                )
            }
            Usage::Calls(methods) => {
                let method = |(at, function)| {
                    let body = self.call("ladder_object", at, FORWARDED);
                    format!(
                        "{}::method<{owner}>([]({owner}* ladder_object, {TAKES_ANY}) {{ return {body}; }})",
                        self.taking(chosen[at], function, is_usual)
                    )
                };
                let methods = Vec::from_iter(methods.iter().enumerate().map(method)).join(",\n");
                let constructor = self.constructor_taking(&signature.entry, is_usual);
                format!("{constructor}::calls<{owner}>(ladder_request, {{{methods}}})")
            }
        }
    }

    /// A call of the chosen definition at position `at`.
    fn call(&self, object: &str, at: usize, arguments: &str) -> String {
        let name = self.chosen[at].name;
        match self.class {
            Some(_) => format!("{object}->{name}({arguments})"),
            None => format!("{}::{name}({arguments})", self.owner),
        }
    }

    fn taking(&self, found: &Mention, function: &Function, is_usual: bool) -> String {
        let overloads = self
            .definitions
            .iter()
            .filter(|other| other.name == found.name && other.is_beside(found));
        if overloads.count() == 1
            && found.parameters.len() == function.params.len()
            && !found.before.has("template")
        {
            return format!(
                "decltype(ladder_driver::parameters(&{}::{}))",
                self.owner, found.name
            );
        }
        match is_usual {
            true => usual_taking(function),
            false => written_taking(found, function),
        }
    }

    fn constructor_taking(&self, constructor: &Function, is_usual: bool) -> String {
        let found = self.definitions.iter().find(|found| {
            Some(found.name) == self.class
                && found.is_beside(self.chosen[0])
                && found.parameters.len() == constructor.params.len()
        });
        match found {
            Some(found) if !is_usual => written_taking(found, constructor),
            _ => usual_taking(constructor),
        }
    }
}

fn written_taking(found: &Mention, function: &Function) -> String {
    let written = found.parameters[..function.params.len()].iter();
    let written = written.map(|written| written.until_mark("=").written());
    let written = Vec::from_iter(written).join(",");
    format!("decltype(ladder_driver::parameters((void(*)({written}))nullptr))")
}
