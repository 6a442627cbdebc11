//! Version 0.1.1 took alphabets and formulas that are now refused as unclear. It wrote the files in
//! `tests/data/unclear`, which must keep their meaning.

use std::fs;

use serde_json::Value;

use crate::runner::{Folder, repository};

fn samples() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(repository("tests/data/unclear")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[test]
fn trees_and_certificates_keep_their_games_even_when_saved_again() {
    let folder = samples();
    for (name, secrets, total) in [("alphabet", 6, 13), ("formulas", 4, 7)] {
        for tree in [format!("{name}.json --out {name}-again.json"), format!("{name}-again.json")] {
            let found = folder.run(&format!("verify {tree} --json")).exits(0).json();
            assert_eq!([&found["secrets"], &found["total"]], [secrets, total], "{tree}");
        }
        assert_eq!(
            folder.run(&format!("check {name}.cert --json")).exits(0).json()["value"],
            total
        );
    }
}

#[test]
fn a_job_gives_the_result_that_it_gave() {
    let folder = samples();
    folder.run("work round-01-0000.job --threads 1").exits(0);
    let measures = |name| {
        let result: Value =
            serde_json::from_str(folder.read(name).lines().nth(1).unwrap()).unwrap();
        result["measures"][0]["floor"].as_u64().unwrap()
    };
    assert_eq!(measures("round-01-0000.result"), measures("expected.result"));
}
