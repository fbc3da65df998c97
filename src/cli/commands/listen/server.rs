//! Takes one request on each connection to a loopback port, within bounds of size and time.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::admission::{self, HttpStatus, RefusedRequest};
use crate::import::competitive_companion::LARGEST_JSON;

const LARGEST_HEAD: u64 = 32 << 10;
const MOST_HEADERS: usize = 100;
const MOST_CONNECTIONS: usize = 64;
/// A whole request gets this long, however slowly it trickles in.
const LONGEST_REQUEST: Duration = Duration::from_secs(10);

/// What came in on one connection.
pub enum ServerEvent {
    Posted {
        body: Vec<u8>,
        reply: Sender<Result<(), RefusedRequest>>,
    },
    Refused(RefusedRequest),
}

/// A server whose threads run until the process ends. They write no files, so they can be cut short.
pub struct CompanionServer {
    pub port: u16,
    pub events: Receiver<ServerEvent>,
}

impl CompanionServer {
    pub fn start(port: u16) -> Result<CompanionServer> {
        let listeners = bind(port).with_context(|| {
            format!("cannot listen on port {port}; if another tool has it, give --port and add that port in the extension's options")
        })?;
        let port = listeners[0].local_addr()?.port();
        let (sender, events) = mpsc::sync_channel(0);
        for listener in listeners {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || accept(&listener, sender))?;
        }
        Ok(CompanionServer { port, events })
    }
}

/// A browser may take `localhost` for either address.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    loop {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
            Ok(second) => return Ok(vec![first, second]),
            Err(error) if error.kind() != ErrorKind::AddrInUse => {
                // The machine has no IPv6, so no browser on it will use that.
                return Ok(vec![first]);
            }
            Err(error) if port != 0 => return Err(error),
            Err(_) => {}
        }
    }
}

/// Each connection has a thread, so that one that stalls holds up no other.
fn accept(listener: &TcpListener, events: SyncSender<ServerEvent>) {
    const PAUSE: Duration = Duration::from_millis(20);
    let events = Arc::new(events);
    loop {
        // Each open connection holds a share of the sender. Further ones wait in the kernel.
        let has_room = Arc::strong_count(&events) <= MOST_CONNECTIONS;
        let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) else {
            thread::sleep(PAUSE);
            continue;
        };
        let events = events.clone();
        // If no thread can be started, the connection is closed, and its sender sees that.
        let _ = thread::Builder::new().spawn(move || serve(&stream, &events));
    }
}

fn serve(stream: &TcpStream, events: &SyncSender<ServerEvent>) -> Result<()> {
    stream.set_write_timeout(Some(LONGEST_REQUEST))?;
    let mut reader = BufReader::new(UntilDeadline {
        stream,
        deadline: Instant::now() + LONGEST_REQUEST,
    });
    // Browsers open connections that they never use.
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let outcome = match read_body(&mut reader, stream) {
        Ok(body) => {
            let (reply, replies) = mpsc::channel();
            events.send(ServerEvent::Posted { body, reply })?;
            replies.recv()?
        }
        Err(refusal) => {
            events.send(ServerEvent::Refused(refusal.clone()))?;
            Err(refusal)
        }
    };
    let (status, text) = match outcome {
        Ok(()) => ("200 OK".into(), String::new()),
        Err(RefusedRequest { status, why }) => {
            (format!("{} {status:?}", status as u16), why + "\n")
        }
    };
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    { stream }.write_all(response.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with a body unread would reset the connection, and lose the response.
    io::copy(&mut reader.take(2 * LARGEST_JSON), &mut io::sink())?;
    Ok(())
}

fn read_body(reader: &mut impl BufRead, mut stream: &TcpStream) -> Result<Vec<u8>, RefusedRequest> {
    let cut_short = || RefusedRequest::new(HttpStatus::RequestTimeout, "it stopped before its end");
    let mut head = Vec::new();
    let mut bounded = reader.take(LARGEST_HEAD);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        match bounded.read_until(b'\n', &mut head) {
            Ok(0) if bounded.limit() == 0 => {
                return Err(RefusedRequest::new(
                    HttpStatus::ContentTooLarge,
                    "its headers are too large",
                ));
            }
            Ok(0) | Err(_) => return Err(cut_short()),
            Ok(_) => {}
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request
        .parse(&head)
        .is_ok_and(|status| status.is_complete())
    {
        return Err(RefusedRequest::new(
            HttpStatus::BadRequest,
            "it is not HTTP",
        ));
    }
    let length = admission::admit(&request)?;
    if admission::values(&request, "expect") == ["100-continue"] {
        (stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")).map_err(|_| cut_short())?;
    }
    let mut body = Vec::new();
    match reader.take(length).read_to_end(&mut body) {
        Ok(read) if read as u64 == length => Ok(body),
        Ok(_) | Err(_) => Err(cut_short()),
    }
}

/// A socket's own timeout starts again with every byte, and this one does not.
struct UntilDeadline<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for UntilDeadline<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
