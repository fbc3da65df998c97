//! How single numbers and names are written.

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

/// The number that a word of the input is, if it would be written back the same. `007` is text.
pub fn plain_number(word: &str) -> Option<i64> {
    word.parse()
        .ok()
        .filter(|number: &i64| number.to_string() == word)
}

/// The float nearest to `real` written with that many decimals.
pub fn round_to(real: f64, decimals: u8) -> f64 {
    format!("{real:.*}", usize::from(decimals))
        .parse()
        .unwrap_or(real)
}
