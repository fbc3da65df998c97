//! Set pruning: try each replacement against a hash set, and remove a word as it is queued.
//!
//! Time O(26·N·L²), space O(N·L).

use crate::trace;
use std::collections::{HashSet, VecDeque};

pub struct Solution;

impl Solution {
    pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
        let mut unvisited: HashSet<&[u8]> = word_list.iter().map(String::as_bytes).collect();
        unvisited.remove(begin_word.as_bytes());

        trace::start!(begin_word);
        let mut queue = VecDeque::from([(begin_word.as_bytes(), 1)]);
        while let Some((word, length)) = queue.pop_front() {
            trace::expand!(word);
            if word == end_word.as_bytes() {
                trace::found!(word, word);
                return length;
            }
            let mut candidate = word.to_vec();
            for (position, &original) in word.iter().enumerate() {
                for letter in b'a'..=b'z' {
                    trace::candidate!();
                    candidate[position] = letter;
                    if let Some(next) = unvisited.take(candidate.as_slice()) {
                        trace::discover!(next, word);
                        queue.push_back((next, length + 1));
                    }
                }
                candidate[position] = original;
            }
        }
        0
    }
}
