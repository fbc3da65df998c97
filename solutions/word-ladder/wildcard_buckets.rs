//! Wildcard buckets: file each word under its L patterns, so that `hot` is under `*ot`, `h*t` and
//! `ho*`. A word's neighbours are the other words in its buckets.
//!
//! Improves on `level_counter.rs` by making L lookups for a word, not 25·L, though it must index
//! the whole dictionary first. Time O(N·L²), space O(N·L²).

use crate::trace;
use std::collections::{HashMap, HashSet, VecDeque};

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let mut buckets: HashMap<Vec<u8>, Vec<&[u8]>> = HashMap::new();
    for word in word_list.iter().map(String::as_bytes).chain([end]) {
        for pattern in patterns(word) {
            trace::candidate!();
            buckets.entry(pattern).or_default().push(word);
        }
    }
    let mut visited = HashSet::from([begin]);

    let mut queue = VecDeque::from([begin]);
    let mut length = 1;
    let (mut left_in_level, mut in_next_level) = (1, 0);
    while let Some(word) = queue.pop_front() {
        trace::expand!(word);
        for pattern in patterns(word) {
            // One visit queues all of a bucket, so it is never needed again.
            for next in buckets.remove(&pattern).unwrap_or_default() {
                trace::candidate!();
                if next == end {
                    trace::found!(word, end);
                    return length + 1;
                }
                if visited.insert(next) {
                    trace::discover!(next, word);
                    queue.push_back(next);
                    in_next_level += 1;
                }
            }
        }
        left_in_level -= 1;
        if left_in_level == 0 {
            (left_in_level, in_next_level) = (in_next_level, 0);
            length += 1;
        }
    }
    0
}

fn patterns(word: &[u8]) -> impl Iterator<Item = Vec<u8>> + '_ {
    (0..word.len()).map(move |position| {
        let mut pattern = word.to_vec();
        pattern[position] = b'*';
        pattern
    })
}
