//! The shell command that starts a program under a debugger, on one input that has been saved.

use std::path::Path;

use super::program::Program;
use crate::language::plan::{Debuggee, quoted_for_shell};
use crate::process::limits::Limits;

/// How the program is to get its input.
pub enum SavedInput<'a> {
    Stdin(&'a Path),
    /// The folder holds `calls` and `go`, which a function's driver reads on its descriptors.
    Calls(&'a Path),
}

impl Program {
    /// A command that runs in `folder`, where any named files are. `None` if no debugger is known.
    pub fn debug_command(
        &self,
        limits: &Limits,
        folder: &Path,
        input: &SavedInput,
    ) -> Option<String> {
        let debugger = self.plan.debugger.as_ref()?;
        let command = self.command(limits);
        let redirections = match input {
            SavedInput::Stdin(file) => format!("< {}", quoted_for_shell(file)),
            SavedInput::Calls(folder) => format!(
                "3< {} 4>&1 5< {} 6> /dev/null",
                quoted_for_shell(folder.join("calls")),
                quoted_for_shell(folder.join("go"))
            ),
        };
        let started = debugger(&Debuggee {
            argv: &command.argv,
            env: &command.env,
            sources: &self.dir(),
            redirections: &redirections,
        });
        Some(format!("(cd {} && {started})", quoted_for_shell(folder)))
    }
}
