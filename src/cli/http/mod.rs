//! A small server on the loopback interface, for `listen` and for `explain --serve`.
//!
//! `server` reads requests within bounds, on threads of its own. `admission` decides from a request's head
//! whether it comes from the one caller that a command serves. The command answers each in turn.

mod admission;
mod server;

pub use self::admission::{Caller, HttpStatus, RefusedRequest};
pub use self::server::{LoopbackServer, Response, ServerEvent};
