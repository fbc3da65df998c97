//! Bidirectional BFS: grow the smaller of the two frontiers by one level, until they touch.
//!
//! With b neighbours a word and a ladder of d steps, it asks about b^(d/2) questions from each
//! end, where a search from one end asks about b^d.

use std::collections::HashSet;

fn main() {
    let words = read_words();
    println!("! {}", ladder_length(&words[0], &words[1]));
}

fn ladder_length(begin: &str, end: &str) -> usize {
    if begin == end {
        return 1;
    }
    let mut near = vec![begin.to_string()];
    let mut far = vec![end.to_string()];
    let mut seen = HashSet::from([begin.to_string(), end.to_string()]);
    let mut length = 2;
    while !near.is_empty() {
        let mut next = Vec::new();
        for neighbour in near.iter().flat_map(|word| neighbours(word)) {
            if far.contains(&neighbour) {
                return length;
            }
            if seen.insert(neighbour.clone()) {
                next.push(neighbour);
            }
        }
        near = next;
        if near.len() > far.len() {
            std::mem::swap(&mut near, &mut far);
        }
        length += 1;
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
