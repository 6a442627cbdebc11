//! How results read in games with costs, several boards or uncertain replies.

use serde_json::json;

use crate::runner::{Folder, numball};

const COSTS: &str = "--length 2 --alphabet 1-5 --cost 'sum(guess)'";
const BOARDS: &str = "--length 2 --alphabet 1-4 --boards 2";
const TILES: &str = "--length 2 --alphabet 1-4 --feedback positional --false-tiles 1";

#[test]
fn figures_say_what_they_count() {
    for (command, game, more, expected) in [
        ("solve", COSTS, "", "a cost of 14.3000 on average and"),
        ("solve", COSTS, "--objective depth", "least cost in the worst case"),
        ("solve", "--cost 'sum(guess)'", "--time-limit 0", "the total cost is at least"),
        ("solve", BOARDS, "--objective average", "492 in total over 144 pairs of secrets"),
        ("solve", TILES, "", "if each secret gives its worst replies"),
        ("next", COSTS, "--strategy entropy", "the most gain for the price"),
        ("next", BOARDS, "--clue '12 hit | 0 0'", "2 candidates: 34 43"),
        ("next", BOARDS, "--clue '12 0 2 | hit' --clue '21 hit | -'", "the secrets are 21 | 12"),
        ("next", TILES, "", "counts in the part of each"),
    ] {
        numball(&format!("{command} {game} {more}")).exits(0).prints(expected);
    }
}

#[test]
fn verify_gives_the_costs() {
    let folder = Folder::new();
    folder.run(&format!("solve {COSTS} --objective depth --out tree.json")).exits(0);
    let (saved, found) = (folder.read("tree.json"), folder.run("verify tree.json --json").json());
    let saved: serde_json::Value = serde_json::from_str(&saved).unwrap();
    assert_eq!(found["worst_cost"], 21);
    assert_eq!(found["total_cost"], saved["summary"]["total_cost"]);
}

#[test]
fn next_splits_each_open_board() {
    let ask = format!("next {BOARDS} --cost 'sum(guess)' --clue '12 hit | 0 0' --guess 34 --json");
    let found = numball(&ask).json();
    assert_eq!((&found["count"], &found["boards"]), (&json!(2), &json!([1, 2])));
    let best = &found["ranking"][0];
    assert_eq!((&best["cost"], &best["boards"][0]), (&json!(7), &json!(null)));
    assert_eq!(best["boards"][1]["split"], json!({"0,2": 1, "hit": 1}));
}

#[test]
fn next_counts_beyond_64_bits() {
    let count = 504_u128.pow(8);
    numball("next --boards 8 --top 1 --json").exits(0).prints(&format!("\"count\": {count},"));
}
