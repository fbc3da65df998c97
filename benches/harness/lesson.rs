//! How soon the live lesson draws the bundled maze again. It needs what the browser tests need.

use crate::site::{Site, met};

pub fn live() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/redraw.js");
    let printed = Site::new().output(&format!("node '{script}'"));
    let line = printed
        .lines()
        .find_map(|line| line.split_once("redrawn in "))
        .unwrap()
        .1;
    let mut times = Vec::from_iter(line.split(' ').map(|ms| ms.parse::<u32>().unwrap()));
    times.sort();
    let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "from a key to the new picture: {median} ms, and at most {most} (under 300: {})",
        met(most < 300)
    );
}
