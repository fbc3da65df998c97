pub mod condition;
pub mod expression;
pub mod interval;
