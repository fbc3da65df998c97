//! Compares two numbers that need only be near each other.

use crate::problem::Tolerance;

/// How far `got` is from `expected`, if that is beyond the tolerance.
pub fn beyond(tolerance: Tolerance, expected: f64, got: f64) -> Option<String> {
    let error = (expected - got).abs();
    // Allows for the rounding of the subtraction: 0.101 is within 0.001 of 0.1.
    let slack = match tolerance.is_strict {
        true => 0.0,
        false => 2.0 * f64::EPSILON * expected.abs().max(got.abs()),
    };
    let allowed = tolerance.absolute.max(tolerance.relative * expected.abs());
    if expected == got
        || expected.is_nan() && got.is_nan()
        || error.is_finite() && error <= allowed + slack.min(allowed)
    {
        return None;
    }
    let allowed = match (tolerance.absolute, tolerance.relative) {
        (absolute, relative) if absolute == relative => format!("{absolute:e}"),
        (absolute, relative) => format!("{absolute:e} absolute or {relative:e} relative"),
    };
    Some(match error / expected.abs() {
        relative if relative.is_finite() => format!(
            "the error is {error:.1e} ({relative:.1e} relative), and the tolerance {allowed}"
        ),
        _ => format!("the error is {error:.1e}, and the tolerance {allowed}"),
    })
}
