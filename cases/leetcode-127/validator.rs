//! The one rule that the constraints cannot state.

pub fn validate(begin_word: &str, end_word: &str, _word_list: &[String]) -> bool {
    begin_word != end_word
}
