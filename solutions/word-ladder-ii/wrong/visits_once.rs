//! Wrong: lets only the first ladder that reaches a word go on through it, as a search for one
//! ladder would. Ladders that join before the end are lost.

use std::collections::HashSet;

pub struct Solution;

impl Solution {
    pub fn find_ladders(
        begin_word: &str,
        end_word: &str,
        word_list: &[String],
    ) -> Vec<Vec<String>> {
        let mut visited = HashSet::from([begin_word]);
        let mut ladders = vec![vec![begin_word.to_owned()]];
        let mut complete = Vec::new();
        while complete.is_empty() && !ladders.is_empty() {
            for ladder in std::mem::take(&mut ladders) {
                let word = &ladder[ladder.len() - 1];
                for next in word_list.iter().filter(|next| one_letter_apart(word, next)) {
                    let longer = [ladder.clone(), vec![next.clone()]].concat();
                    if next == end_word {
                        complete.push(longer);
                    } else if visited.insert(next) {
                        ladders.push(longer);
                    }
                }
            }
        }
        complete
    }
}

fn one_letter_apart(first: &str, second: &str) -> bool {
    let letters = first.bytes().zip(second.bytes());
    letters.filter(|(left, right)| left != right).count() == 1
}
