use super::{NoGuess, draft};
use crate::input::Described;
use crate::input::examples::{described, read, try_describe};

/// The format and the constraints of a draft, without their indent.
fn guessed(samples: &[&str]) -> (String, String) {
    let text = draft(samples).unwrap().replace("\n  ", "\n");
    let (format, constraints) = text
        .split_once("format: |\n")
        .unwrap()
        .1
        .split_once("\nconstraints: |\n")
        .unwrap();
    (format.into(), constraints.into())
}

#[test]
fn usual_layouts_are_guessed_and_left_as_drafts() {
    for (samples, wanted) in [
        (&["3\n5 6 7\n"][..], "n\na[n]"),
        (&["4 9\r\n5 6 7 8\r\n", "1 2\n3"], "n m\na[n]"),
        (
            &["4 5\n1 2 7\n2 3 8\n3 4 9\n1 4 7\n1 3 6"],
            "n m\nm lines: u v w",
        ),
        (&["3\n1 2\n1 3"], "n\nn-1 lines: u v"),
        (&["2 3\n.#.\n#.."], "n m\nn lines: s:string"),
        (&["2 4\n7 8 9 7\n9 8 7 9"], "n m\nn lines: a[m]"),
        (&["2\n3\n5 6 7\n1\n8"], "t tests:\n  n\n  a[n]"),
        (
            &["3\npush 5\npop\npush 6"],
            "n\nn lines:\n  | \"pop\"\n  | \"push\" u",
        ),
        (
            &["2 3\n7 8\n1 1 9\n2 2\n2 1"],
            "n m\na[n]\nm lines:\n  | 1 u v\n  | 2 w",
        ),
        (&["abc"], "s:string"),
    ] {
        let (format, constraints) = guessed(samples);
        assert_eq!(format, wanted);
        assert!(matches!(
            try_describe(&format!("{format}\n--\n{constraints}")),
            Ok(Described::Draft(_))
        ));
        let interface = described(&format);
        samples
            .iter()
            .for_each(|sample| assert_eq!(read(&interface, sample).err(), None));
    }
}

#[test]
fn it_says_when_nothing_fits() {
    let unlike = ["1 2\n3", "hello there you\nx\ny\nz z"];
    assert_eq!(draft(&unlike), Err(NoGuess::NoLayoutFits));
    assert_eq!(draft(&[" \n"]), Err(NoGuess::NoSample));
}
