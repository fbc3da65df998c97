//! Strings that must match a regular expression, or be balanced brackets. Each knows which letters
//! may come next at a given length, so that such a string is built and never searched for.

use std::collections::HashMap;
use std::sync::Arc;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};

use super::alphabet::Alphabet;

const LARGEST_AUTOMATON: usize = 4 << 20;
const MOST_STATES: usize = 2000;
const MOST_LETTERS: usize = 500;
const TOO_INTRICATE: &str =
    "this pattern is too intricate to make strings from; state lengths with len()";
const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

/// The form of a whole string.
#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Regular(Arc<Regular>),
    /// The alphabet's brackets are balanced, and its other letters may stand anywhere.
    Brackets(Alphabet),
}

/// A regular expression, and the same as a table over the letters that inputs are made of.
#[derive(Debug)]
pub struct Regular {
    written: String,
    whole: regex::Regex,
    alphabet: Alphabet,
    /// For each state, this has the letters that lead on from it, each with the next state.
    moves: Vec<Vec<(char, usize)>>,
    /// For each number of letters, this says from which states just that many can end a match.
    can_end: Vec<Vec<bool>>,
    /// After its last entry, `can_end` repeats from this one.
    repeats_from: usize,
}

impl PartialEq for Regular {
    fn eq(&self, other: &Regular) -> bool {
        self.written == other.written && self.alphabet == other.alphabet
    }
}

impl Pattern {
    /// With no alphabet, strings are made of visible ASCII and the letters of the expression.
    pub fn regular(written: &str, alphabet: Option<&Alphabet>) -> Result<Pattern, String> {
        // The expression is tried alone first, since `a)(b` would pass inside the brackets.
        regex::Regex::new(written).map_err(complaint)?;
        let anchored = format!("^(?:{written})$");
        let whole = regex::Regex::new(&anchored).map_err(complaint)?;
        let mut letters =
            alphabet.map_or_else(|| usual_letters(written), |own| own.letters().into());
        letters.truncate(MOST_LETTERS);
        let (moves, ends) = tabulate(&anchored, &letters).ok_or(TOO_INTRICATE)?;
        let (can_end, repeats_from) = endings(&moves, ends).ok_or(TOO_INTRICATE)?;
        let is_live = |state: usize| can_end.iter().any(|ends| ends[state]);
        letters.retain(|letter| {
            moves
                .iter()
                .flatten()
                .any(|(own, to)| own == letter && is_live(*to))
        });
        let alphabet =
            Alphabet::of(letters).ok_or("no string with a letter in it matches this pattern")?;
        Ok(Pattern::Regular(Arc::new(Regular {
            written: written.into(),
            whole,
            alphabet,
            moves,
            can_end,
            repeats_from,
        })))
    }

    pub fn brackets(alphabet: &Alphabet) -> Result<Pattern, String> {
        let is_whole =
            |(open, close): &(char, char)| alphabet.contains(*open) == alphabet.contains(*close);
        if !PAIRS.iter().all(is_whole)
            || !alphabet
                .letters()
                .iter()
                .any(|letter| closer(*letter).is_some())
        {
            return Err(format!(
                "brackets need an alphabet with both of each pair, such as \"()[]\", but it is \"{alphabet}\""
            ));
        }
        Ok(Pattern::Brackets(alphabet.clone()))
    }

    pub fn alphabet(&self) -> &Alphabet {
        match self {
            Pattern::Regular(regular) => &regular.alphabet,
            Pattern::Brackets(alphabet) => alphabet,
        }
    }

    /// What is wrong with the text, if anything is.
    pub fn fault(&self, text: &str) -> Option<String> {
        match self {
            Pattern::Regular(regular) => (!regular.whole.is_match(text))
                .then(|| format!("does not match /{}/", regular.written)),
            Pattern::Brackets(_) => {
                let mut waiting = Vec::new();
                let closes_rightly = text.chars().all(|letter| {
                    waiting.extend(closer(letter));
                    !is_closer(letter) || waiting.pop() == Some(letter)
                });
                (!closes_rightly || !waiting.is_empty()).then(|| "is not balanced brackets".into())
            }
        }
    }

    pub fn allows_length(&self, length: usize) -> bool {
        match self {
            Pattern::Regular(regular) => regular.can_end(length)[0],
            Pattern::Brackets(alphabet) => length.is_multiple_of(2) || has_other_letters(alphabet),
        }
    }

    /// The allowed length in `low..=high` that is nearest to `wish`, with a shorter one first.
    pub fn nearest_length(&self, wish: i64, (low, high): (i64, i64)) -> Option<i64> {
        let (reach, longest) = match self {
            Pattern::Regular(regular) => (regular.can_end.len() as i64, self.longest()),
            Pattern::Brackets(_) => (1, None),
        };
        let high = longest.map_or(high, |longest| high.min(longest));
        let wish = wish.min(high).max(low);
        let near = (0..=reach).flat_map(|step| [wish - step, wish.saturating_add(step)]);
        near.filter(|length| (low.max(0)..=high).contains(length))
            .find(|length| self.allows_length(*length as usize))
    }

    /// Gives `None` if there is no end to the lengths that it allows.
    pub fn longest(&self) -> Option<i64> {
        let Pattern::Regular(regular) = self else {
            return None;
        };
        let longest = regular.can_end.iter().rposition(|ends| ends[0])?;
        (longest < regular.repeats_from).then_some(longest as i64)
    }

    /// Keeps each letter after which the rest can still be right, and replaces any other with one
    /// of those that can. `choose(n)` is a number under `n`. The length must be an allowed one.
    pub fn mend(&self, letters: &mut [char], choose: &mut dyn FnMut(usize) -> usize) {
        let length = letters.len();
        let mut state = 0;
        let mut waiting: Vec<char> = Vec::new();
        for (at, letter) in letters.iter_mut().enumerate() {
            let left = length - at - 1;
            match self {
                Pattern::Regular(regular) => {
                    let can_end = regular.can_end(left);
                    let allowed = regular.moves[state].iter().filter(|(_, to)| can_end[*to]);
                    let kept = allowed.clone().find(|(own, _)| own == letter);
                    let chosen = kept.or_else(|| allowed.clone().nth(choose(allowed.count())));
                    (*letter, state) = chosen.copied().unwrap_or((*letter, state));
                }
                Pattern::Brackets(alphabet) => {
                    let may_stand = |letter: &char| match closer(*letter) {
                        Some(_) => left > waiting.len(),
                        None if is_closer(*letter) => waiting.last() == Some(letter),
                        None => left >= waiting.len(),
                    };
                    if is_closer(*letter) {
                        *letter = waiting.last().copied().unwrap_or(*letter);
                    }
                    if !may_stand(letter) {
                        let allowed = alphabet.letters().iter().copied().filter(may_stand);
                        *letter = allowed
                            .clone()
                            .nth(choose(allowed.count()))
                            .unwrap_or(*letter);
                    }
                    waiting.pop_if(|last| last == letter);
                    waiting.extend(closer(*letter));
                }
            }
        }
    }
}

impl Regular {
    fn can_end(&self, letters: usize) -> &[bool] {
        let period = self.can_end.len() - self.repeats_from;
        match letters.checked_sub(self.repeats_from) {
            Some(beyond) => &self.can_end[self.repeats_from + beyond % period],
            None => &self.can_end[letters],
        }
    }
}

/// The simplest come first. A space is among them only where the expression has one.
fn usual_letters(written: &str) -> Vec<char> {
    let plain = ('a'..='z').chain('A'..='Z').chain('0'..='9');
    let marks = ('!'..='~').filter(|letter| !letter.is_ascii_alphanumeric());
    let own = written
        .chars()
        .filter(|letter| !letter.is_ascii_graphic() && !letter.is_control());
    plain
        .chain(marks)
        .chain(std::collections::BTreeSet::from_iter(own))
        .collect()
}

type Moves = Vec<Vec<(char, usize)>>;

/// The moves from each state that the letters can reach, and whether a match may end there.
fn tabulate(anchored: &str, letters: &[char]) -> Option<(Moves, Vec<bool>)> {
    let config = dense::Config::new()
        .start_kind(StartKind::Anchored)
        .match_kind(MatchKind::All)
        .dfa_size_limit(Some(LARGEST_AUTOMATON))
        .determinize_size_limit(Some(LARGEST_AUTOMATON));
    let automaton = dense::Builder::new()
        .configure(config)
        .build(anchored)
        .ok()?;
    let first = automaton
        .start_state(&start::Config::new().anchored(Anchored::Yes))
        .ok()?;
    let mut states = vec![first];
    let mut numbers = HashMap::from([(first, 0)]);
    let mut moves = Vec::new();
    while let Some(&state) = states.get(moves.len()) {
        let mut from_here = Vec::new();
        for letter in letters {
            let bytes = letter.to_string().into_bytes().into_iter();
            let next = bytes.fold(state, |state, byte| automaton.next_state(state, byte));
            if !automaton.is_dead_state(next) {
                let number = *numbers.entry(next).or_insert(states.len());
                if number == states.len() {
                    states.push(next);
                }
                from_here.push((*letter, number));
            }
        }
        moves.push(from_here);
        if states.len() > MOST_STATES {
            return None;
        }
    }
    let ends = states
        .iter()
        .map(|state| automaton.is_match_state(automaton.next_eoi_state(*state)));
    Some((moves, ends.collect()))
}

/// `Regular::can_end` and `Regular::repeats_from`, given the states at which a match may end.
fn endings(moves: &Moves, ends: Vec<bool>) -> Option<(Vec<Vec<bool>>, usize)> {
    let mut can_end = vec![ends];
    let mut seen = HashMap::new();
    loop {
        let last = can_end[can_end.len() - 1].clone();
        let next = moves
            .iter()
            .map(|from| from.iter().any(|(_, to)| last[*to]))
            .collect();
        seen.insert(last, can_end.len() - 1);
        match seen.get(&next) {
            Some(earlier) => return Some((can_end, *earlier)),
            None if can_end.len() > MOST_STATES => return None,
            None => can_end.push(next),
        }
    }
}

fn complaint(error: regex::Error) -> String {
    let error = error.to_string();
    let reason = error.lines().last().unwrap_or_default();
    format!(
        "this pattern cannot be read: {}",
        reason.trim_start_matches("error: ")
    )
}

fn closer(letter: char) -> Option<char> {
    PAIRS
        .iter()
        .find(|(open, _)| *open == letter)
        .map(|pair| pair.1)
}

fn is_closer(letter: char) -> bool {
    PAIRS.iter().any(|(_, close)| *close == letter)
}

fn has_other_letters(alphabet: &Alphabet) -> bool {
    (alphabet.letters().iter()).any(|letter| closer(*letter).is_none() && !is_closer(*letter))
}
