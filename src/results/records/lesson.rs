//! The records of `explain`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::profile::Profile;
use crate::problem::Verdict;

/// The case that was explained.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explained {
    pub case: Arc<str>,
    /// Clipped.
    pub input: String,
    /// Present only if every node is a row and a column.
    #[serde(skip)]
    pub grid: Option<Grid>,
}

/// What is measured for one student's page, on cases that are not secret.
#[derive(Default)]
pub struct Feedback {
    pub profile: Option<Profile>,
    /// The student's search and then the model's, if the student's is traced.
    pub race: Option<(Explained, Vec<Work>)>,
}

/// The grid that a search walks on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grid {
    /// The cells are empty texts if the input does not hold the grid.
    pub rows: Vec<Vec<String>>,
    /// The search gives this number, 0 or 1, to the first row and the first column.
    pub first: usize,
    /// The search names a cell as (x, y).
    pub is_column_first: bool,
    /// No search steps on this symbol.
    pub wall: Option<String>,
}

/// The counts are `None` for a solution with no trace calls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub answer: serde_json::Value,
    /// Only a row from the first release's results has none.
    pub verdict: Option<Verdict>,
    pub traced: bool,
    /// It made trace calls that cannot be true, and they are left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untrue_trace: bool,
    pub expanded: Option<u64>,
    pub candidates: Option<u64>,
    /// The most nodes that were discovered and not yet expanded at one time.
    pub peak_frontier: Option<u64>,
    /// The nodes from the start to the goal, if it found a way.
    pub path: Vec<String>,
    /// The call's time with tracing off.
    pub median_ms: Option<f64>,
    /// The right answer, if the solution's own is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<serde_json::Value>,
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
    /// The comment names a step before, and the lesson does not have that.
    pub is_step_missing: bool,
    /// The source after the comment.
    pub code: String,
}

/// The start of a search, step by step.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Events name a node by its position here.
    pub labels: Vec<String>,
    pub events: Vec<Event>,
    /// What the search thinks is left from each node to the goal, as it last said.
    pub estimates: BTreeMap<usize, String>,
    /// Whether later events were counted but not kept.
    pub is_cut_short: bool,
}

/// One trace call of a search, as the lesson replays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub call: TraceCall,
    /// How many had been tested before it.
    pub candidates: u64,
    /// The call stands on this line of the solution's own file, or else this is 0.
    pub line: u32,
}

/// The trace calls that a solution can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TraceCall {
    /// Two open a side each. More than two are the sources of one search.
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
    /// The node takes `from` as its parent, even if it had one.
    Relax {
        node: usize,
        from: usize,
    },
    Found {
        from: usize,
        node: usize,
    },
}
