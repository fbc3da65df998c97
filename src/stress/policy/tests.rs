//! Tables of what each rule decides.

use super::*;
use crate::problem::Verdict::{Ac, Ie, Mle, Re, Tle, Unchecked, Wa};

/// The letters say what holds: Reference, Chosen, expected Slow, and Fallen on an earlier input.
fn part(letters: &str) -> SearchRole {
    SearchRole {
        is_reference: letters.contains('R'),
        is_old_self: false,
        is_chosen: letters.contains('C'),
        is_expected_slow: letters.contains('S'),
        is_standing: !letters.contains('F'),
    }
}

#[test]
fn only_a_failure_that_proves_something_is_blamed() {
    for (letters, verdict, size, is_silent, wanted) in [
        ("C", Ac, 50, false, SearchStep::GoOn),
        ("C", Unchecked, 50, false, SearchStep::GoOn),
        ("C", Wa, 50, false, SearchStep::Blame),
        ("C", Ie, 50, false, SearchStep::Blame),
        ("C", Tle, 50, false, SearchStep::Blame),
        ("CF", Wa, 50, false, SearchStep::GoOn),
        ("C", Re, 50, true, SearchStep::GoOn),
        ("CS", Tle, 50, false, SearchStep::LowerSizes),
        ("CS", Re, 50, false, SearchStep::Blame),
        ("", Mle, 50, false, SearchStep::LowerSizes),
        ("R", Tle, 50, true, SearchStep::LowerSizes),
        ("R", Tle, 3, true, SearchStep::Blame),
        ("R", Re, 50, true, SearchStep::Blame),
    ] {
        let found = step(part(letters), verdict, size, is_silent);
        assert_eq!(found, wanted, "{letters} {verdict} {size} {is_silent}");
    }
}

#[test]
fn the_search_ends_when_no_suspect_has_a_rival() {
    for (parts, wanted) in [
        (&["C"][..], true),
        (&["CF"], false),
        (&["C", "C"], true),
        (&["C", "CF"], false),
        (&["C", "RF"], true),
        (&["CF", "R"], false),
        (&["CR", ""], false),
        (&["CF", "", ""], false),
        (&[], false),
    ] {
        assert_eq!(
            goes_on(parts.iter().map(|letters| part(letters))),
            wanted,
            "{parts:?}"
        );
    }
}

#[test]
fn a_slow_solution_is_cut_short_only_on_a_large_input_of_a_timed_search() {
    let seconds = |count| Some(Duration::from_secs(count));
    assert_eq!(patience(None, 5000, false), Duration::MAX);
    assert_eq!(patience(seconds(10), 100, false), Duration::MAX);
    assert_eq!(
        patience(seconds(10), 101, false),
        Duration::from_millis(250)
    );
    assert_eq!(patience(seconds(10), 101, true), Duration::from_millis(500));
}
