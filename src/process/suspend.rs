//! Ctrl-Z stops the running programs along with the harness, and `fg` resumes them.
//!
//! The terminal signals only the harness, since each program has a process group of its own. A
//! program that went on alone would have no watchdog, and so no limits.

use std::io;

use parking_lot::{Mutex, MutexGuard};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;

use super::launch::channel::{Channel, LauncherRequest, WeakChannel};
use super::stopwatch;

static LAUNCHERS: Mutex<Launchers> = Mutex::new(Launchers {
    channels: Vec::new(),
    is_listening: false,
});

struct Launchers {
    channels: Vec<WeakChannel>,
    /// Listening takes a thread, which a command that runs no program does not need.
    is_listening: bool,
}

/// Has the launcher at the far end of `channel` told of each suspension, while the channel lasts.
pub fn include(channel: &Channel) -> io::Result<()> {
    let mut launchers = launchers();
    if !launchers.is_listening {
        listen()?;
        launchers.is_listening = true;
    }
    launchers.channels.retain(WeakChannel::is_open);
    launchers.channels.push(channel.downgrade());
    Ok(())
}

/// Starts the thread that answers Ctrl-Z, unless whoever started the harness has it ignored.
fn listen() -> io::Result<()> {
    if is_ignored(SIGTSTP) {
        return Ok(());
    }
    let mut signals = Signals::new([SIGTSTP])?;
    std::thread::Builder::new().spawn(move || {
        for _ in signals.forever() {
            suspend();
        }
    })?;
    Ok(())
}

fn suspend() {
    // The lock is held throughout, so that no new launcher can miss the news.
    let launchers = launchers();
    stopwatch::hold_all(|| {
        tell(&launchers.channels, &LauncherRequest::Pause);
        stop_until_continued();
        tell(&launchers.channels, &LauncherRequest::Resume);
    });
}

fn tell(launchers: &[WeakChannel], request: &LauncherRequest) {
    for launcher in launchers {
        // A launcher that has gone has no program, and the thread that owns it reports the loss.
        let _ = launcher.send(request);
    }
}

/// Takes the signal's default action. `SIGSTOP` would not do: it stops a process even where there
/// is no shell to resume it, as under `ssh -t`.
fn stop_until_continued() {
    let handler = current_action(SIGTSTP);
    // SAFETY: the handler that is put back is the one that was just read.
    unsafe {
        libc::signal(SIGTSTP, libc::SIG_DFL);
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, &handler, std::ptr::null_mut());
    }
}

pub fn is_ignored(signal: i32) -> bool {
    current_action(signal).sa_sigaction == libc::SIG_IGN
}

fn current_action(signal: i32) -> libc::sigaction {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    unsafe {
        let mut action = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action
    }
}

fn launchers() -> MutexGuard<'static, Launchers> {
    LAUNCHERS.lock()
}
