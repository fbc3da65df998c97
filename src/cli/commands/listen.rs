//! `ladder listen`.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::http::{Caller, HttpStatus, LoopbackServer, RefusedRequest, Response, ServerEvent};
use crate::cli::options::Options;
use crate::import::competitive_companion::{LARGEST_JSON, ParsedProblem};
use crate::import::from_judge;
use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::results::conclusion::Conclusion;
use crate::workspace::Workspace;

/// Ctrl-C is noticed within this time.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The port that the extension posts to; 0 takes any that is free
    #[arg(long, default_value_t = 10045)]
    port: u16,
}

/// How far the newest contest has come.
#[derive(Default)]
struct Contest {
    id: String,
    received: usize,
}

pub fn run(args: &ListenArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let workspace = Workspace::find()?;
    let has_template = !workspace.settings()?.templates.is_empty();
    let server = LoopbackServer::start(args.port, Caller::Extension, LARGEST_JSON).with_context(|| {
        format!("cannot listen on port {}; if another tool has it, give --port and add that port in the extension's options", args.port)
    })?;
    console.show(|page| {
        let port = server.port;
        page.line(
            PLAIN,
            &format!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops"),
        );
        if !has_template {
            page.paragraph(PLAIN, 0, super::new::NO_TEMPLATE);
        }
    });
    let mut contest = Contest::default();
    loop {
        interrupt::check()?;
        let refusal = match server.events.recv_timeout(PATIENCE) {
            Ok(ServerEvent::Request { body, reply, .. }) => {
                let received = receive(
                    &body.unwrap_or_default(),
                    &workspace,
                    &mut contest,
                    options,
                    console,
                );
                // The extension does not wait long for its reply, and needs none.
                let _ = reply.send(received.clone().map(|()| Response::text("")));
                received.err()
            }
            Ok(ServerEvent::Refused(refusal)) => Some(refusal),
            Err(_) => None,
        };
        if let Some(refusal) = refusal {
            console.complain("warning", &format!("refused a request: {}", refusal.why));
        }
    }
}

fn receive(
    body: &[u8],
    workspace: &Workspace,
    contest: &mut Contest,
    options: &Options,
    console: &Console,
) -> Result<(), RefusedRequest> {
    let problem = ParsedProblem::from_json(body)
        .map_err(|error| RefusedRequest::new(HttpStatus::BadRequest, format!("{error:#}")))?;
    // The settings are read each time, so that a template that is set meanwhile counts.
    let imported = workspace
        .settings()
        .and_then(|settings| from_judge::below(&workspace.here, &problem, &settings.templates))
        .map_err(|error| {
            RefusedRequest::new(HttpStatus::InternalServerError, format!("{error:#}"))
        })?;
    let mut place = String::new();
    if let Some(batch) = problem.batch.as_ref().filter(|batch| batch.size > 1) {
        if contest.id != batch.id {
            contest.id = batch.id.clone();
            contest.received = 0;
        }
        contest.received += 1;
        place = format!("[{}/{}] ", contest.received, batch.size);
    }
    super::new::announce(&place, &problem, &imported, options, console);
    Ok(())
}
