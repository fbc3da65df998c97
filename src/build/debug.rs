//! The shell command that starts a program under a debugger, on one input that has been saved.

use std::path::Path;

use super::program::Program;
use crate::language::Debugger;
use crate::process::limits::Limits;

/// The JVM waits on this port of the loopback interface for its debugger.
const JVM_PORT: &str = "localhost:5005";

/// How the program is to get its input.
pub enum SavedInput<'a> {
    Stdin(&'a Path),
    /// The folder holds `calls` and `go`, which a function's driver reads on its descriptors.
    Calls(&'a Path),
}

impl Program {
    /// It is run in `folder`, where any named files are. `None` if no debugger is known.
    pub fn debug_command(
        &self,
        limits: &Limits,
        folder: &Path,
        input: &SavedInput,
    ) -> Option<String> {
        let command = self.command(limits);
        let argv: Vec<String> = command
            .argv
            .iter()
            .map(|word| quoted(word.as_ref()))
            .collect();
        let (program, arguments) = (&argv[0], argv[1..].join(" "));
        let settings = command.env.iter();
        let env: String = settings
            .filter(|(name, _)| !name.ends_with("SAN_OPTIONS"))
            .map(|(name, value)| format!("{name}={} ", quoted(value.as_ref())))
            .collect();
        let redirections = match input {
            SavedInput::Stdin(file) => format!("< {}", quoted(file)),
            SavedInput::Calls(folder) => format!(
                "3< {} 4>&1 5< {} 6> /dev/null",
                quoted(&folder.join("calls")),
                quoted(&folder.join("go"))
            ),
        };
        let started = match self.plan.debugger.as_ref()? {
            Debugger::Gdb { stop } => {
                // A sanitizer that aborts leaves the debugger at the line of its finding.
                format!(
                    "{env}ASAN_OPTIONS=detect_leaks=0:abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1 \
                     gdb -q -d {} -ex {} -ex {} {program}",
                    quoted(&self.dir()),
                    quoted(format!("tbreak {stop}").as_ref()),
                    quoted(format!("run {redirections}").as_ref())
                )
            }
            Debugger::Pdb => format!("{env}LADDER_DEBUGGER=1 {program} {arguments} {redirections}"),
            Debugger::Jdb => {
                let agent =
                    format!("-agentlib:jdwp=transport=dt_socket,server=y,address={JVM_PORT}");
                let debugger = quoted(&Path::new(&command.argv[0]).with_file_name("jdb"));
                let sources = quoted(&self.dir());
                format!(
                    "{{ {program} {agent} {arguments} {redirections} & sleep 1; \
                     {debugger} -sourcepath {sources} -attach {JVM_PORT}; }}"
                )
            }
            Debugger::Node => format!(
                "{{ {env}{program} --inspect-brk {arguments} {redirections} & sleep 1; {program} inspect 127.0.0.1:9229; }}"
            ),
        };
        Some(format!("(cd {} && {started})", quoted(folder)))
    }
}

fn quoted(word: &Path) -> String {
    let word = word.to_string_lossy();
    // Only a NUL cannot be quoted, and no argument or path has one.
    shlex::try_quote(&word).unwrap_or_default().into()
}
