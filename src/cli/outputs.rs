//! Writes a report to the files that the flags name.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::options::{Options, is_stdout};

use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::files::{github, junit};
use crate::report::repeat::Repeat;
use crate::report::{self, terminal};
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::text;
use crate::workspace::store::atomic;

pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_stdout(path) {
        return atomic::write(path, fill);
    }
    let mut out = io::stdout().lock();
    let mut bytes = Vec::new();
    match fill(&mut bytes)
        .and_then(|()| out.write_all(&bytes))
        .and_then(|()| out.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

/// Writes the files, and says what the report comes to.
pub fn finish(
    report: &Report,
    options: &Options,
    repeat: &Repeat,
    console: &Console,
) -> Result<Conclusion> {
    interrupt::check()?;
    if let Some(path) = &options.json {
        write(path, |out| report::write_json(report, out))?;
    }
    if let Some(path) = &options.junit {
        write(path, |out| junit::write(report, out))?;
    }
    if let Some(path) = &options.html {
        write(path, |out| report::html::write(report, repeat, out))?;
        if !is_stdout(path) {
            console
                .show(|page| page.line(terminal::PLAIN, &format!("report: {}", text::shown(path))));
        }
    }
    if console.is_on_github {
        console.command(&github::annotations(report));
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
        {
            let file = File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(github::step_summary(report).as_bytes()))
                .with_context(|| {
                    format!("cannot write the step's summary to {}", path.display())
                })?;
        }
    }
    console.show(|page| terminal::conclusion(page, report));
    Ok(report.conclusion())
}
