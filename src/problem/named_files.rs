//! The files that a program reads and writes in place of stdin and stdout.

use crate::text::clip;

/// The plain file names that some judges use. Where one is `None`, the standard stream is used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadFileName {
    #[error(
        "that would mean {stem}.in and {stem}.out; leave the extension out, or give both names, as in input.txt,output.txt"
    )]
    HasExtension { stem: String },
    #[error("give an input and an output with different names")]
    SameForBoth,
    #[error("{0:?} is not a plain file name, such as paint.in")]
    NotPlain(String),
}

impl NamedFiles {
    /// Reads `paint`, which means `paint.in` and `paint.out`, or both names with a comma between.
    pub fn parse(written: &str) -> Result<NamedFiles, BadFileName> {
        if let Some((input, output)) = written.split_once(',') {
            let input = NamedFiles::plain_name(input)?;
            return NamedFiles::new(Some(input), Some(NamedFiles::plain_name(output)?));
        }
        let stem = NamedFiles::plain_name(written)?;
        if [".in", ".out", ".txt"]
            .iter()
            .any(|extension| stem.ends_with(extension))
        {
            return Err(BadFileName::HasExtension { stem });
        }
        NamedFiles::new(Some(format!("{stem}.in")), Some(format!("{stem}.out")))
    }

    pub fn new(input: Option<String>, output: Option<String>) -> Result<NamedFiles, BadFileName> {
        if input == output {
            return Err(BadFileName::SameForBoth);
        }
        Ok(NamedFiles { input, output })
    }

    /// Named files are made in a run's own folder, so a name may not lead out of it.
    pub fn plain_name(written: &str) -> Result<String, BadFileName> {
        const LONGEST: usize = 200;
        let name = written.trim();
        let is_plain = !["", ".", ".."].contains(&name)
            && name.len() <= LONGEST
            && !name.contains(|letter: char| letter.is_control() || "/\\,".contains(letter));
        if is_plain {
            Ok(name.into())
        } else {
            Err(BadFileName::NotPlain(clip(name, 40)))
        }
    }

    /// The text from which `parse` gave these.
    pub fn as_flag(&self) -> String {
        let [input, output] = [&self.input, &self.output].map(|name| name.as_deref().unwrap_or(""));
        match input.strip_suffix(".in") {
            Some(stem) if NamedFiles::parse(stem).as_ref() == Ok(self) => stem.into(),
            _ => format!("{input},{output}"),
        }
    }
}
