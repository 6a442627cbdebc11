//! Clue logs as people write them. Each case is a line of a file in `tests/data`.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, repository};

fn cases(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(repository("tests/data").join(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The clues in the table of `--steps --notation numbers`, as `123 1,1; 356 hit`.
fn clues_read(table: &str) -> String {
    let clue = |row: &str| match &Vec::from_iter(row.split_whitespace())[..] {
        [_line, guess, reply @ .., _left] => Some(format!("{guess} {}", reply.join(","))),
        _ => None,
    };
    Vec::from_iter(table.lines().skip(1).filter_map(clue)).join("; ")
}

/// How the outcome of a case differs from what it states.
fn fault(case: &Value) -> Option<String> {
    let text = |key: &str| case[key].as_str().unwrap_or_default();
    let form =
        if case.get("clues").is_some() { "--steps --notation numbers" } else { "--list --json" };
    let run = Folder::new().pipe(&format!("count {} {form}", text("flags")), text("text"));
    let holds = if let Some(line) = case.get("refused_at_line") {
        let says = |text: &str| run.stderr.contains(text);
        run.code == Some(2) && says(&format!("line {line}:")) && says(text("says"))
    } else if case.get("clues").is_some() {
        clues_read(&run.stdout) == text("clues")
            && run.stderr.contains("warning:") == case.get("warns").is_some()
            && run.stderr.contains(text("warns"))
    } else {
        run.code == Some(0) && {
            let mut found = run.json();
            let suspects = found["suspects"].as_array().into_iter().flatten();
            found["suspects"] = suspects.map(|suspect| suspect["line"].clone()).collect();
            let agrees = |key| case.get(key).is_none_or(|expected| *expected == found[key]);
            ["count", "candidates", "suspects"].into_iter().all(agrees)
        }
    };
    (!holds).then(|| format!("{}:\n{}{}", text("name"), run.stdout, run.stderr))
}

#[test]
fn every_log_is_read_right_or_refused_at_its_line() {
    let cases = [cases("clue-logs.jsonl"), cases("layouts.jsonl")].concat();
    let faults = Vec::from_iter(cases.iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_sample_is_the_same_game() {
    for sample in fs::read_dir(repository("tests/data/samples")).unwrap() {
        let bytes = fs::read(sample.unwrap().path()).unwrap();
        let run = Folder::new().write("log", bytes).run("count log --list --json").exits(0);
        let expected = json!({ "count": 2, "steps": [36, 5, 3, 2], "candidates": ["324", "328"] });
        assert_eq!(run.json(), expected);
    }
}

#[test]
fn rounds_may_be_numbered_past_the_first_code() {
    let log: String = (1..=1200).map(|round| format!("{round} 356 1 0\n")).collect();
    assert_eq!(Folder::new().pipe("count", log).exits(0).stdout, "90\n");
}

#[test]
fn flags_add_clues_to_a_file_whatever_its_layout() {
    let folder = Folder::new();
    folder.write("log", "1\nguess,balls,strikes\n123,1,1");
    assert_eq!(folder.run("count log --clue '356 1 0'").exits(0).stdout, "5\n");
    folder.run("count log --clue hello").exits(2).complains("--clue: line 4");
}
