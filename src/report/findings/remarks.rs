//! The words for a remark.

use super::doubts::{few_distinct, reference_unbuilt};
use super::passed_over;
use super::phrases::{KindAndMessage, failed_run, nobody_is_blamed, own_failed_run, stray_file};
use crate::results::findings::Unweighed;
use crate::results::findings::{BrokenGuarantee, Remark, Sameness};
use crate::text::{clip, counted, decimal, grouped, grouped_signed, listed};

pub fn word(remark: &Remark) -> KindAndMessage {
    match remark {
        Remark::CasesBreakDescription { mismatch, others } => {
            let cases = match others {
                0 => "this case breaks".into(),
                _ => format!("this and {} break", counted(*others, "other case")),
            };
            (
                "constraints",
                format!(
                    "{mismatch}; so {cases} the constraints in problem.yaml, from which inputs are generated"
                ),
            )
        }
        Remark::CasesTooLargeToRead { cases, mib } => (
            "constraints",
            format!(
                "cases over {mib} MiB are not read against the description: {}",
                listed(cases)
            ),
        ),
        Remark::CaseNotValidated { case } => (
            "constraints",
            format!(
                "the validator was not run on {case}, whose text cannot be read through its description"
            ),
        ),
        Remark::DefinedTwice {
            name,
            judged_line,
            other_lines,
        } => {
            let others: Vec<String> = other_lines.iter().map(usize::to_string).collect();
            (
                "repeated",
                format!(
                    "it defines {name} more than once; only the one at line {judged_line} is judged, and not any at {}",
                    listed(&others)
                ),
            )
        }
        Remark::PassedOver(files) => ("passed-over", passed_over::message(files)),
        Remark::StrayFile { file } => ("files", stray_file(file)),
        Remark::ScoreBelowFull { score, full } => (
            "score",
            format!(
                "it is accepted with {} points, where the full score is {}",
                decimal(*score),
                decimal(*full)
            ),
        ),
        Remark::Foreseen(run) => ("foreseen", own_failed_run(run)),
        Remark::NothingToShrink { case } => (
            "passes",
            format!("it passes {case}, so there is nothing to shrink"),
        ),
        Remark::ToolchainMissing { why } => ("toolchain", why.clone()),
        Remark::ValidatorNotRun { why } => (
            "toolchain",
            format!("inputs were not validated by it: {}", clip(why, 400)),
        ),
        Remark::NotSanitized { why } => (
            "toolchain",
            format!(
                "it was not run under the sanitizers, since it does not build with them: {}",
                clip(why, 300)
            ),
        ),
        Remark::PickedReferenceUnbuilt { why } => ("reference", reference_unbuilt(why)),
        Remark::NoGenerator {
            is_for_sizes,
            advice,
        } => {
            let inputs = if *is_for_sizes {
                "inputs of a chosen size"
            } else {
                "inputs"
            };
            (
                "no-generator",
                format!("nothing can make {inputs}; {advice}, or give --generator"),
            )
        }
        Remark::RuledOut { input, broken } => (
            "set-aside",
            nobody_is_blamed(input, &broken_guarantee(broken)),
        ),
        Remark::Filtered {
            made,
            dropped,
            given_up,
        } => ("filtered", filtered(*made, dropped, given_up.as_ref())),
        Remark::ValidatorRefused { refused, draws } => (
            "validator",
            format!(
                "the validator refused {} of its {}",
                percent(*refused, *draws),
                counted(*draws, "input")
            ),
        ),
        Remark::SameInputs(Sameness::OneForEachSize) => (
            "distinct",
            "it gave one distinct input for each size; does it ignore its seed?".into(),
        ),
        Remark::SameInputs(Sameness::Few { runs, distinct }) => {
            ("distinct", few_distinct(*runs, *distinct))
        }
        Remark::SameAnswer {
            answer,
            count,
            inputs,
        } => (
            "same-answer",
            format!(
                "{} of the inputs had the same answer, {answer}, so they test little; add a generator",
                percent(*count, *inputs)
            ),
        ),
        Remark::Restarts => (
            "restarts",
            "its process could not be kept between inputs, so it got far fewer than it might; \
             the usual causes are System.exit, a thread that is left running, and a changed stdout"
                .into(),
        ),
        Remark::FewInputs { inputs } => (
            "few-inputs",
            format!(
                "a solution was checked on only {}, which proves next to nothing; \
                 give the search more with --for or --inputs",
                counted(*inputs, "input")
            ),
        ),
        Remark::FewTrials { inputs } => (
            "few-inputs",
            format!(
                "it was timed on only {}, so a slower one is likely; give the hunt more with --for or --inputs",
                counted(*inputs, "input")
            ),
        ),
        Remark::ReferenceOverLimit(run) => {
            ("reference", format!("the reference {}", failed_run(run)))
        }
        Remark::ReferenceTooSlow { verdict, size } => (
            "reference",
            format!(
                "the reference got {verdict} at size {}, so it was given only smaller inputs after that; \
                 --max spares it from the start",
                grouped(*size)
            ),
        ),
        Remark::ReferenceBounded { name, most } => (
            "reference",
            format!(
                "the reference checked only inputs in which {name} is within {}",
                grouped_signed(*most)
            ),
        ),
        Remark::ReferenceNotHunted => (
            "reference",
            "it was not hunted, since its `max` keeps it to small inputs".into(),
        ),
        Remark::Undescribed { advice } => (
            "unbounded",
            format!(
                "nothing says how large an input may be, so these times hold only for what the \
                 generator prints; {advice}"
            ),
        ),
        Remark::Unbounded { sizes } => (
            "unbounded",
            format!(
                "no upper bound is stated for {}, so a real input may be larger and slower; state one in problem.yaml",
                listed(sizes)
            ),
        ),
        Remark::WitnessKeepsState => (
            "state",
            "it keeps state between calls, so its answers come from fresh processes".into(),
        ),
        Remark::Unrepeatable => (
            "unrepeatable",
            "it printed another input when it was run again with the same arguments, \
             so `repeat` will not repeat; seed it from its arguments"
                .into(),
        ),
        Remark::Unsaved { is_slowest, why } => {
            let input = if *is_slowest {
                "slowest input"
            } else {
                "counterexample"
            };
            ("unsaved", format!("its {input} was not saved: {why}"))
        }
        Remark::OutOfTime => (
            "untimed",
            "some inputs were not timed; give a longer --for".into(),
        ),
        Remark::NoInputToTime { source } => {
            ("untimed", format!("{source} could make no input to time"))
        }
        Remark::Unprofiled { why } => ("unprofiled", format!("not profiled: {why}")),
        Remark::ClassedByTime { why } => ("uncounted", format!("classed by time alone: {why}")),
        Remark::Untimed(verdict) => ("untimed", format!("not timed: it got {verdict}")),
        Remark::Uncountable { why } => ("uncounted", format!("not counted: {why}")),
        Remark::UnsteadyCount { percent } => (
            "uncounted",
            format!(
                "its count varies by {percent:.1}% from run to run, as it does with random numbers, a clock or threads"
            ),
        ),
        Remark::NotInBaseline { baseline } => {
            ("baseline", format!("it is not in the baseline {baseline}"))
        }
        Remark::OldAnswerDiffers { case, is_wrong } => {
            let fault = if *is_wrong {
                "is wrong"
            } else {
                "differs from today's version's"
            };
            (
                "baseline",
                format!("not timed: its answer to {case} {fault}"),
            )
        }
        Remark::OldSelfFails { revision, case } => (
            "old-self",
            format!(
                "its version in {revision} fails {}, so it counts as a new solution",
                case.as_deref().unwrap_or("a case")
            ),
        ),
        Remark::OldSelfUnbuilt { revision, why } => (
            "old-self",
            format!("its version in {revision} cannot run, so it counts as a new solution: {why}"),
        ),
        Remark::OldSelfUnstressed { advice } => (
            "old-self",
            format!("nothing can make inputs, so the edit was tried only on the cases; {advice}"),
        ),
        Remark::NotMarked { group, why } => ("score", no_mark(group, why)),
        Remark::Unconfirmed { not_read } => (
            "unconfirmed",
            format!(
                "nobody has confirmed the description, so the input may be illegal, and is saved only under --save{}",
                sentences_not_read(not_read)
            ),
        ),
        Remark::UntrueTrace => (
            "trace",
            "its trace cannot be true, since it finds nodes from others that it never expands; it is not drawn or ranked".into(),
        ),
        Remark::OldSelfUnstable => (
            "old-self",
            "it does not always give one answer to one input, so nothing is held to it".into(),
        ),
        Remark::Noisy { case } => (
            "baseline",
            format!("on {case}, noise could hide a regression past the threshold"),
        ),
    }
}

pub fn broken_guarantee(broken: &BrokenGuarantee) -> String {
    let how = match broken {
        BrokenGuarantee::Rule(rule) => rule,
        BrokenGuarantee::ReferenceCrashes => {
            "`answer exists` is taken to be broken, since the reference crashes"
        }
        BrokenGuarantee::MostFindNoAnswer => {
            "`answer exists`, but most solutions crash or return nothing"
        }
    };
    format!("it breaks a guarantee: {how}")
}

fn filtered(made: u64, dropped: &[(String, u64)], given_up: Option<&(u64, String)>) -> String {
    let mut costs = Vec::new();
    for (rule, count) in dropped {
        costs.push(format!("{rule} cost {}", counted(*count, "input")));
    }
    if let Some((count, why)) = given_up {
        costs.push(format!(
            "{} given up, since {why}",
            counted(*count, "input")
        ));
    }
    format!(
        "it met some rules only by drawing again, which favours small inputs; beside the {} that it made, {}",
        grouped(made),
        costs.join("; ")
    )
}

/// Rounded down, so that 100% means all.
fn percent(part: u64, whole: u64) -> String {
    format!(
        "{:.1}%",
        (1000.0 * part as f64 / whole as f64).floor() / 10.0
    )
}

pub fn no_mark(group: &str, why: &Unweighed) -> String {
    let why = match why {
        Unweighed::NearTheLine { is_counted: true } => "its count of instructions is too near the line, or varies too much".into(),
        Unweighed::NearTheLine { is_counted: false } => {
            "its instructions cannot be counted here, and its time is too near the line, or too short, to decide".into()
        }
        Unweighed::NoModel { language } => format!("`within` names no model in {language}"),
        Unweighed::ModelFails { model } => format!("the model {model} does not run, or fails one of the cases"),
        Unweighed::Unrepeatable => "it failed a case when it was run again to be measured".into(),
    };
    format!("no mark for {group}: {why}")
}

fn sentences_not_read(sentences: &[String]) -> String {
    const MOST_SHOWN: usize = 12;
    let (shown, others) = sentences.split_at(sentences.len().min(MOST_SHOWN));
    match (shown.join("\n  "), others.len()) {
        _ if shown.is_empty() => String::new(),
        (shown, 0) => format!(". These sentences were not read:\n  {shown}"),
        (shown, more) => {
            format!(". These sentences were not read, and nor were {more} more:\n  {shown}")
        }
    }
}
