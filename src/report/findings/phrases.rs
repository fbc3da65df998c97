//! The phrases that findings of several kinds share.

use crate::results::findings::{FailedRun, ShownInput, TwoEndings};

/// A finding's kind and its message.
pub type KindAndMessage = (&'static str, String);

pub fn nobody_is_blamed(input: &ShownInput, why: &str) -> String {
    format!(
        "nobody is blamed for {}: {why}\n  the input is{}",
        input.place,
        indented(&input.excerpt)
    )
}

/// The text on lines of its own, to end a message with.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n    {line}")).collect()
}

pub fn failed_run(run: &FailedRun) -> String {
    format!("got {} on {}: {}", run.verdict, run.place, run.complaint)
}

pub fn own_failed_run(run: &FailedRun) -> String {
    let consequence = if run.is_left_out { "left out: " } else { "" };
    format!("{consequence}it {}", failed_run(run))
}

pub fn contrast(TwoEndings { first, second }: &TwoEndings) -> String {
    format!("it gave {first} once and {second} when it was run again")
}

/// What to tell of a program that printed nothing, but wrote or missed this file.
pub fn stray_file(file: &str) -> String {
    format!(
        "it used the file {file} and printed nothing; {}",
        files_advice(file)
    )
}

/// What to tell a user who has seen the program's prints, but not this file.
pub fn lost_file(file: &str) -> String {
    format!("it wrote {file}, which is not kept; {}", files_advice(file))
}

fn files_advice(file: &str) -> String {
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let names = match (stem, extension) {
        (_, "in" | "out") => stem.into(),
        ("input" | "output", "txt") => "input.txt,output.txt".into(),
        _ => format!("INPUT,{file}"),
    };
    let quoted = names.split(',').flat_map(shlex::try_quote);
    let flag = Vec::from_iter(quoted).join(",");
    format!("if the problem has named files, give `--files {flag}`")
}
