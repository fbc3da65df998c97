//! `ladder explain --serve`: runs the solvers again whenever the page sends an input, or a file is saved.
//!
//! The page sends only the texts of its fields. The server keeps no input, so several pages can share it.

use std::fs::File;
use std::io::Read;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{ExplainArgs, blank_report, chosen_case, load, record};
use crate::cli::http::{Caller, HttpStatus, LoopbackServer, RefusedRequest, Response, ServerEvent};
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::cli::stamps::{self, Stamps};
use crate::explain::{self, Topic};
use crate::judge::matrix::{self, Qualify};
use crate::judge::{BuiltProblem, Judge, Task, inputs};
use crate::process::fault::is_fatal;
use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::terminal::{self, PLAIN};
use crate::report::{findings, html};
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::text::{self, MIB};
use crate::workspace::cases::Case;
use crate::workspace::cases::form::{self, FormFault, FormField};
use crate::workspace::store::regressions::{KeptFor, Regression};
use crate::workspace::{LoadedProblem, depends};

const LARGEST_REQUEST: u64 = 2 * MIB;
/// Ctrl-C and a saved file are noticed within this time.
const PATIENCE: Duration = Duration::from_millis(100);
const EDITED: &str = "your input";

/// What the page posts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Posted {
    fields: Vec<FormField>,
    #[serde(default)]
    timed: bool,
}

/// The problem as its files were when they were last read.
struct Classroom<'a> {
    args: &'a ExplainArgs,
    session: &'a Session<'a>,
    loaded: &'a LoadedProblem,
    built: BuiltProblem<'a>,
    case: Case,
    /// A report with the problem, and no lesson yet.
    blank: Report,
}

/// What lasts while the files come and go.
struct Live<'a> {
    console: &'a Console,
    server: LoopbackServer,
    /// The address, until it has been printed.
    unannounced: Option<String>,
    watched: Stamps,
    /// It grows each time that the files are read again, which tells the page to ask anew.
    version: u64,
}

pub fn serve(args: &ExplainArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut random = [0; 32];
    File::open("/dev/urandom")?.read_exact(&mut random)?;
    let secret = blake3::hash(&random).to_hex()[..24].to_string();
    let port = args.port.unwrap_or(0);
    let server = LoopbackServer::start(
        port,
        Caller::OwnPage {
            secret: secret.clone(),
        },
        LARGEST_REQUEST,
    )
    .with_context(|| format!("cannot listen on port {port}; --port 0 takes any that is free"))?;
    let unannounced = Some(format!("http://127.0.0.1:{}/{secret}/", server.port));
    let mut live = Live {
        console,
        server,
        unannounced,
        watched: Stamps::default(),
        version: 0,
    };
    loop {
        match live.serve_until_saved(args, options) {
            // A wrong call ends the command, where a file that turns bad later does not.
            Err(error) if is_fatal(&error) || live.unannounced.is_some() => return Err(error),
            Err(error) => {
                let message = format!("{error:#}");
                console.complain("error", &message);
                live.watched = live.watched.again();
                live.answer_until_saved(|_, posted| {
                    Ok(match posted {
                        Some(_) => json_response(&json!({ "fault": { "message": message } })),
                        None => {
                            Response::text(format!("{message}\nMend that, and reload this page.\n"))
                        }
                    })
                })?;
            }
            Ok(()) => {}
        }
    }
}

impl Live<'_> {
    fn serve_until_saved(&mut self, args: &ExplainArgs, options: &Options) -> Result<()> {
        let started = SystemTime::now();
        let (session, loaded) = load(args, options, self.console)?;
        let chosen = loaded.problem.solutions.iter().map(|one| &one.path);
        let used = chosen
            .chain(&loaded.used_files)
            .flat_map(|file| depends::of_file(file, session.languages()));
        let around = loaded
            .folders
            .iter()
            .flat_map(|folder| stamps::entries(folder));
        self.watched = Stamps::of(
            used.chain(around).chain(session.workspace.settings_files()),
            started,
        );
        let mut blank = blank_report(&session);
        let built = session.prepare(&mut blank, &loaded, &[])?;
        matrix::qualify(&built, &loaded.cases, Qualify::Reference)?;
        session.show(&mut blank, &built, |page, _, problem| {
            terminal::unbuilt(page, problem)
        });
        let classroom = Classroom {
            args,
            session: &session,
            case: chosen_case(args, &loaded)?,
            loaded: &loaded,
            built,
            blank,
        };
        // The builds that trace are made now, and not while somebody waits.
        let first_page = classroom.page(self.version + 1)?;
        if let Some(address) = self.unannounced.take() {
            self.console
                .show(|page| page.line(PLAIN, &format!("the lesson is at {address} until Ctrl-C")));
        }
        self.answer_until_saved(|path, body| match body {
            None => Ok(Response {
                media_type: "text/html",
                body: first_page.clone(),
            }),
            Some(posted) => classroom.answer(path, &posted),
        })
    }

    fn answer_until_saved(
        &mut self,
        answer: impl Fn(&str, Option<Posted>) -> Result<Response>,
    ) -> Result<()> {
        self.version += 1;
        let mut last_look = (SystemTime::now(), self.watched.clone());
        loop {
            interrupt::check()?;
            if let Ok(ServerEvent::Request { path, body, reply }) =
                self.server.events.recv_timeout(PATIENCE)
            {
                let failed = |status, why: String| RefusedRequest::new(status, why);
                let posted = body
                    .map(|body| serde_json::from_slice::<Posted>(&body))
                    .transpose();
                let response = match (path.as_str(), posted) {
                    (_, Err(why)) => Err(failed(HttpStatus::BadRequest, why.to_string())),
                    ("version", Ok(None)) => Ok(json_response(&self.version.into())),
                    ("", Ok(posted @ None)) | ("run" | "keep" | "save", Ok(posted @ Some(_))) => {
                        answer(&path, posted).map_err(|error| {
                            failed(HttpStatus::InternalServerError, format!("{error:#}"))
                        })
                    }
                    _ => Err(failed(HttpStatus::NotFound, "there is no such page".into())),
                };
                // A page that has been closed needs no reply.
                let _ = reply.send(response);
            }
            // An editor saves in several steps, so files have to look the same twice before they are used.
            if last_look.0.elapsed().is_ok_and(|time| time < PATIENCE) {
                continue;
            }
            let now = self.watched.again();
            if now == last_look.1 && now != self.watched {
                return Ok(());
            }
            last_look = (SystemTime::now(), now);
        }
    }
}

impl Classroom<'_> {
    fn page(&self, version: u64) -> Result<Vec<u8>> {
        let topic = Topic {
            is_timed: false,
            ..Topic::of_case(&self.built, &self.case, &self.args.changes)?
        };
        let fields = form::fields_of(&self.built.problem.interface, &topic.task.input);
        let mut page = Vec::new();
        let report = self.report(explain::explain(&self.built, &topic, &self.loaded.cases)?);
        html::write_live(
            &report,
            json!({ "fields": fields, "version": version }),
            &mut page,
        )?;
        Ok(page)
    }

    fn answer(&self, path: &str, posted: &Posted) -> Result<Response> {
        let task = match self.task_of(&posted.fields)? {
            Ok(task) => task,
            Err(fault) => return Ok(json_response(&json!({ "fault": fault }))),
        };
        let mut topic = Topic::of_case(&self.built, &self.case, &self.args.changes)?;
        if topic.task.payload != task.payload {
            topic = Topic::of_task(&self.built, EDITED.into(), task);
        }
        topic.is_timed = posted.timed || path == "save";
        let lesson = explain::explain(&self.built, &topic, &self.loaded.cases)?;
        Ok(json_response(&match path {
            "keep" => json!({ "kept": self.keep(&topic.task, &lesson)? }),
            "save" => {
                let mut page = Vec::new();
                html::write(
                    &self.report(lesson),
                    &self.session.options.repeat(),
                    &mut page,
                )?;
                json!({ "page": String::from_utf8(page)? })
            }
            _ => json!({ "lesson": html::lesson_data(&self.report(lesson)) }),
        }))
    }

    fn task_of(&self, fields: &[FormField]) -> Result<Result<Task, FormFault>> {
        let problem = &self.built.problem;
        let input = match form::input_of(&problem.interface, fields) {
            Ok(input) => input,
            Err(fault) => return Ok(Err(fault)),
        };
        Ok(
            match inputs::validate(&mut Judge::new(&self.built, 1), EDITED, &input) {
                Ok(()) => Ok(Task::new(problem, input)),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => Err(FormFault {
                    field: None,
                    message: format!("{error:#}"),
                }),
            },
        )
    }

    fn report(&self, lesson: explain::Lesson) -> Report {
        let mut report = self.blank.clone();
        record(&mut report, lesson);
        report
            .warnings
            .extend(self.built.take_notes().iter().map(findings::row));
        report
    }

    /// Gives the new case's file. Only a reference's answer is kept with it.
    fn keep(&self, task: &Task, lesson: &explain::Lesson) -> Result<String> {
        self.built.take_notes();
        let reference = self
            .built
            .reference()
            .filter(|_| lesson.references_answer.is_some());
        let case = Regression {
            solution: "lesson",
            reason: KeptFor::Lesson,
            input: &task.input,
            expected: lesson.references_answer.as_ref().or(task.expected.as_ref()),
            answered_by: reference.iter().map(|id| &*self.built[*id].name).collect(),
        };
        Ok(text::shown(
            &self.loaded.regressions.save(&self.built.problem, &case)?,
        ))
    }
}

fn json_response(value: &Value) -> Response {
    Response {
        media_type: "application/json",
        body: value.to_string().into_bytes(),
    }
}
