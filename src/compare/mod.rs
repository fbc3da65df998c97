//! Times solutions against each other, against their own past, and across sizes.

mod baseline;
mod fit;
mod race;
mod ranking;
mod sampler;
mod scale;
mod statistics;

pub use baseline::BaselinePlan;
pub use race::{Effort, Race};
pub use ranking::{ComparePlan, compare};
pub use scale::{Sweep, scale};
