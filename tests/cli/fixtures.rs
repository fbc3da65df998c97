//! Workspaces kept under `tests/fixtures/`, and tests that are run once for each language.

use std::fs;
use std::path::Path;

use crate::support::{Folder, Ran};

/// Makes `check(extension)` a test for each language that is installed. `and c` adds C, and
/// `and go ts` adds Go and TypeScript.
macro_rules! in_each_language {
    ($check:ident and go ts) => {
        mod $check {
            use crate::fixtures::in_each_language;
            in_each_language!(@five $check);
            in_each_language!(@one $check go "go" "go");
            in_each_language!(@one $check typescript "tsc" "ts");
        }
    };
    ($check:ident $(and $c:ident)?) => {
        mod $check {
            use crate::fixtures::in_each_language;
            in_each_language!(@five $check);
            $(in_each_language!(@one $check $c "gcc" "c");)?
        }
    };
    (@five $check:ident) => {
        in_each_language!(@one $check rust "rustc" "rs");
        in_each_language!(@one $check cpp "g++" "cpp");
        in_each_language!(@one $check python "python3" "py");
        in_each_language!(@one $check java "javac" "java");
        in_each_language!(@one $check javascript "node" "js");
    };
    (@one $check:ident $language:ident $tool:literal $extension:literal) => {
        #[test]
        fn $language() {
            if crate::support::has(&[$tool]) {
                super::$check($extension);
            }
        }
    };
}
pub(crate) use in_each_language;

impl Folder {
    /// A copy of `tests/fixtures/NAME`.
    pub fn fixture(name: &str) -> Folder {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(name);
        let folder = Folder::with(&[]);
        let files = walkdir::WalkDir::new(&root).into_iter().flatten();
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let below = file.path().strip_prefix(&root).unwrap();
            folder.write(below.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        folder
    }

    /// The names of the solutions with that extension, in `solutions/PROBLEM/GROUP`.
    pub fn solutions(&self, problem: &str, group: &str, extension: &str) -> Vec<String> {
        let above = format!("solutions/{problem}/");
        let mut files = self.files(&format!("{above}{group}"));
        files.retain(|file| file.ends_with(&format!(".{extension}")));
        assert!(!files.is_empty());
        files.iter().map(|file| file.replace(&above, "")).collect()
    }
}

impl Ran {
    /// All that the JSON says of a solution's runs and its build, with `\n` and `\"` as themselves.
    pub fn about(&self, solution: &str) -> String {
        let problems = self.json["problems"].as_array().unwrap();
        let entries = problems
            .iter()
            .flat_map(|problem| problem["solutions"].as_array().unwrap());
        let builds = entries
            .filter(|entry| entry["solution"] == solution)
            .map(|entry| &entry["unbuilt"]);
        let details = self
            .rows("results", solution)
            .into_iter()
            .map(|row| &row["detail"]);
        let said: String = builds.chain(details).map(ToString::to_string).collect();
        said.replace("\\n", "\n").replace("\\\"", "\"")
    }

    #[track_caller]
    pub fn explains(self, solution: &str, words: &str) -> Ran {
        let said = self.about(solution);
        assert!(said.contains(words), "{words:?} is not in:\n{said}");
        self
    }
}
