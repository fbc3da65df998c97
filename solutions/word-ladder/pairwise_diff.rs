//! Pairwise diff: search breadth first, and find a word's neighbours by comparing it with every
//! word in the dictionary. The queue carries whole ladders, shortest first.
//!
//! Time O(N²·L), space O(N²) at worst, for N words of L letters.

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

    let mut visited = vec![false; words.len()];
    visited[BEGIN] = true;
    let mut queue = VecDeque::from([vec![BEGIN]]);
    while let Some(path) = queue.pop_front() {
        let word = path[path.len() - 1];
        trace::expand!(words[word]);
        for next in 0..words.len() {
            trace::candidate!();
            if visited[next] || !one_letter_apart(words[word], words[next]) {
                continue;
            }
            if next == END {
                trace::found!(words[word], end_word);
                return path.len() as i32 + 1;
            }
            trace::discover!(words[next], words[word]);
            visited[next] = true;
            queue.push_back([path.as_slice(), &[next]].concat());
        }
    }
    0
}

fn one_letter_apart(first: &str, second: &str) -> bool {
    let letters = first.bytes().zip(second.bytes());
    letters.filter(|(left, right)| left != right).count() == 1
}
