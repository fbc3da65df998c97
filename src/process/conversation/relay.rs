//! Carries one program's output to the other's input.
//!
//! Each program has pipes of its own to the harness. So neither is ever sent SIGPIPE, and neither
//! meets the end of its input until the harness chooses.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};

/// A speaker is held up once this much waits for its listener, as it would be by a large pipe.
const MOST_WAITING: usize = 1 << 20;

/// One direction of a conversation.
pub struct Relay {
    /// `None` once the speaker has closed its end.
    from_speaker: Option<OwnedFd>,
    /// `None` once the listener has been given the end of its input, or has gone.
    to_listener: Option<OwnedFd>,
    listeners_stdin: OwnedFd,
    waiting: VecDeque<u8>,
    may_end: bool,
    pub bytes_spoken: u64,
}

impl Relay {
    /// Also gives the speaker's stdout.
    pub fn open() -> io::Result<(Relay, OwnedFd)> {
        let (from_speaker, speakers_stdout) = pipe_with(PipeFlags::CLOEXEC)?;
        let (listeners_stdin, to_listener) = pipe_with(PipeFlags::CLOEXEC)?;
        for own_end in [&from_speaker, &to_listener] {
            rustix::fs::fcntl_setfl(own_end, OFlags::NONBLOCK)?;
        }
        let relay = Relay {
            from_speaker: Some(from_speaker),
            to_listener: Some(to_listener),
            listeners_stdin,
            waiting: VecDeque::new(),
            may_end: false,
            bytes_spoken: 0,
        };
        Ok((relay, speakers_stdout))
    }

    pub fn listeners_stdin(&self) -> BorrowedFd<'_> {
        self.listeners_stdin.as_fd()
    }

    /// The pipe to read, if there is room for more.
    pub fn source(&self) -> Option<BorrowedFd<'_>> {
        let source = self.from_speaker.as_ref().map(AsFd::as_fd);
        source.filter(|_| self.waiting.len() < MOST_WAITING)
    }

    /// The pipe to write, if anything waits for it.
    pub fn sink(&self) -> Option<BorrowedFd<'_>> {
        let sink = self.to_listener.as_ref().map(AsFd::as_fd);
        sink.filter(|_| !self.waiting.is_empty())
    }

    /// Reads what the speaker has said, and passes on as much as the listener has room for.
    pub fn carry<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let mut count = 0;
        if let Some(source) = self.source() {
            match rustix::io::read(source, &mut *buffer) {
                Ok(0) => self.from_speaker = None,
                Ok(read) => count = read,
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        self.bytes_spoken += count as u64;
        if self.to_listener.is_some() {
            self.waiting.extend(&buffer[..count]);
        }
        self.deliver()?;
        Ok(&buffer[..count])
    }

    fn deliver(&mut self) -> io::Result<()> {
        if let Some(sink) = self.sink() {
            match rustix::io::write(sink, self.waiting.as_slices().0) {
                Ok(written) => drop(self.waiting.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if self.may_end && self.has_speaker_closed() && self.waiting.is_empty() {
            self.to_listener = None;
        }
        Ok(())
    }

    pub fn has_speaker_closed(&self) -> bool {
        self.from_speaker.is_none()
    }

    /// Lets the listener meet the end of its input, after all that the speaker has said.
    pub fn allow_end(&mut self) -> io::Result<()> {
        self.may_end = true;
        self.deliver()
    }

    /// The listener has ended, so whatever is said from now on is thrown away.
    pub fn forget_listener(&mut self) {
        self.to_listener = None;
        self.waiting.clear();
    }
}
