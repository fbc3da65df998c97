use std::convert::Infallible;

use crate::input::check::conform::check_input;
use crate::input::examples::{GALLERY, MAZES, QUERIES, described, schema_of, stress, text_of};
use crate::input::shrink::shrink;
use crate::input::{Instance, Interface};

fn shrunk(interface: &Interface, tests: Vec<Instance>, fails: impl Fn(&str) -> bool) -> String {
    let mut still_fails = |tests: &[Instance]| {
        check_input(schema_of(interface), tests).unwrap();
        Ok(fails(&text_of(interface, tests)))
    };
    let Ok(smallest) =
        shrink::<Infallible>(schema_of(interface), tests, &mut still_fails, &|| Ok(()));
    text_of(interface, &smallest)
}

#[test]
fn every_format_shrinks_to_a_few_short_lines() {
    for text in GALLERY {
        let interface = described(text);
        for input in stress(&interface, 40).skip(34) {
            let smallest = shrunk(&interface, input.tests, |_| true);
            assert!(
                smallest.lines().count() <= 3 && smallest.len() <= 40,
                "{text}\n{smallest}"
            );
        }
    }
}

#[test]
fn a_failure_shrinks_to_what_it_needs() {
    let third_word_from_end = |text: &str| text.split_whitespace().rev().nth(2).map(String::from);
    type Fails<'a> = &'a dyn Fn(&str) -> bool;
    let cases: [(&str, Fails, &str); 7] = [
        (
            QUERIES,
            &|text| {
                text.lines()
                    .skip(2)
                    .skip_while(|row| !row.starts_with("1 "))
                    .any(|row| row.starts_with("2 "))
            },
            "1 2\n1\n1 1 1\n2 1 1\n",
        ),
        (MAZES, &|text| text.contains("S#"), "1\n1 3\nS#E\n"),
        (
            GALLERY[3],
            &|text| {
                text.lines()
                    .nth(1)
                    .unwrap()
                    .split(' ')
                    .any(|parent| parent != "1")
            },
            "3\n1 2\n",
        ),
        (
            GALLERY[5],
            &|text| text.lines().any(|row| row.split(' ').count() > 3),
            "1\n3 1 2 3\n",
        ),
        (
            GALLERY[11],
            &|text| {
                text.lines().count() == 2
                    && third_word_from_end(text).is_some_and(|word| word == "3")
            },
            "3\n3 1 2\n",
        ),
        (GALLERY[13], &|text| text.contains("[("), "4\n[()]\n"),
        (GALLERY[14], &|text| text.contains("00"), "100\n"),
    ];
    for (text, fails, smallest) in cases {
        let interface = described(text);
        let failing =
            stress(&interface, 600).filter(|input| fails(&text_of(&interface, &input.tests)));
        let results: Vec<String> = failing
            .map(|input| input.tests)
            .step_by(7)
            .take(8)
            .map(|tests| shrunk(&interface, tests, fails))
            .collect();
        assert!(
            !results.is_empty()
                && results
                    .iter()
                    .all(|result| result.len() <= smallest.len() + 2),
            "{results:?}"
        );
    }
}
