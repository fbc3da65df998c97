//! What a submission's folder says of it, and what DOMjudge's tags in its source do.

use std::path::Path;

use anyhow::{Context, Result};

use super::expectations::{CRASHES, ExpectationRule, FAILURES};
use super::metadata::Version;
use crate::problem::Demand;
use crate::problem::Verdict::{Ac, Ce, Mle, Ole, Re, Tle, Wa};
use crate::text::{self, MIB};
use crate::workspace::find::discover::files_below;

/// DOMjudge rounds the scores in its tags to two decimals.
const TAG_ROUNDING: f64 = 0.005;

/// Knows the formats' folders, DOMjudge's verdicts, and the other names that published packages use.
pub fn rule_for(name: &str, version: Version) -> Option<ExpectationRule> {
    let is_legacy = version == Version::Legacy;
    let mut rule = match name.to_ascii_lowercase().replace(['_', '-'], "").as_str() {
        "accepted" | "correct" | "ac" => return Some(ExpectationRule::of(&[], &[])),
        "wronganswer" | "wa" | "nooutput" => ExpectationRule::of(&[Wa], &[Wa]),
        "timelimitexceeded" | "timelimit" | "tle" if is_legacy => {
            ExpectationRule::of(&[Wa, Tle], &[Tle])
        }
        "timelimitexceeded" | "timelimit" | "tle" => ExpectationRule::of(&[Tle], &[Tle]),
        "runtimeerror"
        | "runerror"
        | "rte"
        | "re"
        | "memorylimit"
        | "memorylimitexceeded"
        | "mle" => ExpectationRule::of(if is_legacy { FAILURES } else { CRASHES }, CRASHES),
        "outputlimit" | "outputlimitexceeded" | "ole" => ExpectationRule::of(FAILURES, &[Ole]),
        "compilererror" | "compileerror" | "compilationerror" | "ce" => {
            ExpectationRule::of(&[Ce], &[Ce])
        }
        "bruteforce" => ExpectationRule::of(&[Tle, Re, Mle, Ole], &[Tle, Re, Mle, Ole]),
        "slowaccepted" | "slow" => ExpectationRule::of(&[Tle], &[]),
        "rejected" => ExpectationRule {
            required: Some(FAILURES.into()),
            ..ExpectationRule::OPEN
        },
        "partiallyaccepted" => ExpectationRule {
            demands: vec![Demand::PartialScore],
            ..ExpectationRule::OPEN
        },
        _ => return None,
    };
    if is_legacy {
        rule.sets_time_limit = Some(false);
    }
    Some(rule)
}

/// A tag lists the verdicts that the submission may end with, and overrules its folder's.
pub fn apply_tags(submission: &Path, rule: &mut ExpectationRule, version: Version) -> Result<()> {
    for (place, value) in tags(submission)? {
        apply_tag(&value, rule, version).context(place)?;
    }
    Ok(())
}

/// A package whose tags give scores was made for DOMjudge's way of adding them up.
pub fn has_score_tags(submissions: &Path) -> Result<bool> {
    Ok(tags(submissions)?
        .iter()
        .any(|(_, value)| value.parse::<f64>().is_ok()))
}

/// The place and the value of each tag in a file, or below a folder. DOMjudge finds them in the raw text
/// of any language, so no lexer is used.
fn tags(path: &Path) -> Result<Vec<(String, String)>> {
    let files = if path.is_file() {
        vec![path.into()]
    } else {
        files_below(path)?
    };
    let mut found = Vec::new();
    for file in files {
        // A file that cannot be read is reported when it is built.
        let text = text::escape_invalid(&text::read_bytes(&file, MIB).unwrap_or_default());
        for (number, line) in (1..).zip(text.lines()) {
            let mut tags = ["@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"].iter();
            if let Some((before, value)) = tags.find_map(|tag| line.split_once(tag))
                && !is_mid_sentence(before)
            {
                let value = value.trim().trim_end_matches("*/").trim();
                found.push((format!("{}:{number}", text::shown(&file)), value.into()));
            }
        }
    }
    Ok(found)
}

/// A comment may speak of a tag. One word before it can be a comment's own mark, such as `REM`.
fn is_mid_sentence(before: &str) -> bool {
    before.trim_end().ends_with(char::is_alphabetic) && before.split_whitespace().count() > 1
}

fn apply_tag(value: &str, rule: &mut ExpectationRule, version: Version) -> Result<()> {
    if let Some(score) = value.parse().ok().filter(|score: &f64| score.is_finite()) {
        rule.demands.push(Demand::Score {
            group: None,
            least: score - TAG_ROUNDING,
            most: score + TAG_ROUNDING,
        });
        return Ok(());
    }
    if value.eq_ignore_ascii_case("CHECK-MANUALLY") {
        *rule = ExpectationRule::OPEN;
        return Ok(());
    }
    let mut permitted = rule.permitted.clone().unwrap_or_default();
    let mut required = Vec::new();
    for name in value.split(',').map(str::trim) {
        let named = rule_for(name, version)
            .with_context(|| format!("{name:?} is not one of DOMjudge's verdicts"))?;
        permitted.extend(named.required.iter().flatten().chain([&Ac]));
        required.extend(named.required.unwrap_or(vec![Ac]));
    }
    if required == [Ac] {
        permitted = vec![Ac];
    } else {
        rule.demands.push(Demand::OnlyFirstFailure);
    }
    rule.sets_time_limit = rule
        .sets_time_limit
        .or((version == Version::Legacy).then_some(required == [Ac]));
    rule.permitted = Some(permitted);
    rule.required = Some(required).filter(|required| !required.contains(&Ac));
    Ok(())
}
