//! Remembers what the checkers have accepted, so that none is asked the same thing twice.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

/// Small inputs are the ones that come again, and they come first.
const MOST_REMEMBERED: usize = 100_000;

/// Each digest covers a checker, its flags, the input and both answers.
#[derive(Default)]
pub struct Accepted(Mutex<HashSet<blake3::Hash>>);

impl Accepted {
    pub fn contains(&self, digest: &blake3::Hash) -> bool {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .contains(digest)
    }

    pub fn insert(&self, digest: blake3::Hash) {
        let mut digests = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if digests.len() < MOST_REMEMBERED {
            digests.insert(digest);
        }
    }
}
