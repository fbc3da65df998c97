//! Where text for people goes, and the progress bar beside it.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Mutex, MutexGuard};

use super::terminal::Page;
use crate::results::progress::Progress;

const PLAIN_WIDTH: usize = 80;
const WIDEST: usize = 120;

/// The one way to the terminal, so that a progress bar is always cleared before text is printed.
pub struct Console {
    /// When stdout carries a machine's format, people read stderr.
    uses_stderr: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Console {
    pub fn new(uses_stderr: bool) -> Console {
        Console {
            uses_stderr,
            bar: Mutex::default(),
        }
    }

    pub fn page(&self) -> Page {
        let size = if self.uses_stderr {
            terminal_size::terminal_size_of(std::io::stderr())
        } else {
            terminal_size::terminal_size_of(std::io::stdout())
        };
        Page::new(size.map_or(PLAIN_WIDTH, |(width, _)| {
            usize::from(width.0).clamp(60, WIDEST)
        }))
    }

    /// A reader that has gone, as after `| head`, is no reason to stop.
    pub fn show(&self, draw: impl FnOnce(&mut Page)) {
        let mut page = self.page();
        draw(&mut page);
        self.end_progress();
        let _ = match self.uses_stderr {
            true => anstream::stderr().write_all(page.text().as_bytes()),
            false => anstream::stdout().write_all(page.text().as_bytes()),
        };
    }

    pub fn complain(&self, label: &str, message: &str) {
        let mut page = self.page();
        page.complaint(label, message);
        self.end_progress();
        let _ = anstream::stderr().write_all(page.text().as_bytes());
    }

    pub fn end_progress(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock()
    }
}

impl Progress for Console {
    fn begin(&self, doing: &str, steps: u64) {
        self.end_progress();
        if std::io::stderr().is_terminal() {
            let layout = if steps > 0 {
                "{msg} [{bar:24}] {human_pos}/{human_len} {elapsed}"
            } else {
                "{msg} {spinner} {human_pos} {elapsed}"
            };
            let style = ProgressStyle::with_template(layout)
                .expect("valid")
                .progress_chars("=> ");
            let bar = ProgressBar::new(steps)
                .with_style(style)
                .with_message(super::inert_name(doing));
            bar.enable_steady_tick(Duration::from_millis(250));
            *self.bar() = Some(bar);
        }
    }

    fn advance(&self, steps: u64) {
        if let Some(bar) = &*self.bar() {
            bar.inc(steps);
        }
    }
}
