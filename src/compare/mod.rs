//! Times solutions against each other, against their own past, and across sizes.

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
