pub mod atomic;
pub mod baseline;
pub mod bundled;
pub mod regressions;
