//! Gives the trace calls to a source that imports them, in a language that has no way to leave a
//! call's arguments unevaluated. Rust and Python do that with their own macros and syntax trees.

use std::sync::LazyLock;

use regex::Regex;

use super::outline::{self, Syntax};
use crate::model::source::Source;

/// A program records its trace calls only if this variable is set.
pub const SWITCH: &str = "LADDER_TRACE";

static CALL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b([Tt]race)\.(start|expand|candidate|discover|relax|found)\s*\(")
        .expect("valid")
});

/// Arguments such as `queue[head++]` or `queue.pop()` are part of the search, and must be evaluated.
static SIDE_EFFECT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\+\+|--|[^=!<>]=[^=>]|\b(pop|poll|shift|remove|next|take|dequeue)\w*\s*\(")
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
}

impl Tracing {
    /// The source with the library beside it, if it imports that. In a traced build each call is
    /// told its line, and in any other it becomes a call that does nothing. No line moves.
    pub fn prepare(&self, source: &Source, is_traced: bool) -> Option<Source> {
        let mut files = source.included.keys().chain(source.companions.keys());
        if !(self.is_imported)(&source.text) || files.any(|name| name.ends_with(self.library_path))
        {
            return None;
        }
        let code = outline::blank_literals(&source.text, self.syntax);
        let mut prepared = source.clone();
        let library = (self.library_path.into(), self.library.into());
        prepared.companions.extend([library]);
        let calls: Vec<_> = CALL.captures_iter(&code).collect();
        for call in calls.iter().rev() {
            let whole = call.get_match();
            let name = whole.start() + call[1].len() + 1;
            if call[1] != *self.object || code[..whole.start()].ends_with(['.', '>']) {
                continue;
            }
            if is_traced {
                let line = code[..name].matches('\n').count() + 1;
                prepared.text.insert_str(name, &format!("at({line})."));
            } else if let Some(length) = arguments_length(&code[whole.end()..])
                && !SIDE_EFFECT.is_match(&code[whole.end()..][..length])
            {
                outline::erase(&mut prepared.text, whole.end()..whole.end() + length);
                let width = call[2].len();
                let nothing = format!("{:width$}", "off");
                prepared.text.replace_range(name..name + width, &nothing);
            }
        }
        Some(prepared)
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

/// `rest` follows a `(`. One that is never closed is left for the compiler to report.
fn arguments_length(rest: &str) -> Option<usize> {
    let mut depth = 1;
    rest.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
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
    };

    fn prepared(text: &str, is_traced: bool) -> Option<String> {
        let source = Source {
            text: text.into(),
            ..Source::default()
        };
        Some(TRACING.prepare(&source, is_traced)?.text)
    }

    #[test]
    fn a_call_is_given_its_line_or_loses_its_arguments() {
        let text = "import trace;\ntrace.found(f(\")\"),\n b); log.trace.start(c);";
        assert_eq!(
            prepared(text, true).unwrap(),
            "import trace;\ntrace.at(2).found(f(\")\"),\n b); log.trace.start(c);"
        );
        assert_eq!(
            prepared(text, false).unwrap(),
            "import trace;\ntrace.off  (       \n  ); log.trace.start(c);"
        );
    }

    #[test]
    fn arguments_that_move_the_search_on_are_kept() {
        for argument in ["q[head++]", "q.pollFirst()", "at = q[0]"] {
            let text = format!("import trace; trace.expand({argument});");
            assert_eq!(prepared(&text, false), Some(text));
        }
    }

    #[test]
    fn a_source_that_does_not_import_the_calls_keeps_its_own() {
        assert_eq!(prepared("trace.start(a);", false), None);
        assert_eq!(prepared("// import trace;\ntrace.start(a);", false), None);
    }
}
