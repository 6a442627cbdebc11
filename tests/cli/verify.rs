//! `verify`: its verdicts and exit codes. The formats themselves are tested in the core crate.

use std::fs;

use crate::runner::{Folder, repository};

const RULES: &str = "--length 2 --alphabet 12";
const CSV: &str = "secret,guesses,path\n12,1,12\n21,2,12 21\n";

#[test]
fn a_right_tree_is_not_called_optimal() {
    let sample = fs::read(repository("crates/formats/tests/data/tree-v1.json")).unwrap();
    let run = Folder::new().pipe("verify -", sample).exits(0);
    let run = run.prints("13 in total").prints("does not show whether a better tree exists");
    assert!(!run.stdout.contains("optimal"));
}

#[test]
fn a_wrong_tree_names_the_secret_and_is_not_converted() {
    let folder = Folder::new();
    folder.write("t.csv", CSV.replace("2,12 21", "1,21"));
    let fault = folder.run(&format!("verify t.csv {RULES} --json --out t.json")).exits(1).json();
    assert_eq!(fault["secret"], "21");
    assert!(fault["error"].as_str().unwrap().contains("cannot know"));
    assert!(!folder.path("t.json").exists());
}

#[test]
fn a_file_that_is_no_tree_is_bad_input() {
    let folder = Folder::new();
    folder.write("empty.csv", "").write("cut.json", "{\n\"tree\": {\"guess\"");
    for (file, cause) in [("empty.csv", "no tree"), ("cut.json", "line 2"), ("gone.json", "read")] {
        folder.run(&format!("verify {file}")).exits(2).complains(file).complains(cause);
    }
}

#[test]
fn a_tree_is_converted_but_never_onto_itself() {
    let folder = Folder::new();
    let utf16 = "\u{feff}2(12)\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("knuth.txt", utf16.collect::<Vec<u8>>());
    folder.run(&format!("verify knuth.txt {RULES} --out knuth.txt")).exits(2).complains("an input");
    folder.run(&format!("verify knuth.txt {RULES} --out t.json")).exits(0);
    folder.run("verify t.json --out t.csv").exits(0);
    assert_eq!(folder.read("t.csv"), CSV);
}

#[test]
fn the_tree_in_the_reports_is_right() {
    let tree = fs::read(repository("reports/baseball.json")).unwrap();
    assert_eq!(Folder::new().pipe("verify - --json", tree).exits(0).json()["total"], 2337);
}
