//! How the harness and a generator's driver tell each other of its draws.
//!
//! The orders come on stdin, as words: `MODE SEED COUNT`, and then `SITE VALUE` for each of COUNT
//! given draws. The driver empties stdin before the generator starts. Unless MODE is `plain`, it
//! writes its record into the same file at exit, since no other descriptor is sure to be left open.
//! Each line of that is `draw SITE LOW HIGH VALUE`, or `call FUNCTION FIRST END` with the positions
//! of the draws that one call made.

use std::fmt::Write;

use crate::input::{Call, Draw, Drawing, Replay, Tape};

pub fn orders(drawing: Drawing, seed: u64) -> Vec<u8> {
    let (mode, given) = match drawing {
        Drawing::Unrecorded => ("plain", &[][..]),
        Drawing::Recorded => ("record", &[][..]),
        Drawing::Replayed(Replay::InOrder, given) => ("in-order", given),
        Drawing::Replayed(Replay::BySite, given) => ("by-site", given),
    };
    let mut orders = format!("{mode} {seed} {}\n", given.len());
    for draw in given {
        let _ = writeln!(orders, "{} {}", draw.site, draw.value);
    }
    orders.into_bytes()
}

/// Gives `None` if the generator has damaged the record.
pub fn read_tape(record: &[u8]) -> Option<Tape> {
    let mut tape = Tape::default();
    for line in str::from_utf8(record).ok()?.lines() {
        match Vec::from_iter(line.split(' '))[..] {
            ["draw", site, low, high, value] => {
                let draw = Draw {
                    site: site.parse().ok()?,
                    low: low.parse().ok()?,
                    high: high.parse().ok()?,
                    value: value.parse().ok()?,
                };
                tape.draws.push(Some(draw).filter(Draw::is_sound)?);
            }
            ["call", function, first, end] => {
                let draws = first.parse().ok()?..end.parse().ok()?;
                tape.draws.get(draws.clone())?.first()?;
                let function = function.parse().ok()?;
                tape.calls.push(Call { function, draws });
            }
            _ => return None,
        }
    }
    Some(tape)
}
