//! Reads the report of a sanitizer down to one line.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::customs::OwnPlace;

/// Each pattern captures the place that it names itself, if any, and then what happened.
static FAULTS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"(?m)([^\n]*?:\d+)(?::\d+)?: runtime error: (.+)$",
        r"(?m)/c\+\+/.*()(Assertion '.+' failed)",
        r"(?m)()ERROR: AddressSanitizer: ([A-Za-z-]+)",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is well-formed"))
});
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^ +#\d+ 0x[0-9a-f]+ in .*? (\S+:\d+)(?::\d+)?$")
        .expect("the pattern is well-formed")
});

/// A failed `assert` of the program's own explains itself. And the sanitizers' larger frames and
/// allocations can use up the stack or the memory, which is no fault of the program's.
const NOT_FINDINGS: &[&str] = &[
    "ABRT",
    "stack-overflow",
    "out",
    "allocator",
    "requested",
    "failed",
];

/// Gives `FILE:LINE: what happened`, with the innermost place for which `own_place` has a name.
pub fn first_finding(report: &str, own_place: OwnPlace) -> Option<String> {
    let fault = FAULTS.iter().find_map(|fault| fault.captures(report))?;
    let (_, [named, what]) = fault.extract();
    if NOT_FINDINGS.contains(&what) {
        return None;
    }
    let trace = &report[fault.get_match().end()..];
    let frames = FRAME
        .captures_iter(trace)
        .map(|frame| frame.extract::<1>().1[0]);
    let what = match what {
        "SEGV" => "it reads or writes at an address that is not its own",
        other => other,
    };
    let mut places = [named].into_iter().chain(frames);
    Some(match places.find_map(own_place) {
        Some(place) => format!("{place}: {what}"),
        None => what.into(),
    })
}
