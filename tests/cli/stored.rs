//! Files that a release wrote must open whole in every later one.

use crate::support::Folder;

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
