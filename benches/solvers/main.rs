//! Times the bundled Word Ladder solvers, built from the very files that the judge runs, and
//! prints how the tuned one stands against its targets: `cargo bench --bench solvers`.

#[path = "../../src/language/recipes/rust/driver/trace_off.rs"]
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
        (Workload::five_letter_english(), &[BIDIRECTIONAL][..], 20.0),
        (Workload::dense(50_000), &[BIDIRECTIONAL, PATHFINDING], 5.0),
        (Workload::dense(500_000), &[BIDIRECTIONAL, PATHFINDING], 5.0),
    ];
    let mut summary = Vec::new();
    for (workload, rivals, target) in targets {
        workload.assert_agreement(&[BIDIRECTIONAL, PATHFINDING, PACKED]);
        let contenders = [BIDIRECTIONAL, PATHFINDING, PACKED, FLOOR];
        if measure(&mut criterion, &workload, &contenders) {
            summary.push(standing(&workload, rivals, target));
        }
    }

    criterion.final_summary();
    for line in summary {
        println!("{line}");
    }
}

/// Gives false if the command line filtered all the contenders out.
fn measure(criterion: &mut Criterion, workload: &Workload, contenders: &[Contender]) -> bool {
    let mut group = criterion.benchmark_group(&workload.name);
    group.sampling_mode(SamplingMode::Flat);
    let mut has_run = false;
    for &(name, solver) in contenders {
        group.bench_function(name, |bencher| {
            has_run = true;
            bencher.iter_custom(|calls| time_calls(workload, solver, calls as u32));
        });
    }
    group.finish();
    has_run
}

/// The time that `calls` calls take on the average query.
fn time_calls(workload: &Workload, solver: Solver, calls: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..calls {
        black_box(black_box(workload).answers(solver));
    }
    start.elapsed() / workload.queries.len() as u32
}

/// How `packed` compares with the fastest of `rivals` and with the floor. Criterion times one
/// contender after another, while a machine's speed drifts, so here they take turns.
fn standing(workload: &Workload, rivals: &[Contender], target: f64) -> String {
    const TURNS: usize = 41;
    const CALLS: u32 = 3;
    let contenders = [&[PACKED, FLOOR], rivals].concat();
    let time = |&(_, solver): &Contender| time_calls(workload, solver, CALLS) / CALLS;
    let turns: Vec<Vec<Duration>> = (0..TURNS)
        .map(|_| contenders.iter().map(time).collect())
        .collect();
    let median = |figure: &dyn Fn(&[Duration]) -> f64| {
        let mut figures: Vec<f64> = turns.iter().map(|turn| figure(turn)).collect();
        *figures.select_nth_unstable_by(TURNS / 2, f64::total_cmp).1
    };
    let ratio =
        |above: usize, below: usize| median(&|turn| turn[above].div_duration_f64(turn[below]));
    let (speed_up, rival) = (2..contenders.len())
        .map(|rival| (ratio(rival, 0), contenders[rival].0))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap();
    format!(
        "{}: packed takes {:.1?} a query, {speed_up:.1} times the speed of {rival} \
         (target {target}: {}) and {:.1} times the floor",
        workload.name,
        Duration::from_secs_f64(median(&|turn| turn[0].as_secs_f64())),
        if speed_up >= target { "met" } else { "missed" },
        ratio(0, 1),
    )
}
