//! Remembers what the checkers have accepted, so that none is asked the same thing twice.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::judge::running::Opinion;

/// Small inputs are the ones that come again, and they come first.
const MOST_REMEMBERED: usize = 100_000;

/// Each digest covers a checker, its flags, the input and both answers.
#[derive(Default)]
pub struct Accepted(Mutex<HashMap<blake3::Hash, Opinion>>);

impl Accepted {
    pub fn get(&self, digest: &blake3::Hash) -> Option<Opinion> {
        let opinions = self.0.lock();
        opinions.get(digest).cloned()
    }

    pub fn insert(&self, digest: blake3::Hash, opinion: Opinion) {
        let mut opinions = self.0.lock();
        if opinions.len() < MOST_REMEMBERED {
            opinions.insert(digest, opinion);
        }
    }
}
