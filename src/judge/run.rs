//! One run of a program, and what its ending means.

use std::time::Duration;

use anyhow::Result;

use crate::language::Program;
use crate::model::limits::{Limits, MIB};
use crate::model::problem::Answer;
use crate::model::records::Detail;
use crate::model::text;
use crate::model::types::Type;
use crate::model::value::Value;
use crate::model::verdict::Verdict;
use crate::process::{Breach, MOST_THREADS, Outcome, Status, Streams};

/// Of what a program printed, this much is kept to show.
const PRINTS_KEPT: u64 = 2048;

pub struct Run {
    /// Or the failure that left it without one.
    pub answer: Result<Answer, Verdict>,
    /// Not known for a call to a worker.
    pub cpu: Duration,
    pub memory: u64,
    /// A function's call alone, or else the process's CPU time.
    pub time: Duration,
    /// Why it failed, and what it printed beside its answer.
    pub detail: Option<Box<Detail>>,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl Run {
    /// A worker's reply.
    pub(super) fn replied(json: &[u8], returns: &Type, time: Duration) -> Run {
        let value = serde_json::from_slice(json)
            .ok()
            .and_then(|json| Value::from_json(&json, returns));
        let answer = value.map_or_else(
            || Answer::Malformed(text::escape_invalid(json)),
            Answer::Value,
        );
        Run {
            answer: Ok(answer),
            cpu: Duration::ZERO,
            memory: 0,
            time,
            detail: None,
        }
    }

    /// A process that has ended. `reply` is what its function returned, and `None` for a program.
    pub(super) fn ended(
        program: &Program,
        outcome: &Outcome,
        streams: &Streams,
        limits: &Limits,
        reply: Option<Option<Run>>,
    ) -> Result<Run> {
        let stderr = streams.stderr.excerpt(PRINTS_KEPT)?;
        let is_function = reply.is_some();
        let failure = failure(program, outcome, &stderr, limits).or_else(|| {
            matches!(reply, Some(None))
                .then(|| (Verdict::Re, "it exited before the function returned".into()))
        });
        let mut detail = Detail {
            stderr: program.in_users_terms(&stderr),
            ..Detail::default()
        };
        if is_function || failure.is_some() {
            detail.stdout = text::escape_invalid(&streams.stdout.excerpt(PRINTS_KEPT)?);
        }
        let (answer, time) = match (failure, reply.flatten()) {
            (Some((verdict, message)), _) => {
                detail.message = message;
                (Err(verdict), outcome.cpu)
            }
            (None, Some(reply)) => (reply.answer, reply.time),
            (None, None) => (Ok(Answer::Text(streams.stdout.read()?)), outcome.cpu),
        };
        let detail = (detail != Detail::default()).then(|| Box::new(detail));
        Ok(Run {
            answer,
            cpu: outcome.cpu,
            memory: outcome.memory,
            time,
            detail,
        })
    }

    /// What went wrong, in a line or a few, for a program that is not being judged.
    pub fn complaint(&self) -> String {
        let detail = self.detail.as_deref().cloned().unwrap_or_default();
        format!("{}\n{}", detail.message, detail.stderr)
            .trim()
            .into()
    }
}

pub(super) fn failure(
    program: &Program,
    outcome: &Outcome,
    stderr: &[u8],
    limits: &Limits,
) -> Option<(Verdict, String)> {
    let too_much_memory = || {
        (
            Verdict::Mle,
            format!("it needed more than {} of memory", amount(limits.memory)),
        )
    };
    Some(match (outcome.breach, outcome.status) {
        (Some(Breach::Time), _) => (
            Verdict::Tle,
            format!("it used more than {:?} of CPU time", limits.time),
        ),
        (Some(Breach::Wall), _) => (
            Verdict::Tle,
            "it slept or waited until the wall clock ran out".into(),
        ),
        (Some(Breach::Memory), _) => too_much_memory(),
        (Some(Breach::Output), _) => (
            Verdict::Ole,
            format!("it wrote more than {}", amount(limits.output)),
        ),
        (Some(Breach::Threads), _) => (
            Verdict::Re,
            format!("it started more than {MOST_THREADS} threads"),
        ),
        (None, Status::Exited(0)) => return None,
        (None, _) if program.ran_out_of_memory(stderr) => too_much_memory(),
        (None, status) => (Verdict::Re, status.to_string()),
    })
}

fn amount(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) {
        format!("{} MiB", bytes / MIB)
    } else {
        text::counted(bytes, "byte")
    }
}
