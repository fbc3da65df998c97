//! How a plan says to start its program under a debugger.

use std::ffi::OsString;
use std::path::Path;

use super::command::quoted_for_shell;

/// Writes the shell command.
pub type Debugger = Box<dyn Fn(&Debuggee) -> String + Send + Sync>;

/// A built program, about to be run on one saved input.
pub struct Debuggee<'a> {
    pub argv: &'a [OsString],
    pub env: &'a [(String, OsString)],
    /// The folder that holds the copy of its source.
    pub sources: &'a Path,
    /// The shell's redirections, which give it the input.
    pub redirections: &'a str,
}

/// Each part is quoted for the shell.
impl Debuggee<'_> {
    pub fn program(&self) -> String {
        quoted_for_shell(&self.argv[0])
    }

    /// The rest of its command, with the redirections.
    pub fn arguments(&self) -> String {
        let words = Vec::from_iter(self.argv[1..].iter().map(quoted_for_shell));
        format!("{} {}", words.join(" "), self.redirections)
    }

    /// `NAME=VALUE ` for each variable.
    pub fn assignments(&self) -> String {
        let env = self.env.iter();
        env.map(|(name, value)| format!("{name}={} ", quoted_for_shell(value)))
            .collect()
    }
}
