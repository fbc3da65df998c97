//! Decides from a request's head whether it is the expected caller's. Any web page can make a browser
//! send requests to this machine, but it cannot choose all of their headers.

use crate::text::{MIB, clip};

const EXTENSION_SCHEMES: &[&str] = &[
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// The HTTP statuses with which a request is refused.
#[derive(Clone, Copy, Debug)]
pub enum HttpStatus {
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    RequestTimeout = 408,
    LengthRequired = 411,
    ContentTooLarge = 413,
    UnsupportedMediaType = 415,
    TooManyRequests = 429,
    InternalServerError = 500,
}

/// Who may send requests.
#[derive(Clone)]
pub enum Caller {
    /// A browser extension, or a program that is no browser.
    Extension,
    /// A page that this server gave out. Its address starts with this secret, which other users of the machine lack.
    OwnPage { secret: String },
}

/// Why a request was not served.
#[derive(Clone)]
pub struct RefusedRequest {
    pub status: HttpStatus,
    pub why: String,
}

impl RefusedRequest {
    pub fn new(status: HttpStatus, why: impl AsRef<str>) -> RefusedRequest {
        RefusedRequest {
            status,
            // The reason may quote the request, which must not start a line of its own on the terminal.
            why: clip(why.as_ref(), 300).replace('\n', " "),
        }
    }
}

/// Gives the length of the body, if that may be read.
pub fn admit(
    request: &httparse::Request,
    caller: &Caller,
    largest_body: u64,
) -> Result<u64, RefusedRequest> {
    let refuse = |status, why: &str| Err(RefusedRequest::new(status, why));
    let hosts = values(request, "host");
    let is_caller = |origin: &String| match caller {
        Caller::Extension => EXTENSION_SCHEMES
            .iter()
            .any(|scheme| origin.starts_with(scheme)),
        Caller::OwnPage { .. } => hosts.iter().any(|host| *origin == format!("http://{host}")),
    };
    if let Some(origin) = values(request, "origin")
        .iter()
        .find(|origin| !is_caller(origin))
    {
        return refuse(
            HttpStatus::Forbidden,
            &format!("it came from the web page {origin}"),
        );
    }
    // A page whose own name has been pointed at this machine still sends that name.
    if !matches!(&hosts[..], [host] if is_loopback(host)) {
        return refuse(HttpStatus::Forbidden, "it is not addressed to localhost");
    }
    if let Caller::OwnPage { secret } = caller {
        let given = request
            .path
            .and_then(|path| path.split('/').nth(1))
            .unwrap_or_default();
        // Hashes are compared in constant time.
        if blake3::hash(given.as_bytes()) != blake3::hash(secret.as_bytes()) {
            return refuse(
                HttpStatus::Forbidden,
                "open the whole address that ladder printed",
            );
        } else if request.method == Some("GET") {
            return Ok(0);
        }
    }
    // A page may post JSON only after asking by OPTIONS, which is never granted.
    if request.method != Some("POST") {
        return refuse(HttpStatus::MethodNotAllowed, "it is not a POST");
    }
    let is_json = |kind: &str| kind.split(';').next().map(str::trim) == Some("application/json");
    if !matches!(&values(request, "content-type")[..], [kind] if is_json(kind)) {
        return refuse(
            HttpStatus::UnsupportedMediaType,
            "its Content-Type is not application/json",
        );
    }
    let length = match &values(request, "content-length")[..] {
        [length] if values(request, "transfer-encoding").is_empty() => length.parse().ok(),
        _ => None,
    };
    match length {
        None => refuse(HttpStatus::LengthRequired, "it has no Content-Length"),
        Some(length) if length > largest_body => refuse(
            HttpStatus::ContentTooLarge,
            &format!("it is larger than the limit of {} MiB", largest_body / MIB),
        ),
        Some(length) => Ok(length),
    }
}

/// The values of all the headers of that name, in lower case.
pub fn values(request: &httparse::Request, name: &str) -> Vec<String> {
    let named = request
        .headers
        .iter()
        .filter(|header| header.name.eq_ignore_ascii_case(name));
    named
        .map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
        .collect()
}

fn is_loopback(host: &str) -> bool {
    let with_port = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok());
    ["localhost", "127.0.0.1", "[::1]"].contains(&with_port.map_or(host, |(name, _)| name))
}
