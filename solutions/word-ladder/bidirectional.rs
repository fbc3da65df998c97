//! Bidirectional: search from both ends, a level at a time, always growing the smaller frontier.
//! The ladder is complete when one side touches a word that the other has reached.
//!
//! Improves on `wildcard_buckets.rs` by expanding two small balls of words in place of one large
//! one, usually so few that an index would not repay its cost. Time O(26·N·L²), space O(N).

use crate::trace;
use std::collections::HashMap;
use std::mem;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Begin,
    End,
}

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    trace::start!(end_word);
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let listed = word_list.iter().map(|word| (word.as_bytes(), None));
    let mut reached_from: HashMap<&[u8], Option<Side>> = listed.collect();
    reached_from.insert(begin, Some(Side::Begin));
    reached_from.insert(end, Some(Side::End));

    let mut growing = (Side::Begin, vec![begin]);
    let mut waiting = (Side::End, vec![end]);
    let mut length = 1;
    while !growing.1.is_empty() {
        if growing.1.len() > waiting.1.len() {
            mem::swap(&mut growing, &mut waiting);
        }
        let (side, frontier) = &mut growing;
        for word in mem::take(frontier) {
            trace::expand!(word);
            let mut candidate = word.to_vec();
            for (position, &original) in word.iter().enumerate() {
                for letter in (b'a'..=b'z').filter(|&letter| letter != original) {
                    trace::candidate!();
                    candidate[position] = letter;
                    match reached_from.get_key_value(candidate.as_slice()) {
                        Some((&next, None)) => {
                            trace::discover!(next, word);
                            reached_from.insert(next, Some(*side));
                            frontier.push(next);
                        }
                        Some((_, Some(owner))) if owner != side => {
                            trace::found!(word, candidate);
                            return length + 1;
                        }
                        _ => {}
                    }
                }
                candidate[position] = original;
            }
        }
        length += 1;
    }
    0
}
