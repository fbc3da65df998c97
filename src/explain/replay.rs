//! Turns a stream of trace events into counts, the path that was found, and events to draw.

use std::collections::HashMap;

use crate::model::records::{Event, Work};
use crate::model::text::clip;

/// Enough for every step of a search over 20,000 nodes.
const MOST_EVENTS_KEPT: usize = 40_000;
const LONGEST_LABEL: usize = 60;

#[derive(Default)]
struct Node {
    label: String,
    parent: Option<usize>,
    side: Option<usize>,
    is_waiting: bool,
}

#[derive(Default)]
struct Replay {
    numbers: HashMap<String, usize>,
    nodes: Vec<Node>,
    starts: usize,
    frontier: u64,
}

/// Each event is the call's first letter, the candidates tested so far, and its nodes.
pub fn count(events: impl Iterator<Item = (char, u64, Vec<String>)>) -> Work {
    let (mut replay, mut work) = (Replay::default(), Work::default());
    let (mut expanded, mut tested, mut peak, mut nodes_kept) = (0, 0, 0, 0);
    for (kind, candidates, labels) in events {
        tested = candidates;
        let nodes: Vec<usize> = labels
            .into_iter()
            .map(|label| replay.number(label))
            .collect();
        let event = match (kind, nodes.as_slice()) {
            ('s', &[node]) => {
                replay.starts += 1;
                replay.queue(node, None, Some(usize::from(replay.starts > 1)));
                Event::Start { node }
            }
            ('d', &[node, from]) => {
                replay.queue(node, Some(from), replay.nodes[from].side.or(Some(0)));
                Event::Discover { node, from }
            }
            ('e', &[node]) => {
                expanded += 1;
                replay.frontier -= u64::from(std::mem::take(&mut replay.nodes[node].is_waiting));
                Event::Expand { node, candidates }
            }
            ('f', &[from, node]) => {
                work.path = replay.path(from, node);
                Event::Found { from, node }
            }
            _ => continue,
        };
        peak = peak.max(replay.frontier);
        if work.trace.events.len() < MOST_EVENTS_KEPT {
            work.trace.events.push(event);
            nodes_kept = replay.nodes.len();
        } else {
            work.trace.is_cut_short = true;
        }
    }
    work.trace.labels = replay
        .nodes
        .into_iter()
        .take(nodes_kept)
        .map(|node| node.label)
        .collect();
    work.traced = !work.trace.events.is_empty() || tested > 0;
    if work.traced {
        (work.expanded, work.candidates, work.peak_frontier) =
            (Some(expanded), Some(tested), Some(peak));
    }
    work
}

impl Replay {
    fn number(&mut self, label: String) -> usize {
        *self.numbers.entry(label).or_insert_with_key(|label| {
            self.nodes.push(Node {
                label: clip(label, LONGEST_LABEL),
                ..Node::default()
            });
            self.nodes.len() - 1
        })
    }

    /// A node that is discovered again keeps its first parent.
    fn queue(&mut self, node: usize, parent: Option<usize>, side: Option<usize>) {
        let node = &mut self.nodes[node];
        if node.side.is_none() {
            (node.parent, node.side) = (parent, side);
        }
        self.frontier += u64::from(!std::mem::replace(&mut node.is_waiting, true));
    }

    /// From the first start, through the edge between `from` and `node`, to the goal.
    fn path(&self, from: usize, node: usize) -> Vec<String> {
        // Bounded, since a wrong trace can make a cycle of parents.
        let to_root = |node: usize| {
            std::iter::successors(Some(node), |at| self.nodes[*at].parent).take(self.nodes.len())
        };
        let mut path: Vec<usize> = to_root(from).collect();
        path.reverse();
        let joins_sides = self.nodes[node].side != self.nodes[from].side;
        path.extend(to_root(node).take(if joins_sides {
            usize::MAX
        } else {
            usize::from(node != from)
        }));
        if self.nodes[from].side == Some(1) {
            path.reverse();
        }
        path.into_iter()
            .map(|at| self.nodes[at].label.clone())
            .collect()
    }
}
