//! Holds each distinct text once, up to a budget, so that a page stays small.

use std::collections::HashMap;

use serde_json::Value;

use super::encode;

/// Texts that a page refers to by position, within a budget that keeps the page small.
pub struct Pool {
    pub items: Vec<Value>,
    positions: HashMap<String, usize>,
    /// `None` from the first refusal on, so that nothing of less importance slips in after it.
    bytes_left: Option<usize>,
}

impl Pool {
    pub fn of(bytes: usize) -> Pool {
        Pool {
            items: Vec::new(),
            positions: HashMap::new(),
            bytes_left: Some(bytes),
        }
    }

    /// The item's position, if there is room for it.
    pub fn add(&mut self, item: Value) -> Option<usize> {
        let encoded = encode::for_script(item.clone());
        if let Some(position) = self.positions.get(&encoded) {
            return Some(*position);
        }
        self.bytes_left = self.bytes_left?.checked_sub(encoded.len());
        self.bytes_left?;
        self.positions.insert(encoded, self.items.len());
        self.items.push(item);
        Some(self.items.len() - 1)
    }
}
