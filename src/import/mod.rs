pub mod competitive_companion;
pub mod from_judge;
mod guess;
pub mod leetcode;
pub mod scaffold;
