//! The words for a doubt. Each ends with what would settle it.

use super::passed_over;
use super::phrases::{
    KindAndMessage, contrast, failed_run, indented, nobody_is_blamed, own_failed_run, stray_file,
};
use crate::results::findings::{CaseFlaw, Doubt, InputDoubt, WrongReference};
use crate::text::{self, counted, decimal, grouped, listed};

const CRASH_LINES: usize = 10;

pub fn word(doubt: &Doubt) -> KindAndMessage {
    match doubt {
        Doubt::BadFile { why } => ("bad-file", why.clone()),
        Doubt::PassedOver(files) => ("passed-over", passed_over::message(files)),
        Doubt::FailsWithoutSettings => ("passed-over", "the failure may be for want of the ladder.yaml that is not obeyed; move that file, or work in another folder".into()),
Doubt::NoSolutions => (
            "empty",
            "it has no solutions; add a file under solutions/, or name one with -s".into(),
        ),
        Doubt::NoCases {
            is_beside_source: true,
        } => (
            "empty",
            "no tests were found for it; put 1.in and 1.ans beside it or in test/, \
             or name their folder, as in `ladder judge FOLDER -s FILE`"
                .into(),
        ),
        Doubt::NoCases {
            is_beside_source: false,
        } => (
            "empty",
            "it has no cases; add a YAML file, or a .in file with its .ans".into(),
        ),
        Doubt::AuditNeedsDescription { advice } => ("audit", format!("an audit needs a description, to know which inputs are legal; {advice}")),
        Doubt::AuditNeedsRightSolution => (
            "audit",
            "an audit needs a right solution: one that passes every case, that `stress` does not break, \
             and that no other disputes; mend one, or name it with --reference".into(),
        ),
        Doubt::AuditAnswerUnsound { why, input } => (
            "audit",
            format!("{why}\n  so nothing is shown or saved for this input; mend the solution, or the description:{}", indented(&input.lines().take(CRASH_LINES).collect::<Vec<_>>().join("\n"))),
        ),
        Doubt::FlawedCase(flaw) => of_case(flaw),
        Doubt::InvalidCase { why } => (
            "invalid-input",
            format!("{why}\n  a failure on it counts as unchecked"),
        ),
        Doubt::ScoreAboveFull { score, full } => (
            "score",
            format!(
                "it gets {} points, where the full score is {}; correct the groups or the checker",
                decimal(*score),
                decimal(*full)
            ),
        ),
        Doubt::CheckerAcceptsAnything { checker, said } => {
            ("checker", accepts_anything(&text::shown(checker), said))
        }
        Doubt::NotJudged(run) => ("checker", own_failed_run(run)),
Doubt::CheckerFailed { why } => ("checker", why.clone()),
        Doubt::InteractorOutputUnjudged => (
            "interactor",
            "the interactor writes an output file, and nothing judges it; name a checker, \
             give the cases answers, or let the interactor decide and write no file"
                .into(),
        ),
        Doubt::InteractorNeedsAnswers => (
            "generator",
            "its interactor goes by a case's answer file, which a generated input does not have; \
             make it work the answer out for itself"
                .into(),
        ),
        Doubt::GeneratorFailed { why } => ("generator", why.clone()),
        Doubt::GeneratorIgnoresSeed { runs, distinct } => {
            ("distinct", few_distinct(*runs, *distinct))
        }
        Doubt::NoInputTimed { why } => (
            "generator",
            format!(
                "it was timed on no input: {}",
                why.as_deref().unwrap_or("the time ran out first")
            ),
        ),
        Doubt::ReferenceUnbuilt { why } => ("reference", reference_unbuilt(why)),
        Doubt::ReferenceFailed(run) => ("reference", format!("the reference {}", failed_run(run))),
        Doubt::ReferenceWrong(how) => {
            let fault = match how {
                WrongReference::OnCase(case) => format!("gives a wrong answer on {case}"),
                WrongReference::ByExpect => "is expected to get WA".into(),
            };
            (
                "contradicted",
                format!("the reference {fault}, so nothing is held to it; mend it or name another"),
            )
        }
        Doubt::Input { input, cause } => {
            let (kind, why) = of_input(cause);
            (kind, nobody_is_blamed(input, &why))
        }
        Doubt::UnreadRules { rules } => (
            "unread",
            format!(
                "nobody is blamed and nothing is saved, since the input may break a rule that nothing enforces; \
                 enforce each of these, and delete it from `unread`:\n  {}",
                rules.join("\n  ")
            ),
        ),
        Doubt::FormatContradicted { case } => (
            "constraints",
            format!(
                "nobody is blamed and nothing is saved, since inputs are generated in a format \
                 that the case {case} does not have; correct `format` or the case"
            ),
        ),
        Doubt::AmongIllegalInputs => (
            "guarantee",
            "it is not blamed and nothing is saved, since other inputs of this run seem to break \
             a guarantee, and this one may too; settle those first"
                .into(),
        ),
        Doubt::ChangedOnlyInServer { endings, excerpt } => (
            "unstable",
            format!(
                "it failed once in a reused process but in no fresh one; is it random, or is its \
                 behaviour undefined? Try --sanitize\n  {}, on the input{}",
                contrast(endings),
                indented(excerpt)
            ),
        ),
        Doubt::NeedsPypy => (
            "machine",
            "it was too slow under CPython, but a package's time limit is meant for PyPy; \
             install pypy3, or name python's `tool` in ladder.yaml"
                .into(),
        ),
        Doubt::OldVersionUnbuilt { baseline, why } => (
            "baseline",
            format!("its version in {baseline} cannot run, so save the baseline again: {why}"),
        ),
        Doubt::NothingCompared { baseline } => (
            "baseline",
            format!("nothing was compared with the baseline {baseline}"),
        ),
        Doubt::NothingCounted => ("uncounted", "nothing was counted".into()),
        Doubt::NotCountedForBaseline => (
            "uncounted",
            "it could not be counted, so it is not held to the baseline; choose the others with -s"
                .into(),
        ),
    }
}

fn of_case(flaw: &CaseFlaw) -> KindAndMessage {
    match flaw {
        CaseFlaw::BreaksDescription { mismatch } => (
            "constraints",
            format!(
                "{mismatch}; so a failure on this case is unchecked: correct the case or problem.yaml"
            ),
        ),
        CaseFlaw::PastedCharacter {
            file,
            is_in_answer,
            line,
            character,
        } => (
            "invalid-input",
            format!(
                "{file}: line {line} of the {} has U+{:04X}, which a copy from a web page or a PDF leaves \
                 in place of a plain character; so a failure on this case is unchecked: type the line \
                 again or, if the character is meant, name a `validator`",
                if *is_in_answer { "answer" } else { "input" },
                u32::from(*character)
            ),
        ),
        CaseFlaw::NeedsChecker { rule } => (
            "unread",
            format!(
                "an answer that differs from a case's is unchecked until there is a checker:\n  {rule}"
            ),
        ),
    }
}

pub fn of_input(cause: &InputDoubt) -> KindAndMessage {
    match cause {
        InputDoubt::AnswerIsInFile { giver, file } => (
            "files",
            format!("nothing is held to {giver}: {}", stray_file(file)),
        ),
        InputDoubt::MostFail {
            solutions,
            has_empty_answers,
            crash,
        } => {
            let mut why = format!(
                "most solutions crash or return nothing ({}), so the input probably breaks a guarantee; \
                 state the guarantee with `answer exists`, tighter constraints or a `validator`",
                listed(solutions)
            );
            if *has_empty_answers {
                why += ", or add a case that expects an empty answer";
            }
            why.extend(
                crash
                    .iter()
                    .map(|(solution, complaint)| ended_with(solution, complaint)),
            );
            ("guarantee", why)
        }
        InputDoubt::CrashThoughAnswered {
            crashed,
            complaint,
            other,
            answer,
        } => (
            "guarantee",
            format!(
                "{crashed} crashes as if no answer existed, but {other} gives {answer}; mend {crashed}, \
                 or let it give nothing where there is no answer{}",
                ended_with(crashed, complaint)
            ),
        ),
        InputDoubt::TooLargeForType { giver, answer } => (
            "guarantee",
            format!(
                "solutions differ, and {giver} gives {answer}, which is too large for the output's type; \
                 widen the type, or state the guarantee with a `range` on it"
            ),
        ),
        InputDoubt::OnlyOneBreaksGuarantee {
            giver,
            answer,
            broken,
            other,
            other_answer,
        } => (
            "guarantee",
            format!(
                "solutions differ, and {giver} gives {answer}, which breaks a guarantee ({broken}), \
                 while the {other_answer} that {other} gives does not; mend the one that is wrong, \
                 or rule the input out with a `validator`"
            ),
        ),
        InputDoubt::MayHaveOverflowed {
            giver,
            answer,
            is_reference,
            other,
            other_answer,
        } => (
            "guarantee",
            format!(
                "solutions differ, and {giver} gives {answer}, which may be an overflow of the \
                 {other_answer} that {other} gives; mend the one that is wrong{}",
                if *is_reference {
                    ", or add a solution in Python that agrees with the reference"
                } else {
                    ", or name the right one as the reference"
                }
            ),
        ),
        InputDoubt::SavedAnswerContradicted {
            saved,
            reference,
            answer,
        } => (
            "contradicted",
            format!(
                "its saved answer {saved} is contradicted by the reference {reference}, which gives \
                 {answer}; correct or delete the file, unless the reference is wrong"
            ),
        ),
        InputDoubt::WitnessIsRandom { witness, endings } => (
            "contradicted",
            format!(
                "nothing is held to {witness} here, since {}",
                contrast(endings)
            ),
        ),
        InputDoubt::WitnessHasFault {
            witness,
            fault,
            size,
        } => {
            let advice = match size {
                Some(size) => format!(
                    "keep it to small inputs with --max, as in `ladder stress --max {size}=8`"
                ),
                None => "name a sound solution as the reference".into(),
            };
            (
                "sanitizer",
                format!(
                    "{witness} is not believed, since the sanitizers find a fault in it\n  {fault}\n  \
                     mend it, or {advice}"
                ),
            )
        }
    }
}

fn ended_with(solution: &str, complaint: &str) -> String {
    let lines = complaint.lines().filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(CRASH_LINES).collect();
    format!("\n  {solution} ended with{}", indented(&lines.join("\n")))
}

fn accepts_anything(checker: &str, said: &str) -> String {
    let advice = match said.lines().next() {
        Some(line) => format!(
            "it printed {:?}: make it refuse by its exit code or, for a checker that prints its verdict, give --protocol cms",
            text::clip(line, 40)
        ),
        None => "make it refuse a wrong answer".into(),
    };
    format!(
        "{checker} accepts answers that cannot be right, so what it accepts is unchecked; {advice}"
    )
}

pub fn reference_unbuilt(why: &str) -> String {
    format!("the reference cannot run, so nothing is held to it: {why}")
}

pub fn few_distinct(runs: u64, distinct: usize) -> String {
    let runs = grouped(runs);
    match distinct {
        1 => format!("its {runs} runs gave one distinct input; does it ignore its seed?"),
        _ => format!(
            "its {runs} runs gave only {}; does it take its seed from the clock?",
            counted(distinct, "distinct input")
        ),
    }
}
