pub mod cargo_compete;
pub mod icpc;
pub mod leetcode_text;
pub mod leetgo;
pub mod polygon;
