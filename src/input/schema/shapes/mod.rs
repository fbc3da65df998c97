pub mod alphabet;
pub mod graph;
pub mod order;
pub mod pattern;
