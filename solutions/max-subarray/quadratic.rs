//! Quadratic: from each start, extend the run an item at a time.
//!
//! Improves on `cubic.rs` by getting each sum from the one before. Time O(N²), space O(N).

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut read = || -> i64 {
        let token = tokens.next().expect("the input is complete");
        token.parse().expect("the input holds integers")
    };
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..read() {
        let items: Vec<i64> = (0..read()).map(|_| read()).collect();
        writeln!(output, "{}", max_subarray(&items))?;
    }
    output.flush()
}

fn max_subarray(items: &[i64]) -> i64 {
    let mut best = i64::MIN;
    for first in 0..items.len() {
        let mut sum = 0;
        for item in &items[first..] {
            sum += item;
            best = best.max(sum);
        }
    }
    best
}
