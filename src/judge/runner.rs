//! Runs a program on an input. Solutions and the problem's own programs are all run here.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::harness::Harness;
use super::named_files::{self, FileCalling};
use super::run::{AnswerIn, Run};
use crate::language::{Program, wire};
use crate::model::call::Signature;
use crate::model::limits::Limits;
use crate::model::verdict::Verdict;
use crate::process::{Command, Resident, Slot, Streams};

/// A server goes on to no further payload after an output larger than this.
const LARGEST_OUTPUT_HELD: u64 = 64 << 10;
const LONGEST_REPORT: u64 = 512 << 10;

/// A built program, with how it is called and what it may touch.
pub struct Runnable {
    pub program: Arc<Program>,
    pub calling: Calling,
    pub(super) access: Access,
}

/// How a program gets its input and gives its answer. A helper's way may differ from its problem's.
pub enum Calling {
    Stdio,
    Files(FileCalling),
    Function(Arc<Signature>),
}

impl Calling {
    /// Readies one payload for a fresh process that will work in `scratch`.
    pub(super) fn streams(&self, scratch: &Path, payload: &[u8]) -> Result<Streams> {
        match self {
            Calling::Stdio => Streams::reading(payload),
            Calling::Files(files) => Streams::reading(files.give_input(scratch, payload)?),
            Calling::Function(_) => Streams::calling(&calls(&[payload], 1)),
        }
    }
}

/// What a program may do beyond what every confined program may.
pub(super) enum Access {
    Solution,
    /// It may start processes and read this folder, and it works in that folder.
    HelperIn(PathBuf),
    /// It may do the same, but it works in the scratch folder, where its files are put.
    HelperReading(PathBuf),
}

/// The kind of process that a program is run in.
#[derive(Clone, Copy, PartialEq)]
pub enum Process {
    Fresh,
    /// A fresh one runs while no other thread runs anything.
    Alone,
    /// A worker or a server is used, where the language has one.
    Reused,
}

/// How one run is made.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub limits: Limits,
    pub process: Process,
    /// A fresh process is stopped only at this multiple of the time limit.
    pub grace: f64,
    /// A worker makes each call this many times, and gives their mean time.
    pub repeats: usize,
    pub arguments: &'a [String],
    /// A fresh process keeps its interpreter's own limit on recursion, which is otherwise lifted.
    pub has_plain_recursion: bool,
    pub keeps: Kept,
}

/// What a run's log is to hold under `replies`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    Replies,
    /// The program is a generator, and the record of its draws is wanted.
    Draws,
    /// A sanitizer's report is far longer than what is kept of stderr to show.
    Stderr,
}

impl Kept {
    fn read(self, streams: &Streams, has_succeeded: bool) -> Result<Vec<u8>> {
        match self {
            Kept::Replies if has_succeeded => streams.replies(),
            Kept::Replies => Ok(Vec::new()),
            Kept::Draws => streams.stdin.read(),
            Kept::Stderr => streams.stderr.excerpt(LONGEST_REPORT),
        }
    }
}

impl RunOptions<'_> {
    pub fn new(limits: Limits, process: Process) -> Self {
        RunOptions {
            limits,
            process,
            grace: 1.0,
            repeats: 1,
            arguments: &[],
            has_plain_recursion: false,
            keeps: Kept::Replies,
        }
    }
}

impl Runnable {
    fn allow(&self, mut command: Command) -> Command {
        match &self.access {
            Access::Solution => return command,
            Access::HelperIn(folder) => {
                command.cwd = Some(folder.clone());
                command.readable.push(folder.clone());
            }
            Access::HelperReading(folder) => command.readable.push(folder.clone()),
        }
        command.may_fork = true;
        command
    }
}

/// One thread's processes: a launcher for fresh runs, and the workers and servers that it keeps.
pub struct Runner<'a> {
    harness: &'a Harness<'a>,
    slot: Option<Slot>,
    /// The key is the program's address, which the `Arc` keeps from being reused, and its number of
    /// arguments, which a fork server cannot change.
    residents: HashMap<(usize, usize), (Arc<Runnable>, Resident)>,
    /// A checker that is a program is first run in this kind of process.
    pub checker_process: Process,
}

impl<'a> Runner<'a> {
    pub fn new(harness: &'a Harness<'a>) -> Runner<'a> {
        Runner {
            harness,
            slot: None,
            residents: HashMap::new(),
            checker_process: Process::Fresh,
        }
    }

    /// Runs the program on the first payload. A kept process goes on to the others,
    /// up to the first on which it fails.
    pub fn run_many(
        &mut self,
        runnable: &Arc<Runnable>,
        payloads: &[&[u8]],
        options: &RunOptions,
    ) -> Result<Vec<Run>> {
        let harness = self.harness;
        let _alone = (options.process == Process::Alone).then(|| harness.take_machine());
        let _shared = (options.process != Process::Alone).then(|| harness.share_machine());
        let is_reused = options.process == Process::Reused;
        let has_server = runnable.program.has_server();
        let mut runs = match &runnable.calling {
            Calling::Function(signature) if is_reused => {
                self.call_leaky_worker(runnable, payloads, signature, options)?
            }
            Calling::Stdio if is_reused && has_server => self.serve(runnable, payloads, options)?,
            Calling::Function(_) | Calling::Stdio | Calling::Files(_) => {
                return Ok(vec![self.start(runnable, payloads[0], options)?]);
            }
        };
        runs.iter_mut().for_each(|run| run.log.is_reused = true);
        Ok(runs)
    }

    pub fn run(
        &mut self,
        runnable: &Arc<Runnable>,
        payload: &[u8],
        options: &RunOptions,
    ) -> Result<Run> {
        Ok(self.run_many(runnable, &[payload], options)?.remove(0))
    }

    /// Ends the program's kept process, so that its next call meets a new one.
    pub fn restart(&mut self, runnable: &Arc<Runnable>) -> Result<()> {
        if let Some((_, resident)) = self.residents.get_mut(&(Arc::as_ptr(runnable).addr(), 0)) {
            resident.stop()?;
        }
        Ok(())
    }

    /// The folder that such a run will work in, if it has this many arguments. It is emptied when
    /// the run ends.
    pub(super) fn scratch(
        &mut self,
        runnable: &Arc<Runnable>,
        options: &RunOptions,
        arguments: usize,
    ) -> Result<&Path> {
        if options.process == Process::Reused && runnable.program.has_server() {
            return Ok(self
                .resident(runnable, &options.limits, arguments)?
                .scratch());
        }
        Ok(self.slot()?.scratch())
    }

    fn start(&mut self, runnable: &Runnable, payload: &[u8], options: &RunOptions) -> Result<Run> {
        let program = &runnable.program;
        let mut command = runnable.allow(program.command(&options.limits));
        command
            .argv
            .extend(options.arguments.iter().map(Into::into));
        if options.has_plain_recursion {
            command = Program::with_plain_recursion(command);
        }
        let slot = self.slot()?;
        let streams = runnable.calling.streams(slot.scratch(), payload)?;
        let mut enforced = program.process_limits(&options.limits);
        enforced.time = enforced.time.mul_f64(options.grace);
        let mut outcome = slot.run_leaving_files(&command, &streams, &enforced)?;
        let replies = options.keeps.read(&streams, outcome.succeeded())?;
        let answer_in = match &runnable.calling {
            Calling::Stdio => AnswerIn::Stdout,
            Calling::Files(files) => {
                files.find_answer(slot.scratch(), &streams, &options.limits, &mut outcome)?
            }
            Calling::Function(_) if options.keeps != Kept::Replies => AnswerIn::Nowhere,
            Calling::Function(signature) => match wire::replies(&replies).next() {
                Some(reply) => AnswerIn::Reply(Run::replied(reply, signature, payload, 1)),
                None => AnswerIn::Nowhere,
            },
        };
        let mut run = Run::ended(program, &outcome, &streams, &options.limits, answer_in)?;
        run.log.replies = replies;
        if let Calling::Stdio = runnable.calling {
            run.log.stray_file =
                named_files::stray_file(slot.scratch(), &streams, run.log.stderr());
        }
        slot.tidy()?;
        Ok(run)
    }

    /// Solutions seldom free their nodes, so those of earlier calls fill a worker's memory in the end.
    /// The call that runs out is then made again in a new worker.
    fn call_leaky_worker(
        &mut self,
        runnable: &Arc<Runnable>,
        payloads: &[&[u8]],
        signature: &Signature,
        options: &RunOptions,
    ) -> Result<Vec<Run>> {
        let mut runs = self.call_worker(runnable, payloads, signature, options)?;
        let may_leak = || !signature.methods().is_empty() || !signature.structures().is_empty();
        if runs
            .pop_if(|last| last.answer == Err(Verdict::Mle) && may_leak())
            .is_some()
        {
            let again = &payloads[runs.len()..=runs.len()];
            runs.extend(self.call_worker(runnable, again, signature, options)?);
        }
        Ok(runs)
    }

    /// If the worker dies, the last run is the call that killed it.
    fn call_worker(
        &mut self,
        runnable: &Arc<Runnable>,
        payloads: &[&[u8]],
        signature: &Signature,
        options: &RunOptions,
    ) -> Result<Vec<Run>> {
        let RunOptions {
            limits, repeats, ..
        } = options;
        let program = &runnable.program;
        let worker = self.resident(runnable, limits, 0)?;
        let mut ending =
            worker.call(&calls(payloads, *repeats), &program.process_limits(limits))?;
        let mut runs: Vec<Run> = wire::replies(&worker.streams.replies()?)
            .zip(payloads)
            .map(|(reply, payload)| Run::replied(reply, signature, payload, *repeats))
            .collect();
        if runs.len() < payloads.len() {
            if ending.is_none() {
                ending = worker.stop()?;
            }
            if let Some(outcome) = ending {
                runs.push(Run::ended(
                    program,
                    &outcome,
                    &worker.streams,
                    limits,
                    AnswerIn::Nowhere,
                )?);
            }
        }
        Ok(runs)
    }

    /// One server's runs come quicker in a row than in turns with another's, since it stays in the caches.
    fn serve(
        &mut self,
        runnable: &Arc<Runnable>,
        payloads: &[&[u8]],
        options: &RunOptions,
    ) -> Result<Vec<Run>> {
        let program = &runnable.program;
        let server = self.resident(runnable, &options.limits, options.arguments.len())?;
        let may_fork = !matches!(runnable.access, Access::Solution);
        let enforced = program.process_limits(&options.limits);
        let mut runs = Vec::new();
        for stdin in payloads {
            let outcome = server.serve(stdin, options.arguments, may_fork, &enforced)?;
            let streams = &server.streams;
            let mut run = Run::ended(
                program,
                &outcome,
                streams,
                &options.limits,
                AnswerIn::Stdout,
            )?;
            run.log.stray_file =
                named_files::stray_file(server.scratch(), streams, run.log.stderr());
            if options.keeps != Kept::Replies {
                run.log.replies = options.keeps.read(streams, outcome.succeeded())?;
            }
            runs.push(run);
            let has_printed_much = streams.stdout.size() > LARGEST_OUTPUT_HELD;
            server.tidy()?;
            if !outcome.succeeded() || has_printed_much {
                break;
            }
        }
        Ok(runs)
    }

    fn slot(&mut self) -> Result<&mut Slot> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::new(self.harness.sandbox)?,
        };
        Ok(self.slot.insert(slot))
    }

    fn resident(
        &mut self,
        runnable: &Arc<Runnable>,
        limits: &Limits,
        arguments: usize,
    ) -> Result<&mut Resident> {
        let (_, resident) = match self
            .residents
            .entry((Arc::as_ptr(runnable).addr(), arguments))
        {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(place) => {
                let program = &runnable.program;
                let mut command = runnable.allow(program.resident_command(limits));
                // Each run puts its own arguments in these places.
                command
                    .argv
                    .extend(std::iter::repeat_n("-".into(), arguments));
                let enforced = program.process_limits(limits);
                let resident = Resident::new(self.harness.sandbox, command, enforced)?;
                place.insert((runnable.clone(), resident))
            }
        };
        Ok(resident)
    }
}

pub(super) fn calls(payloads: &[&[u8]], repeats: usize) -> Vec<u8> {
    let mut calls = Vec::new();
    for payload in payloads {
        wire::push_call(&mut calls, repeats, payload);
    }
    calls
}
