//! How an input breaks its description.

use crate::input::rules::broken;

/// A broken constraint.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    /// The parameter, then the position in each list on the way down. Empty for the whole test.
    pub path: Vec<usize>,
    pub message: String,
    /// If a rule that no type holds is broken, this is its position in `Rules::written`.
    pub rule: Option<usize>,
}

impl From<broken::BrokenRule> for Violation {
    fn from(broken: broken::BrokenRule) -> Violation {
        Violation {
            path: broken.path,
            message: broken.message,
            rule: Some(broken.written),
        }
    }
}

pub fn whole(message: String) -> Violation {
    Violation {
        path: Vec::new(),
        message,
        rule: None,
    }
}

pub fn at_item(at: usize, message: String) -> Violation {
    Violation {
        path: vec![at],
        ..whole(message)
    }
}
