//! What the tuned solver is measured against, besides the other steps of the lesson.

use pathfinding::directed::bfs::bfs_bidirectional;
use std::collections::HashSet;

/// The `pathfinding` crate's search, finding neighbours as `bidirectional.rs` does.
pub fn pathfinding_bidirectional(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    let (begin, end) = (begin_word.as_bytes(), end_word.as_bytes());
    let listed = word_list.iter().map(String::as_bytes);
    let dictionary: HashSet<&[u8]> = listed.chain([begin, end]).collect();
    let neighbours = |word: &&[u8]| {
        let mut found: Vec<&[u8]> = Vec::new();
        let mut candidate = word.to_vec();
        for (position, &original) in word.iter().enumerate() {
            for letter in (b'a'..=b'z').filter(|&letter| letter != original) {
                candidate[position] = letter;
                found.extend(dictionary.get(candidate.as_slice()));
            }
            candidate[position] = original;
        }
        found
    };
    bfs_bidirectional(&begin, &end, neighbours, neighbours).map_or(0, |ladder| ladder.len() as i32)
}

/// The floor: it solves nothing, and only adds up the letters of the dictionary.
pub fn read_every_letter(_begin_word: &str, _end_word: &str, word_list: &[String]) -> i32 {
    let letters = word_list.iter().flat_map(|word| word.bytes());
    letters.map(i32::from).fold(0, i32::wrapping_add)
}
