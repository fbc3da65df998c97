//! Starts the harness's own binary again, as a launcher or as the sweeper.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

/// The hidden first argument that makes the binary a launcher or the sweeper.
pub const MARKER: &str = "__launcher";

/// Another program can use up the machine's processes for a moment, until its watchdog ends it.
const PAUSES_FOR_A_PROCESS: [Duration; 3] = [
    Duration::from_millis(50),
    Duration::from_millis(200),
    Duration::from_millis(750),
];

/// The command that comes back to `serve`.
pub fn this_binary() -> Command {
    let mut command = Command::new("/proc/self/exe");
    command
        .arg0("ladder")
        .arg(MARKER)
        .env_clear()
        .stderr(Stdio::null())
        // Out of the terminal's group, so that Ctrl-C does not stop it from tidying up.
        .process_group(0);
    command
}

/// Starts a process, and tries again for a second if the machine has none to spare.
pub fn patiently<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_FOR_A_PROCESS {
        match start() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(pause),
            started => return started,
        }
    }
    start()
}
