//! Remembers the inputs that have been made, so that none is tried twice.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use parking_lot::Mutex;

use rustc_hash::FxHashMap;

/// Memory must stay flat. The inputs that are likely to come again are among the first anyway.
const MOST_REMEMBERED: usize = 50_000;

/// For the hash of each input, the index that had it first.
#[derive(Default)]
pub struct Seen(Mutex<FxHashMap<u64, u64>>);

impl Seen {
    /// Whether it changes no more, so that claims may come in any order.
    pub fn is_full(&self) -> bool {
        self.0.lock().len() == MOST_REMEMBERED
    }

    /// Gives the input to this index, unless another has it. A slower lane gets the same answer later.
    pub fn claim(&self, payload: &[u8], index: u64) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(payload);
        let mut owners = self.0.lock();
        if let Some(owner) = owners.get(&hash) {
            return *owner == index;
        }
        if owners.len() < MOST_REMEMBERED {
            owners.insert(hash, index);
        }
        true
    }
}
