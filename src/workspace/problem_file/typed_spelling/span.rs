//! Reads a range such as `1..N-1`.

use crate::input::{Bound, Span, is_identifier, parse_integer};

/// Why a text is no range.
#[derive(Debug, thiserror::Error)]
pub enum SpanError {
    #[error("the range {0} is empty; write the lower end first")]
    Empty(String),
    #[error("{0:?} is not a bound; write a number, a size, or a size and a number, as N-1")]
    NotABound(String),
    /// The refusal of a size that the range names, which has its own place in the file.
    #[error(transparent)]
    Size(anyhow::Error),
}

/// Finds the position of the size that has a name.
type SizeNamed<'a> = &'a mut dyn FnMut(&str) -> anyhow::Result<usize>;

/// Reads a bound, or two with `..` between them.
pub fn parse_span(text: &str, size_named: SizeNamed) -> Result<Span, SpanError> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let span = Span {
        low: parse_bound(low.trim(), size_named)?,
        high: parse_bound(high.trim(), size_named)?,
    };
    let is_empty = match (span.low, span.high) {
        (Bound::Number(low), Bound::Number(high)) => low > high,
        (Bound::Size { .. }, _) | (_, Bound::Size { .. }) => false,
        (low, high) => low.real(&[]) > high.real(&[]),
    };
    if is_empty {
        return Err(SpanError::Empty(text.into()));
    }
    Ok(span)
}

fn parse_bound(text: &str, size_named: SizeNamed) -> Result<Bound, SpanError> {
    let unreadable = || SpanError::NotABound(text.into());
    if let Some(number) = parse_integer(text) {
        return Ok(Bound::Number(number));
    }
    // Three dots would otherwise read as `..` and a fraction.
    if let Some(real) = text
        .parse()
        .ok()
        .filter(|real: &f64| real.is_finite() && !text.starts_with('.'))
    {
        return Ok(Bound::Real(real));
    }
    let sign = text
        .char_indices()
        .skip(1)
        .find(|(_, mark)| matches!(mark, '+' | '-'));
    let (base, offset) = match sign {
        Some((at, _)) => (
            text[..at].trim(),
            parse_integer(&text[at..].replace(' ', "")),
        ),
        None => (text, Some(0)),
    };
    let offset = offset.ok_or_else(unreadable)?;
    if is_identifier(base) {
        return Ok(Bound::Size {
            size: size_named(base).map_err(SpanError::Size)?,
            offset,
        });
    }
    let sum = parse_integer(base).and_then(|number| number.checked_add(offset));
    sum.map(Bound::Number).ok_or_else(unreadable)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str) -> Option<Span> {
        parse_span(text, &mut |name| {
            if name == "N" {
                Ok(0)
            } else {
                Err(anyhow::anyhow!("unknown"))
            }
        })
        .ok()
    }

    #[test]
    fn reads_ranges_as_statements_write_them() {
        assert_eq!(
            span("-1e9 .. 10^9"),
            Some(Span::between(-1_000_000_000, 1_000_000_000))
        );
        assert_eq!(
            span("-2^31..2^31-1"),
            Some(Span::between(-(1 << 31), (1 << 31) - 1))
        );
        assert_eq!(span("200_000"), Some(Span::between(200_000, 200_000)));
        assert_eq!(span("1..N - 1").map(|span| span.ints(&[5])), Some((1, 4)));
        assert_eq!(span("0.5..2").map(|span| span.reals(&[])), Some((0.5, 2.0)));
    }

    #[test]
    fn refuses_what_is_not_a_range() {
        for text in ["", "..", "5..1", "1...5", "1..M", "N*2", "1..2..3", "9^99"] {
            assert!(span(text).is_none(), "{text}");
        }
    }
}
