//! Adjacency matrix: compare all pairs of words first, and record which are neighbours in a table.
//! The search is then an ordinary one over a graph, and its queue carries only a ladder's length.
//!
//! Follows `pairwise_diff.rs` by separating the graph from the search, at the price of comparing
//! pairs that the search never needs. Time O(N²·L), space O(N²).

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

    let mut adjacent = vec![vec![false; words.len()]; words.len()];
    for first in 0..words.len() {
        for second in 0..first {
            trace::candidate!();
            if one_letter_apart(words[first], words[second]) {
                adjacent[first][second] = true;
                adjacent[second][first] = true;
            }
        }
    }

    let mut visited = vec![false; words.len()];
    visited[BEGIN] = true;
    let mut queue = VecDeque::from([(BEGIN, 1)]);
    while let Some((word, length)) = queue.pop_front() {
        trace::expand!(words[word]);
        for next in 0..words.len() {
            trace::candidate!();
            if visited[next] || !adjacent[word][next] {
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
