//! Turns a stream of trace events into counts, the path that was found, and events to draw.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::language::TraceEvent;
use crate::results::records::{Event, TraceCall, Work};
use crate::text::clip;

/// Enough for every step of a search over 20,000 nodes.
const MOST_EVENTS_KEPT: usize = 40_000;
const LONGEST_LABEL: usize = 60;
const LONGEST_ESTIMATE: usize = 8;

#[derive(Default)]
struct SearchNode {
    label: String,
    parent: Option<usize>,
    side: Option<usize>,
    is_waiting: bool,
    is_expanded: bool,
}

#[derive(Default)]
struct TraceReplay {
    numbers: HashMap<String, usize>,
    nodes: Vec<SearchNode>,
    starts: usize,
    frontier: u64,
}

pub fn count(events: impl Iterator<Item = TraceEvent>) -> Work {
    let mut replay = TraceReplay::default();
    let mut work = Work::default();
    let mut expanded = 0;
    let mut tested = 0;
    let mut peak = 0;
    let mut nodes_kept = 0;
    let mut estimates = BTreeMap::new();
    let mut parents = HashSet::new();
    for event in events {
        tested = event.candidates;
        if let ('h', [node, estimate]) = (event.kind, &event.nodes[..]) {
            estimates.insert(
                replay.number(node.clone()),
                clip(estimate, LONGEST_ESTIMATE),
            );
            continue;
        }
        let nodes: Vec<usize> = event
            .nodes
            .into_iter()
            .map(|label| replay.number(label))
            .collect();
        let call = match (event.kind, nodes.as_slice()) {
            ('s', &[node]) => {
                replay.starts += 1;
                replay.queue(node, None, Some(usize::from(replay.starts > 1)));
                TraceCall::Start { node }
            }
            ('d', &[node, from]) => {
                replay.queue(node, Some(from), replay.nodes[from].side.or(Some(0)));
                TraceCall::Discover { node, from }
            }
            ('r', &[node, from]) => {
                replay.queue(node, Some(from), replay.nodes[from].side.or(Some(0)));
                replay.nodes[node].parent = Some(from);
                TraceCall::Relax { node, from }
            }
            ('e', &[node]) => {
                expanded += 1;
                replay.nodes[node].is_expanded = true;
                replay.frontier -= u64::from(std::mem::take(&mut replay.nodes[node].is_waiting));
                TraceCall::Expand { node }
            }
            ('f', &[from, node]) => {
                work.path = replay.path(from, node);
                TraceCall::Found { from, node }
            }
            _ => continue,
        };
        if let TraceCall::Discover { node, from }
        | TraceCall::Relax { node, from }
        | TraceCall::Found { from, node } = call
            && node != from
        {
            parents.insert(from);
        }
        peak = peak.max(replay.frontier);
        if work.trace.events.len() < MOST_EVENTS_KEPT {
            work.trace.events.push(Event {
                call,
                candidates: tested,
                line: event.line,
            });
            nodes_kept = replay.nodes.len();
        } else {
            work.trace.is_cut_short = true;
        }
    }
    // A search that calls `expand` after its loop returns before the last such call.
    let unexpanded = parents
        .iter()
        .filter(|node| !replay.nodes[**node].is_expanded)
        .count();
    if unexpanded > usize::from(expanded > 0) {
        return Work {
            untrue_trace: true,
            ..Work::default()
        };
    }
    estimates.retain(|node, _| *node < nodes_kept);
    work.trace.estimates = estimates;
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

/// Traces are joined by their labels, so two long ones must stay different.
fn shorten(label: &str) -> String {
    match clip(label, LONGEST_LABEL) {
        whole if whole == label => whole,
        start => format!("{start} #{:.8}", blake3::hash(label.as_bytes()).to_hex()),
    }
}

impl TraceReplay {
    fn number(&mut self, label: String) -> usize {
        *self.numbers.entry(label).or_insert_with_key(|label| {
            self.nodes.push(SearchNode {
                label: shorten(label),
                ..SearchNode::default()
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
        let has_sides = self.starts <= 2;
        let joins_sides = has_sides && self.nodes[node].side != self.nodes[from].side;
        path.extend(to_root(node).take(if joins_sides {
            usize::MAX
        } else {
            usize::from(node != from)
        }));
        if has_sides && self.nodes[from].side == Some(1) {
            path.reverse();
        }
        path.into_iter()
            .map(|at| self.nodes[at].label.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Such as "s a, e a, d b a".
    fn replay(script: &str) -> Work {
        count(script.split(", ").map(|event| {
            let nodes = event.split(' ').skip(1).map(String::from).collect();
            let kind = event.chars().next().unwrap();
            TraceEvent {
                kind,
                candidates: 0,
                line: 0,
                nodes,
            }
        }))
    }

    #[test]
    fn a_path_runs_from_the_first_start_whichever_side_closes_it() {
        let both_sides = "s a, s z, e a, d b a, e z, d y z";
        for meeting in ["f b y", "f y b"] {
            let work = replay(&format!("{both_sides}, {meeting}"));
            assert_eq!(work.path, ["a", "b", "y", "z"]);
        }
    }

    #[test]
    fn a_path_from_one_of_many_sources_runs_from_that_source() {
        assert_eq!(
            replay("s a, s b, s c, e c, d y c, f y z").path,
            ["c", "y", "z"]
        );
    }

    #[test]
    fn only_relaxing_gives_a_node_a_new_parent() {
        for (call, path) in [("d", "a c z"), ("r", "a b c z")] {
            let script = format!("s a, e a, {call} b a, {call} c a, e b, {call} c b, e c, f c z");
            let work = replay(&script);
            assert_eq!(work.path.join(" "), path);
            assert_eq!(work.peak_frontier, Some(2));
        }
    }

    #[test]
    fn nodes_that_come_from_no_expansion_make_a_trace_untrue() {
        for (script, is_untrue) in [
            ("s a, d b a", true),
            ("s a, e a, d b a, d c b, d z c", true),
            ("s a, d b a, e a, f b z", false),
            ("s a, f a a", false),
        ] {
            let work = replay(script);
            assert_eq!(
                (work.untrue_trace, work.traced),
                (is_untrue, !is_untrue),
                "{script}"
            );
        }
    }

    #[test]
    fn a_long_trace_is_counted_whole_and_kept_in_part() {
        let work = replay(&vec!["e a"; MOST_EVENTS_KEPT + 5].join(", "));
        assert_eq!(work.expanded, Some(MOST_EVENTS_KEPT as u64 + 5));
        assert_eq!(work.trace.events.len(), MOST_EVENTS_KEPT);
        assert!(work.trace.is_cut_short);
    }

    #[test]
    fn long_labels_that_start_alike_stay_apart() {
        let start = "x".repeat(200);
        let labels = replay(&format!("s {start}a, s {start}b")).trace.labels;
        assert!(labels[0] != labels[1] && labels[0].len() < 100);
    }
}
