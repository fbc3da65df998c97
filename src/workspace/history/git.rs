//! Runs the user's own `git`, with commands that only read.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::text;

/// The repository that a folder is in.
pub struct Git<'a> {
    folder: &'a Path,
}

/// One file of a commit.
pub struct GitEntry {
    pub kind: GitEntryKind,
    pub object: String,
    /// From the top of the repository.
    pub path: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GitEntryKind {
    File,
    Link,
    Submodule,
}

impl Git<'_> {
    pub fn at(folder: &Path) -> Git<'_> {
        Git { folder }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(self.folder)
            .arg("--no-optional-locks")
            .args(arguments);
        // A hook sets these for the top of one repository, and they would mislead git anywhere else.
        for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command.env_remove(variable);
        }
        command.env("LC_ALL", "C").stdin(Stdio::null());
        command
    }

    fn output(&self, arguments: &[&str]) -> Result<Output> {
        let output = self.command(arguments).output();
        output
            .context("--since needs git, which could not be run; install it, or leave --since out")
    }

    fn stdout(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = self.output(arguments)?;
        let complaint = text::escape_invalid(&output.stderr);
        ensure!(
            output.status.success(),
            "git {} failed: {}",
            arguments[0],
            complaint.trim()
        );
        Ok(output.stdout)
    }

    /// The one line that a command prints, or `None` if it finds no answer.
    pub fn line(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.output(arguments)?;
        Ok(output
            .status
            .success()
            .then(|| text::escape_invalid(output.stdout.trim_ascii())))
    }

    /// The top of the working tree, or `None` outside any.
    pub fn top(&self) -> Result<Option<PathBuf>> {
        match self.stdout(&["rev-parse", "--show-toplevel"]) {
            Ok(line) => {
                let top = OsStr::from_bytes(line.strip_suffix(b"\n").unwrap_or(&line));
                Ok(Some(Path::new(top).canonicalize()?))
            }
            Err(error) if error.to_string().contains("not a git repository") => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn commit(&self, revision: &str) -> Result<Option<String>> {
        let commit = format!("{revision}^{{commit}}");
        self.line(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &commit,
        ])
    }

    /// The paths that a command with `-z` lists, made absolute.
    pub fn paths(&self, arguments: &[&str]) -> Result<Vec<PathBuf>> {
        let listed = self.stdout(arguments)?;
        Ok(records(&listed)
            .map(|path| self.folder.join(OsStr::from_bytes(path)))
            .collect())
    }

    pub fn entries(&self, commit: &str) -> Result<Vec<GitEntry>> {
        let listed = self.stdout(&["ls-tree", "-r", "-z", "--full-tree", commit])?;
        let entry = |record: &[u8]| {
            let (head, path) = record.split_at(record.iter().position(|byte| *byte == b'\t')?);
            let head = str::from_utf8(head).ok()?;
            Some(GitEntry {
                kind: match head.split(' ').next()? {
                    "120000" => GitEntryKind::Link,
                    "160000" => GitEntryKind::Submodule,
                    _ => GitEntryKind::File,
                },
                object: head.rsplit(' ').next()?.into(),
                path: OsStr::from_bytes(&path[1..]).into(),
            })
        };
        let entries: Option<_> = records(&listed).map(entry).collect();
        entries.context("git ls-tree printed a line that is not a file's")
    }

    /// Hands each entry to `take`, with a reader of its bytes.
    pub fn read_each(
        &self,
        entries: &[GitEntry],
        mut take: impl FnMut(&GitEntry, &mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        let mut asked = tempfile::tempfile()?;
        let objects = String::from_iter(entries.iter().map(|entry| format!("{}\n", entry.object)));
        asked.write_all(objects.as_bytes())?;
        asked.rewind()?;
        let mut command = self.command(&["cat-file", "--batch", "--buffer"]);
        let mut git = command
            .stdin(asked)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut answers = BufReader::new(git.stdout.take().context("git has no stdout")?);
        let taken = entries.iter().try_for_each(|entry| {
            let mut head = String::new();
            answers.read_line(&mut head)?;
            let Some(size) = head
                .split(' ')
                .nth(2)
                .and_then(|size| size.trim().parse().ok())
            else {
                bail!(
                    "git has no copy of the old {}; fetch without --filter",
                    entry.path.display()
                );
            };
            take(entry, &mut (&mut answers).take(size))?;
            answers.skip_until(b'\n')?;
            Ok(())
        });
        drop(answers);
        git.wait()?;
        taken
    }
}

fn records(listed: &[u8]) -> impl Iterator<Item = &[u8]> {
    listed
        .split(|byte| *byte == 0)
        .filter(|record| !record.is_empty())
}
