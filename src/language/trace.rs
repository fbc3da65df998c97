//! Gives the trace calls to a source that imports them, in a language where a call cannot find out
//! its own line. Rust and Python have their own ways.

use std::sync::LazyLock;

use regex::Regex;

use super::outline::{self, Syntax};
use super::source::Source;

/// A program records its trace calls only if this variable is set.
pub const SWITCH: &str = "LADDER_TRACE";

static CALL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b([Tt]race)\.(start|expand|candidate|discover|relax|found)\s*\(")
        .expect("valid")
});

/// How a language imports and spells the trace calls.
pub struct Tracing {
    pub syntax: Syntax,
    /// This says whether a text asks for the calls. If it does not, a `trace` is its own.
    pub is_imported: fn(&str) -> bool,
    /// The calls are methods of this.
    pub object: &'static str,
    /// This is the path from the source at which the import finds the library.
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
            self.add_lines(&mut prepared.text);
        }
        prepared
            .companions
            .insert(self.library_path.into(), library);
        Some(prepared)
    }

    fn add_lines(&self, text: &mut String) {
        let code = outline::blank_literals(text, self.syntax);
        let calls: Vec<_> = CALL.captures_iter(&code).collect();
        for call in calls.iter().rev() {
            let start = call.get_match().start();
            if call[1] == *self.object && !code[..start].ends_with(['.', '>']) {
                let line = code[..start].matches('\n').count() + 1;
                text.insert_str(start + self.object.len() + 1, &format!("at({line})."));
            }
        }
    }
}

/// Whether the text has these words, starting outside its comments and strings.
pub fn has_in_code(text: &str, syntax: Syntax, words: &str) -> bool {
    text.contains(words) && {
        let code = outline::blank_literals(text, syntax);
        let mut places = text.match_indices(words);
        places.any(|(at, _)| code.as_bytes()[at] == words.as_bytes()[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACING: Tracing = Tracing {
        syntax: Syntax::Java,
        is_imported: |text| has_in_code(text, Syntax::Java, "import trace;"),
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
