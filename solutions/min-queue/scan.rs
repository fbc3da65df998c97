//! Scan: look at every item each time that the least is asked for.
//!
//! `least` takes O(N), and the other calls O(1).

use std::collections::VecDeque;

#[derive(Default)]
pub struct MinQueue {
    items: VecDeque<i32>,
}

impl MinQueue {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, value: i32) {
        self.items.push_back(value);
    }

    pub fn pop(&mut self) -> i32 {
        self.items.pop_front().unwrap()
    }

    pub fn least(&self) -> i32 {
        *self.items.iter().min().unwrap()
    }
}
