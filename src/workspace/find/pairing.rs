//! The one rule that finds an input's answer: it has the input's name, with a word for "answer"
//! in place of a word for "input".

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::discover::is_unremarkable;
use super::test_name::{Role, TestName, extension, role_of, role_of_file};
use crate::results::findings::{PassedOver, WhyPassedOver};

/// Every two names of one pattern are compared, so their number has to be bounded.
const MOST_ALIKE: usize = 100;

/// An input and its answer, by their positions among the names.
#[derive(Clone, Copy)]
pub struct Pair {
    pub input: usize,
    pub answer: Option<usize>,
}

/// The cases that a list of names holds, in the order of their inputs, and the answers left over.
pub struct Pairing {
    pub pairs: Vec<Pair>,
    pub passed_over: Vec<PassedOver>,
}

/// One way to pair two files.
struct AnswerCandidate {
    input: usize,
    answer: usize,
    distance: Distance,
}

/// How far an answer's name is from its input's. The nearest is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    differs_in_letter_case: bool,
    words_changed: usize,
    says_out: bool,
}

/// `names` are paths with `/` between their parts, and `shown` gives one as messages have it.
pub fn pair(names: &[&str], shown: &dyn Fn(usize) -> String) -> Result<Pairing> {
    let mut candidates = candidates(names, shown)?;
    candidates.sort_by_key(|candidate| candidate.distance);
    let mut chosen: Vec<Option<&AnswerCandidate>> = vec![None; names.len()];
    let mut is_second_answer = vec![false; names.len()];
    for candidate in &candidates {
        match chosen[candidate.input].or(chosen[candidate.answer]) {
            None => {
                chosen[candidate.input] = Some(candidate);
                chosen[candidate.answer] = Some(candidate);
            }
            Some(taken) if taken.distance == candidate.distance => bail!(
                "two pairings are possible: {} with {}, or {} with {}; rename or remove one of these files",
                shown(taken.input),
                shown(taken.answer),
                shown(candidate.input),
                shown(candidate.answer)
            ),
            Some(taken) => {
                is_second_answer[candidate.answer] |=
                    candidate.distance.says_out && !taken.distance.says_out;
            }
        }
    }
    let mut pairs = Vec::new();
    let (mut second_answers, mut lone_answers) = (Vec::new(), Vec::new());
    for (at, name) in names.iter().enumerate() {
        if let Some(taken) = chosen[at] {
            let answer = Some(taken.answer);
            pairs.extend((taken.input == at).then_some(Pair { input: at, answer }));
            continue;
        }
        match role_of_file(name) {
            _ if is_unremarkable(name.as_ref()) => {}
            _ if is_second_answer[at] => second_answers.push(shown(at)),
            Some(Role::Input) => pairs.push(Pair {
                input: at,
                answer: None,
            }),
            Some(Role::Answer | Role::Output) => lone_answers.push(shown(at)),
            None => {}
        }
    }
    let passed_over = [
        PassedOver::of(WhyPassedOver::SecondAnswer, second_answers),
        PassedOver::of(WhyPassedOver::AnswerWithoutInput, lone_answers),
    ];
    Ok(Pairing {
        pairs,
        passed_over: passed_over.into_iter().flatten().collect(),
    })
}

fn candidates(names: &[&str], shown: &dyn Fn(usize) -> String) -> Result<Vec<AnswerCandidate>> {
    let mut alike: BTreeMap<String, Vec<(usize, TestName)>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate() {
        // Polygon's `01` is an input that has no word to say so.
        let is_bare = extension(name).is_empty()
            && name.ends_with(char::is_numeric)
            && role_of_file(name).is_none_or(|role| role == Role::Input);
        let as_input = is_bare.then(|| TestName::read(&format!("{name}.in")));
        for reading in TestName::read(name).into_iter().chain(as_input.flatten()) {
            let group = alike.entry(reading.pattern.to_lowercase()).or_default();
            group.push((at, reading));
            if group.len() > MOST_ALIKE {
                bail!("more than {MOST_ALIKE} files are named like {}", shown(at));
            }
        }
    }
    let mut candidates = Vec::new();
    // An extension outweighs the other words: `out.in` is an input, and `in.out` is not.
    let by_extension = |at: usize| role_of(&extension(names[at]).to_ascii_lowercase());
    for group in alike.values() {
        for (input, input_name) in group {
            for (answer, answer_name) in group {
                if by_extension(*input).is_none_or(|role| role == Role::Input)
                    && by_extension(*answer) != Some(Role::Input)
                    && let Some(distance) = distance(input_name, answer_name)
                {
                    candidates.push(AnswerCandidate {
                        input: *input,
                        answer: *answer,
                        distance,
                    });
                }
            }
        }
    }
    Ok(candidates)
}

/// Gives `None` unless the second of two names of one pattern can be the answer to the first.
fn distance(input: &TestName, answer: &TestName) -> Option<Distance> {
    let both = input.marks.iter().zip(&answer.marks);
    let changes: Vec<(Role, Role)> = (both.filter(|(from, to)| from != to))
        .map(|(from, to)| (from.0, to.0))
        .collect();
    let is_answer = !changes.is_empty()
        && (changes.iter()).all(|(from, to)| *from == Role::Input && *to != Role::Input);
    is_answer.then(|| Distance {
        differs_in_letter_case: input.pattern != answer.pattern,
        words_changed: changes.len(),
        says_out: changes.iter().all(|(_, to)| *to == Role::Output),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `input>answer`, a second answer as `!answer`, and one with no input as `?answer`.
    fn paired(names: &str) -> Result<String> {
        let names: Vec<&str> = names.split(' ').collect();
        let pairing = pair(&names, &|at| names[at].into())?;
        let mut found = Vec::from_iter(pairing.pairs.iter().map(|pair| {
            let answer = pair.answer.map_or("", |answer| names[answer]);
            format!("{}>{answer}", names[pair.input])
        }));
        for record in pairing.passed_over {
            let sign = if record.is_doubt() { '?' } else { '!' };
            found.extend(record.files.iter().map(|file| format!("{sign}{file}")));
        }
        Ok(found.join(" "))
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
            "input2.txt>output2.txt",
            "01>01.a",
            "t1>t1.a",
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
    fn half_a_pair_is_a_case_or_a_doubt() {
        for (names, found) in [
            ("input.py output.py in.png main.txt lib in/README", ""),
            ("input3.txt output4.txt", "input3.txt> ?output4.txt"),
            ("in/0000.txt 01 I.2", "in/0000.txt> 01> I.2>"),
            ("in1.out out1.out", "?in1.out ?out1.out"),
            ("in.in out.in in.ans", "in.in>in.ans out.in>"),
        ] {
            assert_eq!(paired(names).unwrap(), found);
        }
    }

    #[test]
    fn ans_beats_out_and_any_other_choice_is_an_error() {
        for (names, cases) in [
            ("1.in 1.out 1.ans", "1.in>1.ans !1.out"),
            ("in1.txt out1.txt ans1.txt", "in1.txt>ans1.txt !out1.txt"),
            ("A.in a.in a.ans", "A.in> a.in>a.ans"),
        ] {
            assert_eq!(paired(names).unwrap(), cases);
        }
        for names in [
            "1.in 1.sol 1.a",
            "in1.txt out1.txt output1.txt",
            "in1.txt input1.txt out1.txt",
            "in1.txt inp1.txt ans1.txt sol1.txt",
        ] {
            let error = paired(names).unwrap_err().to_string();
            assert!(error.starts_with("two pairings are possible"), "{names}");
        }
    }
}
