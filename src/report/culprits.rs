//! Names what keeps a report from passing, for the last lines, the pages and GitHub alike.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::files::sheet::reason_in;
use super::{answers, costs};
use crate::problem::Verdict;
use crate::results::findings::Effect;
use crate::results::records::{Detail, Report, rows};
use crate::text::counted;
use crate::workspace::natural_key;

/// A solution that is not as expected or is in doubt, or a problem that is so as a whole.
pub struct Culprit {
    pub problem: Arc<str>,
    pub solution: Option<Arc<str>>,
    /// The solution's file, or else the problem's name.
    pub place: String,
    pub charge: Charge,
    /// The first thing that went wrong, in one line.
    pub what: String,
    /// The input, the answers and the messages.
    pub evidence: String,
}

/// What shows that something is wrong.
#[derive(Clone, Copy, PartialEq)]
pub enum Charge {
    Cases,
    Unmet,
    Stress(Verdict),
    Disagreement,
    Regressed,
    Finding,
    /// Nobody is at fault, but a result cannot be trusted or was not had.
    Doubt,
}

/// How many of a report's problems have a culprit.
pub struct ProblemTally {
    pub all: usize,
    pub failed: usize,
    pub in_doubt: usize,
}

/// Each is here once, with its first charge.
#[derive(Default)]
struct Charges(BTreeMap<(Arc<str>, Option<Arc<str>>), Culprit>);

impl Charges {
    fn add(
        &mut self,
        problem: &Arc<str>,
        solution: Option<&Arc<str>>,
        charge: Charge,
        what: &str,
        evidence: String,
    ) {
        self.0
            .entry((problem.clone(), solution.cloned()))
            .or_insert_with(|| Culprit {
                problem: problem.clone(),
                solution: solution.cloned(),
                place: problem.to_string(),
                charge,
                what: what
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches(':')
                    .into(),
                evidence,
            });
    }

    fn add_verdicts(&mut self, report: &Report) {
        let mut inputs = HashMap::new();
        for problem in &report.problems {
            let name = &problem.problem;
            for one in report.unmet(problem) {
                let what = format!("it is expected to {}", one.what);
                self.add(
                    name,
                    Some(&one.solution),
                    Charge::Unmet,
                    &what,
                    String::new(),
                );
            }
            for one in &problem.solutions {
                if let Some((verdict, why)) = one
                    .unbuilt
                    .as_ref()
                    .filter(|(verdict, _)| !one.expect.permits(*verdict))
                {
                    let what = format!("{verdict}: {}", reason_in(why));
                    self.add(name, Some(&one.solution), Charge::Cases, &what, why.clone());
                }
            }
            inputs.extend(
                problem
                    .cases
                    .iter()
                    .map(|case| ((name, &case.case), &case.input)),
            );
        }
        for row in rows(&report.results).iter().filter(|row| !row.as_expected) {
            let input = inputs
                .get(&(&row.problem, &row.case))
                .map_or("", |input| input);
            let charge = if row.verdict == Verdict::Ie {
                Charge::Doubt
            } else {
                Charge::Cases
            };
            let evidence = evidence(input, row.detail.as_deref().unwrap_or(&Detail::default()));
            self.add(
                &row.problem,
                Some(&row.solution),
                charge,
                &format!("{} on {}", row.verdict, row.case),
                evidence,
            );
        }
    }

    fn add_searches(&mut self, report: &Report) {
        for row in rows(&report.failures)
            .iter()
            .filter(|row| !row.foreseen && row.verdict != Verdict::Unchecked)
        {
            let what = format!("{} on {}", row.verdict, row.origin);
            self.add(
                &row.problem,
                Some(&row.solution),
                Charge::Stress(row.verdict),
                &what,
                evidence(&row.after.text, &row.detail),
            );
        }
        for row in rows(&report.disagreements) {
            let charge = if row.in_doubt {
                Charge::Doubt
            } else {
                Charge::Disagreement
            };
            let what = if row.solution.is_some() {
                "its answers have changed"
            } else {
                "the solutions disagree"
            };
            self.add(
                &row.problem,
                row.solution.as_ref(),
                charge,
                what,
                answers::both_sides(row),
            );
        }
        for row in rows(&report.baseline).iter().filter(|row| row.regressed) {
            let what = format!(
                "it has regressed on {}: {}",
                row.case,
                costs::old_and_new(row)
            );
            self.add(
                &row.problem,
                Some(&row.solution),
                Charge::Regressed,
                &what,
                String::new(),
            );
        }
        for hole in rows(&report.holes).iter().filter(|hole| hole.is_open()) {
            self.add(
                &hole.problem,
                None,
                Charge::Finding,
                "its cases have holes",
                hole.description.clone(),
            );
        }
    }

    fn add_findings(&mut self, report: &Report) {
        let (faults, doubts): (Vec<_>, Vec<_>) = (report.warnings.iter())
            .filter(|row| row.is_error())
            .partition(|row| row.effect == Effect::Fault);
        for row in faults {
            self.add(
                &row.problem,
                row.solution.as_ref(),
                Charge::Finding,
                &row.message,
                row.message.clone(),
            );
        }
        // A problem that is named already needs no second line.
        let named: HashSet<Arc<str>> = self.0.keys().map(|(problem, _)| problem.clone()).collect();
        for row in doubts
            .into_iter()
            .filter(|row| !named.contains(&row.problem))
        {
            self.add(
                &row.problem,
                row.solution.as_ref(),
                Charge::Doubt,
                &row.message,
                row.message.clone(),
            );
        }
    }
}

/// Those at fault come first, and then those in doubt.
pub fn of(report: &Report) -> Vec<Culprit> {
    let mut charges = Charges::default();
    charges.add_verdicts(report);
    charges.add_searches(report);
    charges.add_findings(report);
    for problem in &report.problems {
        for one in problem.solutions.iter().filter(|one| !one.file.is_empty()) {
            if let Some(culprit) = charges
                .0
                .get_mut(&(problem.problem.clone(), Some(one.solution.clone())))
            {
                culprit.place.clone_from(&one.file);
            }
        }
    }
    let mut culprits = Vec::from_iter(charges.0.into_values());
    culprits.sort_by_cached_key(|one| (!one.is_at_fault(), natural_key(&one.problem)));
    culprits
}

/// The texts of a failed run that are not empty, each with its label.
pub fn labelled_parts(input: &str, detail: &Detail) -> Vec<(&'static str, String)> {
    let parts = [
        ("input", input),
        ("expected", &detail.expected),
        ("got", &detail.got),
        ("transcript", &detail.transcript),
        ("sanitizer", &detail.sanitizer),
        ("stderr", &detail.stderr),
    ];
    let given = parts.into_iter().filter(|(_, text)| !text.is_empty());
    given
        .map(|(label, text)| (label, text.trim_end_matches('\n').into()))
        .collect()
}

pub fn as_plain_text(message: &str, parts: &[(&str, String)]) -> String {
    let labelled = parts
        .iter()
        .map(|(label, text)| format!("\n{label}:\n{text}"));
    message.to_string() + &String::from_iter(labelled)
}

pub fn evidence(input: &str, detail: &Detail) -> String {
    as_plain_text(&detail.message, &labelled_parts(input, detail))
}

impl Culprit {
    pub fn is_at_fault(&self) -> bool {
        self.charge != Charge::Doubt
    }

    /// Its file, with its problem where the path does not say that.
    pub fn title(&self) -> String {
        match self.place.contains(&*self.problem) || &*self.problem == "." {
            true => self.place.clone(),
            false => format!("{} in {}", self.place, self.problem),
        }
    }
}

impl ProblemTally {
    /// `None` for a report of one problem.
    pub fn of(report: &Report, culprits: &[Culprit]) -> Option<ProblemTally> {
        let failed: HashSet<_> = culprits
            .iter()
            .filter(|one| one.is_at_fault())
            .map(|one| &one.problem)
            .collect();
        let named: HashSet<_> = culprits.iter().map(|one| &one.problem).collect();
        let all: HashSet<_> = report
            .problems
            .iter()
            .map(|one| &one.problem)
            .chain(named.iter().copied())
            .collect();
        (all.len() > 1).then(|| ProblemTally {
            all: all.len(),
            failed: failed.len(),
            in_doubt: named.len() - failed.len(),
        })
    }

    /// Such as "200 problems: 8 failed, 1 in doubt".
    pub fn line(&self) -> String {
        let all = counted(self.all, "problem");
        match (self.failed, self.in_doubt) {
            (0, 0) => format!("{all}: none failed"),
            (failed, 0) => format!("{all}: {failed} failed"),
            (0, in_doubt) => format!("{all}: none failed, {in_doubt} in doubt"),
            (failed, in_doubt) => format!("{all}: {failed} failed, {in_doubt} in doubt"),
        }
    }
}
