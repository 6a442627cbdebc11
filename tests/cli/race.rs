//! `--objective race` with `--ties` and `--rival random`.

use std::fs;

use crate::runner::{Folder, numball, repository};

/// The rival is the second player's best tree in the duel of two digits.
const RACE: &str = "solve --length 2 --objective race --rival 1,2,10,20,17,14,8";

#[test]
fn ties_are_scored_saved_and_certified() {
    let folder = Folder::new();
    let mut values = Vec::new();
    for ties in ["first", "split", "second"] {
        let solve = format!("{RACE} --ties {ties} --out t.json --certificate c --json");
        let summary = folder.run(&solve).exits(0).json();
        assert_eq!(summary["ties"].as_str(), Some(ties).filter(|&ties| ties != "split"));
        folder.run("verify t.json").exits(0);
        assert_eq!(folder.run("check c --json").exits(0).json()["value"], summary["value"]);
        values.push(summary["value"].as_u64().unwrap());
    }
    assert_eq!(values[0], 2 * 3247);
    assert_eq!(numball(&format!("{RACE} --json")).json()["value"], values[1]);
    assert!(values[0] > values[1] && values[1] > values[2]);

    for (file, command) in [("t.json", "verify t.json"), ("c", "check c")] {
        folder.write(file, folder.read(file).replace("\"second\"", "\"first\""));
        folder.run(command).exits(1);
    }
}

#[test]
fn a_checkpoint_belongs_to_one_rule_for_ties() {
    let folder = Folder::new();
    folder.run(&format!("{RACE} --ties first --checkpoint new")).exits(0);
    assert!(fs::read(folder.path("new")).unwrap().starts_with(b"numball checkpoint 4 "));
    folder.write("old", fs::read(repository("tests/data/version-3/ties.checkpoint")).unwrap());
    folder.run(&format!("{RACE} --checkpoint old")).exits(2).complains("rule for ties is `first`");
    folder.run(&format!("{RACE} --ties first --checkpoint old")).exits(0).prints("6494 points");
}

#[test]
fn the_random_rival_is_scaled_to_a_million_games() {
    // A wrong guess rules out only itself, so each of the three lengths is as likely.
    let race = "--length 1 --alphabet 1-3 --objective race --rival random --json";
    let summary = numball(&format!("solve {race}")).exits(0).json();
    assert_eq!(summary["rival"].to_string(), "[333333,333334,333333]");
    assert_eq!(summary["value"], 3_000_000);
    assert_eq!(
        numball(&format!("sweep --vary feedback=multiset {race}")).exits(0).json()[0]["value"],
        3_000_000
    );
    assert_eq!(numball(&format!("next {race}")).exits(0).json()["guess"], "1");
}

#[test]
fn ties_need_a_race() {
    numball("solve --ties first").exits(2).complains("--ties needs --objective race");
}
