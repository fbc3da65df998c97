//! This is wrong on purpose: an item is forgotten when an equal one comes behind it.

use std::collections::VecDeque;

#[derive(Default)]
pub struct MinQueue {
    items: VecDeque<i32>,
    candidates: VecDeque<i32>,
}

impl MinQueue {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, value: i32) {
        while self.candidates.back().is_some_and(|last| *last >= value) {
            self.candidates.pop_back();
        }
        self.candidates.push_back(value);
        self.items.push_back(value);
    }

    pub fn pop(&mut self) -> i32 {
        let first = self.items.pop_front().unwrap();
        if self.candidates.front() == Some(&first) {
            self.candidates.pop_front();
        }
        first
    }

    pub fn least(&self) -> i32 {
        self.candidates.front().copied().unwrap_or(i32::MAX)
    }
}
