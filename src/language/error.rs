//! Why a program cannot be built at all, where that is not its own fault.

/// One of the problem's own programs is in a language that is not installed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MissingToolchain(pub String);

/// A submission holds no one program that could be built, so it is skipped and not failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unjudgeable(pub String);
