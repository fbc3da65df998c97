//! Chooses the stored cases that are worth timing.

use anyhow::Result;

use crate::judge::Judge;
use crate::judge::inputs::{self, Ruler};
use crate::judge::matrix::JudgedCase;
use crate::workspace::cases::Case;

/// Whether even the largest case is far smaller than the description allows.
pub fn fall_far_short(judge: &mut Judge, cases: &[(&Case, &JudgedCase)]) -> Result<bool> {
    let ruler = Ruler::new(&judge.built.problem);
    let largest = cases.iter().max_by_key(|(_, judged)| judged.input_bytes);
    let task = largest
        .map(|(case, _)| inputs::load_case(judge, case, &[]))
        .transpose()?;
    Ok(ruler.falls_far_short(
        &task
            .map(|task| ruler.measure_stored(&task))
            .unwrap_or_default(),
    ))
}

/// The positions of up to `most` inputs whose sizes are spread geometrically, in their own order.
/// The `favourite` is taken before others of about its size.
pub fn spread_of_sizes(bytes: &[usize], most: usize, favourite: Option<usize>) -> Vec<usize> {
    let mut left: Vec<usize> = (0..bytes.len()).collect();
    if left.len() <= most {
        return left;
    }
    let magnitude = |at: &usize| (bytes[*at] as f64 + 1.0).ln();
    let (low, high) = left
        .iter()
        .map(magnitude)
        .fold((f64::MAX, 0f64), |(low, high), one| {
            (low.min(one), high.max(one))
        });
    let mut chosen = Vec::new();
    for step in 0..most {
        let target = high - (high - low) * step as f64 / (most as f64 - 0.9);
        let distance =
            |at: &usize| (magnitude(at) - target).abs() - f64::from(Some(*at) == favourite);
        left.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        chosen.extend(left.pop());
    }
    chosen.sort_unstable();
    chosen
}
