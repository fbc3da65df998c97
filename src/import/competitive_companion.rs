//! Reads the JSON that the Competitive Companion browser extension sends for one problem.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::problem::NamedFiles;
use crate::text::{self, MIB, parse_bytes, parse_duration};
use crate::workspace::cases::case_writer::scalar;

pub const LARGEST_JSON: u64 = 16 * MIB;
const MOST_SAMPLES: usize = 1000;
const LONGEST_TITLE: usize = 200;

/// A problem as a judge's web page gave it. All of its text is a stranger's.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "one problem")]
pub struct ParsedProblem {
    pub name: String,
    pub(super) url: Option<String>,
    pub(super) interactive: Option<bool>,
    /// In milliseconds.
    pub(super) time_limit: Option<f64>,
    /// In megabytes.
    pub(super) memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    pub(super) input: Option<Stream>,
    pub(super) output: Option<Stream>,
    pub batch: Option<Batch>,
}

/// One of the statement's examples.
#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The problems of one contest come one by one, with the same `id`.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// Where a program reads or writes.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Stream {
    #[serde(alias = "stdin", alias = "stdout")]
    Standard,
    File {
        #[serde(rename = "fileName")]
        name: String,
    },
    Regex {},
}

/// The text of a `problem.yaml`, and what its user should know.
pub struct ProblemFile {
    pub text: String,
    pub cautions: Vec<String>,
}

impl ParsedProblem {
    pub fn from_json(bytes: &[u8]) -> Result<ParsedProblem> {
        ensure!(
            bytes.trim_ascii_start().starts_with(b"{"),
            "it is not Competitive Companion's JSON, which is one object with `name` and `tests`"
        );
        let problem: ParsedProblem =
            serde_json::from_slice(bytes).context("it is not Competitive Companion's JSON")?;
        ensure!(
            problem.tests.len() <= MOST_SAMPLES,
            "it has more than the limit of {MOST_SAMPLES} samples"
        );
        Ok(problem)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    pub fn title(&self) -> String {
        text::clip(self.name.trim(), LONGEST_TITLE)
    }

    /// The first lines of its `problem.yaml`, by which it is known when it comes again.
    pub fn heading(&self) -> String {
        let url = self.url.as_deref().unwrap_or_default();
        let url: String = url
            .chars()
            .filter(char::is_ascii_graphic)
            .take(1000)
            .collect();
        let comment = if url.is_empty() {
            url
        } else {
            format!("# {url}\n")
        };
        match self.title().is_empty() {
            true => comment + "# A problem from a judge's page.\n",
            false => format!("{comment}title: {}\n", scalar(&self.title())),
        }
    }

    pub fn problem_file(&self) -> ProblemFile {
        let mut file = ProblemFile {
            text: self.heading(),
            cautions: Vec::new(),
        };
        self.add_limits(&mut file);
        self.add_files(&mut file);
        if self.is_interactive() {
            file.text += "interactive: true\n";
            file.cautions
                .push("it is interactive, so it needs an interactor, and tests that are that program's inputs".into());
        } else if self.tests.is_empty() {
            file.cautions
                .push("it came with no samples; put tests in its test/ folder".into());
        }
        file
    }

    fn add_limits(&self, file: &mut ProblemFile) {
        let time = self.time_limit.map(|time| format!("{}ms", time.round()));
        let memory = self
            .memory_limit
            .map(|memory| format!("{}MiB", memory.round()));
        let mut limits = Vec::new();
        for (key, value) in [
            ("time", time.filter(|time| parse_duration(time).is_ok())),
            (
                "memory",
                memory.filter(|memory| parse_bytes(memory).is_ok()),
            ),
        ] {
            match value {
                Some(value) => limits.push(format!("{key}: {value}")),
                None => (file.cautions).push(format!(
                    "it came with no usable {key} limit, so the default applies"
                )),
            }
        }
        if !limits.is_empty() {
            file.text += &format!("limits: {{ {} }}\n", limits.join(", "));
        }
    }

    fn add_files(&self, file: &mut ProblemFile) {
        let mut names = Vec::new();
        for (key, stream) in [("input", &self.input), ("output", &self.output)] {
            match stream {
                None | Some(Stream::Standard) => {}
                Some(Stream::File { name }) => {
                    // A bad name is written all the same, so that judging stops at it.
                    if let Err(why) = NamedFiles::plain_name(name) {
                        file.cautions
                            .push(format!("{why}; correct `files` in its problem.yaml"));
                    }
                    names.push(format!("{key}: {}", scalar(&text::clip(name.trim(), 300))));
                }
                Some(Stream::Regex {}) => {
                    let caution = "its input file has no fixed name, so it is judged through stdin and stdout";
                    return file.cautions.push(caution.into());
                }
            }
        }
        if !names.is_empty() {
            file.text += &format!("files: {{ {} }}\n", names.join(", "));
        }
    }
}
