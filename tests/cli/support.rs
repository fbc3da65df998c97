//! A throw-away folder to run `ladder` in, and what a run printed.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use std::sync::LazyLock;

pub const LADDER: &str = env!("CARGO_BIN_EXE_ladder");

pub struct Folder {
    dir: TempDir,
    /// The folder of the user's own `ladder/ladder.yaml`.
    user_config: PathBuf,
}

pub struct Ran {
    pub code: i32,
    /// stdout, then stderr.
    pub text: String,
    /// Null unless the run was made with `Folder::json`.
    pub json: Value,
}

/// A folder with no toolchain in it.
static ONLY_VALGRIND: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("only-valgrind-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    if let Ok(valgrind) = which::which("valgrind") {
        let link = folder.join("valgrind");
        fs::remove_file(&link).ok();
        std::os::unix::fs::symlink(valgrind, link).unwrap();
    }
    folder
});

/// Whether the tools are installed. CI installs them all, so there a missing one fails the test.
pub fn has(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else {
        return true;
    };
    assert!(
        std::env::var_os("LADDER_TEST_ALL").is_none(),
        "{missing} is not installed"
    );
    let test = std::thread::current()
        .name()
        .unwrap_or("a test")
        .to_string();
    // Straight to stderr, since the test runner hides what a passing test prints.
    let note = format!("left out, since {missing} is not installed: {test}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    false
}

impl Folder {
    /// Each file is its path and its text.
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder {
            user_config: dir.path().join(".user-config"),
            dir,
        };
        files
            .iter()
            .for_each(|(path, text)| folder.write(path, text));
        folder
    }

    /// The same, with one test in `test/`, whose input is `3 4` and whose answer is 7.
    pub fn adding(files: &[(&str, &str)]) -> Folder {
        let case = [("test/1.in", "3 4\n"), ("test/1.ans", "7\n")];
        Folder::with(&[&case, files].concat())
    }

    /// A workspace with the bundled problems.
    pub fn bundled() -> Folder {
        let folder = Folder::with(&[]);
        folder.run("init").exits(0);
        folder
    }

    /// Rust builds in less than half the time without optimisation, and gets the same verdicts.
    pub fn unoptimised(mut self) -> Folder {
        self.user_config = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/unoptimised");
        self
    }

    /// Takes back `unoptimised`, for a test of times or counts.
    pub fn optimised(mut self) -> Folder {
        self.user_config = self.path(".user-config");
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.dir.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The paths of the files below a folder, in order.
    pub fn files(&self, below: &str) -> Vec<String> {
        let walk = walkdir::WalkDir::new(self.path(below))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = walk.filter(|entry| entry.file_type().is_file());
        files
            .map(|file| {
                file.path()
                    .strip_prefix(self.dir.path())
                    .unwrap()
                    .display()
                    .to_string()
            })
            .collect()
    }

    /// `line` is split as a shell would. All tests share one build cache.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(LADDER);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.dir.path());
        command.env(
            "LADDER_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        );
        command
            .env("XDG_CACHE_HOME", self.path(".user-cache"))
            .env("XDG_CONFIG_HOME", &self.user_config)
            .env_remove("GITHUB_ACTIONS")
            .env_remove("CLICOLOR_FORCE");
        // `doctor` builds a program in every language that it finds, which takes ten seconds each time.
        if line.split(' ').any(|word| word == "doctor") {
            command.env("PATH", &*ONLY_VALGRIND);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line).output().unwrap())
    }

    /// The input must fit in a pipe.
    pub fn piped(&self, line: &str, input: &str) -> Output {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(input.as_bytes()).unwrap();
        drop(writer);
        self.command(line).stdin(reader).output().unwrap()
    }

    /// Runs with `--json -`.
    pub fn json(&self, line: &str) -> Ran {
        Ran::json_of(&mut self.command(&format!("--json - {line}")))
    }
}

impl Ran {
    pub fn of(output: Output) -> Ran {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains("panicked at src/"), "{text}");
        Ran {
            code: output.status.code().unwrap_or(-1),
            text,
            json: Value::Null,
        }
    }

    /// For a command that has `--json -`.
    pub fn json_of(command: &mut Command) -> Ran {
        let mut output = command.output().unwrap();
        let json = serde_json::from_slice(&std::mem::take(&mut output.stdout));
        let ran = Ran::of(output);
        Ran {
            json: json
                .unwrap_or_else(|error| panic!("stdout is not JSON ({error}):\n{}", ran.text)),
            ..ran
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.text.contains(words),
            "{words:?} is not in:\n{}",
            self.text
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Ran {
        assert!(
            !self.text.contains(words),
            "{words:?} is in:\n{}",
            self.text
        );
        self
    }

    /// The arguments of the first command that was printed to repeat a failure.
    #[track_caller]
    pub fn repeat(&self) -> &str {
        let mut lines = self.text.lines();
        lines
            .find_map(|line| line.trim().strip_prefix("repeat   ladder "))
            .unwrap()
    }

    /// The rows of a JSON list that are about one solution.
    #[track_caller]
    pub fn rows(&self, list: &str, solution: &str) -> Vec<&Value> {
        self.json[list]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["solution"] == solution)
            .collect()
    }

    pub fn warning_kinds(&self) -> Vec<&str> {
        let warnings = self.json["warnings"].as_array().unwrap();
        warnings
            .iter()
            .map(|warning| warning["kind"].as_str().unwrap())
            .collect()
    }

    /// The solutions that `stress` or `shrink` blamed.
    pub fn blamed(&self) -> Vec<&str> {
        let failures = self.json["failures"].as_array().unwrap();
        failures
            .iter()
            .map(|failure| failure["solution"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub fn ends_with(self, line: &str) -> Ran {
        assert_eq!(self.text.lines().last(), Some(line), "\n{}", self.text);
        self
    }

    /// `verdicts` are the solution's, case by case, with spaces between them.
    #[track_caller]
    pub fn gives(self, solution: &str, verdicts: &str) -> Ran {
        let given: Vec<&str> = self
            .rows("results", solution)
            .iter()
            .map(|row| row["verdict"].as_str().unwrap())
            .collect();
        assert_eq!(given.join(" "), verdicts, "{solution}\n{}", self.text);
        self
    }
}
