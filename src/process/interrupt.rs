//! Ctrl-C sets a flag, and every wait checks it, so the harness unwinds and tidies up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use super::fault::Interrupted;
use super::suspend;

pub const EXIT_CODE: u8 = 130;

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A second signal ends the harness at once; the launchers and the sweeper then clean up.
pub fn listen() -> std::io::Result<()> {
    // A write beyond `ulimit -f` then fails with an error, where the signal would kill.
    flag::register(SIGXFSZ, Arc::default())?;
    // `nohup` has the first ignored, and a shell's `&` the second.
    let optional = [SIGHUP, SIGQUIT].into_iter();
    let wanted = optional.filter(|signal| !suspend::is_ignored(*signal));
    for signal in wanted.chain([SIGINT, SIGTERM]) {
        // A terminal that closes sends its signal twice, once by the shell.
        if signal != SIGHUP {
            flag::register_conditional_shutdown(signal, EXIT_CODE.into(), RAISED.clone())?;
        }
        flag::register(signal, RAISED.clone())?;
    }
    Ok(())
}

pub fn check() -> Result<(), Interrupted> {
    if RAISED.load(Ordering::Relaxed) {
        Err(Interrupted)
    } else {
        Ok(())
    }
}
