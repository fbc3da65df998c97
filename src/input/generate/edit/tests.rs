use std::collections::HashSet;

use super::*;
use crate::input::check::conform::check_input;
use crate::input::examples::{self, GALLERY, VARIED, arbitrary_schemas, described, schema_of};
use crate::input::generate::{Scale, generate};

const GROWTH: EditRoom = EditRoom {
    length: 12,
    main: i64::MAX,
};

/// The texts of many edits of one input.
fn edits(description: &str, text: &str, hints: &Hints) -> HashSet<String> {
    let interface = described(description);
    let input = examples::read(&interface, text).unwrap();
    let editor = Editor::new(schema_of(&interface), hints);
    let edited =
        (0..5000).filter_map(|stream| editor.edit(&input, &mut Rng::new(1, stream), GROWTH));
    edited
        .map(|tests| examples::text_of(&interface, &tests))
        .collect()
}

#[test]
fn a_chain_of_edits_stays_legal_under_any_description() {
    let hints = Hints::new([7, i64::MAX].into(), ["ab".into(), "(é)".into()].into());
    let written = GALLERY
        .iter()
        .chain(VARIED)
        .map(|text| (text.to_string(), examples::schema(text)));
    let (mut tried, mut made) = (0, 0);
    for (text, schema) in written.chain(arbitrary_schemas(3).take(150)) {
        let editor = Editor::new(&schema, &hints);
        let rng = &mut Rng::new(2, 0);
        let Ok(first) = generate(&schema, rng, Scale::UpTo(4)) else {
            continue;
        };
        let mut input = first.tests;
        for _ in 0..40 {
            tried += 1;
            if let Some(edited) = editor.edit(&input, rng, GROWTH) {
                check_input(&schema, &edited).unwrap_or_else(|why| panic!("{why} in\n{text}"));
                made += 1;
                if examples::weight(&edited) < 300 {
                    input = edited;
                }
            }
        }
    }
    assert!(made * 4 > tried * 3, "{made} of {tried}");
}

#[test]
fn edits_reach_hints_their_neighbours_and_their_powers() {
    let hints = Hints::new([7, 123_456].into(), [].into());
    let made = edits("n\n--\n1 <= n <= 10^18", "343\n", &hints);
    for wanted in [
        123_455,
        123_456,
        123_457,
        7_i64.pow(21),
        1 << 31,
        10_i64.pow(18) - 1,
    ] {
        assert!(made.contains(&format!("{wanted}\n")), "{wanted}");
    }
}

#[test]
fn a_word_from_the_sources_is_put_into_a_string_or_in_its_place() {
    let hints = Hints::new([].into(), ["mimosa".into()].into());
    let made = edits(
        "s:string\n--\n1 <= len(s) <= 50\ns in \"a-z\"",
        "xy\n",
        &hints,
    );
    assert!(made.contains("xymimosa\n") && made.contains("mimosa\n"));
}

#[test]
fn each_field_goes_to_an_end_of_its_own() {
    let description =
        "n\nx[n]\nc[n]\n--\n1 <= n <= 9\n1 <= x[i] <= 10^6\nx is increasing\n1 <= c[i] <= 10^9";
    let made = edits(description, "2\n20 40\n7 3\n", &Hints::default());
    assert!(made.contains("2\n1 2\n1000000000 1000000000\n"));
    assert!(made.contains("2\n999999 1000000\n1 1\n"));
}

#[test]
fn a_number_with_no_bound_goes_no_further_than_the_input_had_it() {
    let hints = Hints::new([1 << 40].into(), [].into());
    let made = edits("x y\n--\n1 <= x\n1 <= y", "3000000000 5\n", &hints);
    let numbers = |at| {
        made.iter().map(move |text| {
            text.split_whitespace()
                .nth(at)
                .unwrap()
                .parse::<i64>()
                .unwrap()
        })
    };
    assert_eq!(
        (numbers(0).max(), numbers(1).max()),
        (Some(3_000_000_000), Some(40))
    );
}
