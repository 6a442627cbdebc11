//! Clue logs through the command. The layouts themselves are tested in `numball-formats`.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, repository};

/// How the outcome of a case differs from what it states.
fn fault(case: &Value) -> Option<String> {
    let text = |key: &str| case[key].as_str().unwrap_or_default();
    let run = Folder::new().pipe(&format!("count {} --list --json", text("flags")), text("text"));
    let holds = if let Some(line) = case.get("refused_at_line") {
        run.code == Some(2) && run.stderr.contains(&format!("line {line}:"))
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
    let cases = fs::read_to_string(repository("tests/data/clue-logs.jsonl")).unwrap();
    let cases = cases.lines().map(|line| serde_json::from_str(line).unwrap());
    let faults = Vec::from_iter(cases.filter_map(|case| fault(&case)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn steps_show_what_was_passed_over() {
    let log = "Friday game\n10:15 Ann: 123\nBob: 1S 1B (36 left) # lucky\n356 1 0\n";
    Folder::new().pipe("count --steps", log).exits(0).prints("Passed over in line 1: Friday game");
    let found = Folder::new().pipe("count --steps --json", log).exits(0).json();
    let expected = json!([
        { "line": 1, "text": "Friday game" },
        { "line": 2, "text": "10:15 Ann:" },
        { "line": 3, "text": "Bob: (36 left) # lucky" },
    ]);
    assert_eq!(found["passed_over"], expected);
}

#[test]
fn the_pattern_that_a_refusal_shows_reads_the_line() {
    let log = "Turn 1: 123 gave 0 vacas and 2 toros";
    let refusal = Folder::new().pipe("count", log).exits(2);
    let pattern = refusal.stderr.split('\'').nth(1).unwrap();
    let pattern = pattern.replacen("{?}", "{balls}", 1).replacen("{?}", "{strikes}", 1);
    assert_eq!(Folder::new().pipe(&format!("count --pattern '{pattern}'"), log).stdout, "18\n");
}

#[test]
fn every_sample_is_the_same_game() {
    for sample in fs::read_dir(repository("tests/data/samples")).unwrap() {
        let path = sample.unwrap().path();
        let is_cp949 = path.file_name().unwrap().to_string_lossy().contains("cp949");
        let flags = if is_cp949 { "--encoding cp949" } else { "" };
        let command = format!("count log --list --json {flags}");
        let run = Folder::new().write("log", fs::read(path).unwrap()).run(&command).exits(0);
        let expected = json!({ "count": 2, "steps": [36, 5, 3, 2], "candidates": ["324", "328"] });
        assert_eq!(run.json(), expected);
    }
}

#[test]
fn flags_add_clues_to_a_file_whatever_its_layout() {
    let folder = Folder::new();
    folder.write("log", "1\nguess,balls,strikes\n123,1,1");
    assert_eq!(folder.run("count log --clue '356 1 0'").exits(0).stdout, "5\n");
    folder.run("count log --clue hello").exits(2).complains("--clue: line 4");
}
