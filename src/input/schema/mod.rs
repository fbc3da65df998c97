//! The typed description of a problem's input, and inputs that meet it.

pub mod algebra;
pub mod answer;
pub mod call;
pub mod definition;
pub mod dimension;
pub mod instance;
pub mod interface;
mod main_size;
pub mod nodes;
pub mod rule_set;
pub mod shapes;
pub mod shown;
pub mod span;
pub mod template;
mod typed_value;
pub mod types;
pub mod value;
pub mod words;
