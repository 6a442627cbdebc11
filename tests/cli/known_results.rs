//! Every known result holds, but for the slow ones, which `reproduce --all` checks.

use std::fs;

use crate::runner::{Folder, numball, repository};

fn holds(topic: &str) {
    let folder = Folder::new();
    folder.write("weights.txt", fs::read(repository("tests/data/weights.txt")).unwrap());
    for table in fs::read_dir(repository("tests/data/tables")).unwrap().map(Result::unwrap) {
        fs::copy(table.path(), folder.path(table.file_name().to_str().unwrap())).unwrap();
    }
    let table = csv::Reader::from_path(repository("crates/api/data/known-results.csv")).unwrap();
    let rows: Vec<_> =
        table.into_records().map(Result::unwrap).filter(|row| &row[0] == topic).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (arguments, expected) = (&row[1], &row[2]);
        let code = i32::from(expected.contains("infeasible"));
        let summary = folder.run(&format!("{arguments} --json")).exits(code).json();
        for (key, value) in expected.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            assert_eq!(summary[key].to_string().trim_matches('"'), value, "{key} of {arguments}");
        }
    }
}

#[test]
fn exact() {
    holds("exact");
}

#[test]
fn heuristic() {
    holds("heuristic");
}

#[test]
fn variant() {
    holds("variant");
}

#[test]
fn static_play() {
    holds("static");
}

#[test]
fn duel() {
    holds("duel");
}

#[test]
fn lies() {
    holds("lies");
}

#[test]
fn cost() {
    holds("cost");
}

#[test]
fn boards() {
    holds("boards");
}

#[test]
fn uncertain() {
    holds("uncertain");
}

#[test]
fn house_rule() {
    holds("house-rule");
}

#[test]
fn reproduce_checks_the_exercises() {
    let checks = numball("reproduce --only baekjoon --json").exits(0).json();
    let checks = checks.as_array().unwrap();
    assert_eq!(checks.len(), 7);
    assert!(checks.iter().all(|check| check["ok"] == true));
    assert_eq!(checks[4]["found"], "2: 324 328");
}

#[test]
fn reproduce_credits_its_sources_and_saves_its_table() {
    let folder = Folder::new();
    folder.run("reproduce --only knuth --out t.md --out t.csv").exits(0).prints("1 of 1");
    assert!(
        folder.read("t.md").contains("| total=5801 worst=5 | total=5801 worst=5 | Knuth 1977 |")
    );
    assert!(folder.read("t.csv").starts_with("ok,expected,found,source,result\nyes,"));
    numball("reproduce --only nobody").exits(2).complains("matches no result");
}
