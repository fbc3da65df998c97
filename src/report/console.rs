//! Where text for people goes, and the progress bar beside it.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Mutex, MutexGuard};

use super::files::github;
use super::terminal::Page;
use crate::results::progress::Progress;

const PLAIN_WIDTH: usize = 80;
const WIDEST: usize = 120;
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(15);

/// The one way to the terminal, so that a progress bar is always cleared before text is printed.
pub struct Console {
    /// When stdout carries a machine's format, people read stderr.
    uses_stderr: bool,
    /// GitHub's runner reads commands in whatever is printed.
    pub is_on_github: bool,
    bar: Mutex<Option<ProgressBar>>,
    /// A console that holds its text back keeps it here, each piece with whether it is for stderr.
    held: Option<Mutex<Vec<(bool, String)>>>,
}

/// Says how many of a command's problems are done: on a bar, or now and then in a log.
pub struct ProblemCount<'a> {
    console: &'a Console,
    all: usize,
    /// How many are done, and when the log was last told.
    state: Mutex<(usize, Instant)>,
}

impl ProblemCount<'_> {
    pub fn advance(&self) {
        self.console.advance(1);
        let (done, last_told) = &mut *self.state.lock();
        *done += 1;
        if self.console.bar().is_none() && last_told.elapsed() > BETWEEN_LOG_LINES {
            *last_told = Instant::now();
            self.console
                .print(true, &format!("{done} of {} problems are done\n", self.all));
        }
    }
}

impl Console {
    pub fn new(uses_stderr: bool) -> Console {
        Console {
            uses_stderr,
            is_on_github: std::env::var_os("GITHUB_ACTIONS")
                .is_some_and(|value| !value.is_empty() && value != "false"),
            bar: Mutex::default(),
            held: None,
        }
    }

    /// A console like this one that prints nothing until it is released.
    pub fn held(&self) -> Console {
        Console {
            held: Some(Mutex::default()),
            ..Console::new(self.uses_stderr)
        }
    }

    /// Prints what the other has held back, above the progress bar.
    pub fn release(&self, other: Console) {
        let pieces = other.held.unwrap_or_default().into_inner();
        let print_all = || {
            pieces
                .iter()
                .for_each(|(is_for_stderr, text)| self.print(*is_for_stderr, text))
        };
        match &*self.bar() {
            Some(bar) => bar.suspend(print_all),
            None => print_all(),
        }
    }

    pub fn count_problems(&self, all: usize) -> ProblemCount<'_> {
        self.begin("problems", all as u64);
        ProblemCount {
            console: self,
            all,
            state: Mutex::new((0, Instant::now())),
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

    pub fn show(&self, draw: impl FnOnce(&mut Page)) {
        let mut page = self.page();
        draw(&mut page);
        self.end_progress();
        self.print(self.uses_stderr, page.text());
    }

    pub fn complain(&self, label: &str, message: &str) {
        let mut page = self.page();
        page.complaint(label, message);
        self.end_progress();
        self.print(true, page.text());
    }

    /// Prints lines that GitHub's runner is to obey.
    pub fn command(&self, lines: &str) {
        self.end_progress();
        write(self.uses_stderr, lines);
    }

    fn print(&self, is_for_stderr: bool, text: &str) {
        match &self.held {
            Some(held) => held.lock().push((is_for_stderr, text.into())),
            None if self.is_on_github => write(is_for_stderr, &github::without_commands(text)),
            None => write(is_for_stderr, text),
        }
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

/// A reader that has gone, as after `| head`, is no reason to stop.
fn write(is_for_stderr: bool, text: &str) {
    let _ = match is_for_stderr {
        true => anstream::stderr().write_all(text.as_bytes()),
        false => anstream::stdout().write_all(text.as_bytes()),
    };
}

impl Progress for Console {
    fn begin(&self, doing: &str, steps: u64) {
        self.end_progress();
        if self.held.is_none() && std::io::stderr().is_terminal() {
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
