//! Times solutions against each other, against their own past, and across sizes.
//!
//! A `contest` is a stored case or one of `own_inputs`, with the `workload` that is timed for it. A `sampler`
//! takes every time and every count. A `race` takes them in turns until `schedule/` has had enough, and
//! `statistics` makes ratios of them, which `ranking` and `baseline` report and `why/` explains. `scale/`
//! does the same at growing sizes, and `fit` names the curve. `efficiency/` weighs a class against its model.

mod baseline;
mod contest;
mod count;
mod deadline;
mod efficiency;
mod examine;
mod fit;
mod own_inputs;
mod race;
mod ranking;
mod sampler;
mod samples;
pub mod scale;
mod schedule;
mod startup;
mod statistics;
mod stored_cases;
mod why;
mod workload;

pub use self::baseline::{Bar, BaselinePlan};
pub use self::deadline::Deadline;
pub use self::efficiency::weigh;
pub use self::own_inputs::OwnInputs;
pub use self::race::Race;
pub use self::ranking::{ComparePlan, StoredCases, compare};
pub use self::scale::family::Sweep;
pub use self::scale::scale;
pub use self::schedule::Effort;
pub use self::why::Inquiry;
pub use self::workload::Workload;
