//! Builds a problem together with what its chosen solutions were in the revision that `--since` names.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::session::Session;
use crate::judge::BuiltProblem;
use crate::judge::matrix::OldSelves;
use crate::language::Source;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;
use crate::workspace::store::baseline::Baseline;

/// The old sources of a problem's chosen solutions, or why each cannot be loaded.
pub struct Past {
    revision: String,
    sources: BTreeMap<Arc<str>, Result<Source>>,
}

impl Past {
    /// `None` without `--since`.
    pub fn of(session: &Session, loaded: &LoadedProblem) -> Result<Option<Past>> {
        let Some(changes) = &session.changes else {
            return Ok(None);
        };
        let mut sources = BTreeMap::new();
        for solution in &loaded.problem.solutions {
            if let Some(copy) = changes.old_copy(&solution.path)? {
                let source = changes.old_self(solution, copy, &loaded.problem, session.languages());
                sources.insert(solution.name.clone(), source);
            }
        }
        Ok(Some(Past {
            revision: changes.revision.clone(),
            sources,
        }))
    }

    /// The chosen solutions must have been judged on the `cases`.
    pub fn meet<'a>(self, built: &BuiltProblem<'a>, cases: &[Case]) -> Result<OldSelves<'a>> {
        OldSelves::meet(built, cases, &self.revision, self.sources)
    }
}

/// The old selves that are to be raced against, which leaves out those of the `known_wrong`.
pub fn baseline(
    built: &BuiltProblem,
    old: &OldSelves,
    known_wrong: &[Arc<str>],
) -> Option<Baseline> {
    let duels = old
        .duels
        .iter()
        .filter(|duel| !known_wrong.contains(&built[duel.solution].name));
    let baseline = Baseline::of(duels.map(|duel| {
        (
            built[duel.solution].name.to_string(),
            duel.old_source().clone(),
        )
    }));
    (!baseline.solutions.is_empty()).then_some(baseline)
}
