//! Wrong: the level-counter search, with no thought for equal words. It walks away from the word
//! and back, answering 3, or finds no neighbour and answers 0.

use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let dictionary: HashSet<&[u8]> = word_list.iter().map(String::as_bytes).collect();
    let mut visited = HashSet::from([begin]);

    let mut queue = VecDeque::from([begin]);
    let mut length = 1;
    let (mut left_in_level, mut in_next_level) = (1, 0);
    while let Some(word) = queue.pop_front() {
        let mut candidate = word.to_vec();
        for (position, &original) in word.iter().enumerate() {
            for letter in (b'a'..=b'z').filter(|&letter| letter != original) {
                candidate[position] = letter;
                if candidate == end {
                    return length + 1;
                }
                let Some(&next) = dictionary.get(candidate.as_slice()) else {
                    continue;
                };
                if visited.insert(next) {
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
