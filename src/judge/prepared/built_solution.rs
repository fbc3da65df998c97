//! One solution of a built problem.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use smallvec::SmallVec;

use crate::judge::running::{Build, Runnable};
use crate::language::Source;
use crate::problem::Solution;

/// A solution's place in its `BuiltProblem`. The chosen solutions come first, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SolutionId(pub usize);

/// A few solutions. Stress makes such lists for every input, so short ones need no allocation.
pub type FewSolutions = SmallVec<[SolutionId; 3]>;

/// A chosen solution, or one that is there only to give answers.
pub struct BuiltSolution {
    pub name: Arc<str>,
    pub solution: Solution,
    pub source: Source,
    pub is_chosen: bool,
    pub build: Build,
    /// The solution that has the say for this one's file, to which links can give several names.
    pub(in crate::judge) file: SolutionId,
    /// Set once it has run out of time with the machine to itself.
    pub(super) is_known_slow: AtomicBool,
    pub(super) sanitized: Mutex<Option<Build>>,
}

impl BuiltSolution {
    pub(super) fn new(
        solution: &Solution,
        source: Source,
        build: Build,
        is_chosen: bool,
        file: SolutionId,
    ) -> Self {
        BuiltSolution {
            name: solution.name.clone(),
            solution: solution.clone(),
            source,
            is_chosen,
            build,
            file,
            is_known_slow: false.into(),
            sanitized: Mutex::default(),
        }
    }

    pub fn program(&self) -> Option<&Arc<Runnable>> {
        match &self.build {
            Build::Ready(program) => Some(program),
            Build::Unbuilt(..) => None,
        }
    }
}
