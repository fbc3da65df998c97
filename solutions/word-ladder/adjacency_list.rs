//! Adjacency list: compare all pairs of words first, and keep a list of each word's neighbours.
//! The search is now quick, but building the graph is still quadratic.
//!
//! Improves on `adjacency_matrix.rs` by storing and visiting only the E edges that exist.
//! Time O(N²·L), space O(N + E).

use crate::trace;
use std::collections::VecDeque;

const BEGIN: usize = 0;
const END: usize = 1;

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    let mut words = vec![begin_word, end_word];
    let listed = word_list.iter().map(String::as_str);
    words.extend(listed.filter(|&word| word != begin_word && word != end_word));

    let mut neighbours = vec![Vec::new(); words.len()];
    for first in 0..words.len() {
        for second in 0..first {
            trace::candidate!();
            if one_letter_apart(words[first], words[second]) {
                neighbours[first].push(second);
                neighbours[second].push(first);
            }
        }
    }

    let mut visited = vec![false; words.len()];
    visited[BEGIN] = true;
    let mut queue = VecDeque::from([(BEGIN, 1)]);
    while let Some((word, length)) = queue.pop_front() {
        trace::expand!(words[word]);
        for &next in &neighbours[word] {
            trace::candidate!();
            if visited[next] {
                continue;
            }
            if next == END {
                trace::found!(words[word], end_word);
                return length + 1;
            }
            trace::discover!(words[next], words[word]);
            visited[next] = true;
            queue.push_back((next, length + 1));
        }
    }
    0
}

fn one_letter_apart(first: &str, second: &str) -> bool {
    let letters = first.bytes().zip(second.bytes());
    letters.filter(|(left, right)| left != right).count() == 1
}
