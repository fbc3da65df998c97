use std::collections::{BTreeSet, HashSet};

use crate::input::check::conform::check_input;
use crate::input::examples::{
    GALLERY, MAZES, QUERIES, described, read, schema_of, stress, text_of,
};
use crate::input::generate::outcome::Generated;
use crate::input::{Instance, Interface, Rng, Scale, generate};

#[track_caller]
fn assert_valid(interface: &Interface, tests: &[Instance]) {
    let text = text_of(interface, tests);
    check_input(schema_of(interface), tests).unwrap_or_else(|why| panic!("{why}\n{text}"));
    if let Interface::Stdio(_) = interface {
        assert_eq!(read(interface, &text).as_deref(), Ok(tests), "{text}");
    }
}

/// The numbers on each line of each input.
fn numbers(description: &str, count: u64) -> Vec<Vec<Vec<i64>>> {
    let interface = described(description);
    let of_line = |line: &str| line.split(' ').flat_map(str::parse).collect();
    let of_input = |input: Generated| {
        text_of(&interface, &input.tests)
            .lines()
            .map(of_line)
            .collect()
    };
    stress(&interface, count).map(of_input).collect()
}

#[test]
fn each_input_is_valid_and_reads_back_the_same_and_few_are_dropped() {
    let mut costly = Vec::new();
    for text in GALLERY {
        println!("{text}\n");
        let interface = described(text);
        let inputs: Vec<Generated> = stress(&interface, 300).collect();
        inputs
            .iter()
            .for_each(|input| assert_valid(&interface, &input.tests));
        let different: HashSet<_> = inputs.iter().map(|input| &input.tests).collect();
        assert!(different.len() > 150, "{}", different.len());
        let dropped: usize = inputs.iter().map(|input| input.dropped_for.len()).sum();
        costly.extend((dropped > 2).then_some((text, dropped)));
    }
    assert_eq!(costly, []);
}

#[test]
fn the_largest_input_is_built_at_the_first_draw() {
    for text in GALLERY {
        println!("{text}\n");
        let interface = described(text);
        let schema = schema_of(&interface);
        let scale = schema
            .main_size()
            .map_or(Scale::UpTo(i64::MAX), |size| Scale::Exactly {
                size,
                value: schema.extents()[size].1,
            });
        let input = generate(schema, &mut Rng::new(2, 0), scale).unwrap();
        assert_eq!(input.dropped_for, [0; 0]);
    }
}

#[test]
fn middling_inputs_in_any_style_are_built_too() {
    for text in GALLERY {
        println!("{text}\n");
        let interface = described(text);
        for stream in 0..12 {
            let input = generate(
                schema_of(&interface),
                &mut Rng::new(3, stream),
                Scale::UpTo(1000),
            )
            .unwrap();
            assert_eq!(input.dropped_for, [0; 0], "stream {stream}");
            assert_valid(&interface, &input.tests);
        }
    }
}

#[test]
fn the_rules_hold_when_the_text_is_checked_by_other_means() {
    for lines in numbers("n\np[2..n]\n--\n2 <= n <= 99\n1 <= p[i] < i", 100) {
        assert_eq!(lines[1].len() as i64, lines[0][0] - 1);
        assert!(
            (2..)
                .zip(&lines[1])
                .all(|(index, parent)| (1..index).contains(parent))
        );
    }
    for lines in numbers(
        "n\nn lines: k b[k]\n--\n1 <= n <= 9\n1 <= k <= 9\nsum(k) == 9\nb is permutation",
        100,
    ) {
        assert_eq!(lines[1..].iter().map(|row| row[0]).sum::<i64>(), 9);
        for row in &lines[1..] {
            assert_eq!(row.len() as i64, row[0] + 1);
            assert_eq!(
                BTreeSet::from_iter(row[1..].iter().copied()),
                (1..=row[0]).collect()
            );
        }
    }
    let mazes = described(MAZES);
    for input in stress(&mazes, 100) {
        let text = text_of(&mazes, &input.tests);
        assert_eq!(
            [text.matches('S').count(), text.matches('E').count()],
            [input.tests.len(); 2]
        );
    }
}

#[test]
fn the_mix_of_alternatives_and_the_widths_of_ranges_vary() {
    let mut seen = BTreeSet::new();
    for lines in numbers(QUERIES, 1500)
        .iter()
        .filter(|lines| lines[0][0] >= 12 && lines[0][1] >= 10)
    {
        let (last, others) = lines[2..].split_last().unwrap();
        let widths: Vec<i64> = lines[2..]
            .iter()
            .filter(|row| row[0] == 2)
            .map(|row| row[2] - row[1])
            .collect();
        let are_many = widths.len() >= 5;
        for (kind, is_seen) in [
            (
                "updates, then a query",
                others.iter().all(|row| row[0] == 1) && last[0] == 2,
            ),
            ("only queries", widths.len() == lines.len() - 2),
            (
                "all wide",
                are_many && widths.iter().all(|width| 4 * width > 2 * lines[0][0]),
            ),
            (
                "all tiny",
                are_many && widths.iter().all(|width| *width <= 1),
            ),
        ] {
            seen.extend(is_seen.then_some(kind));
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn boards_are_sometimes_nearly_empty_and_have_any_outline() {
    let mazes = described(MAZES);
    let is_nearly_empty = |input: Generated| {
        let text = text_of(&mazes, &input.tests);
        text.matches('.').count() > 100 && (1..10).contains(&text.matches('#').count())
    };
    assert!(stress(&mazes, 1000).any(is_nearly_empty));
    let board =
        described("n m\nn lines: row:string\n--\n1 <= n, m <= 2000\nn * m <= 2000\nlen(row) == m");
    let outlines: BTreeSet<_> = (0..100)
        .map(|stream| {
            generate(
                schema_of(&board),
                &mut Rng::new(4, stream),
                Scale::UpTo(2000),
            )
            .unwrap()
            .tests
            .remove(0)
            .sizes
        })
        .filter(|sizes| sizes[0] * sizes[1] > 1000)
        .map(|sizes| (sizes[0] > 20, sizes[1] > 20))
        .collect();
    assert_eq!(outlines.len(), 3, "{outlines:?}");
}

#[test]
fn parents_make_both_paths_and_stars() {
    let trees = numbers("n\np[2..n]\n--\n10 <= n <= 99\n1 <= p[i] < i", 300);
    assert!(
        trees
            .iter()
            .any(|lines| lines[1].iter().copied().eq(1..lines[0][0]))
    );
    assert!(
        trees
            .iter()
            .any(|lines| lines[1].iter().all(|parent| *parent == 1))
    );
}
