//! Decides whether an answer is right.

pub mod excerpt;
mod program;
mod text;
mod values;

use anyhow::Result;

use super::{Runner, Task};
use crate::model::problem::{Answer, Check, Tolerance};
use crate::model::records::Detail;
use crate::model::text::clip;

pub enum Ruling {
    Right,
    Wrong(Detail),
    /// The checker failed, which says nothing of the solution.
    Broken(String),
}

impl Runner<'_> {
    /// With no expected answer, a value of the wrong type is still wrong, and so is an answer that
    /// a checker refuses even when it is also given as the expected one.
    pub fn check(
        &mut self,
        check: &Check,
        task: &Task,
        expected: Option<&Answer>,
        got: &Answer,
    ) -> Result<Ruling> {
        let mut ruling = self.compare(check, task, expected.unwrap_or(got), got)?;
        if let (None, Ruling::Wrong(detail)) = (expected, &mut ruling) {
            detail.expected.clear();
        }
        Ok(ruling)
    }

    fn compare(
        &mut self,
        check: &Check,
        task: &Task,
        expected: &Answer,
        got: &Answer,
    ) -> Result<Ruling> {
        let returns = self
            .built_problem
            .problem
            .interface
            .signature()
            .map(|signature| &signature.returns);
        let difference = match (check, expected, got, returns) {
            (_, _, Answer::Malformed(json), Some(returns)) => {
                let message = format!(
                    "it returned {}, which is not of type {returns}",
                    clip(json, 60)
                );
                Some(Detail {
                    message,
                    ..excerpt::of_answers(expected, got)
                })
            }
            (
                Check::Programs {
                    files,
                    protocol,
                    flags,
                },
                ..,
            ) => {
                for file in files {
                    match self.run_checker(file, *protocol, flags, task, [expected, got])? {
                        Ruling::Right => {}
                        other => return Ok(other),
                    }
                }
                None
            }
            _ if expected == got => None,
            (Check::Builtin(rules), Answer::Text(expected), Answer::Text(got), _) => {
                text::difference(rules, expected, got)
            }
            (_, Answer::Value(expected), Answer::Value(got), Some(returns)) => {
                values::difference(returns, expected, got)
            }
            _ => Some(excerpt::of_answers(expected, got)),
        };
        Ok(difference.map_or(Ruling::Right, Ruling::Wrong))
    }

    /// Whether others may be held to this answer.
    pub fn is_sound(&mut self, task: &Task, answer: &Answer) -> Result<bool> {
        let check = &self.built_problem.problem.check;
        Ok(matches!(
            self.check(check, task, None, answer)?,
            Ruling::Right
        ))
    }

    /// Whether `got` is right if `expected` is. Equal answers need no checker.
    pub fn accepts(&mut self, task: &Task, expected: &Answer, got: &Answer) -> Result<bool> {
        let check = &self.built_problem.problem.check;
        Ok(expected == got || matches!(self.compare(check, task, expected, got)?, Ruling::Right))
    }

    /// Asks both ways, since a checker may accept an answer that is better than the expected one.
    pub fn agree(&mut self, task: &Task, first: &Answer, second: &Answer) -> Result<bool> {
        Ok(self.accepts(task, first, second)? && self.accepts(task, second, first)?)
    }
}

/// How far `got` is from `expected`, if that is beyond the tolerance.
fn beyond(tolerance: Tolerance, expected: f64, got: f64) -> Option<String> {
    let error = (expected - got).abs();
    // Allows for the rounding of the subtraction: 0.101 is within 0.001 of 0.1.
    let slack = 2.0 * f64::EPSILON * expected.abs().max(got.abs());
    let allowed = tolerance.absolute.max(tolerance.relative * expected.abs());
    if expected == got
        || expected.is_nan() && got.is_nan()
        || error.is_finite() && error <= allowed + slack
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
