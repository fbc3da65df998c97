//! Says which runs are needless once a solution has failed.
//!
//! Cases are run side by side, so some that come after a failure are run before it is known. Their
//! rows are dropped all the same, so that the result does not depend on the number of jobs.

use std::collections::{BTreeSet, HashMap};

use std::sync::Arc;

use parking_lot::Mutex;

use crate::judge::prepared::{BuiltProblem, SolutionId};

use crate::problem::Verdict;
use crate::workspace::cases::Case;

/// A failure settles one of these: the whole problem, or in a scored problem one group of cases.
type ScopeId = usize;

/// One case, under one of its names.
struct CaseInScopes {
    name: Arc<str>,
    /// The case is needless once all these scopes are settled. With none, it is always needed.
    scopes: Vec<ScopeId>,
    is_valid: bool,
}

/// What the threads know of each solution's failures so far.
pub struct Stopper {
    stopping: Stopping,
    /// The cases, in the order in which they are run.
    places: Vec<CaseInScopes>,
    positions: HashMap<Arc<str>, usize>,
    /// For each case that is really run, this has the positions of all its names.
    stands_for: HashMap<Arc<str>, Vec<usize>>,
    first_failures: Mutex<HashMap<(usize, ScopeId), usize>>,
}

impl Stopper {
    pub fn new(
        built: &BuiltProblem,
        stopping: Stopping,
        cases: &[&Case],
        originals: &HashMap<&str, &str>,
        invalid: &BTreeSet<Arc<str>>,
    ) -> Stopper {
        let scoring = match stopping {
            Stopping::AtFailure => built.problem.own_scoring(),
            Stopping::Never | Stopping::AtTimeout => None,
        };
        let mut scopes: HashMap<&str, Vec<ScopeId>> = HashMap::new();
        let groups = scoring
            .map(|scoring| scoring.root.all())
            .unwrap_or_default();
        for (scope, group) in groups.iter().enumerate() {
            for name in group.own_cases() {
                scopes.entry(name).or_default().push(scope);
            }
        }
        scopes.retain(|_, own| {
            own.iter()
                .all(|scope| groups[*scope].is_settled_by_a_failure())
        });
        let mut stopper = Stopper {
            stopping,
            places: Vec::new(),
            positions: HashMap::new(),
            stands_for: HashMap::new(),
            first_failures: Mutex::default(),
        };
        if stopping == Stopping::Never {
            return stopper;
        }
        for (position, case) in cases.iter().enumerate() {
            stopper.places.push(CaseInScopes {
                name: case.name.clone(),
                scopes: match scoring {
                    Some(_) => scopes.remove(&*case.name).unwrap_or_default(),
                    None => vec![0],
                },
                is_valid: !invalid.contains(&case.name),
            });
            stopper.positions.insert(case.name.clone(), position);
            let original = originals[&*case.name].into();
            stopper
                .stands_for
                .entry(original)
                .or_default()
                .push(position);
        }
        stopper
    }

    pub fn note(&self, id: SolutionId, case: &str, verdict: Verdict) {
        let stops = match self.stopping {
            Stopping::Never => false,
            Stopping::AtFailure => verdict.is_failure() && verdict != Verdict::Ce,
            Stopping::AtTimeout => verdict == Verdict::Tle,
        };
        if !stops {
            return;
        }
        let mut failures = self.first_failures.lock();
        let positions = self.stands_for.get(case).into_iter().flatten();
        for &position in positions.filter(|position| self.places[**position].is_valid) {
            for scope in &self.places[position].scopes {
                let first = failures.entry((id.0, *scope)).or_insert(position);
                *first = position.min(*first);
            }
        }
    }

    /// Whether the run is known to be needless under every name of the case.
    pub fn spares(&self, id: SolutionId, case: &str) -> bool {
        let positions = self.stands_for.get(case);
        positions.is_some_and(|all| all.iter().all(|at| self.failure_before(id, *at).is_some()))
    }

    /// Whether the solution has failed in a way that may have spared it some run.
    pub fn has_stopped(&self, id: SolutionId) -> bool {
        let failures = self.first_failures.lock();
        failures.keys().any(|(solution, _)| *solution == id.0)
    }

    /// The earlier case whose failure makes this one needless.
    pub fn stopped_by(&self, id: SolutionId, case: &str) -> Option<&str> {
        let failure = self.failure_before(id, *self.positions.get(case)?)?;
        Some(&self.places[failure].name)
    }

    fn failure_before(&self, id: SolutionId, position: usize) -> Option<usize> {
        let failures = self.first_failures.lock();
        let scopes = self.places[position].scopes.iter();
        let firsts = scopes.map(|scope| {
            failures
                .get(&(id.0, *scope))
                .filter(|first| **first < position)
        });
        firsts
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()
            .copied()
    }
}

/// What keeps a solution from being run on its later cases.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stopping {
    #[default]
    Never,
    AtFailure,
    /// A time limit is derived under a long one, which a solution that hangs should use up only once.
    AtTimeout,
}
