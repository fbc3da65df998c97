//! Splits a command into its words as a shell would, though no shell ever runs it.

/// Why a line is not just a program and its arguments.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotPlainCommand {
    #[error("a quote is not closed")]
    OpenQuote,
    #[error(
        "no shell runs this command, so its {0} would only be an argument; \
         do the work in one program, or put the {0} in single quotes"
    )]
    NeedsShell(char),
}

pub fn words(line: &str) -> Result<Vec<String>, NotPlainCommand> {
    let mut open_quote = None;
    let mut letters = line.chars();
    while let Some(letter) = letters.next() {
        match (open_quote, letter) {
            (Some(quote), _) if quote == letter => open_quote = None,
            (Some('\''), _) => {}
            (_, '\\') => drop(letters.next()),
            (None, '\'' | '"') => open_quote = Some(letter),
            (None, '|' | '&' | ';' | '<' | '>') | (_, '$' | '`') => {
                return Err(NotPlainCommand::NeedsShell(letter));
            }
            _ => {}
        }
    }
    shlex::split(line).ok_or(NotPlainCommand::OpenQuote)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_shell_would_act_on_is_refused() {
        for (line, sign) in [
            ("a | b", '|'),
            ("a>b", '>'),
            ("a && b", '&'),
            ("a \"$N\"", '$'),
        ] {
            assert_eq!(words(line), Err(NotPlainCommand::NeedsShell(sign)));
        }
        assert_eq!(
            words(r#"a '|$' "<'" \; {seed}"#).unwrap(),
            ["a", "|$", "<'", ";", "{seed}"]
        );
        assert_eq!(words("a 'b"), Err(NotPlainCommand::OpenQuote));
    }
}
