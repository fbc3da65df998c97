pub mod conform;
pub mod stdin_reader;
mod type_check;
pub mod violation;
