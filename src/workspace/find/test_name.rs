//! Reads the name of a test's file: which of its words say "input" or "answer", and what is left.

/// What a word in a name says of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Answer,
    /// An answer too, but contestants give their own program's output such names.
    Output,
}

/// A file's path from its folder of tests, taken apart. An input and its answer share a `pattern`.
pub struct TestName {
    /// The path with a NUL in place of each mark.
    pub pattern: String,
    /// The words that have a role, in lower case.
    pub marks: Vec<(Role, String)>,
}

impl TestName {
    /// Gives `None` for what is no text file of a test, such as `input.py` or `out.png`.
    pub fn read(name: &str) -> Option<TestName> {
        let extension = extension(name).to_ascii_lowercase();
        let is_text = ["", "txt", "dat", "a"].contains(&&*extension)
            || extension.starts_with(|letter: char| letter.is_ascii_digit())
            || role_of(&extension).is_some();
        if !is_text {
            return None;
        }
        let words = words(name);
        let mut pattern = String::new();
        let mut marks: Vec<(Role, String)> = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let lower = word.to_ascii_lowercase();
            let role = match &*lower {
                // A single letter is more often a problem's name, so it counts only in one place.
                "a" if at + 1 == words.len() && extension == "a" => Some(Role::Answer),
                "i" if at + 3 == words.len() && is_letter_and_number(name) => Some(Role::Input),
                "o" if at + 3 == words.len() && is_letter_and_number(name) => Some(Role::Output),
                other => role_of(other),
            };
            let before = pattern.trim_end_matches(['_', '-', ' ']);
            let follows_expected =
                before.ends_with('\0') && marks.last().is_some_and(|(_, word)| word == "expected");
            match role {
                None => pattern.push_str(word),
                // `expected_output` is one word.
                Some(Role::Output) if follows_expected => pattern.truncate(before.len()),
                Some(role) => {
                    pattern.push('\0');
                    marks.push((role, lower));
                }
            }
        }
        Some(TestName { pattern, marks })
    }
}

pub fn role_of(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" | "inputs" | "stdin" => Some(Role::Input),
        "ans" | "answer" | "answers" | "sol" | "exp" | "expected" => Some(Role::Answer),
        "out" | "output" | "outputs" | "stdout" => Some(Role::Output),
        _ => None,
    }
}

/// What a file is by its name alone. Its extension decides, or else the first word that can.
pub fn role_of_file(name: &str) -> Option<Role> {
    let marks = TestName::read(name)?.marks;
    role_of(&extension(name).to_ascii_lowercase())
        .or(marks.first().map(|(role, _)| *role))
        .or(is_number(file_name(name)).then_some(Role::Input))
}

/// Whether the name says only "input" or "output", as `in.txt` and `output.out` do.
pub fn is_nameless(name: &str) -> bool {
    let is_stream = |word| role_of(word).is_some_and(|role| role != Role::Answer);
    let name = name.to_lowercase();
    name.split('.').all(|word| is_stream(word) || word == "txt")
}

/// Splits a name into runs of letters, of digits and of other characters. A capital that follows
/// a small letter starts a new word.
pub fn words(name: &str) -> Vec<&str> {
    let class = |letter: char| (letter.is_alphabetic(), letter.is_ascii_digit());
    let mut words = Vec::new();
    let mut start = 0;
    for ((at, letter), before) in name.char_indices().skip(1).zip(name.chars()) {
        if class(letter) != class(before) || letter.is_uppercase() && before.is_lowercase() {
            words.push(&name[start..at]);
            start = at;
        }
    }
    words.extend((start < name.len()).then(|| &name[start..]));
    words
}

pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Empty if there is none.
pub fn extension(name: &str) -> &str {
    file_name(name).rsplit_once('.').map_or("", |parts| parts.1)
}

pub fn has_extension(name: &str, wanted: &[&str]) -> bool {
    let own = extension(name);
    wanted.iter().any(|one| one.eq_ignore_ascii_case(own))
}

/// The name without the `.txt` that Notepad adds to what it saves.
pub fn without_txt(name: &str) -> &str {
    match has_extension(name, &["txt"]) {
        true => case_name(name),
        false => name,
    }
}

/// The path without its extension. A number at the end stays, since it tells `I.1` from `I.2`.
pub fn case_name(name: &str) -> &str {
    match extension(name) {
        extension if extension.starts_with(char::is_alphabetic) => {
            &name[..name.len() - extension.len() - 1]
        }
        _ => name,
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the name is like old USACO's `I.1` and `O.1`.
pub fn is_letter_and_number(name: &str) -> bool {
    let parts = file_name(name).split_once('.');
    matches!(parts, Some(("I" | "O" | "i" | "o", number)) if is_number(number))
}

pub fn is_yaml_or_json(name: &str) -> bool {
    has_extension(without_txt(name), &["yaml", "yml", "json"])
}
