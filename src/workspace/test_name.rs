//! Reads the name of a test's file: which of its words say "input" or "answer", and what is left.

/// What a word in a name says of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    /// The file is the right answer.
    Answer,
    /// The file is an answer too, but contestants give their own program's output such names.
    Output,
}

/// One word of a name that has a role.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub role: Role,
    /// This is in lower case.
    pub word: String,
}

/// A file's path from its folder of tests, taken apart. An input and its answer share a `pattern`.
pub struct TestName {
    /// This is the path with a NUL in place of each mark.
    pub pattern: String,
    pub marks: Vec<Mark>,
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
        let mut marks: Vec<Mark> = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let word_in_lower_case = word.to_ascii_lowercase();
            let role = match &*word_in_lower_case {
                // A single letter is more often a problem's name, so it counts only in one place.
                "a" if at + 1 == words.len() && extension == "a" => Some(Role::Answer),
                "i" if at + 3 == words.len() && is_letter_and_number(name) => Some(Role::Input),
                "o" if at + 3 == words.len() && is_letter_and_number(name) => Some(Role::Output),
                other => role_of(other),
            };
            let follows_expected = marks.last().is_some_and(|mark| mark.word == "expected")
                && pattern.trim_end_matches(['_', '-', ' ']).ends_with('\0');
            match role {
                None => pattern.push_str(word),
                // `expected_output` is one word.
                Some(Role::Output) if follows_expected => {
                    pattern.truncate(pattern.trim_end_matches(['_', '-', ' ']).len());
                }
                Some(role) => {
                    pattern.push('\0');
                    marks.push(Mark {
                        role,
                        word: word_in_lower_case,
                    });
                }
            }
        }
        Some(TestName { pattern, marks })
    }

    pub fn has(&self, role: Role) -> bool {
        self.marks.iter().any(|mark| mark.role == role)
    }
}

pub fn role_of(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" | "sol" | "exp" | "expected" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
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

/// This is empty if there is none.
pub fn extension(name: &str) -> &str {
    file_name(name).rsplit_once('.').map_or("", |parts| parts.1)
}

pub fn has_extension(name: &str, wanted: &[&str]) -> bool {
    let own = extension(name);
    wanted.iter().any(|one| one.eq_ignore_ascii_case(own))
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

/// Whether the name is like Polygon's `01`, an input that has no word to say so.
pub fn is_bare_number(name: &str) -> bool {
    extension(name).is_empty() && name.ends_with(|letter: char| letter.is_ascii_digit())
}

/// Whether the name is like old USACO's `I.1` and `O.1`.
pub fn is_letter_and_number(name: &str) -> bool {
    match file_name(name).as_bytes() {
        [b'I' | b'O' | b'i' | b'o', b'.', number @ ..] => {
            !number.is_empty() && number.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
