//! `duel`, and `verify` on the file that it saves.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

/// The duel of two digits, as the first release with duels saved it.
fn sample() -> Value {
    serde_json::from_slice(&fs::read(repository("tests/data/version-3/duel.json")).unwrap())
        .unwrap()
}

#[test]
fn the_rule_for_ties_decides_who_is_ahead() {
    for (ties, value) in [("first", "3247/5184"), ("second", "1937/5184"), ("split", "1/2")] {
        let found = numball(&format!("duel --length 2 --ties {ties} --json")).exits(0).json();
        assert_eq!((&found["status"], &found["ties"]), (&json!("optimal"), &json!(ties)));
        for key in ["value", "lower", "upper", "chance"] {
            assert_eq!(found[key], value, "{key} under {ties}");
        }
    }
}

#[test]
fn where_no_guess_is_needed_every_duel_is_a_tie() {
    let duel = "duel --where 'number(secret) == 123' --goal identify --json --ties";
    for (ties, value) in [("first", "1"), ("second", "0"), ("split", "1/2")] {
        assert_eq!(numball(&format!("{duel} {ties}")).exits(0).json()["value"], value);
    }
}

#[test]
fn the_text_and_the_page_say_what_the_model_leaves_out() {
    let folder = Folder::new();
    folder
        .run("duel --length 2 --name Pairs --out d.html --out d.svg")
        .exits(0)
        .prints("the first player's chance is 3247/5184")
        .prints("Neither player adapts")
        .prints("least total (332)");
    let page = folder.read("d.html");
    for text in ["Pairs: Who wins a duel?", ">proved<", "62.64%", "Neither player adapts"] {
        assert!(page.contains(text), "{text}");
    }
    assert!(folder.read("d.svg").contains("The second player"));
}

#[test]
fn saved_mixes_are_replayed() {
    let folder = Folder::new();
    folder.write("coins.csv", fs::read(repository("tests/data/tables/coins-4.csv")).unwrap());
    folder.write("weights.txt", "12 7\n21 0\n34 3\n");
    for game in [
        "--table coins.csv",
        "--length 2 --alphabet 1-5 --weights weights.txt --ties split",
        "--length 2 --alphabet 1-5 --reply 'strikes + balls'",
        "--alphabet 1-6 --time-limit 0",
    ] {
        let found = folder.run(&format!("duel {game} --out d.json --json")).exits(0).json();
        let replayed = folder.run("verify d.json --json").exits(0).json();
        for key in ["value", "status", "lower", "upper", "ties", "chance", "first", "second"] {
            assert_eq!(found[key], replayed[key], "{key} of {game}");
        }
    }
}

#[test]
fn the_sample_opens_and_the_replay_claims_no_proof() {
    let run = Folder::new().pipe("verify -", sample().to_string()).exits(0);
    let run = run.prints("chance is 3247/5184").prints("A replay cannot show");
    assert!(!run.stdout.contains("optimal"));
}

#[test]
fn a_wrong_file_is_rejected() {
    for (changes, code, cause) in [
        (&[("/first/0/probability", json!("1/2"))][..], 1, "sum to 1/2"),
        (&[("/second", json!([]))], 1, "second player's probabilities sum to 0"),
        (&[("/second/0/tree/replies", json!({}))], 1, "in the second player's tree 1"),
        (&[("/lower", json!("1/2"))], 1, "the status is `optimal`"),
        (&[("/lower", json!("2/3")), ("/upper", json!("2/3"))], 1, "below the bound 2/3"),
        (&[("/ties", json!("second"))], 1, "below the bound"),
        (&[("/lower", json!("1/2")), ("/upper", json!("1/2"))], 1, "above the bound 1/2"),
        (&[("/upper", json!("2")), ("/status", json!("bounded"))], 1, "not both chances"),
        (&[("/lower", json!("1/0"))], 2, "not a fraction"),
        (&[("/version", json!(99))], 2, "format version 99"),
    ] {
        let mut file = sample();
        changes.iter().for_each(|(key, value)| *file.pointer_mut(key).unwrap() = value.clone());
        let run = Folder::new().pipe("verify -", file.to_string()).exits(code);
        if code == 1 {
            run.prints(cause)
        } else {
            run.complains(cause)
        };
    }
}

#[test]
fn a_stopped_duel_has_bounds_and_no_value() {
    let found = numball("duel --rules mastermind --time-limit 0 --json").exits(0).json();
    assert_eq!((&found["status"], &found["value"]), (&json!("bounded"), &Value::Null));
    assert_ne!(found["lower"], found["upper"]);
    assert_eq!(found["least_total"]["is_least"], false);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_saves_what_there_is() {
    let folder = Folder::new();
    assert_eq!(folder.interrupt("duel --rules bulls-and-cows --out d.json", "INT"), Some(130));
    assert_eq!(folder.run("verify d.json --json").exits(0).json()["status"], "bounded");
}

#[test]
fn bad_requests_are_refused() {
    let folder = Folder::new();
    folder.write("none.txt", "1 0\n2 0\n").write("d.json", sample().to_string());
    for (arguments, cause) in [
        ("duel --ties frist", "did you mean `first`"),
        ("duel --out d.csv", ".json, .html, .svg"),
        ("duel --length 1 --alphabet 12 --weights none.txt", "weighs 0"),
        ("verify d.json --out t.html", "this is a duel"),
        ("verify d.json --clue '123 1 1'", "takes no clues"),
        ("solve --objective race --rival d.json", "a duel"),
    ] {
        folder.run(arguments).exits(2).complains(cause);
    }
}
