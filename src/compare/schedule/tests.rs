//! Simulated races under the real rule for stopping.

use super::*;
use crate::input::Rng;

const RACES: usize = 1000;

/// How a simulated machine disturbs its times.
#[derive(Clone, Copy, Debug)]
struct Noise {
    /// The standard deviation of a round's logarithm.
    scatter: f64,
    /// In this many rounds of a hundred, a program takes half as long again.
    spikes: i64,
}

const MACHINES: [Noise; 4] = [
    Noise {
        scatter: 0.03,
        spikes: 0,
    },
    Noise {
        scatter: 0.1,
        spikes: 0,
    },
    Noise {
        scatter: 0.3,
        spikes: 0,
    },
    Noise {
        scatter: 0.1,
        spikes: 10,
    },
];

/// The sum of twelve uniform numbers is close to normal.
fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.between(-500, 500)).sum::<i64>() as f64 / 1000.0
}

/// Races two programs whose true times are `costs`, while the machine's speed drifts.
fn race(rng: &mut Rng, effort: Effort, noise: Noise, costs: [f64; 2]) -> [Samples; 2] {
    let mut all = [Samples::default(), Samples::default()];
    let mut schedule = Schedule::new(effort, 2, &[]);
    let mut drift = 0.0;
    while !schedule.running.is_empty() {
        drift += 0.02 * normal(rng);
        for &at in &schedule.running {
            let spike = if rng.between(1, 100) <= noise.spikes {
                1.5
            } else {
                1.0
            };
            let ms = costs[at] * spike * (drift + noise.scatter * normal(rng)).exp();
            all[at].rounds.push(ms);
            all[at].spent += Duration::from_secs_f64(ms / 1000.0).max(effort.turn);
        }
        schedule.end_round(&[&all[0], &all[1]], all[0].spent + all[1].spent);
    }
    all
}

/// In how many races `holds` is true of the two programs.
fn races(
    effort: Effort,
    noise: Noise,
    costs: [f64; 2],
    holds: impl Fn(&Samples, &Samples) -> bool,
) -> usize {
    let mut rng = Rng::new(1, 0);
    let results = (0..RACES).map(|_| race(&mut rng, effort, noise, costs));
    results
        .filter(|[first, second]| holds(first, second))
        .count()
}

#[test]
fn equals_get_a_winner_in_at_most_one_race_of_a_hundred() {
    for effort in [Effort::FULL, Effort::QUICK] {
        for noise in MACHINES {
            let winners = races(effort, noise, [1.0, 1.0], |a, b| {
                a.exceeds(b) || b.exceeds(a)
            });
            println!("{noise:?}: {winners} false winners in {RACES}");
            assert!(winners <= RACES / 100, "{winners} under {noise:?}");
        }
    }
}

#[test]
fn an_interval_misses_the_true_ratio_in_at_most_one_race_of_a_hundred() {
    for costs in [[1.0, 1.1], [1.0, 3.0], [0.05, 700.0]] {
        for noise in MACHINES {
            let misses = races(Effort::FULL, noise, costs, |fast, slow| {
                let ratio = slow.against(fast);
                !(ratio.low..=ratio.high).contains(&(costs[1] / costs[0]))
            });
            println!("{noise:?}, {costs:?}: {misses} misses in {RACES}");
            assert!(
                misses <= RACES / 100,
                "{misses} under {noise:?} for {costs:?}"
            );
        }
    }
}

#[test]
fn a_gap_of_a_quarter_is_seen_and_a_vast_one_gets_a_narrow_interval() {
    let noise = MACHINES[3];
    let seen = races(Effort::FULL, noise, [1.0, 1.25], |fast, slow| {
        slow.exceeds(fast)
    });
    assert!(seen >= RACES * 95 / 100, "{seen}");
    let narrow = races(Effort::FULL, noise, [0.05, 700.0], |fast, slow| {
        let ratio = slow.against(fast);
        is_narrow(ratio.low, ratio.high)
    });
    assert!(narrow >= RACES * 95 / 100, "{narrow}");
}
