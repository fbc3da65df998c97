//! Keeps the dictionary, answers questions about it, and checks the final answer.
//!
//! It is run as `interactor INPUT ANSWER FEEDBACK/`, and exits with 42 to accept or 43 to refuse.

use std::collections::{BTreeSet, HashSet};
use std::io::BufRead;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&arguments[1]).expect("the input can be read");
    let words: Vec<&str> = input.split_whitespace().skip(2).collect();
    let dictionary = words.iter().copied().collect();
    let Err(why) = converse(&dictionary, words[0], words[1]) else {
        std::process::exit(42);
    };
    std::fs::write(format!("{}judgemessage.txt", arguments[3]), why).expect("it can be written");
    std::process::exit(43);
}

fn converse(dictionary: &BTreeSet<&str>, begin: &str, end: &str) -> Result<(), String> {
    let (steps, needed) = search_from_both_ends(dictionary, begin, end);
    // The slack is for searches that break ties, or choose a side, in another way.
    let budget = 2 * needed + 4;
    println!("{begin} {end} {budget}");
    let mut known = HashSet::from([begin, end]);
    for (asked, line) in std::io::stdin().lock().lines().enumerate() {
        let line = line.map_err(|_| "it printed bytes that are not text")?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["!", answer] if answer == steps.to_string() => return Ok(()),
            ["!", answer] => return Err(format!("the answer is {steps}, not {answer}")),
            ["?", _] if asked == budget => {
                return Err(format!("it asked more than {budget} questions"));
            }
            ["?", word] if known.contains(word) => {
                let found = neighbours(dictionary, word);
                println!("{} {}", found.len(), found.join(" "));
                known.extend(found);
            }
            ["?", word] => return Err(format!("it has not been told of {word}")),
            _ => return Err(format!("{line:?} is neither a question nor an answer")),
        }
    }
    Err("it ended without an answer".into())
}

/// Gives the length of the shortest ladder, and how many words it expanded in whole levels.
fn search_from_both_ends(dictionary: &BTreeSet<&str>, begin: &str, end: &str) -> (usize, usize) {
    let mut seen = HashSet::from([begin, end]);
    let mut near = HashSet::from([begin]);
    let mut far = HashSet::from([end]);
    let mut steps = 1;
    let mut expanded = 0;
    while near.is_disjoint(&far) {
        if near.len() > far.len() {
            std::mem::swap(&mut near, &mut far);
        }
        if near.is_empty() {
            return (0, expanded);
        }
        steps += 1;
        expanded += near.len();
        let reached = near.iter().flat_map(|word| neighbours(dictionary, word));
        near = reached
            .filter(|word| seen.insert(word) || far.contains(word))
            .collect();
    }
    (steps, expanded)
}

fn neighbours<'a>(dictionary: &BTreeSet<&'a str>, word: &str) -> Vec<&'a str> {
    let differences = |other: &str| {
        let pairs = word.bytes().zip(other.bytes());
        pairs.filter(|(own, theirs)| own != theirs).count()
    };
    let all = dictionary.iter().copied();
    all.filter(|other| differences(other) == 1).collect()
}
