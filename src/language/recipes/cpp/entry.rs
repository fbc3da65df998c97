//! Finds the function or the class in a C++ solution, and writes the code that calls it.

use super::starter::spelt;
use crate::input::{Function, Signature, Usage};
use crate::language::declared::Declared;
use crate::language::outline::{self, Mention, Outline, Syntax};
use crate::language::plan::BuildJob;
use crate::language::source::Source;

/// The generated code passes its arguments on as it gets them.
const FORWARDED: &str = "static_cast<decltype(ladder_arguments)>(ladder_arguments)...";
const TAKES_ANY: &str = "auto&&... ladder_arguments";
const ANY_ACCESS: &str = "-fno-access-control";

/// One way to call the solution.
pub struct EntryPoint {
    /// A debugger stops in the function of this name.
    pub name: String,
    /// This expression answers one call.
    pub code: String,
    /// A private method needs this flag.
    pub access: &'static str,
    pub repeats: Option<(String, String)>,
}

/// Where the outline misses the function, as it does one that a macro or a header defines, the
/// compiler is asked for it in the usual places.
pub fn guesses(job: &BuildJob, signature: &Signature) -> Vec<EntryPoint> {
    let name = outline::spelling(job.source, &signature.entry.name);
    let Some(name) = name.filter(|_| signature.methods().is_empty()) else {
        return Vec::new();
    };
    let callees = [
        format!("ladder_driver::Fresh<LADDER_SCOPE::Solution>()->{name}"),
        format!("LADDER_SCOPE::{name}"),
    ];
    let guess = |callee: String| EntryPoint {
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

fn definitions<'a>(outline: &'a Outline) -> Vec<Mention<'a>> {
    let mut definitions = outline.mentions();
    definitions.retain(|found| {
        let follows_a_type = found
            .before
            .ends_with(|last| outline::is_word_letter(last) || "&*>:".contains(last));
        (follows_a_type || class_of(found) == Some(found.name))
            && !found.before.contains(['=', '~'])
            && (found.scopes.iter()).all(|scope| is_namespace(scope) || class_name(scope).is_some())
    });
    definitions
}

pub fn declared(text: &str) -> Vec<Declared> {
    let source = Source {
        text: text.into(),
        ..Source::default()
    };
    let outline = Outline::new(&source, Syntax::Cpp);
    let declare = |found: &Mention| Declared {
        is_private: class_of(found).is_some()
            && last_label(&outline, found)
                .is_some_and(|label| label != "public" && label != "struct"),
        ..Declared::with_types_first(found, class_of(found))
    };
    // What follows a constructor's parameters starts its members, and is no function.
    let definitions = definitions(&outline);
    definitions
        .iter()
        .filter(|found| !found.before.contains(')'))
        .map(declare)
        .collect()
}

/// The likeliest way comes first.
pub fn find(job: &BuildJob, signature: &Signature) -> Result<Vec<EntryPoint>, String> {
    let outline = Outline::new(job.source, Syntax::Cpp);
    let definitions = definitions(&outline);
    let chosen = outline.choose_all(&definitions, signature)?;
    let first = chosen[0];
    let name_of = |scope: &&str| {
        class_name(scope)
            .or(outline::declared_name(scope, &["namespace"]))
            .map(|name| format!("::{name}"))
    };
    let mut owner: String = first.scopes.iter().filter_map(name_of).collect();
    owner.insert_str(0, "LADDER_SCOPE");
    // `int Solution::name(...)`, whose class is declared in a header.
    let qualifier = first.before.strip_suffix("::");
    let qualifier = qualifier.and_then(|before| outline::words(before).next_back());
    owner.extend(qualifier.map(|class| format!("::{class}")));
    let class = class_of(first).or(qualifier);
    let caller = Caller {
        definitions: &definitions,
        chosen: &chosen,
        owner,
        class,
    };
    let is_private = |found: &&Mention| {
        class_of(found).is_some() && last_label(&outline, found) != Some("public")
    };
    let entry = |is_usual| EntryPoint {
        name: first.name.into(),
        code: caller.code(signature, is_usual),
        access: if chosen.iter().any(is_private) {
            ANY_ACCESS
        } else {
            ""
        },
        repeats: Some(outline.repeats(&definitions, first)),
    };
    let mut entries = Vec::from([false, true].map(entry));
    entries.dedup_by(|a, b| a.code == b.code);
    Ok(entries)
}

/// What has been found of the solution.
struct Caller<'a> {
    definitions: &'a [Mention<'a>],
    /// These are the function alone, or the class's methods.
    chosen: &'a [&'a Mention<'a>],
    /// This is the path of the class or namespace that has them.
    owner: String,
    class: Option<&'a str>,
}

impl Caller<'_> {
    /// With `is_usual`, types that are not certain are taken to be LeetCode's, and not as they are written.
    fn code(&self, signature: &Signature, is_usual: bool) -> String {
        let Caller { owner, chosen, .. } = self;
        let taking = |at: usize, function| self.taking(chosen[at], function, is_usual);
        let call = |object: &str, at: usize, arguments: &str| match self.class {
            Some(_) => format!("{object}->{}({arguments})", chosen[at].name),
            None => format!("{owner}::{}({arguments})", chosen[at].name),
        };
        let fresh = format!("ladder_driver::Fresh<{owner}>()");
        match &signature.usage {
            Usage::Once(_)
            | Usage::RoundTrip {
                shares_object: false,
                ..
            } => called_once(
                signature,
                &taking(0, signature.first_function()),
                &call(&fresh, 0, FORWARDED),
            ),
            Usage::RoundTrip {
                methods,
                shares_object: true,
            } => {
                let object = if self.class.is_some() { &fresh } else { "0" };
                let there = call("ladder_object", 0, FORWARDED);
                let back = call("ladder_object", 1, "ladder_copy");
                let both = format!(
                    "[&] {{ auto ladder_object = {object}; auto ladder_text = {there}; auto ladder_copy = ladder_text; return std::make_pair(ladder_text, {back}); }}()"
                );
                called_once(signature, &taking(0, &methods[0]), &both)
            }
            Usage::Calls(methods) => {
                let method = |(at, function)| {
                    let body = call("ladder_object", at, FORWARDED);
                    format!(
                        "{}::method<{owner}>([]({owner}* ladder_object, {TAKES_ANY}) {{ return {body}; }})",
                        taking(at, function)
                    )
                };
                let methods = Vec::from_iter(methods.iter().enumerate().map(method)).join(",\n");
                let constructor = self.constructor_taking(&signature.entry, is_usual);
                format!("{constructor}::calls<{owner}>(ladder_request, {{{methods}}})")
            }
        }
    }

    fn taking(&self, found: &Mention, function: &Function, is_usual: bool) -> String {
        let overloads = self
            .definitions
            .iter()
            .filter(|other| other.name == found.name && other.scopes == found.scopes);
        if overloads.count() == 1
            && found.parameters.len() == function.params.len()
            && !found.before.contains("template")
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
                && found.scopes == self.chosen[0].scopes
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
    let written = written.map(|written| written.split('=').next().unwrap_or_default());
    let written = Vec::from_iter(written).join(",").replace(['\n', '\r'], " ");
    format!("decltype(ladder_driver::parameters((void(*)({written}))nullptr))")
}

/// The last label before a method. To take it for private by mistake does no harm.
fn last_label<'a>(outline: &'a Outline, method: &Mention) -> Option<&'a str> {
    let labels = ["public", "private", "protected", "class", "struct"];
    outline::words(&outline.code[..method.at]).rfind(|word| labels.contains(word))
}

fn is_namespace(scope: &str) -> bool {
    outline::words(scope).any(|word| word == "namespace")
}

fn class_of<'a>(found: &Mention<'a>) -> Option<&'a str> {
    class_name(found.scopes.last()?)
}

fn class_name(scope: &str) -> Option<&str> {
    outline::declared_name(scope, &["class", "struct"]).filter(|_| !scope.contains('('))
}
