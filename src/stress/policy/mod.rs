//! What a stress run does next, as pure functions.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::problem::Verdict;

/// A reference that runs out of time at this size is not slow but stuck.
pub const TINY: u64 = 3;

/// Up to this size, an input is no excuse for being slow.
const SMALL: u64 = 100;

/// A solution's part in the search, on one input.
#[derive(Clone, Copy, Default)]
pub struct SearchRole {
    pub is_reference: bool,
    /// It is the reference only as an earlier version, whose failures are nobody's concern now.
    pub is_old_self: bool,
    pub is_chosen: bool,
    pub is_expected_slow: bool,
    /// The solution has not failed on an earlier input.
    pub is_standing: bool,
}

/// What the search makes of one verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchStep {
    GoOn,
    /// The solution gets only smaller inputs from now on. If it is the reference, so does everyone.
    LowerSizes,
    /// The solution has failed, and is tried no further.
    Blame,
}

/// `reference_is_silent` means that there is a reference, and that it gave no sound answer.
pub fn step(
    part: SearchRole,
    verdict: Verdict,
    size: u64,
    reference_is_silent: bool,
) -> SearchStep {
    let may_be_slow = if part.is_reference {
        size > TINY
    } else {
        part.is_expected_slow || !part.is_chosen
    };
    // An input that the reference cannot answer proves nothing against another solution.
    let is_excused = reference_is_silent && !part.is_reference || part.is_old_self;
    if verdict.is_over_limit() && may_be_slow {
        SearchStep::LowerSizes
    } else if (verdict.is_failure() || verdict == Verdict::Ie) && part.is_standing && !is_excused {
        SearchStep::Blame
    } else {
        SearchStep::GoOn
    }
}

/// The index at which a failure counts as found. A wrong answer on a small input says more than a limit
/// that is passed on a large one, so the early large ones must not keep the small ones from being tried.
pub fn turn_of_failure(index: u64, size: u64, is_over_limit: bool) -> u64 {
    const SMALL_ONES_TRIED: u64 = 300;
    if is_over_limit && size > SMALL {
        index.max(SMALL_ONES_TRIED)
    } else {
        index
    }
}

/// How long a solution that `expect` calls slow may take on an input of this size, in a search that
/// lasts `search`. With no bound on the search, or on a small input, it has its whole time limit.
pub fn patience(search: Option<Duration>, size: u64, has_jit: bool) -> Duration {
    const RUNS_IN_A_SEARCH: u32 = 40;
    // A new process needs this long to start.
    let least = Duration::from_millis(if has_jit { 500 } else { 75 });
    match search {
        Some(search) if size > SMALL => least.max(search / RUNS_IN_A_SEARCH),
        _ => Duration::MAX,
    }
}

/// Whether another input could show anything. `parts` has every solution that was built.
pub fn goes_on(parts: impl Iterator<Item = SearchRole> + Clone) -> bool {
    let mut standing = parts.clone().filter(|part| part.is_standing);
    let has_rival = parts.clone().any(|part| part.is_reference) || standing.clone().count() > 1;
    // A lone solution is still tried for crashes, but not one that has outlasted its rivals.
    match parts.count() {
        1 => standing.next().is_some(),
        _ => has_rival && standing.any(|part| part.is_chosen && !part.is_reference),
    }
}
