//! Linear (Kadane): the best run that ends at an item is that item, after the best run that ends
//! just before it if that run helps.
//!
//! Improves on `quadratic.rs` by keeping only the best start for each end. Time O(N), space O(N).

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
    let mut best_ending_here = 0;
    for item in items {
        best_ending_here = best_ending_here.max(0) + item;
        best = best.max(best_ending_here);
    }
    best
}
