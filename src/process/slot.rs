//! The harness's handle on one launcher and its scratch folder.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

use anyhow::Result;

use super::channel::{Channel, Launch, LauncherReply, LauncherRequest};
use super::command::Command;
use super::confine::Sandbox;
use super::memfile::{self, Streams};
use super::outcome::{Breach, Outcome, Status};
use super::scratch::{self, Emptied};
use super::tree::TreeRules;
use super::watchdog::{self, Watchdog};
use super::{launcher, suspend};
use crate::model::error::{HarnessFault, OrFault};
use crate::model::limits::Limits;

const OUT_OF_TURN: &str = "the launcher answered out of turn";
const RULESETS_KEPT: usize = 16;
/// Another program can use up the machine's processes for a moment, until its watchdog ends it.
const PAUSES_FOR_A_PROCESS: [Duration; 3] = [
    Duration::from_millis(50),
    Duration::from_millis(200),
    Duration::from_millis(750),
];

/// A slot runs one program at a time, and keeps a launcher and a scratch folder so that no run pays
/// to set them up. Dropping it kills the program and removes the folder.
pub struct Slot {
    pub(super) sandbox: Sandbox,
    launcher: Child,
    channel: Channel,
    scratch: PathBuf,
    /// By readable and writable paths, since making one costs a tenth of a short run.
    rulesets: BTreeMap<([Vec<PathBuf>; 2], bool), Option<OwnedFd>>,
}

impl Slot {
    pub fn new(sandbox: Sandbox) -> Result<Slot> {
        let scratch = tempfile::Builder::new().prefix("ladder-").tempdir();
        let scratch = scratch.or_fault("make a scratch folder")?;
        let (channel, far_end) = Channel::open().or_fault("open a channel to a launcher")?;
        suspend::include(&channel).or_fault("start the thread that answers Ctrl-Z")?;
        let mut command = std::process::Command::new("/proc/self/exe");
        command
            .arg0("ladder")
            .arg(launcher::MARKER)
            .arg(scratch.path())
            .args(sandbox.filters_calls().then_some(launcher::FILTERED))
            .env_clear()
            .stdin(far_end)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the terminal's group, so that Ctrl-C does not stop it from tidying up.
            .process_group(0);
        let launcher = patiently(|| command.spawn()).or_fault("start a launcher")?;
        Ok(Slot {
            sandbox,
            launcher,
            channel,
            scratch: scratch.keep(),
            rulesets: BTreeMap::new(),
        })
    }

    /// The program's working folder. It is emptied after each run.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Runs a program to its end. A driver answers the calls in `streams` once, and exits.
    pub fn run(
        &mut self,
        command: &Command,
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Outcome> {
        let outcome = self.run_leaving_files(command, streams, limits)?;
        self.tidy()?;
        Ok(outcome)
    }

    /// Does the same, but the program's files stay until `tidy`.
    pub fn run_leaving_files(
        &mut self,
        command: &Command,
        streams: &Streams,
        limits: &Limits,
    ) -> Result<Outcome> {
        self.run_on(command, streams, streams.descriptors(), None, limits)
    }

    /// The program gets `descriptors`, which may stand in for some of those in `streams`.
    /// A driver gets the `counter` as its last descriptor.
    pub(super) fn run_on(
        &mut self,
        command: &Command,
        streams: &Streams,
        descriptors: Vec<BorrowedFd>,
        counter: Option<OwnedFd>,
        limits: &Limits,
    ) -> Result<Outcome> {
        let control = match streams.driver {
            Some(_) => control_for_one_request()?
                .into_iter()
                .chain(counter)
                .collect(),
            None => Vec::new(),
        };
        let control: Vec<BorrowedFd> = control.iter().map(AsFd::as_fd).collect();
        let pid = self.start(command, &[descriptors, control].concat(), limits)?;
        let mut watchdog = self.watchdog(pid, command);
        let breach = watchdog.wait_for(self.ending(), streams, limits)?;
        let outcome = watchdog.with_hidden_memory(self.collect(breach)?);
        Ok(watchdog::settle(outcome, limits, streams))
    }

    /// The launcher's process id, once it runs its own code and no longer the kernel's `exec`.
    pub(super) fn ready_launcher(&mut self) -> Result<i32> {
        let greeted = self.channel.send(&LauncherRequest::Greet, &[]);
        greeted.or_fault("reach the launcher")?;
        match self.reply()? {
            LauncherReply::Ready => Ok(self.launcher.id() as i32),
            _ => Err(HarnessFault(OUT_OF_TURN.into()).into()),
        }
    }

    /// A watchdog for a program that is run once.
    pub(super) fn watchdog(&self, pid: i32, command: &Command) -> Watchdog {
        let rules = TreeRules {
            may_fork: command.may_fork,
            is_filtered: self.sandbox.filters_calls(),
            is_resident: false,
        };
        Watchdog::new(pid, rules)
    }

    pub(super) fn start(
        &mut self,
        command: &Command,
        descriptors: &[BorrowedFd],
        limits: &Limits,
    ) -> Result<i32> {
        let paths = [command.readable.clone(), command.writable.clone()];
        let access = (paths, command.is_read_only);
        if !self.rulesets.contains_key(&access) {
            if self.rulesets.len() >= RULESETS_KEPT {
                self.rulesets.pop_last();
            }
            self.rulesets.insert(
                access.clone(),
                self.sandbox.ruleset(command, &self.scratch)?,
            );
        }
        let ruleset = self.rulesets[&access].as_ref().map(AsFd::as_fd);
        let launch = Launch {
            argv: command
                .argv
                .iter()
                .map(|word| c_string(word))
                .collect::<Result<_>>()?,
            env: self.environment(command)?,
            cwd: c_string(command.cwd.as_ref().unwrap_or(&self.scratch).as_os_str())?,
            stack: limits.memory,
            file_size: limits.output + 1,
            may_fork: command.may_fork,
            has_ruleset: ruleset.is_some(),
        };
        let descriptors: Vec<BorrowedFd> = descriptors.iter().copied().chain(ruleset).collect();
        let request = LauncherRequest::Start(launch);
        let started = patiently(|| {
            self.channel.send(&request, &descriptors)?;
            match self.channel.receive()?.0 {
                LauncherReply::Started { pid } => Ok(pid),
                LauncherReply::Refused { errno } => Err(io::Error::from_raw_os_error(errno)),
                LauncherReply::Ready | LauncherReply::Ended { .. } => {
                    Err(io::Error::other(OUT_OF_TURN))
                }
            }
        });
        started.or_fault(&format!("start {}", command.argv[0].display()))
    }

    /// Collects the program, and empties its folder.
    pub(super) fn finish(&mut self, breach: Option<Breach>) -> Result<Outcome> {
        let outcome = self.collect(breach)?;
        self.tidy()?;
        Ok(outcome)
    }

    /// Empties the scratch folder.
    pub fn tidy(&mut self) -> Result<()> {
        let emptied = scratch::empty(&self.scratch).or_fault("empty a scratch folder")?;
        if emptied == Emptied::MadeAgain {
            self.rulesets.clear();
        }
        Ok(())
    }

    /// Waits for the program, killing it first if it has passed a limit.
    pub(super) fn collect(&mut self, breach: Option<Breach>) -> Result<Outcome> {
        if breach.is_some() {
            self.kill()?;
        }
        let LauncherReply::Ended {
            status,
            cpu_micros,
            peak_kib,
        } = self.reply()?
        else {
            return Err(HarnessFault(OUT_OF_TURN.into()).into());
        };
        Ok(Outcome {
            status: Status::from_wait(status),
            cpu: Duration::from_micros(cpu_micros),
            memory: peak_kib * 1024,
            breach,
        })
    }

    pub(super) fn kill(&self) -> Result<()> {
        self.channel
            .send(&LauncherRequest::Kill, &[])
            .or_fault("reach the launcher")
    }

    /// Readable once the program has ended.
    pub(super) fn ending(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }

    fn reply(&mut self) -> Result<LauncherReply> {
        Ok(self.channel.receive().or_fault("hear from the launcher")?.0)
    }

    fn environment(&self, command: &Command) -> Result<Vec<CString>> {
        let mut variables: BTreeMap<&str, &OsStr> = BTreeMap::from([
            ("PATH", "/usr/local/bin:/usr/bin:/bin".as_ref()),
            ("LANG", "C.UTF-8".as_ref()),
            ("HOME", self.scratch.as_os_str()),
            ("TMPDIR", self.scratch.as_os_str()),
        ]);
        variables.extend(
            command
                .env
                .iter()
                .map(|(name, value)| (name.as_str(), value.as_os_str())),
        );
        let assignment = |(name, value): (&str, &OsStr)| {
            c_string(&OsString::from_iter([name.as_ref(), "=".as_ref(), value]))
        };
        variables.into_iter().map(assignment).collect()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.channel.hang_up();
        let _ = self.launcher.wait();
        // The launcher has done this already, unless it was killed.
        let _ = scratch::remove(&self.scratch);
    }
}

/// Descriptors 5 and 6 for a driver that is to work once and exit. It can store nothing in them.
fn control_for_one_request() -> Result<Vec<OwnedFd>> {
    let go = memfile::of_fixed_size(b"!")?;
    let done = File::options().write(true).open("/dev/null");
    Ok(vec![go, done.or_fault("open /dev/null")?.into()])
}

/// Starts a process, and tries again for a second if the machine has none to spare.
fn patiently<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_FOR_A_PROCESS {
        match start() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(pause),
            started => return started,
        }
    }
    start()
}

fn c_string(text: &OsStr) -> Result<CString> {
    CString::new(text.as_bytes()).or_fault("pass an argument")
}
