//! List lookup: spell the 25·L words that are one letter away, and look for each in the list.
//! There are few candidates now, but every one of them costs a scan of the dictionary.
//!
//! Follows `adjacency_list.rs` by making a word's neighbours instead of searching for them, which
//! is slower until the lookup is cheap. Time O(26·N²·L²), space O(N).

use crate::trace;
use std::collections::VecDeque;

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let mut unvisited: Vec<&[u8]> = word_list.iter().map(String::as_bytes).collect();
    unvisited.retain(|&word| word != begin);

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
                if let Some(index) = unvisited.iter().position(|&listed| listed == candidate) {
                    let next = unvisited.swap_remove(index);
                    trace::discover!(next, word);
                    queue.push_back((next, length + 1));
                }
            }
            candidate[position] = original;
        }
    }
    0
}
