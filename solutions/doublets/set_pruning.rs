//! Set pruning with parents: note the word that each word was reached from, and read the ladder
//! backwards from the end.
//!
//! Time O(26·N·L²), space O(N).

use std::collections::{HashMap, HashSet, VecDeque};
use std::{io, iter};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let ladder = shortest_ladder(tokens[0], tokens[1], &tokens[3..]);
    println!("{}", ladder.len());
    println!("{}", ladder.join(" "));
    Ok(())
}

fn shortest_ladder<'a>(begin: &'a str, end: &'a str, words: &[&'a str]) -> Vec<&'a str> {
    let mut unvisited: HashSet<&str> = words.iter().copied().chain([end]).collect();
    unvisited.remove(begin);

    let mut parents = HashMap::new();
    let mut queue = VecDeque::from([begin]);
    while let Some(word) = queue.pop_front() {
        if word == end {
            let mut ladder: Vec<&str> =
                iter::successors(Some(end), |word| parents.get(word).copied()).collect();
            ladder.reverse();
            return ladder;
        }
        for position in 0..word.len() {
            let mut candidate = word.to_owned();
            for letter in 'a'..='z' {
                candidate.remove(position);
                candidate.insert(position, letter);
                if let Some(next) = unvisited.take(candidate.as_str()) {
                    parents.insert(next, word);
                    queue.push_back(next);
                }
            }
        }
    }
    Vec::new()
}
