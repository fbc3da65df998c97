//! Gives the trace calls to a source that imports them, in a language where a call cannot find out
//! its own line.

use crate::language::lexer::{self, Edit, Syntax, Tokens};
use crate::language::source::Source;

/// The variable without which a program does not record its trace calls.
pub const SWITCH: &str = "LADDER_TRACE";

const CALLS: &[&str] = &[
    "start",
    "expand",
    "candidate",
    "discover",
    "relax",
    "estimate",
    "found",
];

/// How a language imports and spells the trace calls.
pub struct Tracing {
    pub syntax: &'static Syntax,
    /// Whether a text asks for the calls. If it does not, a `trace` is its own.
    pub is_imported: fn(&str) -> bool,
    /// The object whose methods the calls are.
    pub object: &'static str,
    /// The path from the source at which the import finds the library.
    pub library_path: &'static str,
    pub library: &'static str,
    /// What goes before the library in a traced build, if `SWITCH` is too late for its compiler.
    pub switch_on: &'static str,
}

impl Tracing {
    /// The source with the library beside it, if it imports that. In a traced build each call is
    /// told its line. No line moves.
    pub fn prepare(&self, source: &Source, is_traced: bool) -> Option<Source> {
        let mut files = source.included.keys().chain(source.companions.keys());
        if !(self.is_imported)(&source.text) || files.any(|name| name.ends_with(self.library_path))
        {
            return None;
        }
        let mut prepared = source.clone();
        let mut library = self.library.to_string();
        if is_traced {
            library.insert_str(0, self.switch_on);
            prepared.text = self.with_lines(&source.text);
        }
        prepared
            .companions
            .insert(self.library_path.into(), library);
        Some(prepared)
    }

    fn with_lines(&self, text: &str) -> String {
        let code = lexer::code(text, self.syntax);
        let calls = code.places(self.object).filter(|&at| {
            let is_a_member = text[..code[at].at].ends_with(['.', '>']);
            !is_a_member
                && code.text_at(at + 1) == "."
                && CALLS.contains(&code.text_at(at + 2))
                && code.text_at(at + 3) == "("
        });
        let edits =
            calls.map(|at| Edit::insert(code[at + 2].at, format!("at({}).", code[at].line)));
        lexer::edited(text, edits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACING: Tracing = Tracing {
        syntax: &Syntax::C_LIKE,
        is_imported: |text| lexer::code(text, &Syntax::C_LIKE).has("import trace ;"),
        object: "trace",
        library_path: "trace",
        library: "",
        switch_on: "",
    };

    fn prepared(text: &str, is_traced: bool) -> Option<String> {
        let source = Source {
            text: text.into(),
            ..Source::default()
        };
        Some(TRACING.prepare(&source, is_traced)?.text)
    }

    #[test]
    fn a_call_is_given_its_line_only_in_a_traced_build() {
        let text = "import trace;\ntrace.found(f(\")\"),\n b); log.trace.start(c);";
        assert_eq!(
            prepared(text, true).unwrap(),
            "import trace;\ntrace.at(2).found(f(\")\"),\n b); log.trace.start(c);"
        );
        assert_eq!(prepared(text, false).unwrap(), text);
    }

    #[test]
    fn a_source_that_does_not_import_the_calls_keeps_its_own() {
        assert_eq!(prepared("trace.start(a);", false), None);
        assert_eq!(prepared("// import trace;\ntrace.start(a);", false), None);
    }
}
