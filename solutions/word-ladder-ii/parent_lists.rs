//! Parent lists: search a level at a time, noting every word of the level before that leads to
//! each new word. The ladders are then read backwards from the end.
//!
//! Time O(N²·L) and the size of the answer.

use std::collections::HashMap;

type Parents<'a> = HashMap<&'a str, Vec<&'a str>>;

pub struct Solution;

impl Solution {
    pub fn find_ladders(
        begin_word: &str,
        end_word: &str,
        word_list: &[String],
    ) -> Vec<Vec<String>> {
        let mut parents = Parents::from([(begin_word, Vec::new())]);
        let mut level = vec![begin_word];
        while !parents.contains_key(end_word) {
            let mut next_level = Vec::new();
            for next in word_list.iter().map(String::as_str) {
                let mut leading_here = level.clone();
                leading_here.retain(|word| one_letter_apart(word, next));
                if !leading_here.is_empty() && !parents.contains_key(next) {
                    parents.insert(next, leading_here);
                    next_level.push(next);
                }
            }
            if next_level.is_empty() {
                return Vec::new();
            }
            level = next_level;
        }
        ladders_to(end_word, &parents)
    }
}

fn ladders_to(word: &str, parents: &Parents) -> Vec<Vec<String>> {
    if parents[word].is_empty() {
        return vec![vec![word.to_owned()]];
    }
    parents[word]
        .iter()
        .flat_map(|parent| ladders_to(parent, parents))
        .map(|ladder| [ladder, vec![word.to_owned()]].concat())
        .collect()
}

fn one_letter_apart(first: &str, second: &str) -> bool {
    let letters = first.bytes().zip(second.bytes());
    letters.filter(|(left, right)| left != right).count() == 1
}
