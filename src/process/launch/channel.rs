//! Messages, with descriptors attached, between the harness and a launcher.

use std::ffi::CString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::{Arc, Weak};

use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::confine::hidden::ViewPart;

/// Five streams, two control pipes, an instruction counter and a Landlock ruleset.
pub const MOST_DESCRIPTORS: usize = 9;
const LONGEST_MESSAGE: usize = 128 << 10;

/// The harness sends these to a launcher, which alone starts and signals programs.
#[derive(Serialize, Deserialize)]
pub enum LauncherRequest {
    /// Adds to the view. A failure is reported when the next program is to start.
    Show(ViewPart),
    Start(Launch),
    Kill,
    /// Stops the program, and any that starts before `Resume` comes.
    Pause,
    Resume,
}

/// A launcher knows nothing of problems, so this holds all that it needs to start a program. The
/// attached descriptors become 0, 1, 2 and so on, but for a ruleset, which comes last.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub argv: Vec<CString>,
    pub env: Vec<CString>,
    pub cwd: CString,
    pub stack: u64,
    pub file_size: u64,
    pub may_fork: bool,
    pub has_ruleset: bool,
    pub is_in_view: bool,
}

/// A launcher first says whether it has set itself up. Then it sends two replies for each program:
/// whether it started, and how it ended.
#[derive(Serialize, Deserialize)]
pub enum LauncherReply {
    Ready,
    Started {
        pid: i32,
    },
    Refused {
        errno: i32,
    },
    Ended {
        status: i32,
        cpu_micros: u64,
        peak_kib: u64,
    },
}

/// One end of the socket between the harness and a launcher. A pipe would not do, since descriptors
/// travel with the messages.
pub struct Channel {
    socket: Arc<OwnedFd>,
    buffer: Vec<u8>,
}

impl Channel {
    /// A channel, and the socket for its far end.
    pub fn open() -> io::Result<(Channel, OwnedFd)> {
        let (near, far) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        Ok((Channel::over(near), far))
    }

    pub fn over(socket: OwnedFd) -> Channel {
        Channel {
            socket: Arc::new(socket),
            buffer: vec![0; LONGEST_MESSAGE],
        }
    }

    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        send(&self.socket, message, descriptors)
    }

    pub fn downgrade(&self) -> WeakChannel {
        WeakChannel(Arc::downgrade(&self.socket))
    }

    /// Fails with `UnexpectedEof` once the other side has gone.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(&mut self.buffer)];
        let flags = RecvFlags::CMSG_CLOEXEC;
        let length =
            retry_on_intr(|| net::recvmsg(&self.socket, &mut parts, &mut control, flags))?.bytes;
        let mut descriptors = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(attached) = message {
                descriptors.extend(attached);
            }
        }
        Ok((serde_json::from_slice(&self.buffer[..length])?, descriptors))
    }

    /// Tells the far end that nothing more will come.
    pub fn hang_up(&self) {
        let _ = net::shutdown(&self.socket, net::Shutdown::Write);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

/// A way for the thread that answers Ctrl-Z to send on a channel, without keeping the channel open.
pub struct WeakChannel(Weak<OwnedFd>);

impl WeakChannel {
    pub fn is_open(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn send(&self, request: &LauncherRequest) -> io::Result<()> {
        let socket = self.0.upgrade().ok_or(io::ErrorKind::NotConnected)?;
        send(&socket, request, &[])
    }
}

fn send(socket: &OwnedFd, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let bytes = serde_json::to_vec(message)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let parts = [IoSlice::new(&bytes)];
    retry_on_intr(|| net::sendmsg(socket, &parts, &mut control, SendFlags::NOSIGNAL))?;
    Ok(())
}
