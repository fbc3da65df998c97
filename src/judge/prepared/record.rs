//! Describes a built problem for the report.

use super::built_problem::BuiltProblem;
use crate::input::Interface;
use crate::judge::running::{Build, milliseconds};
use crate::language::Source;
use crate::results::records::{ProblemRecord, SolutionRecord};
use crate::text::{self, raw_bytes};

impl BuiltProblem<'_> {
    pub fn record(&self) -> ProblemRecord {
        let chosen = self
            .ids()
            .map(|id| (id, &self[id]))
            .filter(|(_, one)| one.is_chosen);
        let solutions = chosen.map(|(id, one)| SolutionRecord {
            time_limit_ms: Some(self.limits(id).time)
                .filter(|time| *time != self.problem.limits.time)
                .map(milliseconds),
            solution: one.name.clone(),
            file: one
                .solution
                .handed_in()
                .map_or_else(|| text::shown(&one.solution.path), |own| own.shown.clone()),
            main_file: Some(one.source.path.clone())
                .filter(|path| !path.is_empty() && one.solution.path.is_dir()),
            expect: one.solution.expectation.clone(),
            unbuilt: match &one.build {
                Build::Ready(_) => None,
                Build::Unbuilt(verdict, why) => Some((*verdict, why.clone())),
            },
            digest: digest(&one.source),
            source: raw_bytes::readable(&one.source.text),
            other_files: (one.source.companions.iter().chain(&one.source.included))
                .map(|(path, text)| (path.clone(), raw_bytes::readable(text)))
                .collect(),
        });
        ProblemRecord {
            problem: self.problem.name.clone(),
            title: self.problem.title.clone(),
            is_function: match self.problem.interface {
                Interface::Function(..) => true,
                Interface::Stdio(_) => false,
            },
            time_limit_ms: milliseconds(self.problem.limits.time),
            memory_limit_kib: self.problem.limits.memory / 1024,
            solutions: solutions.collect(),
            scoring: self.problem.scoring.clone(),
            ..ProblemRecord::default()
        }
    }
}

fn digest(source: &Source) -> String {
    let mut hasher = blake3::Hasher::new();
    for text in source.texts().chain(source.companions.values()) {
        hasher.update(text.as_bytes());
    }
    hasher.finalize().to_hex()[..16].into()
}
