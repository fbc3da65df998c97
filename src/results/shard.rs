//! One share of work that several machines split among them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of several equal shares of the cases or inputs, as `--shard I/N` names it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Tasks are dealt out in turn.
    pub fn has(self, task: u64) -> bool {
        task % self.count == self.index - 1
    }

    /// The number of this shard's `nth` task.
    pub fn task(self, nth: u64) -> u64 {
        nth.saturating_mul(self.count)
            .saturating_add(self.index - 1)
    }

    /// How many of `total` tasks are this shard's.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub(self.index - 1).div_ceil(self.count)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("write it as I/N with I from 1 to N, such as 2/4")]
pub struct NotAShard;

impl FromStr for Shard {
    type Err = NotAShard;

    fn from_str(text: &str) -> Result<Shard, NotAShard> {
        let parsed = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        };
        parsed()
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or(NotAShard)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
