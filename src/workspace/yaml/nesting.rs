//! Bounds the nesting of brackets before parsing, whose cost grows with the square of the depth.

pub const DEEPEST: usize = 64;

/// The line at which `[` and `{` nest too deeply. Those in quotes, comments and text do not count.
pub fn too_deep_at(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut quote = None;
    let mut text_indent = None;
    for (number, line) in text.lines().enumerate() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if line.trim().is_empty() || text_indent.is_some_and(|outer| indent > outer) {
            continue;
        }
        text_indent = None;
        // Quotes and brackets are special only where a value may start.
        let mut may_start = true;
        let mut key_indent = indent;
        let mut value_start = indent;
        let mut marks = line.bytes().enumerate().peekable();
        while let Some((column, mark)) = marks.next() {
            let ends_word = marks
                .peek()
                .is_none_or(|(_, next)| next.is_ascii_whitespace());
            if may_start && quote.is_none() {
                value_start = column;
            }
            match (quote, mark) {
                (Some(b'"'), b'\\') => drop(marks.next()),
                (Some(open), _) if mark == open => (quote, may_start) = (None, true),
                (Some(_), _) | (None, b' ' | b'\t') => {}
                (None, b'#')
                    if column == 0 || line.as_bytes()[column - 1].is_ascii_whitespace() =>
                {
                    break;
                }
                (None, b'"' | b'\'') if may_start => quote = Some(mark),
                (None, b'|' | b'>') if may_start && depth == 0 => {
                    text_indent = Some(key_indent);
                    break;
                }
                (None, b'&' | b'!') if may_start && depth == 0 => {
                    while marks
                        .next_if(|(_, next)| !next.is_ascii_whitespace())
                        .is_some()
                    {}
                }
                (None, b'[' | b'{') if may_start || depth > 0 => {
                    (depth, may_start) = (depth + 1, true)
                }
                (None, b']' | b'}') => depth = depth.saturating_sub(1),
                (None, b',' | b':') if depth > 0 => may_start = true,
                (None, b':') if ends_word => (may_start, key_indent) = (true, value_start),
                (None, b'-' | b'?') if may_start => {}
                (None, _) => may_start = false,
            }
            if depth > DEEPEST {
                return Some(number + 1);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_structural_brackets_count() {
        let open = "[".repeat(100);
        for text in [
            "a: 'it''s X'",
            "a: \"\\\"X\"",
            "- input: |\n    X\n\n    X\n  b: 1",
            "a: 1 # X",
            "a: (X",
        ] {
            assert_eq!(too_deep_at(&text.replace('X', &open)), None, "{text}");
        }
        for text in [
            "a: it's\nb: X",
            "- a: |\n  b: &anchor X",
            "\n--- X",
            "[a,\nX",
        ] {
            assert_eq!(too_deep_at(&text.replace('X', &open)), Some(2), "{text}");
        }
    }
}
