//! Accepts any shortest ladder. It speaks the testlib protocol: `checker INPUT OUTPUT ANSWER`,
//! with the verdict in the exit code and the reason on stderr.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::process::ExitCode;

#[derive(Clone, Copy)]
enum Verdict {
    WrongAnswer = 1,
    PresentationError = 2,
    CheckerFailure = 3,
}

type Rejection = (Verdict, String);

struct Puzzle<'a> {
    begin: &'a str,
    end: &'a str,
    dictionary: HashSet<&'a str>,
}

fn main() -> ExitCode {
    match check() {
        Ok(()) => ExitCode::SUCCESS,
        Err((verdict, reason)) => {
            eprintln!("{reason}");
            ExitCode::from(verdict as u8)
        }
    }
}

fn check() -> Result<(), Rejection> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output, answer, ..] = paths.as_slice() else {
        return Err(failure("usage: checker INPUT OUTPUT ANSWER"));
    };
    let input = read(input)?;
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let [begin, end, _count, words @ ..] = tokens.as_slice() else {
        return Err(failure("the input is cut short"));
    };
    let dictionary = words.iter().copied().collect();
    let puzzle = Puzzle {
        begin,
        end,
        dictionary,
    };

    let shortest = ladder_length(&puzzle, &read(answer)?)
        .map_err(|(_, reason)| failure(&format!("in the jury's answer, {reason}")))?;
    match (ladder_length(&puzzle, &read(output)?)?, shortest) {
        (None, None) => Ok(()),
        (None, Some(shortest)) => Err(wrong(format!("there is a ladder of {shortest} words"))),
        (Some(_), None) => Err(failure("the jury missed a ladder")),
        (Some(length), Some(shortest)) => match length.cmp(&shortest) {
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(wrong(format!("{length} words, but {shortest} are enough"))),
            Ordering::Less => Err(failure("the jury missed a shorter ladder")),
        },
    }
}

/// The length of the valid ladder in `text`, or `None` if it says that there is none.
fn ladder_length(puzzle: &Puzzle, text: &str) -> Result<Option<usize>, Rejection> {
    let mut tokens = text.split_ascii_whitespace();
    let count = tokens.next().and_then(|count| count.parse().ok());
    let ladder: Vec<&str> = tokens.collect();
    if count != Some(ladder.len()) {
        let reason = "expected a count, then that many words".to_owned();
        return Err((Verdict::PresentationError, reason));
    }
    if ladder.is_empty() {
        return Ok(None);
    }

    let Puzzle {
        begin,
        end,
        dictionary,
    } = puzzle;
    if ladder.first() != Some(begin) || ladder.last() != Some(end) {
        return Err(wrong(format!("the ladder must run from {begin} to {end}")));
    }
    for (word, next) in ladder.iter().zip(&ladder[1..]) {
        if next != end && !dictionary.contains(next) {
            return Err(wrong(format!("{next:?} is not in the dictionary")));
        }
        if !one_letter_apart(word, next) {
            return Err(wrong(format!("{word} and {next} are not one letter apart")));
        }
    }
    Ok(Some(ladder.len()))
}

fn one_letter_apart(first: &str, second: &str) -> bool {
    let letters = first.bytes().zip(second.bytes());
    letters.filter(|(left, right)| left != right).count() == 1
}

fn read(path: &std::ffi::OsStr) -> Result<String, Rejection> {
    let bytes = std::fs::read(path).map_err(|error| failure(&format!("{path:?}: {error}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn wrong(reason: String) -> Rejection {
    (Verdict::WrongAnswer, reason)
}

fn failure(reason: &str) -> Rejection {
    (Verdict::CheckerFailure, reason.to_owned())
}
