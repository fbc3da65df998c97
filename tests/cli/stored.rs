//! Files that a release wrote must open whole in every later one.

use crate::support::{Folder, has};

fn as_released(version: &str) -> Folder {
    let (folder, stored) = (
        Folder::with(&[]),
        format!(
            "{}/tests/fixtures/stored/{version}",
            env!("CARGO_MANIFEST_DIR")
        ),
    );
    for file in walkdir::WalkDir::new(&stored)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        folder.write(
            file.path().strip_prefix(&stored).unwrap().to_str().unwrap(),
            std::fs::read(file.path()).unwrap(),
        );
    }
    folder
}

#[test]
fn the_first_formats_still_open() {
    let folder = as_released("1");
    folder
        .json("judge")
        .exits(1)
        .gives("right.rs", "AC AC")
        .gives("short.rs", "AC WA");
    folder
        .json("merge judge.json")
        .exits(1)
        .gives("short.rs", "AC WA");
    let stress = folder.json("merge stress-1.json stress-2.json").exits(1);
    assert_eq!(
        stress.rows("failures", "short.rs")[0]["input"]["a"],
        serde_json::json!([0, 0, 1])
    );
    folder.write(
        ".ladder/baselines/old/sum.json",
        folder.read("baseline.json"),
    );
    assert_eq!(
        folder
            .json("compare -s right.rs --case example --baseline old")
            .exits(0)
            .rows("baseline", "right.rs")
            .len(),
        1
    );
}

#[test]
fn the_formats_with_the_notation_nodes_and_groups_still_open() {
    if !has(&["python3"]) {
        return;
    }
    let folder = as_released("1-notation");
    let judged = folder
        .json("judge --strict")
        .exits(1)
        .gives("left.py", "AC WA")
        .gives("zero.py", "AC AC AC WA");
    assert_eq!(judged.rows("scores", "last.py")[0]["score"], 100.0);
    folder
        .json("-C contest judge a.py --strict")
        .exits(1)
        .gives("a.py", "WA AC");
    for shards in ["judge-1.json judge-2.json", "stress-1.json stress-2.json"] {
        let merged = folder
            .json(&format!("merge {shards}"))
            .exits(1)
            .says("WA")
            .says("1 file passed over");
        assert_eq!(merged.json["warnings"][0]["effect"], "gap");
    }
    folder.write(
        ".ladder/baselines/old/depth.json",
        folder.read("baseline.json"),
    );
    let compared = folder.json("compare depth -s both.py --case example --baseline old --csv timings.csv --markdown timings.md");
    assert_eq!(compared.exits(0).rows("baseline", "both.py").len(), 1);
    folder
        .run("judge peak --csv marks.csv --junit junit.xml --json judge-1.json")
        .exits(1);
}
