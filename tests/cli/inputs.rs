//! The files that people bring, each with its answer. `tests/data/inputs/index.jsonl` has a case a line.

use std::fs;

use serde_json::Value;

use crate::runner::{Folder, Run, repository};

/// Whether a run is right by the keys of its case:
/// - `expected` has keys of the right answer, or is null if there is none;
/// - with `or_refused`, exit 2 with a message is right too;
/// - with `or_warned`, the file is ambiguous, and any answer with a warning is right too;
/// - `names` is a code that standard error must name.
fn is_right(case: &Value, run: &Run) -> bool {
    let answer: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
    let has_keys = |keys: &serde_json::Map<_, _>| keys.iter().all(|(key, due)| answer[key] == *due);
    let is_read = match run.code {
        Some(0) => {
            case["expected"].as_object().is_some_and(has_keys)
                || (case["or_warned"] == true && run.stderr.contains("warning"))
        }
        Some(2) => {
            (case["or_refused"] == true || case["expected"].is_null()) && !run.stderr.is_empty()
        }
        _ => false,
    };
    is_read && case["names"].as_str().is_none_or(|code| run.stderr.contains(code))
}

#[test]
fn each_file_gives_its_answer() {
    let folder = Folder::new();
    for entry in fs::read_dir(repository("tests/data/inputs")).unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    let index = folder.read("index.jsonl");
    let failure = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let run = folder.run(&format!("{} --json", case["arguments"].as_str().unwrap()));
        (!is_right(&case, &run)).then(|| format!("{line}\n{run:?}"))
    };
    let failures = Vec::from_iter(index.lines().filter_map(failure));
    assert!(!index.is_empty() && failures.is_empty(), "{}", failures.join("\n\n"));
}
