//! A scratch folder in which commands are run and timed.

use std::process::Command;
use std::time::Instant;

pub const SUM_CPP: &str = include_str!("programs/sum.cpp");

pub struct Site(tempfile::TempDir);

impl Site {
    pub fn new() -> Site {
        Site(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Runs a bash script, which must succeed, with `$LADDER` set. Gives its stdout.
    pub fn output(&self, script: &str) -> String {
        let mut bash = Command::new("bash");
        bash.args(["-ec", script])
            .current_dir(self.0.path())
            .env("LADDER", env!("CARGO_BIN_EXE_ladder"));
        bash.env(
            "LADDER_CACHE",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .env_remove("PYTHONUNBUFFERED");
        // Cargo sets this for benchmarks, and it would slow the start of every dynamic program.
        let output = bash.env_remove("LD_LIBRARY_PATH").output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{script}\n{stdout}{stderr}");
        stdout
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.output(&format!("\"$LADDER\" {arguments} --json -"))).unwrap()
    }

    /// The median wall time of each script, over rounds in which they take turns.
    pub fn race(&self, rounds: usize, scripts: &[&str]) -> Vec<f64> {
        let mut seconds = vec![Vec::new(); scripts.len()];
        for _ in 0..rounds {
            for (script, seconds) in scripts.iter().zip(&mut seconds) {
                let started = Instant::now();
                self.output(script);
                seconds.push(started.elapsed().as_secs_f64());
            }
        }
        let median =
            |mut seconds: Vec<f64>| *seconds.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
        seconds.into_iter().map(median).collect()
    }

    /// The peak resident MiB of the harness, which is the largest of its processes here.
    pub fn peak_mib(&self, arguments: &str) -> f64 {
        let measure = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); \
                       print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)";
        self.output(&format!("python3 -c '{measure}' \"$LADDER\" {arguments}"))
            .trim()
            .parse()
            .unwrap()
    }
}

pub fn is_installed(tool: &str) -> bool {
    which::which(tool).is_ok()
}

pub fn met(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
