//! Puts all the inputs of a small problem in the order in which they are tried.

use std::collections::HashSet;

use super::at_hand::AtHand;
use crate::input::{
    EditRoom, Editor, Input, Instance, Interface, Rng, Scale, every_test, generate,
};
use crate::stress::schedule;

const MOST_DRAWS: usize = 1000;

/// Gives `None` unless the problem has few inputs. A slow program may not get through them, so the
/// ends come first, and then those that an ordinary search would favour.
pub fn in_order(interface: &Interface, at_hand: &AtHand, seed: u64) -> Option<Vec<Input>> {
    let schema = interface.schema()?;
    let mut all = every_test(schema)?;
    let mut order: Vec<Vec<Instance>> = vec![vec![all.first()?.clone()], vec![all.last()?.clone()]];
    let editor = Editor::new(schema, &at_hand.hints);
    let rng = &mut Rng::new(seed, 0);
    for index in 0..all.len().min(MOST_DRAWS) {
        let level = schedule::size(index as u64, rng) as i64;
        if let Ok(drawn) = generate(schema, rng, Scale::UpTo(level)) {
            let room = EditRoom {
                length: level,
                main: i64::MAX,
            };
            order.extend(editor.edit(&drawn.tests, rng, room));
            order.push(drawn.tests);
        }
    }
    rng.shuffle(&mut all);
    order.extend(all.into_iter().map(|test| vec![test]));
    let mut texts = HashSet::new();
    let inputs = order.into_iter().map(Input::Typed);
    Some(
        inputs
            .filter(|input| texts.insert(interface.input_text(input)))
            .collect(),
    )
}
