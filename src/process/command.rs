//! What to run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::confine::hidden::Hidden;

/// A command names a program, and what it may touch besides the system's libraries and its scratch
/// folder. It is plain data, so that the layers above can describe a run without a Linux call.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The first is the program's path.
    pub argv: Vec<OsString>,
    /// Added to a scrubbed environment; a later entry wins.
    pub env: Vec<(String, OsString)>,
    /// The scratch folder, if not given.
    pub cwd: Option<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// What a solution or its build is kept from, whatever `readable` says. A command that has such a
    /// list runs in its launcher's view.
    pub hidden: Option<Arc<Hidden>>,
    /// The program may read its scratch folder, but not write to it.
    pub is_read_only: bool,
    /// Compilers and a problem's own programs may start processes. Solutions may not.
    pub may_fork: bool,
}
