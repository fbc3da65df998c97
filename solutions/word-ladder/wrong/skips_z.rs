//! Wrong: the range of letters leaves out its end, so `z` is never tried.

use std::collections::{HashSet, VecDeque};

#[allow(clippy::almost_complete_range)] // This is the slip, and clippy would have caught it.
pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    if begin_word == end_word {
        return 1;
    }
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let mut unvisited: HashSet<&[u8]> = word_list.iter().map(String::as_bytes).collect();
    unvisited.remove(begin);

    let mut queue = VecDeque::from([(begin, 1)]);
    while let Some((word, length)) = queue.pop_front() {
        let mut candidate = word.to_vec();
        for (position, &original) in word.iter().enumerate() {
            for letter in (b'a'..b'z').filter(|&letter| letter != original) {
                candidate[position] = letter;
                if candidate == end {
                    return length + 1;
                }
                if let Some(next) = unvisited.take(candidate.as_slice()) {
                    queue.push_back((next, length + 1));
                }
            }
            candidate[position] = original;
        }
    }
    0
}
