//! Set pruning: take each word out of a hash set as it is queued, so the set is both the
//! dictionary and the record of what is still to visit.
//!
//! Improves on `list_lookup.rs` by testing a candidate with one hash lookup, not a scan.
//! Time O(26·N·L²), space O(N).

use crate::trace;
use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let mut unvisited: HashSet<&[u8]> = word_list.iter().map(String::as_bytes).collect();
    unvisited.remove(begin);

    let mut queue = VecDeque::from([(begin, 1)]);
    while let Some((word, length)) = queue.pop_front() {
        trace::expand!(word);
        let mut candidate = word.to_vec();
        for (position, &original) in word.iter().enumerate() {
            for letter in (b'a'..=b'z').filter(|&letter| letter != original) {
                trace::candidate!();
                candidate[position] = letter;
                if candidate == end {
                    trace::found!(word, end);
                    return length + 1;
                }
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
