//! Runs a program on the user's own stdin, stdout and stderr.
//!
//! It is not handed them as they are. It runs outside the terminal's process group, so it could not
//! read the terminal, and its tracebacks name the build's files where they should name the user's.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::thread;

use anyhow::Result;
use rustix::fs::FileType;
use rustix::pty::OpenptFlags;
use rustix::termios::OptionalActions;

use super::command::Command;
use super::fault::OrFault;
use super::files::memfile::Streams;
use super::limits::Limits;
use super::outcome::Outcome;
use super::slot::Slot;

const CONNECTING: &str = "connect a program's streams";
const CHUNK_BYTES: usize = 64 << 10;

/// Where an attached program's input comes from.
pub enum Stdin {
    /// The input is in the streams already.
    Given,
    /// The input is passed on from the user's stdin as it comes, and written to this file too.
    Forwarded(Option<File>),
}

/// Whether the user's stdin is a file, and so can be read whole before the program starts.
pub fn stdin_is_file() -> bool {
    let stdin = rustix::fs::fstat(io::stdin());
    stdin.is_ok_and(|file| FileType::from_raw_mode(file.st_mode).is_file())
}

impl Slot {
    /// What the program writes to stderr goes through `reword`. Its files stay until `tidy`.
    pub fn run_attached(
        &mut self,
        command: &Command,
        streams: &Streams,
        limits: &Limits,
        stdin: Stdin,
        reword: &(dyn Fn(&[u8]) -> Vec<u8> + Sync),
    ) -> Result<Outcome> {
        let forwarded = match stdin {
            Stdin::Given => None,
            Stdin::Forwarded(copy) => Some(forward_stdin(copy).or_fault(CONNECTING)?),
        };
        let (from_program, to_user) = stderr_channel().or_fault(CONNECTING)?;
        thread::scope(|scope| {
            thread::Builder::new()
                .spawn_scoped(scope, || pass_on_stderr(from_program, reword))
                .or_fault(CONNECTING)?;
            // Moved in, to be closed with the closure. Only then does the thread that reads it end.
            let to_user = to_user;
            let stdout = io::stdout();
            let mut descriptors = streams.descriptors();
            if let Some(pipe) = &forwarded {
                descriptors[0] = pipe.as_fd();
            }
            // Where both go to one place they share a channel, which keeps their lines in order.
            descriptors[1] = match is_same_file(stdout.as_fd(), io::stderr().as_fd()) {
                true => to_user.as_fd(),
                false => stdout.as_fd(),
            };
            descriptors[2] = to_user.as_fd();
            let outcome = self.run_on(command, streams, descriptors, None, limits);
            if outcome.is_err() {
                // After Ctrl-C the program still has the channel open.
                self.kill()?;
            }
            outcome
        })
    }
}

fn is_same_file(first: BorrowedFd, second: BorrowedFd) -> bool {
    let identity = |one| rustix::fs::fstat(one).map(|file| (file.st_dev, file.st_ino));
    identity(first).is_ok() && identity(first) == identity(second)
}

/// The thread is left to end with the harness, since it may be waiting for a key.
fn forward_stdin(mut copy: Option<File>) -> io::Result<OwnedFd> {
    let (reader, mut writer) = io::pipe()?;
    thread::Builder::new().spawn(move || -> io::Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        while let length @ 1.. = io::stdin().read(&mut chunk)? {
            if let Some(copy) = &mut copy {
                copy.write_all(&chunk[..length])?;
            }
            writer.write_all(&chunk[..length])?;
        }
        Ok(())
    })?;
    Ok(reader.into())
}

/// Gives the end to read and the end to write. For a terminal it is a terminal too, since programs
/// flush each line only there.
fn stderr_channel() -> io::Result<(File, OwnedFd)> {
    if !io::stderr().is_terminal() {
        let (reader, writer) = io::pipe()?;
        return Ok((OwnedFd::from(reader).into(), writer.into()));
    }
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let reader = rustix::pty::openpt(flags)?;
    rustix::pty::unlockpt(&reader)?;
    let writer = rustix::pty::ioctl_tiocgptpeer(&reader, flags)?;
    let mut modes = rustix::termios::tcgetattr(&writer)?;
    modes.make_raw();
    rustix::termios::tcsetattr(&writer, OptionalActions::Now, &modes)?;
    Ok((reader.into(), writer))
}

/// A terminal ends with an error where a pipe ends with nothing. If the user's side fails instead,
/// the channel is closed, and the program meets that as it would in a shell.
fn pass_on_stderr(mut from_program: File, reword: &dyn Fn(&[u8]) -> Vec<u8>) {
    let mut chunk = vec![0; CHUNK_BYTES];
    while let Ok(length @ 1..) = from_program.read(&mut chunk) {
        if io::stderr().write_all(&reword(&chunk[..length])).is_err() {
            return;
        }
    }
}
