//! What C and C++ share with the other languages that compile to machine code.

use crate::language::plan::{Debuggee, Debugger, quoted_for_shell};

/// The file that a stdin program is linked with, to serve input after input.
pub const FORK_SERVER: (&str, &str) = ("fork_server.c", include_str!("driver/fork_server.c"));
/// Compilers say one of these when only the linking went wrong.
pub const LINKER_FAILED: &[&str] = &["ld returned", "linker command", "linking with", "-static"];

/// `stop` is the place at which it first stops.
pub fn gdb(stop: impl Into<String>) -> Debugger {
    let stop = stop.into();
    Box::new(move |debuggee| {
        let mut env = debuggee.env.to_vec();
        env.retain(|(name, _)| !name.ends_with("SAN_OPTIONS"));
        // A sanitizer that aborts leaves the debugger at the line of its finding.
        format!(
            "{}ASAN_OPTIONS=detect_leaks=0:abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1 \
             gdb -q -d {} -ex {} -ex {} {}",
            Debuggee {
                env: &env,
                ..*debuggee
            }
            .assignments(),
            quoted_for_shell(debuggee.sources),
            quoted_for_shell(format!("tbreak {stop}")),
            quoted_for_shell(format!("run {}", debuggee.redirections)),
            debuggee.program()
        )
    })
}
