//! Messages, with descriptors attached, between the harness and a launcher.

use std::ffi::CString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Five streams, two control pipes and a Landlock ruleset.
pub const MOST_DESCRIPTORS: usize = 8;
const LONGEST_MESSAGE: usize = 128 << 10;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Start(Launch),
    Kill,
}

/// The attached descriptors become 0, 1, 2 and so on, but for a ruleset, which comes last.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub argv: Vec<CString>,
    pub env: Vec<CString>,
    pub cwd: CString,
    pub stack: u64,
    pub file_size: u64,
    pub may_fork: bool,
    pub has_ruleset: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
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

pub struct Channel {
    socket: OwnedFd,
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
            socket,
            buffer: vec![0; LONGEST_MESSAGE],
        }
    }

    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let bytes = serde_json::to_vec(message)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let parts = [IoSlice::new(&bytes)];
        retry_on_intr(|| net::sendmsg(&self.socket, &parts, &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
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
