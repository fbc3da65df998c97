//! Reads leetgo's `testcases.txt`: `input:` and a value a line, then `output:` and perhaps the answer.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::input::Interface;
use crate::text;
use crate::workspace::cases::case_file::{self, WrittenCase};
use crate::workspace::yaml::LARGEST_FILE;

pub const FILE_NAME: &str = "testcases.txt";

/// The lines of one case.
struct LeetgoBlock {
    line: usize,
    input: String,
    output: Option<String>,
}

pub fn read(path: &Path, interface: &Interface) -> Result<Vec<WrittenCase>> {
    let shown = text::shown(path);
    let mut blocks: Vec<LeetgoBlock> = Vec::new();
    for (line, written) in (1..).zip(text::read(path, LARGEST_FILE)?.lines().map(str::trim)) {
        let after = |mark: &str| {
            written
                .split_once(':')
                .filter(|(own, _)| own.trim().eq_ignore_ascii_case(mark))
                .map(|(_, rest)| rest.to_string() + "\n")
        };
        match (after("input"), after("output"), blocks.last_mut()) {
            _ if written.is_empty() => {}
            (Some(input), ..) => blocks.push(LeetgoBlock {
                line,
                input,
                output: None,
            }),
            (_, Some(output), Some(block @ LeetgoBlock { output: None, .. })) => {
                block.output = Some(output)
            }
            (_, None, Some(block)) => {
                *block.output.as_mut().unwrap_or(&mut block.input) += &format!("{written}\n")
            }
            _ => bail!("{shown}:{line}: expected `input:`"),
        }
    }
    let read_case = |(number, block): (usize, &LeetgoBlock)| {
        let case = case_file::of_texts(
            &block.input,
            block.output.as_deref().unwrap_or_default(),
            interface,
        );
        let case = case.with_context(|| format!("{shown}:{}", block.line))?;
        Ok(WrittenCase {
            name: number.to_string(),
            ..case
        })
    };
    (1..).zip(&blocks).map(read_case).collect()
}
