//! Runs a solution and an interactor together, each one's stdout being the other's stdin.
//!
//! Which of them ended first decides the verdict, so that must not be left to the scheduler. When a
//! solution fails, the interactor is not told at once. It first reads all that was said, and if it
//! ends on the strength of that, it counts as the first.

mod party;
mod relay;
mod transcript;

use std::time::Duration;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec};
use smallvec::SmallVec;

pub use self::party::Party;
use self::party::RunningParty;
use self::relay::Relay;
use self::transcript::Speaker;
pub use self::transcript::Transcript;
use super::fault::OrFault;
use super::interrupt;
use super::outcome::{Breach, Outcome, Status};
use super::stopwatch::Stopwatch;
use super::watch::tree::Activity;

const RELAYING: &str = "relay a conversation";
const LOOK_INTERVAL: Duration = Duration::from_millis(4);
/// Finding out what a program is doing reads files for each of its threads, so it is done less often.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(25);
/// A thread that waits for a pipe may have another beside it that is about to wake.
const SAMPLES_OF_A_DEADLOCK: u32 = 16;
/// The number of samples for a program that is known to have a thread that waits with a timeout.
const SAMPLES_WITH_A_TIMEOUT: u32 = 120;
/// An interactor that is asleep for this many looks is sleeping on purpose, and not just starting up.
const LOOKS_OF_A_SLEEP: u32 = 12;

/// How a conversation ended.
pub struct Conversed {
    pub solution: Outcome,
    pub interactor: Outcome,
    pub ending: ConversationEnd,
    pub transcript: String,
}

/// Whose end brought the conversation to its close.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConversationEnd {
    /// The interactor ended without being told that the solution had.
    InteractorFirst,
    SolutionFirst,
    /// Each waited for the other, and both were stopped.
    Deadlock,
}

/// What a poll can find.
#[derive(Clone, Copy, PartialEq)]
enum PipeEvent {
    Traffic(Speaker),
    Ended(Speaker),
}

struct Conversation<'a> {
    solution: RunningParty<'a>,
    interactor: RunningParty<'a>,
    questions: Relay,
    replies: Relay,
    transcript: Transcript,
    buffer: Vec<u8>,
    ending: Option<ConversationEnd>,
    /// The solution may go on after the interactor has exited with one of these codes.
    approving_codes: &'a [i32],
    since_sample: Stopwatch,
}

/// The files of both parties stay until their slots are tidied.
pub fn converse(solution: Party, interactor: Party, approving_codes: &[i32]) -> Result<Conversed> {
    let (questions, solutions_stdout) = Relay::open().or_fault(RELAYING)?;
    let (replies, interactors_stdout) = Relay::open().or_fault(RELAYING)?;
    let conversation = Conversation {
        interactor: RunningParty::start(
            interactor,
            questions.listeners_stdin(),
            interactors_stdout,
        )?,
        solution: RunningParty::start(solution, replies.listeners_stdin(), solutions_stdout)?,
        questions,
        replies,
        transcript: Transcript::default(),
        buffer: vec![0; 64 << 10],
        ending: None,
        approving_codes,
        since_sample: Stopwatch::start(),
    };
    conversation.run()
}

impl Conversation<'_> {
    fn run(mut self) -> Result<Conversed> {
        let mut since_look = Stopwatch::start();
        loop {
            let events = self.wait()?;
            for event in &events {
                match *event {
                    PipeEvent::Traffic(speaker) => self.carry(speaker)?,
                    PipeEvent::Ended(Speaker::Solution) => self.solution.collect(None)?,
                    PipeEvent::Ended(Speaker::Interactor) => self.interactor.collect(None)?,
                }
            }
            if events.is_empty() || since_look.elapsed() >= LOOK_INTERVAL {
                since_look = Stopwatch::start();
                self.look()?;
            }
            self.follow_endings()?;
            if let (Some(mut solution), Some(interactor), Some(ending)) =
                (self.solution.outcome, self.interactor.outcome, self.ending)
            {
                // The programs' last words may still be in the pipes.
                self.carry(Speaker::Solution)?;
                self.carry(Speaker::Interactor)?;
                let flood = self.solution.flood(self.questions.bytes_spoken);
                solution.breach = solution.breach.or(flood);
                return Ok(Conversed {
                    solution,
                    interactor,
                    ending,
                    transcript: self.transcript.text(),
                });
            }
        }
    }

    fn wait(&self) -> Result<SmallVec<[PipeEvent; 6]>> {
        use Speaker::{Interactor, Solution};
        let wanted = [
            (
                self.questions.source(),
                PollFlags::IN,
                PipeEvent::Traffic(Solution),
            ),
            (
                self.questions.sink(),
                PollFlags::OUT,
                PipeEvent::Traffic(Solution),
            ),
            (
                self.replies.source(),
                PollFlags::IN,
                PipeEvent::Traffic(Interactor),
            ),
            (
                self.replies.sink(),
                PollFlags::OUT,
                PipeEvent::Traffic(Interactor),
            ),
            (
                self.solution.ending(),
                PollFlags::IN,
                PipeEvent::Ended(Solution),
            ),
            (
                self.interactor.ending(),
                PollFlags::IN,
                PipeEvent::Ended(Interactor),
            ),
        ];
        let mut polled: SmallVec<[PollFd; 6]> = SmallVec::new();
        let mut events: SmallVec<[PipeEvent; 6]> = SmallVec::new();
        for (descriptor, flags, event) in wanted {
            if let Some(descriptor) = descriptor {
                polled.push(PollFd::from_borrowed_fd(descriptor, flags));
                events.push(event);
            }
        }
        let pause = Timespec::try_from(LOOK_INTERVAL).or_fault(RELAYING)?;
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&pause)))
            .or_fault(RELAYING)?;
        let mut found = polled.iter();
        events.retain(|_| found.next().is_some_and(|one| !one.revents().is_empty()));
        Ok(events)
    }

    fn carry(&mut self, speaker: Speaker) -> Result<()> {
        let relay = match speaker {
            Speaker::Solution => &mut self.questions,
            Speaker::Interactor => &mut self.replies,
        };
        let said = relay.carry(&mut self.buffer).or_fault(RELAYING)?;
        self.transcript.add(speaker, said);
        self.solution.idle_samples = 0;
        self.interactor.idle_samples = 0;
        Ok(())
    }

    fn look(&mut self) -> Result<()> {
        interrupt::check()?;
        if self.solution.outcome.is_some() && self.ending.is_none() {
            self.interactor.sample();
        } else if self.since_sample.elapsed() >= SAMPLE_INTERVAL {
            self.since_sample = Stopwatch::start();
            self.solution.sample();
            self.interactor.sample();
            self.pass_on_closings()?;
            self.end_deadlock()?;
        }
        let are_both_running = self.solution.outcome.is_none() && self.interactor.outcome.is_none();
        let is_interactor_busy = self.interactor.activity == Activity::Working;
        self.solution.enforce_limits(
            self.questions.bytes_spoken,
            are_both_running && (self.solution.is_waiting() || is_interactor_busy),
        )?;
        self.interactor.enforce_limits(
            self.replies.bytes_spoken,
            are_both_running
                && (self.interactor.is_waiting() || self.solution.activity == Activity::Working),
        )
    }

    /// A program may close its stdout to say that it has finished, and then wait for an answer.
    /// One that closes it on its way out does not wait, so this gives away no ending.
    fn pass_on_closings(&mut self) -> Result<()> {
        if self.questions.has_speaker_closed() && self.solution.is_waiting() {
            self.questions.allow_end().or_fault(RELAYING)?;
        }
        // Some kernels do not say what a process waits for.
        let is_idle =
            self.interactor.is_waiting() || self.interactor.idle_samples >= SAMPLES_OF_A_DEADLOCK;
        if self.replies.has_speaker_closed() && is_idle {
            self.replies.allow_end().or_fault(RELAYING)?;
        }
        Ok(())
    }

    fn end_deadlock(&mut self) -> Result<()> {
        let is_stuck = |party: &RunningParty| {
            let may_wake = party.activity == Activity::AwaitingPipe { may_wake: true };
            let patience = if may_wake {
                SAMPLES_WITH_A_TIMEOUT
            } else {
                SAMPLES_OF_A_DEADLOCK
            };
            party.is_waiting() && party.idle_samples >= patience
        };
        if is_stuck(&self.solution) && is_stuck(&self.interactor) {
            self.ending = Some(ConversationEnd::Deadlock);
            self.solution.collect(Some(Breach::Wall))?;
            self.interactor.dismiss()?;
        }
        Ok(())
    }

    /// Tells each party of the other's end, once that can no longer change who was first.
    fn follow_endings(&mut self) -> Result<()> {
        if let Some(interactor) = self.interactor.outcome {
            self.ending.get_or_insert(ConversationEnd::InteractorFirst);
            self.questions.forget_listener();
            let approves = matches!(interactor.status, Status::Exited(code) if self.approving_codes.contains(&code));
            if approves && interactor.breach.is_none() {
                self.replies.allow_end().or_fault(RELAYING)?;
            } else {
                self.solution.dismiss()?;
            }
        } else if let Some(solution) = self.solution.outcome {
            self.replies.forget_listener();
            let idle_looks = self.interactor.idle_samples;
            let has_heard_all =
                self.interactor.is_waiting() && idle_looks >= 2 || idle_looks >= LOOKS_OF_A_SLEEP;
            if solution.succeeded() || has_heard_all {
                self.ending = Some(ConversationEnd::SolutionFirst);
                self.questions.allow_end().or_fault(RELAYING)?;
            }
        }
        Ok(())
    }
}
