//! Ctrl-C sets a flag, and every wait checks it, so the harness unwinds and tidies up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::model::error::Interrupted;

pub const EXIT_CODE: u8 = 130;

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A second signal ends the harness at once; the launchers then clean up.
pub fn listen() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, EXIT_CODE.into(), RAISED.clone())?;
        signal_hook::flag::register(signal, RAISED.clone())?;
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
