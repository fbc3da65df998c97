//! Reads the lines that a C++ source opens with, to decide how `bits/stdc++.h` may be put before it.

use std::path::Path;

use super::directives::{self, HeaderName};
use crate::language::paths::tidy;
use crate::language::source::Source;

const EVERYTHING: &str = "bits/stdc++.h";
/// A header that mentions one of these may change what the standard library does.
const CONFIGURING: &[&str] = &["_GLIBCXX", "NDEBUG", "_LIBCPP", "#pragma GCC target"];
const DEEPEST: usize = 8;

/// What the includes at the start of a file come to.
#[derive(PartialEq)]
enum OpeningReach {
    Everything,
    /// The file does not get there, but includes that follow it may.
    Harmless,
    Configures,
}

/// The compiler uses a precompiled header only if it is the very first include. The question is whether
/// the source gets to it through other headers, with nothing on the way that would change it.
pub fn may_put_everything_first(source: &Source) -> bool {
    let has_own = source
        .included
        .keys()
        .any(|name| name.ends_with(EVERYTHING));
    !has_own && reach(source, Path::new(""), &source.text, 0) == OpeningReach::Everything
}

fn reach(source: &Source, folder: &Path, text: &str, depth: usize) -> OpeningReach {
    let opening = directives::opening(text);
    let is_guard = |at: usize| match opening[..] {
        [first, second, ..] => at < 2 && first.word == "ifndef" && first.rest == second.rest,
        _ => false,
    };
    for (at, directive) in opening.iter().enumerate() {
        let header = match directive.is_include() {
            true => HeaderName::at_start_of(directive.rest),
            false => None,
        };
        match header {
            None if directive.rest == "once" || depth > 0 && is_guard(at) => {}
            None => break,
            Some(header) if header.name == EVERYTHING => return OpeningReach::Everything,
            Some(header) => {
                let roots = source.search_path.iter().map(Path::new);
                let places = [folder].into_iter().chain(roots);
                let mut names = places.map(|place| tidy(&place.join(header.name)));
                let found =
                    names.find_map(|name| Some((source.included.get(name.to_str()?)?, name)));
                match found {
                    Some(_) if depth == DEEPEST => return OpeningReach::Configures,
                    Some((text, name)) => {
                        match reach(source, name.parent().unwrap_or(folder), text, depth + 1) {
                            OpeningReach::Harmless => {}
                            settled => return settled,
                        }
                    }
                    None => {}
                }
            }
        }
    }
    match CONFIGURING.iter().any(|word| text.contains(word)) {
        true => OpeningReach::Configures,
        false => OpeningReach::Harmless,
    }
}

/// A function's driver includes the standard library before the source. These lines go before that,
/// so that a macro such as `_GLIBCXX_DEBUG` counts. The other macros are gone again after them.
pub fn configuration(text: &str) -> String {
    let mut lines = String::new();
    let mut undoing = String::new();
    let mut open_conditions = 0;
    let opening = directives::opening(text);
    for directive in opening.iter().take_while(|one| !one.is_include()) {
        let name = directive
            .rest
            .split([' ', '\t', '('])
            .next()
            .unwrap_or_default();
        match directive.word {
            "if" | "ifdef" | "ifndef" => open_conditions += 1,
            "endif" if open_conditions > 0 => open_conditions -= 1,
            "else" | "elif" | "undef" => {}
            "define"
                if name == "NDEBUG" || name.starts_with('_') && !name.ends_with(['H', '_']) => {}
            "define" => {
                lines += &format!("#pragma push_macro(\"{name}\")\n");
                undoing.insert_str(0, &format!("#pragma pop_macro(\"{name}\")\n"));
            }
            _ => continue,
        }
        let rest = directive.rest.split("/*").next().unwrap_or_default();
        lines += &format!("#{} {rest}\n", directive.word);
    }
    lines + &"#endif\n".repeat(open_conditions) + &undoing
}
