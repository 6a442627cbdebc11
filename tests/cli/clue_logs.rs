//! Clue logs as people write them. Each case is a line of a file in `tests/data`.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, repository};

/// The list that a case may name as `words.txt`. Its `rule_file` is `rules.toml`.
const WORDS: &str = "ghost\nmound\nbread\nround\nguess\nlucky\nscore\ngreat\n";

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
    Vec::from_iter(table.lines().skip(1).filter(|row| !row.starts_with("Passed")).filter_map(clue))
        .join("; ")
}

/// How the outcome of a case differs from what it states.
fn fault(case: &Value) -> Option<String> {
    let text = |key: &str| case[key].as_str().unwrap_or_default();
    let form =
        if case.get("clues").is_some() { "--steps --notation numbers" } else { "--list --json" };
    let folder = Folder::new();
    folder.write("rules.toml", text("rule_file")).write("words.txt", WORDS);
    let run = folder.pipe(&format!("count {} {form}", text("flags")), text("text"));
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
fn steps_show_what_was_passed_over() {
    let log = "Friday game\n10:15 Ann: 123\nBob: 1S 1B (36 left) # lucky\n356 1 0\n";
    Folder::new().pipe("count --steps", log).exits(0).prints("Passed over in line 1: Friday game");
    let found = Folder::new().pipe("count --steps --json", log).exits(0).json();
    let expected = json!([
        { "line": 1, "text": "Friday game" },
        { "line": 2, "text": "Ann: 10:15" },
        { "line": 3, "text": "Bob 36 left # lucky" },
    ]);
    assert_eq!(found["passed_over"], expected);
}

#[test]
fn the_line_that_a_refusal_shows_teaches_the_word() {
    for (rules, log, count) in [
        ("rules = 'mastermind'", "3345 🔴🔴⚪", 40),
        ("rules = 'bulls-and-cows'", "1234 2 toros", 180),
        ("rules = 'mastermind'\nlength = 3", "rouge bleu vert 3 0", 1),
        ("length = 2\nfeedback = 'positional'", "12 VV", 1),
    ] {
        let folder = Folder::new();
        let refusal =
            folder.write("rules.toml", rules).pipe("count --rules rules.toml", log).exits(2);
        let line = refusal.stderr.split('`').find(|part| part.contains(" = ")).unwrap();
        folder.write("rules.toml", format!("{rules}\n{line}"));
        assert_eq!(
            folder.pipe("count --rules rules.toml", log).exits(0).stdout,
            format!("{count}\n")
        );
    }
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
