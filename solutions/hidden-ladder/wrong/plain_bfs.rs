//! Plain BFS from the first word. Its answers are right, but it asks about every word that is
//! nearer than the last one, and so runs out of questions.

use std::collections::{HashSet, VecDeque};

fn main() {
    let words = read_words();
    println!("! {}", ladder_length(&words[0], &words[1]));
}

fn ladder_length(begin: &str, end: &str) -> usize {
    if begin == end {
        return 1;
    }
    let mut queue = VecDeque::from([(begin.to_string(), 1)]);
    let mut seen = HashSet::from([begin.to_string()]);
    while let Some((word, length)) = queue.pop_front() {
        for neighbour in neighbours(&word) {
            if neighbour == end {
                return length + 1;
            }
            if seen.insert(neighbour.clone()) {
                queue.push_back((neighbour, length + 1));
            }
        }
    }
    0
}

fn read_words() -> Vec<String> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("a reply");
    line.split_whitespace().map(String::from).collect()
}

/// Rust flushes stdout at the end of each line, so the interactor gets the question at once.
fn neighbours(word: &str) -> Vec<String> {
    println!("? {word}");
    read_words().split_off(1)
}
