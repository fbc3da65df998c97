//! Tables of what each rule decides.

use super::*;

#[test]
fn only_a_solution_with_a_clean_record_has_a_say() {
    // The columns are: reference, expected WA, was wrong, second name, and the reference is lacking.
    for (facts, wanted) in [
        ([0, 0, 0, 0, 0, 0], Say::Vote),
        ([1, 0, 0, 0, 0, 0], Say::Reference),
        ([0, 1, 0, 0, 0, 0], Say::None),
        ([0, 0, 1, 0, 0, 0], Say::None),
        ([1, 0, 1, 0, 0, 0], Say::None),
        ([0, 0, 0, 1, 0, 0], Say::None),
        ([0, 0, 0, 0, 1, 0], Say::None),
        ([0, 0, 0, 0, 0, 1], Say::None),
        ([1, 0, 0, 0, 0, 1], Say::Reference),
    ] {
        let credentials = Credentials {
            is_reference: facts[0] == 1,
            is_expected_wrong: facts[1] == 1,
            was_wrong: facts[2] == 1,
            is_second_name: facts[3] == 1,
            lacks_reference: facts[4] == 1,
            is_handed_in: facts[5] == 1,
        };
        assert_eq!(say(credentials), wanted, "{facts:?}");
    }
}

#[test]
fn a_vote_is_won_only_by_a_clear_and_credible_group() {
    use MissingReference::{Failed, NoneIsNamed, TooSlow};
    for (sizes, reference, has_passed, wanted) in [
        (&[][..], NoneIsNamed, false, Election::Void),
        (&[1], NoneIsNamed, false, Election::Void),
        (&[1], NoneIsNamed, true, Election::Won),
        (&[2], NoneIsNamed, false, Election::Won),
        (&[1, 1], NoneIsNamed, true, Election::Tied),
        (&[2, 1, 1], NoneIsNamed, false, Election::Won),
        (&[2, 2, 1], NoneIsNamed, true, Election::Tied),
        (&[1], TooSlow, true, Election::Void),
        (&[2], TooSlow, true, Election::Won),
        (&[2, 1], TooSlow, true, Election::Tied),
        (&[3], Failed, true, Election::Void),
    ] {
        assert_eq!(
            election(sizes, reference, has_passed),
            wanted,
            "{sizes:?} {reference:?}"
        );
    }
}

#[test]
fn a_guarantee_is_in_doubt_when_most_find_no_answer() {
    for (failed, empty, answered, wanted) in [
        (1, 0, 0, false),
        (1, 0, 1, false),
        (2, 0, 0, true),
        (2, 0, 1, true),
        (2, 0, 2, false),
        (0, 3, 0, false),
        (1, 2, 0, true),
        (0, 2, 1, true),
        (1, 1, 1, true),
    ] {
        let endings = Endings {
            failed,
            empty,
            answered,
        };
        assert_eq!(
            breaks_a_guarantee(endings),
            wanted,
            "{failed} {empty} {answered}"
        );
    }
}

#[test]
fn a_run_is_tried_again_only_where_company_may_have_slowed_it() {
    // The columns are: has company, expected slow, known slow, and was stopped.
    for (facts, cpu_ms, wanted_grace, wanted) in [
        ([1, 0, 0, 0], 900, GRACE, false),
        ([1, 0, 0, 0], 1100, GRACE, true),
        ([1, 0, 0, 1], 1300, GRACE, true),
        ([1, 0, 0, 1], 0, GRACE, true),
        ([1, 0, 1, 1], 1300, GRACE, false),
        ([1, 0, 1, 0], 1100, GRACE, true),
        ([1, 1, 0, 1], 1000, 1.0, false),
        ([0, 0, 0, 1], 1000, 1.0, false),
    ] {
        let pace = Pace {
            has_company: facts[0] == 1,
            is_expected_slow: facts[1] == 1,
            is_known_slow: facts[2] == 1,
        };
        let cpu = Duration::from_millis(cpu_ms);
        let retries = retries_alone(pace, facts[3] == 1, cpu, Duration::from_secs(1));
        assert_eq!(
            (grace(pace), retries),
            (wanted_grace, wanted),
            "{facts:?} {cpu_ms}"
        );
    }
}

#[test]
fn numbers_that_may_wrap_outvote_none_that_are_sounder() {
    use Arithmetic::{Exact, Sanitized, Unguarded};
    for (majority, minority, wanted) in [
        (Exact, Exact, true),
        (Sanitized, Sanitized, true),
        (Sanitized, Unguarded, false),
        (Sanitized, Exact, false),
        (Unguarded, Unguarded, false),
        (Unguarded, Exact, false),
    ] {
        assert_eq!(
            outvotes_at_any_size(majority, minority),
            wanted,
            "{majority:?} {minority:?}"
        );
    }
}

#[test]
fn only_a_tiny_input_with_small_answers_is_too_small_to_wrap() {
    for (input, answer, wanted) in [
        ("3\n-9 0 9\n", "18", true),
        (
            "aVeryLongNameOfAParameterIndeed1 = [1,2]\nword = \"abc\"\n",
            "true",
            true,
        ),
        ("13\n", "1", false),
        ("0.1 0.2\n", "1", false),
        ("2\n", "500000004", false),
        ("2\n", "0.5", false),
        (&"9 ".repeat(10), "1", false),
        (&"1 ".repeat(31), "1", false),
        (&"a".repeat(31), "1", false),
    ] {
        let is_small = is_too_small_to_wrap(input.as_bytes(), [answer.as_bytes(), b"0"]);
        assert_eq!(is_small, wanted, "{input} {answer}");
    }
}
