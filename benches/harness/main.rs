//! The harness's own speed and accuracy. Each ratio is taken within one run.
//!
//! `cargo bench --bench harness -- NAME...` runs some of: judge, stress, runtimes, bundled, generate, noise,
//! growth, classes, causes, fresh, size, loading, memory, before, interactive, class, steady, live,
//! since, tree, main, ratios, counts.
//! It needs bash, g++ and python3, and adds oj and cpast where they are on the `PATH`.

mod accuracy;
mod before;
mod bundled;
mod classes;
mod cost;
mod generate;
mod judge;
mod lesson;
mod marking;
mod repository;
mod site;
mod size;
mod stress;
mod why;

fn main() {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let benches: [(&str, fn()); 23] = [
        ("judge", judge::run),
        ("stress", stress::run),
        ("runtimes", stress::runtimes),
        ("bundled", bundled::run),
        ("generate", generate::run),
        ("noise", accuracy::noise),
        ("growth", accuracy::growth),
        ("classes", classes::run),
        ("causes", why::causes),
        ("fresh", why::fresh),
        ("size", size::run),
        ("loading", size::loading),
        ("memory", size::memory),
        ("before", before::run),
        ("interactive", marking::interactive),
        ("class", marking::class),
        ("steady", marking::steady),
        ("live", lesson::live),
        ("since", repository::since),
        ("tree", repository::whole),
        ("main", cost::main_job),
        ("ratios", cost::ratios),
        ("counts", cost::counts),
    ];
    // `cargo test --benches` runs this too, in a build that is not worth timing.
    let is_benching = std::env::args().any(|word| word == "--bench");
    for (name, bench) in benches.into_iter().filter(|_| is_benching) {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n== {name}");
            bench();
        }
    }
}
