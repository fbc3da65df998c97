//! One run of a program, and what its ending means.

use std::time::Duration;

use anyhow::Result;

use super::opinion::Opinion;
use super::ulimits;
use crate::build::Program;
use crate::input::{Answer, Signature};
use crate::language::wire;
use crate::problem::Verdict;
use crate::process::limits::Limits;
use crate::process::{Breach, MOST_THREADS, Outcome, Status, Streams, room_for_files};
use crate::results::records::Detail;
use crate::text::{self, MIB};

/// Of what a program printed, this much is kept to show.
const PRINTS_KEPT: u64 = 2048;
pub const EXITED_EARLY: &str = "it exited before the function returned";

/// What came of running one program on one input. Nothing has ruled on its answer yet.
pub struct Run {
    /// A run with no answer has the verdict that says why.
    pub answer: Result<Answer, Verdict>,
    pub log: RunLog,
}

/// All that is known of a run but its answer.
#[derive(Default)]
pub struct RunLog {
    /// CPU time and memory are not known for a call to a worker, and are zero then.
    pub cpu: Duration,
    pub memory: u64,
    /// The time of a function's call alone, or else the process's CPU time.
    pub time: Duration,
    /// A counted run has the instructions of each call, or else those of the whole process.
    pub instructions: Vec<u64>,
    /// The whole process's, which no program can misreport.
    pub all_instructions: u64,
    /// The run was made in a worker or a server.
    pub is_reused: bool,
    /// A process has this if it exited by itself, within the limits.
    pub exit_code: Option<i32>,
    /// Why the run failed, and what it printed beside its answer.
    pub detail: Option<Box<Detail>>,
    /// A function in a fresh process leaves its replies here, with any trace events among them.
    /// A run's options may ask for something else in their place.
    pub replies: Vec<u8>,
    /// A file that the program wrote or missed while printing nothing, as if its problem had named
    /// files.
    pub stray_file: Option<Box<str>>,
    /// An interactor that accepted the run said this.
    pub approval: Option<Box<Opinion>>,
}

/// Where the answer of a process that has ended is to be found.
pub enum AnswerIn {
    Stdout,
    File(Vec<u8>),
    /// What a program did instead of writing its output file.
    MissingFile(String),
    Reply(Run),
    /// A function was called, and its process ended before it returned.
    Nowhere,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl Run {
    /// Stands for the run of a program that was not built, or whose input could not be made.
    pub fn never_started(verdict: Verdict, why: &str) -> Run {
        Run {
            answer: Err(verdict),
            log: RunLog {
                detail: Some(Box::new(Detail::saying(why))),
                ..RunLog::default()
            },
        }
    }

    pub fn replied(reply: wire::Reply, signature: &Signature, payload: &[u8]) -> Run {
        Run {
            answer: Ok(wire::answer(signature, payload, reply.json)),
            log: RunLog {
                time: reply.elapsed,
                ..RunLog::default()
            },
        }
    }

    /// Makes this first half of a round trip the whole of it. The limits hold for each half.
    pub fn go_on_with(&mut self, second: Run) {
        self.answer = second.answer;
        let (log, second) = (&mut self.log, second.log);
        log.cpu = log.cpu.max(second.cpu);
        log.memory = log.memory.max(second.memory);
        log.time += second.time;
        let counts = log.instructions.iter().zip(second.instructions);
        log.instructions = counts.map(|(first, second)| first + second).collect();
        log.exit_code = second.exit_code;
        log.replies.extend(second.replies);
        if let Some(later) = second.detail {
            let earlier = log.detail();
            log.detail = Some(Box::new(Detail {
                stdout: earlier.stdout + &later.stdout,
                stderr: earlier.stderr + &later.stderr,
                ..*later
            }));
        }
    }

    pub fn ended(
        program: &Program,
        outcome: &Outcome,
        streams: &Streams,
        limits: &Limits,
        answer_in: AnswerIn,
    ) -> Result<Run> {
        let stderr = streams.stderr.excerpt(PRINTS_KEPT)?;
        let mut detail = Detail {
            stderr: program.in_users_terms(&stderr),
            ..Detail::default()
        };
        let mut time = outcome.cpu;
        let is_printed = matches!(answer_in, AnswerIn::Stdout);
        let file_bytes = match &answer_in {
            AnswerIn::File(bytes) => bytes.len(),
            _ => 0,
        };
        let failure = match ulimits::to_blame(program, outcome, streams, limits, file_bytes)? {
            Some(ulimit) => Some((Verdict::Ie, format!("{}, but {ulimit}", outcome.status))),
            None => failure(program, outcome, &stderr, limits),
        };
        let answer = match (failure, answer_in) {
            (Some((verdict, message)), _) => {
                detail.message = message;
                Err(verdict)
            }
            (None, AnswerIn::Nowhere) => {
                detail.message = EXITED_EARLY.into();
                Err(Verdict::Re)
            }
            (None, AnswerIn::MissingFile(why)) => {
                detail.message = why;
                Err(Verdict::Wa)
            }
            (None, AnswerIn::File(bytes)) => Ok(Answer::Text(bytes.into())),
            (None, AnswerIn::Reply(reply)) => {
                time = reply.log.time;
                reply.answer
            }
            (None, AnswerIn::Stdout) => Ok(Answer::Text(streams.stdout.read()?.into())),
        };
        if !is_printed || answer.is_err() {
            detail.stdout = text::escape_invalid(&streams.stdout.excerpt(PRINTS_KEPT)?);
        }
        let exit_code = match (outcome.breach, outcome.status) {
            (None, Status::Exited(code)) => Some(code),
            _ => None,
        };
        let log = RunLog {
            cpu: outcome.cpu,
            memory: outcome.memory,
            time,
            exit_code,
            detail: (detail != Detail::default()).then(|| Box::new(detail)),
            ..RunLog::default()
        };
        Ok(Run { answer, log })
    }
}

impl RunLog {
    pub fn detail(&self) -> Detail {
        self.detail.as_deref().cloned().unwrap_or_default()
    }

    /// Makes this the log of all the passes so far. `before` is that of the earlier ones.
    pub fn follow(&mut self, before: &RunLog, pass: u32) {
        const MOST_BYTES_KEPT: usize = 16 << 10;
        self.cpu = self.cpu.max(before.cpu);
        self.time = self.time.max(before.time);
        self.memory = self.memory.max(before.memory);
        let detail = self.detail.get_or_insert_default();
        let earlier = text::clip(&before.detail().transcript, MOST_BYTES_KEPT);
        detail.transcript = format!(
            "{}\n--- pass {pass}\n{}",
            earlier.trim_end(),
            detail.transcript
        );
        if !detail.message.is_empty() {
            detail.message = format!("in pass {pass}, {}", detail.message);
        }
    }

    pub fn stderr(&self) -> &str {
        self.detail.as_ref().map_or("", |detail| &detail.stderr)
    }

    pub fn complaint(&self) -> String {
        self.detail().complaint()
    }
}

pub fn failure(
    program: &Program,
    outcome: &Outcome,
    stderr: &[u8],
    limits: &Limits,
) -> Option<(Verdict, String)> {
    let breach = match (outcome.breach, outcome.status) {
        (Some(breach), _) => breach,
        (None, Status::Exited(0)) => return None,
        (None, _) if program.ran_out_of_memory(stderr) => Breach::Memory,
        (None, status) => {
            let message = match program.advice_on_crash(stderr) {
                Some(advice) => format!("{status}; {advice}"),
                None => status.to_string(),
            };
            return Some((Verdict::Re, message));
        }
    };
    let Limits {
        time,
        memory,
        output,
        ..
    } = *limits;
    Some(match breach {
        Breach::Time => (
            Verdict::Tle,
            format!("it used more than {time:?} of CPU time"),
        ),
        Breach::Wall => (
            Verdict::Tle,
            "it slept or waited until the wall clock ran out".into(),
        ),
        Breach::Memory => (
            Verdict::Mle,
            format!("it needed more than {} of memory", amount(memory)),
        ),
        Breach::Output => (
            Verdict::Ole,
            format!("it wrote more than {}", amount(output)),
        ),
        Breach::Files => (
            Verdict::Ole,
            format!(
                "its files took more than {} together",
                amount(room_for_files(limits))
            ),
        ),
        Breach::Threads => (
            Verdict::Re,
            format!("it started more than {MOST_THREADS} threads"),
        ),
    })
}

fn amount(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) {
        format!("{} MiB", bytes / MIB)
    } else {
        text::counted(bytes, "byte")
    }
}

/// A run's answer, or the verdict that says why it has none.
pub type Ending = Result<Answer, Verdict>;
