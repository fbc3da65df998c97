//! `#include`, in C and C++.

use super::directives::{self, Directive, HeaderName};
use super::headers::is_header;
use crate::language::reading::imports::{ImportingFile, Wanted};

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let mut headers = Vec::new();
    let mut has_computed_name = false;
    let names_header = |one: &Directive| one.is_include() && one.rest.contains(['"', '<']);
    let whole = directives::whole(file.text).filter(names_header);
    for directive in directives::all(file.text).chain(whole) {
        if directive.is_include() {
            let header = HeaderName::at_start_of(directive.rest);
            has_computed_name |= header.is_none();
            headers.extend(header);
        }
        let asked = directive.rest.split("__has_include").skip(1);
        headers.extend(
            asked.filter_map(|rest| HeaderName::at_start_of(rest.trim_start_matches([' ', '(']))),
        );
    }
    if has_computed_name {
        // Only the preprocessor knows what a macro makes, so any word of any directive may be it.
        let is_in_path = |letter: char| letter.is_alphanumeric() || "_./+-".contains(letter);
        let words = directives::all(file.text)
            .flat_map(|one| one.rest.split(move |letter| !is_in_path(letter)));
        headers.extend(
            words
                .filter(|word| word.contains(['.', '/']))
                .map(|name| HeaderName {
                    name,
                    is_quoted: true,
                }),
        );
    }
    let mut wanted = Vec::new();
    for HeaderName { name, is_quoted } in headers {
        let mut folders: Vec<_> = file.roots.iter().map(AsRef::as_ref).collect();
        if is_quoted {
            folders.push(file.own_folder());
        }
        // The program's folder is on the search path, but a file there named `map` is no header.
        if is_quoted || is_header(name.as_ref()) || name.contains('/') {
            folders.push("".as_ref());
        }
        wanted.extend(
            folders
                .iter()
                .map(|folder| Wanted::new(name, folder.join(name))),
        );
    }
    wanted
}
