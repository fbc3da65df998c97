pub mod competitive_companion;
pub mod from_judge;
pub mod guess;
pub mod leetcode;
pub mod scaffold;
