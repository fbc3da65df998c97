//! One of the two programs in a conversation, from its start to its end.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use anyhow::Result;

use crate::process::command::Command;
use crate::process::files::memfile::Streams;
use crate::process::limits::Limits;
use crate::process::outcome::{Breach, Outcome};
use crate::process::slot::Slot;
use crate::process::watch::tree::Activity;
use crate::process::watch::watchdog::{self, Watchdog};

/// What to run on one side. Of its streams, only stderr is used.
pub struct Party<'a> {
    pub slot: &'a mut Slot,
    pub command: &'a Command,
    pub streams: &'a Streams,
    pub limits: Limits,
}

/// A party that has been started.
pub(super) struct RunningParty<'a> {
    party: Party<'a>,
    watchdog: Watchdog,
    /// Set once the program has ended.
    pub outcome: Option<Outcome>,
    pub activity: Activity,
    /// The number of samples in a row in which the program has not been at work.
    pub idle_samples: u32,
}

impl<'a> RunningParty<'a> {
    pub fn start(party: Party<'a>, stdin: BorrowedFd, stdout: OwnedFd) -> Result<RunningParty<'a>> {
        let descriptors = [stdin, stdout.as_fd(), party.streams.stderr.as_fd()];
        let pid = party
            .slot
            .start(party.command, &descriptors, &party.limits)?;
        Ok(RunningParty {
            watchdog: party.slot.watchdog(pid, party.command),
            party,
            outcome: None,
            activity: Activity::Working,
            idle_samples: 0,
        })
    }

    /// A descriptor that becomes readable when the program ends.
    pub fn ending(&self) -> Option<BorrowedFd<'_>> {
        self.outcome.is_none().then(|| self.party.slot.ending())
    }

    pub fn is_waiting(&self) -> bool {
        self.outcome.is_none() && matches!(self.activity, Activity::AwaitingPipe { .. })
    }

    pub fn sample(&mut self) {
        if self.outcome.is_none() {
            self.activity = self.watchdog.activity();
            self.idle_samples = match self.activity {
                Activity::Working => 0,
                Activity::Asleep | Activity::AwaitingPipe { .. } => self.idle_samples + 1,
            };
        }
    }

    /// Ends it if it has passed a limit. The sleep of one that `is_excused` is the other's doing.
    pub fn enforce_limits(&mut self, bytes_spoken: u64, is_excused: bool) -> Result<()> {
        if self.outcome.is_some() {
            return Ok(());
        }
        let Party {
            streams, limits, ..
        } = &self.party;
        self.watchdog.is_sleep_excused = is_excused;
        let flood = self.flood(bytes_spoken);
        match flood.or_else(|| self.watchdog.look(streams, limits)) {
            Some(breach) => self.collect(Some(breach)),
            None => Ok(()),
        }
    }

    pub fn flood(&self, bytes_spoken: u64) -> Option<Breach> {
        (bytes_spoken > self.party.limits.output).then_some(Breach::Output)
    }

    /// Waits for it, killing it first if it has passed a limit.
    pub fn collect(&mut self, breach: Option<Breach>) -> Result<()> {
        let party = &mut self.party;
        let outcome = self
            .watchdog
            .with_hidden_memory(party.slot.collect(breach)?);
        self.outcome = Some(watchdog::settle(outcome, &party.limits, party.streams));
        Ok(())
    }

    /// Ends it through no fault of its own.
    pub fn dismiss(&mut self) -> Result<()> {
        if self.outcome.is_none() {
            self.party.slot.kill()?;
            self.collect(None)?;
        }
        Ok(())
    }
}
