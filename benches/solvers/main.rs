//! Times the bundled Word Ladder solvers, built from the very files that the judge runs, and
//! prints how the tuned one stands against its targets: `cargo bench --bench solvers`.

#[path = "../../src/language/drivers/rust/trace_off.rs"]
mod trace;

#[path = "../../solutions/word-ladder/adjacency_list.rs"]
mod adjacency_list;
#[path = "../../solutions/word-ladder/adjacency_matrix.rs"]
mod adjacency_matrix;
#[path = "../../solutions/word-ladder/bidirectional.rs"]
mod bidirectional;
#[path = "../../solutions/word-ladder/level_counter.rs"]
mod level_counter;
#[path = "../../solutions/word-ladder/list_lookup.rs"]
mod list_lookup;
#[path = "../../solutions/word-ladder/packed.rs"]
mod packed;
#[path = "../../solutions/word-ladder/pairwise_diff.rs"]
mod pairwise_diff;
#[path = "../../solutions/word-ladder/set_pruning.rs"]
mod set_pruning;
#[path = "../../solutions/word-ladder/wildcard_buckets.rs"]
mod wildcard_buckets;

mod workload;
mod yardsticks;

use criterion::{Criterion, SamplingMode};
use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};
use workload::{Solver, Workload};

type Contender = (&'static str, Solver);

const LESSON: [Contender; 9] = [
    ("pairwise_diff", pairwise_diff::ladder_length),
    ("adjacency_matrix", adjacency_matrix::ladder_length),
    ("adjacency_list", adjacency_list::ladder_length),
    ("list_lookup", list_lookup::ladder_length),
    ("set_pruning", set_pruning::ladder_length),
    ("level_counter", level_counter::ladder_length),
    ("wildcard_buckets", wildcard_buckets::ladder_length),
    BIDIRECTIONAL,
    PACKED,
];
const BIDIRECTIONAL: Contender = ("bidirectional", bidirectional::ladder_length);
const PACKED: Contender = ("packed", packed::ladder_length);
const PATHFINDING: Contender = ("pathfinding", yardsticks::pathfinding_bidirectional);
const FLOOR: Contender = ("floor", yardsticks::read_every_letter);

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();

    for workload in [
        Workload::four_letter_english(),
        Workload::dense(10),
        Workload::dense(100),
        Workload::dense(1_000),
    ] {
        workload.assert_agreement(&LESSON);
        measure(&mut criterion, &workload, &LESSON);
    }

    let targets = [
        (Workload::five_letter_english(), &[BIDIRECTIONAL][..], 15.0),
        (Workload::dense(50_000), &[BIDIRECTIONAL, PATHFINDING], 5.0),
        (Workload::dense(500_000), &[BIDIRECTIONAL, PATHFINDING], 5.0),
    ];
    let mut summary = Vec::new();
    for (workload, rivals, target) in targets {
        workload.assert_agreement(&[BIDIRECTIONAL, PATHFINDING, PACKED]);
        let contenders = [BIDIRECTIONAL, PATHFINDING, PACKED, FLOOR];
        let medians = measure(&mut criterion, &workload, &contenders);
        summary.extend(standing(&workload, &medians, rivals, target));
    }

    criterion.final_summary();
    for line in summary {
        println!("{line}");
    }
}

/// Returns the median time a query of each contender that the command line did not filter out.
fn measure(
    criterion: &mut Criterion,
    workload: &Workload,
    contenders: &[Contender],
) -> HashMap<&'static str, Duration> {
    let mut group = criterion.benchmark_group(&workload.name);
    group.sampling_mode(SamplingMode::Flat);
    let mut medians = HashMap::new();
    for &(name, solver) in contenders {
        // Criterion does not hand its samples back, so they are noted on their way to it.
        let mut samples = Vec::new();
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                for _ in 0..rounds {
                    black_box(black_box(workload).answers(solver));
                }
                let one_query_a_round = start.elapsed() / workload.queries.len() as u32;
                samples.push(one_query_a_round.div_f64(rounds as f64));
                one_query_a_round
            });
        });
        samples.sort();
        medians.extend(samples.get(samples.len() / 2).map(|&median| (name, median)));
    }
    group.finish();
    medians
}

/// How `packed` compares with the fastest of `rivals` and with the floor, if all of them ran.
fn standing(
    workload: &Workload,
    medians: &HashMap<&str, Duration>,
    rivals: &[Contender],
    target: f64,
) -> Option<String> {
    let timed = |(name, _): &Contender| Some((*medians.get(name)?, *name));
    let ((packed, _), (floor, _)) = (timed(&PACKED)?, timed(&FLOOR)?);
    let rivals: Vec<_> = rivals.iter().map(timed).collect::<Option<_>>()?;
    let (rival, rival_name) = rivals.into_iter().min()?;
    let speed_up = rival.div_duration_f64(packed);
    Some(format!(
        "{}: packed takes {packed:.1?} a query, {speed_up:.1} times the speed of {rival_name} \
         (target {target}: {}) and {:.1} times the floor",
        workload.name,
        if speed_up >= target { "met" } else { "missed" },
        packed.div_duration_f64(floor),
    ))
}
