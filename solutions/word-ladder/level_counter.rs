//! Level counter: count the words left in this level and the words queued for the next, so that
//! no word has to carry its depth. A visited set leaves the dictionary unchanged.
//!
//! Follows `set_pruning.rs` by doing the same work a level at a time, which is the view that a
//! search from both ends will need. Time O(26·N·L²), space O(N).

use crate::trace;
use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let dictionary: HashSet<&[u8]> = word_list.iter().map(String::as_bytes).collect();
    let mut visited = HashSet::from([begin]);

    let mut queue = VecDeque::from([begin]);
    let mut length = 1;
    let (mut left_in_level, mut in_next_level) = (1, 0);
    while let Some(word) = queue.pop_front() {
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
                let Some(&next) = dictionary.get(candidate.as_slice()) else {
                    continue;
                };
                if visited.insert(next) {
                    trace::discover!(next, word);
                    queue.push_back(next);
                    in_next_level += 1;
                }
            }
            candidate[position] = original;
        }
        left_in_level -= 1;
        if left_in_level == 0 {
            (left_in_level, in_next_level) = (in_next_level, 0);
            length += 1;
        }
    }
    0
}
