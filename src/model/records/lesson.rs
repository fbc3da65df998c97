//! The records of `explain`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The case that was explained.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explained {
    pub case: Arc<str>,
    /// Clipped.
    pub input: String,
}

/// The counts are `None` for a solution with no trace calls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub answer: serde_json::Value,
    pub traced: bool,
    pub expanded: Option<u64>,
    pub candidates: Option<u64>,
    /// The most nodes that were discovered and not yet expanded at one time.
    pub peak_frontier: Option<u64>,
    /// The nodes from the start to the goal, if it found a way.
    pub path: Vec<String>,
    /// The call's time with tracing off.
    pub median_ms: Option<f64>,
    #[serde(skip)]
    pub trace: Trace,
    #[serde(skip)]
    pub header: Header,
}

/// What the comment at the top of a solution says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The first paragraph.
    pub idea: String,
    /// The second: what it changes from the step before, and what it costs.
    pub change: String,
    /// The solution that is the step before.
    pub follows: Option<Arc<str>>,
    /// The source after the comment.
    pub code: String,
}

/// The start of a search, step by step.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Events name a node by its position here.
    pub labels: Vec<String>,
    pub events: Vec<Event>,
    /// Whether later events were counted but not kept.
    pub is_cut_short: bool,
}

/// One trace call of a search, as the lesson replays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub call: Call,
    /// How many had been tested before it.
    pub candidates: u64,
}

/// The trace calls that a solution can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// The first opens side 0, and any later one side 1.
    Start {
        node: usize,
    },
    Expand {
        node: usize,
    },
    Discover {
        node: usize,
        from: usize,
    },
    Found {
        from: usize,
        node: usize,
    },
}
