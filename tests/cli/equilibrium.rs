//! `equilibrium`, and `verify` on its file. The known values are rows of the table of results.

use std::fs;

use numball_core::equilibrium::Fraction;
use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

fn sample() -> Value {
    let text = fs::read(repository("crates/formats/tests/data/equilibrium-v1.json")).unwrap();
    serde_json::from_slice(&text).unwrap()
}

#[test]
fn kinds_are_named_in_plain_words() {
    for (rules, kind) in [
        ("--length 4 --alphabet 1-3 --repeats all", "two pairs, like 1122"),
        ("--length 5 --alphabet 12 --repeats all", "three of a kind and one pair, like 11122"),
        ("--alphabet 0-4 --leading-zero none", "all different, with one 0, like 102"),
        ("--alphabet 0-2 --leading-zero none --repeats all", "first symbol twice, like 112"),
        ("--alphabet 1-4", "any secret, like 123"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("equilibrium {rules} --out e.json")).exits(0).prints(kind);
        folder.run("verify e.json").exits(0).prints(kind);
    }
}

#[test]
fn a_kind_from_a_list_is_named_by_its_members() {
    for (words, kind) in [
        ("bat cat dog dot", "bat or cat"),
        ("bat cat fat hat mat dog dot", "bat, cat, fat or 2 more"),
    ] {
        let folder = Folder::new();
        folder.write("words.txt", words.replace(' ', "\n"));
        folder.run("equilibrium --secrets words.txt --feedback positional").exits(0).prints(kind);
    }
}

#[test]
fn verify_says_which_side_it_checked() {
    let run = Folder::new().pipe("verify -", sample().to_string()).exits(0).prints("29/12");
    let run = run.prints("the guesser's side is right").prints("is the file's claim");
    assert!(!run.stdout.contains("optimal"));
}

#[test]
fn a_stopped_run_gives_true_bounds_that_verify() {
    let folder = Folder::new();
    let run = folder.run("equilibrium --rules mastermind --time-limit 0 --json --out e.json");
    let found = run.exits(0).json();
    assert_eq!(found["status"], "bounded");
    let fraction = |key: &str| found[key].as_str().unwrap().parse::<Fraction>().unwrap();
    assert!(
        (fraction("bound")..fraction("value")).contains(&"560/129".parse::<Fraction>().unwrap())
    );
    assert_eq!(folder.run("verify e.json --json").exits(0).json()["value"], found["value"]);
}

#[test]
fn a_changed_file_is_wrong_or_refused() {
    let lopsided = json!({"length": 2, "alphabet": "123", "repeats": "all", "guess-list": ["14"]});
    let twice = json!({"example": "22", "secrets": 3, "probability": "0"});
    for (changes, code, cause) in [
        (vec![("/value", json!("2")), ("/bound", json!("2"))], 1, "takes 29/12 on average, not 2"),
        (vec![("/bound", json!("2"))], 1, "the status is `optimal`"),
        (vec![("/bound", json!("3")), ("/status", json!("bounded"))], 1, "below the bound 3"),
        (vec![("/guesser/0/probability", json!("7"))], 1, "guesser's probabilities sum to"),
        (vec![("/setter/0/probability", json!("-1/2"))], 1, "negative"),
        (vec![("/setter/0/secrets", json!(4))], 1, "has 3 secrets, not 4"),
        (vec![("/setter/1", twice), ("/setter/0/probability", json!("1"))], 1, "listed twice"),
        (
            vec![("/setter", json!([{"example": "11", "secrets": 3, "probability": "1"}]))],
            1,
            "not listed",
        ),
        (vec![("/symmetries/symbols", json!(["12", "23"]))], 1, "twice"),
        (vec![("/rules", lopsided)], 1, "no symmetry: it turns the guess 14"),
        (vec![("/guesser/0/tree/replies", json!({}))], 1, "in tree 1"),
        (vec![("/value", json!("1/0"))], 2, "not a fraction"),
        (vec![("/symmetries/places", json!([[0, 1]]))], 2, "no place 0"),
        (vec![("/version", json!(99))], 2, "a later numball"),
    ] {
        let mut file = sample();
        changes.into_iter().for_each(|(path, new)| *file.pointer_mut(path).unwrap() = new);
        let run = Folder::new().pipe("verify -", file.to_string()).exits(code);
        assert!(run.stdout.contains(cause) || run.stderr.contains(cause), "{cause}: {run:#?}");
    }
}

#[test]
fn what_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.write("w.txt", "123 5\n").write("e.json", sample().to_string());
    folder.run("equilibrium --weights w.txt").exits(2).complains("the setter chooses");
    folder.run("verify e.json --out t.csv").exits(2).complains("a single tree");
    numball("equilibrium --out e.csv").exits(2).complains(".json");
    numball("equilibrium --length 15 --repeats all").exits(2).complains("--memory");
}
