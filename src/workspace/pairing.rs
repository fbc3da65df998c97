//! The one rule that finds an input's answer: it has the input's name, with a word for "answer"
//! in place of a word for "input".

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::omission::Omission;
use super::test_name::{
    Role, TestName, case_name, extension, has_extension, is_bare_number, role_of,
};
use crate::model::text::{counted, listed};

/// Every two names of one pattern are compared, so their number has to be bounded.
const MOST_ALIKE: usize = 100;

/// An input and its answer, by their positions among the names.
#[derive(Clone, Copy)]
pub struct Pair {
    pub input: usize,
    pub answer: Option<usize>,
}

/// The cases that a list of names holds.
pub struct Pairing {
    /// These are in the order of their inputs.
    pub pairs: Vec<Pair>,
    /// Each is an answer that was not taken, with the one that was taken in its place.
    pub rivals: Vec<Rival>,
}

/// Two answers to one input, by their positions among the names.
pub struct Rival {
    pub taken: usize,
    pub left: usize,
}

/// One way to pair two files.
struct Candidate {
    input: usize,
    answer: usize,
    fit: Fit,
}

/// How well two names go together. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// `NAME.in` goes with `NAME.ans`, or else `NAME.out`, whatever else is there.
    is_unconventional: bool,
    differs_in_letter_case: bool,
    /// `in` goes with `out`, and `input` with `output`, where a folder has both.
    differs_in_style: bool,
    may_be_own_output: bool,
}

/// `names` are paths with `/` between their parts, and `shown` gives one as messages have it.
/// A `.in` file is a case even with no answer. Two pairings that are as good are an error.
pub fn pair(names: &[&str], shown: &dyn Fn(usize) -> String) -> Result<Pairing> {
    let mut candidates = candidates(names, shown)?;
    candidates.sort_by_key(|candidate| candidate.fit);
    let mut chosen: Vec<Option<&Candidate>> = vec![None; names.len()];
    for candidate in &candidates {
        let holders = [chosen[candidate.input], chosen[candidate.answer]];
        if holders.iter().all(Option::is_none) {
            chosen[candidate.input] = Some(candidate);
            chosen[candidate.answer] = Some(candidate);
        }
    }
    let mut rivals = Vec::new();
    for other in &candidates {
        match (chosen[other.input], chosen[other.answer]) {
            (Some(taken), None) if taken.input == other.input => {
                let is_surer = !taken.fit.may_be_own_output && other.fit.may_be_own_output;
                if !is_surer && !taken.fit.clearly_beats(other.fit) {
                    return Err(ambiguity(taken, other, shown));
                }
                rivals.push(Rival {
                    taken: taken.answer,
                    left: other.answer,
                });
            }
            (None, Some(taken))
                if taken.answer == other.answer && !taken.fit.clearly_beats(other.fit) =>
            {
                return Err(ambiguity(taken, other, shown));
            }
            (Some(first), Some(second))
                if !std::ptr::eq(first, second) && other.fit <= first.fit.min(second.fit) =>
            {
                return Err(ambiguity(first, other, shown));
            }
            _ => {}
        }
    }
    let pairs = (0..names.len()).filter_map(|input| {
        let taken = chosen[input].filter(|taken| taken.input == input);
        let answer = taken.map(|taken| taken.answer);
        (answer.is_some() || has_extension(names[input], &["in"])).then_some(Pair { input, answer })
    });
    Ok(Pairing {
        pairs: pairs.collect(),
        rivals,
    })
}

impl Pairing {
    /// What to say of the answers that were not taken.
    pub fn omission(&self, shown: &dyn Fn(usize) -> String) -> Option<Omission> {
        let choices: Vec<String> = (self.rivals.iter())
            .map(|rival| format!("{} for {}", shown(rival.left), shown(rival.taken)))
            .collect();
        (!choices.is_empty()).then(|| Omission {
            message: format!(
                "passed over {} where two could be an input's answer: {}",
                counted(choices.len(), "file"),
                listed(&choices)
            ),
            files: self.rivals.iter().map(|rival| shown(rival.left)).collect(),
        })
    }
}

impl Fit {
    fn clearly_beats(self, other: Fit) -> bool {
        (self.is_unconventional, self.differs_in_letter_case)
            < (other.is_unconventional, other.differs_in_letter_case)
    }
}

fn ambiguity(
    first: &Candidate,
    second: &Candidate,
    shown: &dyn Fn(usize) -> String,
) -> anyhow::Error {
    anyhow::anyhow!(
        "two pairings are possible: {} with {}, or {} with {}; rename or remove one of these files",
        shown(first.input),
        shown(first.answer),
        shown(second.input),
        shown(second.answer)
    )
}

fn candidates(names: &[&str], shown: &dyn Fn(usize) -> String) -> Result<Vec<Candidate>> {
    let mut alike: BTreeMap<String, Vec<(usize, TestName)>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate() {
        let as_input = is_bare_number(name).then(|| TestName::read(&format!("{name}.in")));
        for reading in TestName::read(name).into_iter().chain(as_input.flatten()) {
            let group = alike.entry(reading.pattern.to_lowercase()).or_default();
            group.push((at, reading));
            if group.len() > MOST_ALIKE {
                bail!("more than {MOST_ALIKE} files are named like {}", shown(at));
            }
        }
    }
    let mut candidates = Vec::new();
    for (pattern, group) in &alike {
        let mut found = Vec::new();
        for (input, input_name) in group {
            for (answer, answer_name) in group {
                let fit = fit([names[*input], names[*answer]], input_name, answer_name);
                found.extend(fit.map(|fit| Candidate {
                    input: *input,
                    answer: *answer,
                    fit,
                }));
            }
        }
        // A litter of `in.txt`, `out.txt` and `output.txt` is no reason to stop the other tests.
        if found.len() > 1 && ["\0", "\0.txt"].contains(&&**pattern) {
            found.retain(|candidate| !candidate.fit.may_be_own_output);
        }
        candidates.append(&mut found);
    }
    Ok(candidates)
}

/// Gives `None` unless the second of two names of one pattern can be the answer to the first.
fn fit([input_path, answer_path]: [&str; 2], input: &TestName, answer: &TestName) -> Option<Fit> {
    let both = input.marks.iter().zip(&answer.marks);
    let changes: Vec<_> = both.filter(|(from, to)| from != to).collect();
    // An extension outweighs the other words: `out.in` is an input, and `in.out` is not.
    let input_extension = role_of(&extension(input_path).to_ascii_lowercase());
    let is_answer = !changes.is_empty()
        && (changes.iter()).all(|(from, to)| from.role == Role::Input && to.role != Role::Input)
        && input_extension.is_none_or(|role| role == Role::Input)
        && !has_extension(answer_path, &["in"])
        && !(is_bare_number(answer_path) && answer.pattern.ends_with('\0'));
    let is_conventional = has_extension(input_path, &["in"])
        && has_extension(answer_path, &["ans", "out"])
        && case_name(input_path) == case_name(answer_path);
    let is_short = |word: &str| word.len() <= "out".len();
    is_answer.then(|| Fit {
        is_unconventional: !is_conventional,
        differs_in_letter_case: input.pattern != answer.pattern,
        differs_in_style: (changes.iter())
            .any(|(from, to)| is_short(&from.word) != is_short(&to.word)),
        may_be_own_output: changes.iter().all(|(_, to)| to.role == Role::Output),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `input>answer`, and each answer that was not taken as `!answer`.
    fn paired(names: &str) -> Result<String> {
        let names: Vec<&str> = names.split(' ').collect();
        let pairing = pair(&names, &|at| names[at].into())?;
        let cases = pairing.pairs.iter().map(|pair| {
            let answer = pair.answer.map_or("", |answer| names[answer]);
            format!("{}>{answer}", names[pair.input])
        });
        let left = (pairing.rivals.iter()).map(|rival| format!("!{}", names[rival.left]));
        Ok(cases.chain(left).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn every_layout_pairs_alone_and_among_the_others() {
        let layouts = [
            "1.in>1.ans",
            "2.in>2.out",
            "3.in>3.sol",
            "4.in>4.a",
            "5.IN>5.OUT",
            "Six.in>six.out",
            "7.in.txt>7.out.txt",
            "in/x.in>out/x.out",
            "in/x.txt>out/x.txt",
            "in/in9.txt>out/in9.txt",
            "in/sol_killer.txt>out/sol_killer.txt",
            "in_1.txt>out_1.txt",
            "in1.txt>ans1.txt",
            "input1.txt>output1.txt",
            "01>01.a",
            "in/02>out/02",
            "a_input0.txt>a_output0.txt",
            "I.1>O.1",
            "a.in>a.out",
            "i.in>i.out",
            "o.in>o.out",
            "input/input00.txt>output/output00.txt",
            "sampleInput2.txt>sampleOutput2.txt",
            "8/input.txt>8/expected_output.txt",
            "task.in.1a>task.out.1a",
        ];
        let all = layouts.join(" ");
        for layout in layouts.into_iter().chain([&*all]) {
            assert_eq!(paired(&layout.replace('>', " ")).unwrap(), layout);
        }
    }

    #[test]
    fn what_is_no_pair_is_left() {
        for names in [
            "input.py output.py",
            "in.png out.png",
            "input3.txt output4.txt",
            "main.txt mout.txt",
            "lib lib.a",
            "input.txt out.txt output.txt",
            "in1.out out1.out",
        ] {
            assert_eq!(paired(names).unwrap(), "", "{names}");
        }
        assert_eq!(paired("in.in out.in").unwrap(), "in.in> out.in>");
    }

    #[test]
    fn a_second_answer_is_named_or_is_an_error() {
        for (names, cases) in [
            ("1.in 1.out 1.ans", "1.in>1.ans !1.out"),
            ("1.in 1.sol 1.out", "1.in>1.out !1.sol"),
            ("in1.txt out1.txt ans1.txt", "in1.txt>ans1.txt !out1.txt"),
            ("A.in a.in a.ans", "A.in> a.in>a.ans"),
        ] {
            assert_eq!(paired(names).unwrap(), cases);
        }
        for names in [
            "1.in 1.sol 1.a",
            "in1.txt out1.txt output1.txt",
            "input1.txt output1.txt ans1.txt",
            "in1.txt input1.txt out1.txt",
            "in1.txt inp1.txt ans1.txt sol1.txt",
        ] {
            let error = paired(names).unwrap_err().to_string();
            assert!(error.starts_with("two pairings are possible"), "{names}");
        }
    }
}
