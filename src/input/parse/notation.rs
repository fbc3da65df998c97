//! How numbers, bounds and ranges are written in `problem.yaml`.

use crate::input::schema::types::{Bound, Span};

/// Reads `100000`, `100_000`, `1e5` or `10^5`.
pub fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim().replace('_', "");
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((1, text.as_str()), |rest| (-1, rest));
    let magnitude = if let Some((base, power)) = digits.split_once('^') {
        i128::from(base.parse::<u32>().ok()?).checked_pow(power.parse().ok()?)?
    } else {
        let (factor, power) = digits.split_once(['e', 'E'])?;
        let scale = 10i128.checked_pow(power.parse().ok()?)?;
        i128::from(factor.parse::<u32>().ok()?).checked_mul(scale)?
    };
    (sign * magnitude).try_into().ok()
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Reads a bound, or two with `..` between them. `size_named` finds a size's position.
pub fn parse_span(
    text: &str,
    size_named: &mut dyn FnMut(&str) -> Result<usize, String>,
) -> Result<Span, String> {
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
        return Err(format!(
            "the range {text} is empty; write the lower end first"
        ));
    }
    Ok(span)
}

fn parse_bound(
    text: &str,
    size_named: &mut dyn FnMut(&str) -> Result<usize, String>,
) -> Result<Bound, String> {
    let unreadable = || {
        format!("{text:?} is not a bound; write a number, a size, or a size and a number, as N-1")
    };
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
            size: size_named(base)?,
            offset,
        });
    }
    let sum = parse_integer(base).and_then(|number| number.checked_add(offset));
    sum.map(Bound::Number).ok_or_else(unreadable)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str) -> Result<Span, String> {
        parse_span(text, &mut |name| {
            if name == "N" {
                Ok(0)
            } else {
                Err("unknown".into())
            }
        })
    }

    #[test]
    fn reads_ranges_as_statements_write_them() {
        assert_eq!(
            span("-1e9 .. 10^9"),
            Ok(Span::between(-1_000_000_000, 1_000_000_000))
        );
        assert_eq!(
            span("-2^31..2^31-1"),
            Ok(Span::between(-(1 << 31), (1 << 31) - 1))
        );
        assert_eq!(span("200_000"), Ok(Span::between(200_000, 200_000)));
        assert_eq!(span("1..N - 1").map(|span| span.ints(&[5])), Ok((1, 4)));
        assert_eq!(span("0.5..2").map(|span| span.reals(&[])), Ok((0.5, 2.0)));
    }

    #[test]
    fn refuses_what_is_not_a_range() {
        for text in ["", "..", "5..1", "1...5", "1..M", "N*2", "1..2..3", "9^99"] {
            assert!(span(text).is_err(), "{text}");
        }
    }
}
