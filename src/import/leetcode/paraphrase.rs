//! A sentence of the statement, put into the notation.

/// One thing that the statement says, and the lines of notation that are taken to say the same.
pub struct Paraphrase {
    pub sentence: String,
    pub lines: Vec<String>,
    pub ground: Ground,
}

/// What a reading rests on, which decides what is said when it is kept, and when it is not.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// The examples cannot be read without it.
    Needed,
    Stated,
    /// The sentence implies it, so the user is told of it. With no lines, it was not understood.
    Implied,
    /// A word that is often about something else implies it. An example that breaks it shows that it was.
    Likely,
    /// Only a name for a length or a field. If it is wrong, the rules that need the name go unread.
    Hint,
    /// No rule can say it, and this is what to do.
    Unread(&'static str),
}

impl Paraphrase {
    fn new(sentence: &str, lines: Vec<String>, ground: Ground) -> Paraphrase {
        Paraphrase {
            sentence: sentence.into(),
            lines,
            ground,
        }
    }

    pub fn needed(line: String) -> Paraphrase {
        Paraphrase::new("", vec![line], Ground::Needed)
    }

    pub fn hint(line: String) -> Paraphrase {
        Paraphrase::new("", vec![line], Ground::Hint)
    }

    pub fn stated(sentence: &str, lines: Vec<String>) -> Paraphrase {
        Paraphrase::new(sentence, lines, Ground::Stated)
    }

    pub fn implied(sentence: &str, lines: Vec<String>) -> Paraphrase {
        Paraphrase::new(sentence, lines, Ground::Implied)
    }

    pub fn likely(sentence: &str, lines: Vec<String>) -> Paraphrase {
        Paraphrase::new(sentence, lines, Ground::Likely)
    }

    pub fn unread(sentence: &str, advice: &'static str) -> Paraphrase {
        Paraphrase::new(sentence, Vec::new(), Ground::Unread(advice))
    }
}
