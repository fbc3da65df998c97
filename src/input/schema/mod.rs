//! The description of an input, as data, and the inputs that meet it.
//!
//! A `Schema` (`definition`) has `Size`s, `Param`s and `Rules` (`rule_set`). A parameter's `Type`
//! (`types`) is a `Kind` with its constraints: `Span`s for its range and its length, and `shapes`. What
//! no type can hold is a `Rule` over the expressions of `algebra`, or a `Frequency`. An `Instance` is one test, with a
//! `Value` for each parameter.
//!
//! The `Interface` says how a solution is given a test: as text by a `Template`, or as a call by a
//! `Signature` (`call`), perhaps with `nodes`. What comes back is an `Answer`.

pub mod algebra;
pub mod answer;
pub mod call;
pub mod definition;
pub mod dimension;
pub mod frequency;
pub mod instance;
pub mod interface;
mod main_size;
pub mod nodes;
pub mod part;
pub mod rule_set;
pub mod shapes;
pub mod shown;
pub mod span;
pub mod template;
mod typed_value;
pub mod types;
pub mod value;
pub mod words;
