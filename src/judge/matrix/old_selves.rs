//! Pairs each edited solution with its old self, once the stored cases have had their say on that.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::pass::{self, Purpose};
use super::qualify::has_answer;
use crate::judge::prepared::{BuiltProblem, SolutionId};
use crate::judge::running::{Build, BuildFor};
use crate::language::Source;
use crate::results::findings::Remark;
use crate::workspace::cases::Case;

/// In a `Duel`'s problem, the places of the two versions.
const NEW: SolutionId = SolutionId(0);
const OLD: SolutionId = SolutionId(1);

/// What a problem's chosen solutions were in a revision.
pub struct OldSelves<'a> {
    pub revision: String,
    pub duels: Vec<Duel<'a>>,
    /// The solutions that need no witness: they have a duel, or the same code as before, or have failed a case.
    pub settled: Vec<SolutionId>,
}

/// An edited solution and its old self, both of which pass the cases.
pub struct Duel<'a> {
    /// The solution's place among the problem's own.
    pub solution: SolutionId,
    /// A problem of just the two, with the old self as its reference.
    pub built: BuiltProblem<'a>,
}

impl Duel<'_> {
    pub fn old_source(&self) -> &Source {
        &self.built[OLD].source
    }
}

impl<'a> OldSelves<'a> {
    /// `sources` are the old ones, by the solutions' names. The chosen solutions have been judged on the `cases`.
    pub fn meet(
        built: &BuiltProblem<'a>,
        cases: &[Case],
        revision: &str,
        mut sources: BTreeMap<Arc<str>, Result<Source>>,
    ) -> Result<OldSelves<'a>> {
        let mut selves = OldSelves {
            revision: revision.into(),
            duels: Vec::new(),
            settled: Vec::new(),
        };
        for id in built.runnable().filter(|id| built[*id].is_chosen) {
            let Some(source) = sources.remove(&built[id].name) else {
                continue;
            };
            let evidence = &built.case_evidence;
            let has_failed = evidence.wrong_on(id).is_some() || evidence.has_crashed(id);
            match source {
                _ if has_failed || !built[id].solution.is_meant_to_be_right() => {
                    selves.settled.push(id)
                }
                Ok(source) if source.has_same_code(&built[id].source) => selves.settled.push(id),
                Ok(source) => selves.add_duel(built, cases, id, source)?,
                Err(error) => selves.note_unbuilt(built, id, format!("{error:#}")),
            }
        }
        Ok(selves)
    }

    fn add_duel(
        &mut self,
        built: &BuiltProblem<'a>,
        cases: &[Case],
        id: SolutionId,
        source: Source,
    ) -> Result<()> {
        let build = Build::of(built.harness, &built.problem, &source, BuildFor::Verdicts)?;
        if let Build::Unbuilt(_, why) = build {
            self.note_unbuilt(built, id, why);
            return Ok(());
        }
        let was_renamed = source.path != built[id].source.path;
        let old_name = if was_renamed {
            &source.path
        } else {
            &*built[id].name
        };
        let name = format!("{old_name} in {}", self.revision);
        let mut duel = built.with_old_self(id, name.into(), source, build);
        let answered = Vec::from_iter(cases.iter().filter(|case| has_answer(built, case)));
        pass::run(&duel, &answered, &[OLD], Purpose::Votes)?;
        let case = duel.case_evidence.wrong_on(OLD).cloned();
        if case.is_some() || duel.case_evidence.has_crashed(OLD) {
            built.note_of(
                id,
                Remark::OldSelfFails {
                    revision: self.revision.clone(),
                    case,
                },
            );
            return Ok(());
        }
        // As a reference it would have put a saved answer in doubt, and so it is made one only now.
        duel.named_reference = Some(OLD);
        duel.case_evidence.mark_run_on_all([NEW, OLD]);
        self.settled.push(id);
        self.duels.push(Duel {
            solution: id,
            built: duel,
        });
        Ok(())
    }

    fn note_unbuilt(&self, built: &BuiltProblem, id: SolutionId, why: String) {
        built.note_of(
            id,
            Remark::OldSelfUnbuilt {
                revision: self.revision.clone(),
                why,
            },
        );
    }
}
