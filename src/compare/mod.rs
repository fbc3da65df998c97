//! Times solutions against each other, against their own past, and across sizes.
//!
//! A `sampler` takes every time and every count. A `race` takes them in turns until `schedule/` has had
//! enough, and `statistics` makes ratios of them, which `ranking` and `baseline` report. `scale/` does the
//! same at growing sizes, and `fit` names the curve.

mod baseline;
mod count;
mod fit;
mod race;
mod ranking;
mod remembering;
mod sampler;
mod samples;
pub mod scale;
mod schedule;
mod startup;
mod statistics;

pub use self::scale::family::Sweep;
pub use self::scale::scale;
pub use self::schedule::Effort;
pub use baseline::BaselinePlan;
pub use race::Race;
pub use ranking::{ComparePlan, compare};
pub use remembering::Remembering;
