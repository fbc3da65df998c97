//! Loads a program: a source file or a folder, with the files that it includes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::access::{Trust, is_header};
use super::included;
use super::table::Languages;
use crate::model::error::HarnessFault;
use crate::model::limits::MIB;
use crate::model::source::Source;
use crate::model::{raw_bytes, text};
use crate::process::shortage;

const LARGEST_SOURCE: u64 = 16 * MIB;

impl Languages {
    /// `path` is a source file, or a folder that holds one program. An error is the program's own
    /// fault, unless it is a `HarnessFault`.
    pub fn load(&self, path: &Path, trust: Trust) -> Result<Source> {
        // A link that is named like a source must lead to one, and not to a folder.
        let poses_as_source = path.is_symlink() && self.is_source(path);
        let (mut source, file) = if path.is_dir() && !poses_as_source {
            self.load_folder(path)?
        } else {
            let source = Source {
                path: text::shown(path),
                text: self.read_source(path)?,
                ..Source::default()
            };
            (source, path.to_path_buf())
        };
        if let Some(language) = self.of(&file) {
            included::gather(&mut source, &file, language, trust)?;
        }
        Ok(source)
    }

    /// Also gives its entry point: the file named `main`, or else the one that mentions a `main`.
    fn load_folder(&self, folder: &Path) -> Result<(Source, PathBuf)> {
        let mut files = Vec::new();
        for file in WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            if file.file_type().is_file() && (self.is_source(file.path()) || is_header(file.path()))
            {
                files.push((self.read_source(file.path())?, file.into_path()));
            }
        }
        let unlikeliness = |(text, path): &(String, PathBuf)| {
            let is_named_main = path
                .file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__");
            (
                is_header(path),
                !is_named_main,
                !(text.contains(" main(") || text.contains("__main__")),
            )
        };
        files.sort_by_key(unlikeliness);
        let mut files = files.into_iter();
        let (text, path) = files
            .next()
            .with_context(|| format!("{} holds no source file", text::shown(folder)))?;
        let name = |path: &Path| {
            path.strip_prefix(folder)
                .unwrap_or(path)
                .display()
                .to_string()
        };
        let source = Source {
            path: text::shown(&path),
            text,
            companions: files.map(|(text, path)| (name(&path), text)).collect(),
            ..Source::default()
        };
        Ok((source, path))
    }

    fn read_source(&self, path: &Path) -> Result<String> {
        self.check_link(path)?;
        read(path)
    }

    /// Compilers' messages and the report show a source's text, and the harness can read more than
    /// the source's author can. So a link may not lead to an answer, or to any other kind of file.
    fn check_link(&self, path: &Path) -> Result<()> {
        if !path.is_symlink() {
            return Ok(());
        }
        let shown = text::shown(path);
        let real = path
            .canonicalize()
            .with_context(|| format!("{shown} is a link that cannot be followed"))?;
        if is_header(path) {
            ensure!(
                is_header(&real),
                "{shown} is a link to something that is not a header"
            );
        } else {
            ensure!(
                real.is_file() && self.are_in_one_language(path, &real),
                "{shown} is a link to something that is not a source file of the same language"
            );
        }
        Ok(())
    }

    fn are_in_one_language(&self, first: &Path, second: &Path) -> bool {
        match (self.of(first), self.of(second)) {
            (Some(first), Some(second)) => first.name == second.name,
            (None, None) => self.is_source(first) && first.extension() == second.extension(),
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// No byte is lost, since old files have comments and literals in every encoding.
pub(super) fn read(path: &Path) -> Result<String> {
    let bytes = text::read_bytes(path, LARGEST_SOURCE).map_err(|error| {
        match error.downcast_ref().is_some_and(shortage::explains) {
            true => HarnessFault(format!("{error:#}")).into(),
            false => error,
        }
    })?;
    Ok(submitted_part(raw_bytes::to_text(&bytes)))
}

/// leetgo puts its own test program around the marked lines, and sends LeetCode only those.
fn submitted_part(mut text: String) -> String {
    let line_of = |mark| {
        let at = text.find(mark)?;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        ["//", "#"]
            .contains(&text[start..at].trim())
            .then_some(start)
    };
    if let Some((begin, end)) = line_of("@lc code=begin").zip(line_of("@lc code=end"))
        && begin < end
    {
        text.truncate(end);
        text.replace_range(..begin, &"\n".repeat(text[..begin].matches('\n').count()));
    }
    text
}
