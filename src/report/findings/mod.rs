//! Words the findings. Each gets a kind, which programs go by, and a message, which says what was
//! found and what would settle it.

mod doubts;
mod faults;
mod passed_over;
mod phrases;
mod remarks;

pub use self::phrases::lost_file;
pub use self::remarks::no_mark;
use crate::results::findings::{Doubt, Finding, Note, Remark, SetAside};
use crate::results::records::Warning;

pub fn row(note: &Note) -> Warning {
    let (kind, message) = match &note.finding {
        Finding::Fault(fault) => faults::word(fault),
        Finding::Doubt(doubt) => doubts::word(doubt),
        Finding::Remark(remark) => remarks::word(remark),
    };
    let is_doubt = matches!(note.finding, Finding::Doubt(_));
    Warning {
        problem: note.problem.clone(),
        solution: note.about.clone(),
        kind: kind.into(),
        effect: note.finding.effect(),
        message,
        fatal: is_doubt && ["baseline", "passed-over", "reference", "uncounted"].contains(&kind),
        files: match &note.finding {
            Finding::Doubt(Doubt::PassedOver(record))
            | Finding::Remark(Remark::PassedOver(record)) => record.files.clone(),
            _ => Vec::new(),
        },
    }
}

/// Why a run on an input that was set aside has no verdict.
pub fn why_set_aside(cause: &SetAside) -> String {
    match cause {
        SetAside::RuledOut(broken) => remarks::broken_guarantee(broken),
        SetAside::InDoubt(cause) => doubts::of_input(cause).1,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn the_manual_lists_every_kind() {
        let sources = [
            include_str!("doubts.rs"),
            include_str!("faults.rs"),
            include_str!("remarks.rs"),
        ];
        let wording = regex::Regex::new(r#"\(\s*"([a-z-]+)",\s"#).unwrap();
        let kinds = sources.iter().flat_map(|text| wording.captures_iter(text));
        let kinds: BTreeSet<String> = kinds.map(|found| found[1].into()).collect();
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/findings.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        let (table, plain) = manual.split_once("plain remarks").unwrap();
        let rows = table.lines().filter_map(|line| line.strip_prefix("| `"));
        let in_table = rows.filter_map(|row| Some(row.split_once('`')?.0));
        let listed = in_table
            .chain(plain.split('`').skip(1).step_by(2))
            .map(String::from);
        assert_eq!(listed.collect::<BTreeSet<String>>(), kinds);
    }
}
