//! One thread's means of running programs: afresh, or in processes that it keeps.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, PoisonError};

use anyhow::Result;

use super::{BuiltProblem, Run};
use crate::language::{Program, wire};
use crate::model::limits::Limits;
use crate::model::types::Type;
use crate::process::{Command, Outcome, Resident, Slot, Streams};

#[derive(Clone, Copy, PartialEq)]
pub enum Process {
    Fresh,
    /// Fresh, while no other thread runs anything.
    Alone,
    /// A worker or a fork server, where the language has one.
    Reused,
}

pub struct Runner<'a> {
    pub built_problem: &'a BuiltProblem<'a>,
    slot: Option<Slot>,
    /// By the program's address, which the `Arc` keeps from being reused.
    residents: HashMap<usize, (Arc<Program>, Resident)>,
}

impl<'a> Runner<'a> {
    pub fn new(built_problem: &'a BuiltProblem<'a>) -> Runner<'a> {
        Runner {
            built_problem,
            slot: None,
            residents: HashMap::new(),
        }
    }

    /// Runs a solution on a task's payload.
    pub fn run(
        &mut self,
        program: &Arc<Program>,
        payload: &[u8],
        limits: &Limits,
        process: Process,
    ) -> Result<Run> {
        if process == Process::Reused {
            return Ok(self.run_batch(program, &[payload], limits)?.remove(0));
        }
        let machine = &self.built_problem.machine;
        let _alone = (process == Process::Alone)
            .then(|| machine.write().unwrap_or_else(PoisonError::into_inner));
        let _shared = (process == Process::Fresh)
            .then(|| machine.read().unwrap_or_else(PoisonError::into_inner));
        Ok(self.run_fresh(program, payload, limits)?.0)
    }

    /// Also gives the streams, where a trace is.
    pub fn run_fresh(
        &mut self,
        program: &Program,
        payload: &[u8],
        limits: &Limits,
    ) -> Result<(Run, Streams)> {
        let returns = self
            .built_problem
            .problem
            .interface
            .signature()
            .map(|signature| &signature.returns);
        let streams = match returns {
            Some(_) => Streams::calling(&calls(&[payload], 1))?,
            None => Streams::reading(payload)?,
        };
        let outcome = self.execute(
            &program.command(limits),
            &streams,
            &program.process_limits(limits),
        )?;
        let replies = if outcome.succeeded() {
            streams.replies()?
        } else {
            Vec::new()
        };
        let reply = returns.map(|ty| {
            wire::replies(&replies)
                .next()
                .map(|reply| Run::replied(reply.json, ty, reply.elapsed))
        });
        Ok((
            Run::ended(program, &outcome, &streams, limits, reply)?,
            streams,
        ))
    }

    /// Runs a solution on each payload in a kept process, up to the first on which it fails.
    pub fn run_batch(
        &mut self,
        program: &Arc<Program>,
        payloads: &[&[u8]],
        limits: &Limits,
    ) -> Result<Vec<Run>> {
        let built_problem = self.built_problem;
        let _shared = built_problem
            .machine
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(signature) = built_problem.problem.interface.signature() {
            return self.call(program, payloads, 1, &signature.returns, limits);
        }
        let mut runs: Vec<Run> = Vec::with_capacity(payloads.len());
        for payload in payloads {
            runs.push(match self.fork(program, payload, "", limits, |_| ())? {
                Some(run) => run,
                None => self.run_fresh(program, payload, limits)?.0,
            });
            if runs.last().is_some_and(|run| run.answer.is_err()) {
                break;
            }
        }
        Ok(runs)
    }

    /// Calls a function in its worker. If the worker dies, the last run is the call that killed it.
    pub fn call(
        &mut self,
        program: &Arc<Program>,
        payloads: &[&[u8]],
        repeats: usize,
        returns: &Type,
        limits: &Limits,
    ) -> Result<Vec<Run>> {
        let worker = self.resident(program, limits, |limits| program.command(limits))?;
        let ending = worker.call(&calls(payloads, repeats), &program.process_limits(limits))?;
        let replies = worker.streams.replies()?;
        let replies = wire::replies(&replies).take(payloads.len());
        let mut runs: Vec<Run> = replies
            .map(|reply| Run::replied(reply.json, returns, reply.elapsed / repeats as u32))
            .collect();
        if runs.len() < payloads.len()
            && let Some(outcome) =
                ending.map_or_else(|| worker.stop(), |ending| Ok(Some(ending)))?
        {
            runs.push(Run::ended(
                program,
                &outcome,
                &worker.streams,
                limits,
                Some(None),
            )?);
        }
        Ok(runs)
    }

    /// Runs a program through its fork server, if it has one. `adjust` changes how that starts.
    pub(super) fn fork(
        &mut self,
        program: &Arc<Program>,
        stdin: &[u8],
        arguments: &str,
        limits: &Limits,
        adjust: impl FnOnce(&mut Command),
    ) -> Result<Option<Run>> {
        if !program.can_fork(!arguments.is_empty()) {
            return Ok(None);
        }
        let server = self.resident(program, limits, |limits| {
            let mut command = program.fork_server(limits);
            adjust(&mut command);
            command
        })?;
        let outcome = server.fork(stdin, arguments, &program.process_limits(limits))?;
        Run::ended(program, &outcome, &server.streams, limits, None).map(Some)
    }

    /// Ends the program's kept process, so that its next call meets a new one.
    pub fn restart(&mut self, program: &Arc<Program>) -> Result<()> {
        let kept = self.residents.get_mut(&Arc::as_ptr(program).addr());
        kept.map_or(Ok(()), |(_, resident)| resident.stop().map(drop))
    }

    pub(super) fn execute(
        &mut self,
        command: &Command,
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Outcome> {
        self.slot()?.run(command, streams, limits)
    }

    pub(super) fn slot(&mut self) -> Result<&mut Slot> {
        let slot = self
            .slot
            .take()
            .map_or_else(|| Slot::new(self.built_problem.harness.sandbox), Ok)?;
        Ok(self.slot.insert(slot))
    }

    fn resident(
        &mut self,
        program: &Arc<Program>,
        limits: &Limits,
        command: impl FnOnce(&Limits) -> Command,
    ) -> Result<&mut Resident> {
        let kept = match self.residents.entry(Arc::as_ptr(program).addr()) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(place) => {
                let resident = Resident::new(
                    self.built_problem.harness.sandbox,
                    command(limits),
                    program.process_limits(limits),
                )?;
                place.insert((program.clone(), resident))
            }
        };
        Ok(&mut kept.1)
    }
}

fn calls(payloads: &[&[u8]], repeats: usize) -> Vec<u8> {
    let mut calls = Vec::new();
    payloads
        .iter()
        .for_each(|payload| wire::push_call(&mut calls, repeats, payload));
    calls
}
