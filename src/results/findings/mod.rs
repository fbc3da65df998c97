//! What a command finds that is no row of its results.
//!
//! A [`Finding`] is one of three things, and its type says which: a [`Fault`] of a solution, a
//! [`Doubt`] about the result, or a [`Remark`] that changes none. Code decides on these records, and
//! only `report/findings/` words them. A [`Note`] is a finding with the program that it is about.

mod doubt;
mod fault;
mod finding;
mod parts;
mod passed_over;
mod remark;

pub use self::doubt::{CaseFlaw, Doubt, InputDoubt, WrongReference};
pub use self::fault::Fault;
pub use self::finding::{Finding, Note, SetAside};
pub use self::parts::{Effect, FailedRun, ShownInput, TwoEndings};
pub use self::passed_over::{PassedOver, WhyPassedOver};
pub use self::remark::{BrokenGuarantee, Remark, Sameness, Unweighed};
