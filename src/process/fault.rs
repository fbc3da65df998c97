//! The errors that callers tell apart. Any other is a wrong call or a bad file.

/// The user pressed Ctrl-C. Every wait returns this, so that the harness unwinds and tidies up.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// The harness, or the machine under it, failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct HarnessFault(pub String);

/// Whether the error ends the command, whichever program's turn it was.
pub fn is_fatal(error: &anyhow::Error) -> bool {
    error.is::<Interrupted>() || error.is::<HarnessFault>()
}

/// Marks a failed system call as the harness's fault.
pub trait OrFault<T> {
    fn or_fault(self, doing: &str) -> anyhow::Result<T>;
}

impl<T, E: std::fmt::Display> OrFault<T> for Result<T, E> {
    fn or_fault(self, doing: &str) -> anyhow::Result<T> {
        self.map_err(|error| HarnessFault(format!("cannot {doing}: {error}")).into())
    }
}
