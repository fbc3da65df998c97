//! Words what was passed over. The message of a doubt ends with what would settle it.

use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text::{counted, listed};

pub fn message(passed_over: &PassedOver) -> String {
    let count = counted(passed_over.files.len(), "file");
    let files = listed(&passed_over.files);
    match &passed_over.why {
        WhyPassedOver::Unused => {
            format!("passed over {count} that no case or program uses: {files}")
        }
        WhyPassedOver::SecondAnswer => {
            format!("passed over {count} where an `ans` file gives the answer: {files}")
        }
        WhyPassedOver::LeftByHand => {
            format!("passed over {count} that a run by hand may have left: {files}")
        }
        WhyPassedOver::OtherTestsets => {
            format!("passed over {count} that other testsets are in: {files}")
        }
        WhyPassedOver::NotToBeRun => format!("passed over {count} tagged do-not-run: {files}"),
        WhyPassedOver::NameNotAllowed => format!(
            "passed over {count} that the package format ignores, since a name may have only \
             letters, digits, `_`, `.` and `-`, and may not start with `-`: {files}"
        ),
        WhyPassedOver::IdleRules { patterns } => {
            let patterns = listed(patterns);
            format!("{files} has rules that match no submission: {patterns}")
        }
        WhyPassedOver::NotOwnersSettings => format!(
            "{files} is not obeyed, since the problem is not in its folder and it may be a \
             submission's; if it is yours, move it above the problem or to ~/.config/ladder/"
        ),
        WhyPassedOver::OtherProblems => {
            format!("passed over {count} named after something else: {files}")
        }
        WhyPassedOver::Strays => format!(
            "passed over {} that no problem claims, which `ladder list` names: {files}",
            counted(passed_over.files.len(), "source")
        ),
        WhyPassedOver::UnusableStatement { why } => format!("passed over {count}, since {why}"),
        WhyPassedOver::InnerSettings => format!(
            "{files} is not read from here, so the problem is not judged; run ladder in that folder, or move the file up to this one"
        ),
        WhyPassedOver::AnswerWithoutInput => {
            format!("no input goes with {files}; add the input, or remove the answer")
        }
        WhyPassedOver::MayBeOwnOutput => format!(
            "{files} may be the program's own output, left by a run by hand; if it is the right \
             answer, rename it with `ans` for `out`, or move the pair to test/; if not, delete it"
        ),
        WhyPassedOver::Unclaimed { stem } => format!(
            "{files} may be another problem's tests; move those that are this one's into {stem}/ \
             and the rest away, or choose with `ladder judge FOLDER -s FILE`, which takes a zip too"
        ),
        WhyPassedOver::UnreadSettings => format!(
            "the settings in {files} are not read; keep one problem.yaml, in the folder that is \
             judged, and name language settings ladder.yaml; rename or remove any other such file"
        ),
        WhyPassedOver::Zipped => format!(
            "{files} has to be unpacked, since only inputs and answers are read from a zip of tests"
        ),
        WhyPassedOver::UnknownTag { fault } => format!("passed over {files}: {fault}"),
        WhyPassedOver::SystemTests => format!(
            "passed over the SystemTestCases of {files}; remove that entry, and to judge them name \
             their folder under ~/.cache/cargo-compete/system-test-cases, with -s"
        ),
    }
}
