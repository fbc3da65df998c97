//! Takes one request on each connection to a loopback port, within bounds of size and time.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use super::admission::{self, Caller, HttpStatus, RefusedRequest};

const LARGEST_HEAD: u64 = 32 << 10;
const MOST_HEADERS: usize = 100;
const MOST_CONNECTIONS: usize = 64;
/// A whole request gets this long, however slowly it trickles in.
const LONGEST_REQUEST: Duration = Duration::from_secs(10);

const MOST_REQUESTS_A_SECOND: u32 = 50;

/// What came in on one connection.
pub enum ServerEvent {
    Request {
        /// The part of the path after the secret, if there is one.
        path: String,
        /// A GET has none.
        body: Option<Vec<u8>>,
        reply: Sender<Result<Response, RefusedRequest>>,
    },
    Refused(RefusedRequest),
}

pub struct Response {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

/// A server whose threads run until the process ends. They write no files, so they can be cut short.
pub struct LoopbackServer {
    pub port: u16,
    pub events: Receiver<ServerEvent>,
}

/// What the threads of one listener share.
struct Door {
    caller: Caller,
    largest_body: u64,
    events: SyncSender<ServerEvent>,
    /// When the present second began, and how many requests have been admitted in it.
    recent: Mutex<(Instant, u32)>,
}

impl LoopbackServer {
    pub fn start(port: u16, caller: Caller, largest_body: u64) -> io::Result<LoopbackServer> {
        let listeners = bind(port)?;
        let port = listeners[0].local_addr()?.port();
        let (sender, events) = mpsc::sync_channel(0);
        for listener in listeners {
            let door = Door {
                caller: caller.clone(),
                largest_body,
                events: sender.clone(),
                recent: Mutex::new((Instant::now(), 0)),
            };
            thread::Builder::new().spawn(move || accept(&listener, door))?;
        }
        Ok(LoopbackServer { port, events })
    }
}

impl Response {
    pub fn text(text: impl Into<String>) -> Response {
        Response {
            media_type: "text/plain",
            body: text.into().into_bytes(),
        }
    }
}

impl Door {
    fn is_too_busy(&self) -> bool {
        let (began, count) = &mut *self.recent.lock();
        if began.elapsed() > Duration::from_secs(1) {
            (*began, *count) = (Instant::now(), 0);
        }
        *count = count.saturating_add(1);
        *count > MOST_REQUESTS_A_SECOND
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
fn accept(listener: &TcpListener, door: Door) {
    const PAUSE: Duration = Duration::from_millis(20);
    let door = Arc::new(door);
    loop {
        // Each open connection holds a share of the door. Further ones wait in the kernel.
        let has_room = Arc::strong_count(&door) <= MOST_CONNECTIONS;
        let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) else {
            thread::sleep(PAUSE);
            continue;
        };
        let door = door.clone();
        // If no thread can be started, the connection is closed, and its sender sees that.
        let _ = thread::Builder::new().spawn(move || serve(&stream, &door));
    }
}

fn serve(stream: &TcpStream, door: &Door) -> Result<()> {
    stream.set_write_timeout(Some(LONGEST_REQUEST))?;
    let mut reader = BufReader::new(UntilDeadline {
        stream,
        deadline: Instant::now() + LONGEST_REQUEST,
    });
    // Browsers open connections that they never use.
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let outcome = match read_request(&mut reader, stream, door) {
        Ok((path, body)) => {
            let (reply, replies) = mpsc::channel();
            door.events
                .send(ServerEvent::Request { path, body, reply })?;
            replies.recv()?
        }
        Err(refusal) => {
            door.events.send(ServerEvent::Refused(refusal.clone()))?;
            Err(refusal)
        }
    };
    let (status, Response { media_type, body }) = match outcome {
        Ok(response) => ("200 OK".into(), response),
        Err(RefusedRequest { status, why }) => (
            format!("{} {status:?}", status as u16),
            Response::text(why + "\n"),
        ),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n\
         Referrer-Policy: same-origin\r\nConnection: close\r\n\r\n",
        body.len()
    );
    { stream }.write_all(&[head.as_bytes(), &body].concat())?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with a body unread would reset the connection, and lose the response.
    io::copy(&mut reader.take(2 * door.largest_body), &mut io::sink())?;
    Ok(())
}

/// Gives the path and the body.
fn read_request(
    reader: &mut impl BufRead,
    mut stream: &TcpStream,
    door: &Door,
) -> Result<(String, Option<Vec<u8>>), RefusedRequest> {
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
    let length = admission::admit(&request, &door.caller, door.largest_body)?;
    // The extension sends a whole contest at once, and never sends again.
    if matches!(door.caller, Caller::OwnPage { .. }) && door.is_too_busy() {
        return Err(RefusedRequest::new(
            HttpStatus::TooManyRequests,
            "there were too many requests in one second",
        ));
    }
    let path = request
        .path
        .and_then(|path| path.splitn(3, '/').nth(2))
        .unwrap_or_default();
    if admission::values(&request, "expect") == ["100-continue"] {
        (stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")).map_err(|_| cut_short())?;
    }
    let mut body = Vec::new();
    match reader.take(length).read_to_end(&mut body) {
        Ok(read) if read as u64 == length => Ok((
            path.into(),
            (request.method == Some("POST")).then_some(body),
        )),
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
