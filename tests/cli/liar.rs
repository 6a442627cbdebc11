//! `solve --lies`, its saved trees, and `play --lies`.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

const SMALL: &str = "--length 2 --alphabet 1-4";

/// A folder that holds the stored sample of a tree with lies, as `tree.json`.
fn with_sample() -> (Folder, Value) {
    let text =
        fs::read_to_string(repository("crates/formats/tests/data/tree-v3-lies.json")).unwrap();
    let folder = Folder::new();
    folder.write("tree.json", &text);
    (folder, serde_json::from_str(&text).unwrap())
}

#[test]
fn a_tree_against_lies_is_saved_and_verified() {
    let folder = Folder::new();
    let outputs = "--out t.json --out t.txt --out t.html --out t.dot --out t.svg";
    let summary = folder.run(&format!("solve --lies 1 {SMALL} {outputs} --json")).exits(0).json();
    let found = ["lies", "worst", "bound", "status", "objective"].map(|key| &summary[key]);
    assert_eq!(json!(found), json!([1, 4, 4, "optimal", "depth"]));
    let verified = folder.run("verify t.json --json").exits(0).json();
    for key in ["lies", "worst", "total", "histogram"] {
        assert_eq!(verified[key], summary[key], "{key}");
    }
    assert!(folder.read("t.json").contains("\"version\": 5"));
    assert!(folder.read("t.txt").contains("\n  hit -> "));
    let page = folder.read("t.html");
    assert!(
        page.contains("any of 12 secrets in at most 4 guesses") && page.contains("up to 1 lie")
    );
    assert!(page.contains(&format!("{:.4}", summary["average"].as_f64().unwrap())));
    assert!(folder.read("t.dot").contains("12 secrets, worst 4"));
    assert!(folder.read("t.svg").contains("if no lie is told"));
}

#[test]
fn verify_finds_each_fault_of_a_tree_against_lies() {
    let (folder, sample) = with_sample();
    folder.run("verify tree.json").exits(0).prints("every placing of 1 lie");
    type Spoil = fn(&mut Value);
    let faults: [(Spoil, &str); 6] = [
        (
            |file| drop(file["tree"]["replies"].as_object_mut().unwrap().remove("hit")),
            "no next move",
        ),
        (
            |file| file["tree"]["replies"]["hit"] = json!({ "secret": "1" }),
            "takes the secret to be",
        ),
        (|file| file["tree"]["replies"]["0,1"] = json!({ "secret": "1" }), "no secret reaches"),
        (|file| file["lies"] = json!(2), "takes the secret to be"),
        (|file| file["summary"]["lies"] = json!(2), "`lies` is 2"),
        (|file| file["summary"]["worst"] = json!(2), "`worst` is 2"),
    ];
    for (spoil, cause) in faults {
        let mut file = sample.clone();
        spoil(&mut file);
        folder.write("bad.json", file.to_string()).run("verify bad.json").exits(1).prints(cause);
    }
}

#[test]
fn what_cannot_go_with_lies_is_refused_with_the_reason() {
    let (folder, _) = with_sample();
    for (arguments, cause) in [
        ("solve --lies 1 --objective average", "the objective is `depth`"),
        ("solve --lies 1 --objective worst", "the objective is `depth`"),
        ("solve --lies 1 --goal hit", "implies --goal identify"),
        ("solve --lies 1 --guesses consistent", "needs the guess rule `any`"),
        ("solve --lies 1 --checkpoint saved", "--checkpoint cannot save"),
        ("solve --lies 1 --certificate proof", "has no certificate"),
        ("solve --lies 1 --out t.csv", "one game for each secret"),
        ("solve --lies 40", "outgrows"),
        ("solve --lies 3 --alphabet 1-4 --strategy first --memory 11M", "outgrows"),
        ("split --lies 1 --dir jobs", "cannot be split"),
        ("verify tree.json --out t.csv", "one game for each secret"),
        ("solve --objective race --rival tree.json", "for a game with lies"),
        ("next --tree tree.json", "for a game with lies"),
        ("play --reverse --tree tree.json", "for a game with lies"),
        ("play --lies 1 --review", "cannot go with --lies"),
        ("play --lies 1 --guesses consistent", "needs the guess rule `any`"),
    ] {
        folder.run(arguments).exits(2).complains(cause);
    }
}

#[test]
fn the_flags_of_a_search_hold_against_lies() {
    for (flags, code, expected) in [
        ("--lies 1 --max-guesses 3", 1, json!({ "status": "infeasible", "worst": null })),
        ("--lies 1 --max-guesses 4", 0, json!({ "status": "optimal", "worst": 4 })),
        ("--lies 1 --first 34 --first 34", 0, json!({ "status": "optimal", "first_guess": "34" })),
        ("--lies 1 --strategy minimax", 0, json!({ "status": "heuristic", "lies": 1 })),
        ("--lies 0", 0, json!({ "status": "optimal", "worst": 2, "lies": 0 })),
        ("--lies 1 --clue '12 2 0' --clue '12 2 0'", 0, json!({ "secrets": 1, "worst": 0 })),
        ("--lies 1 --clue '12 2 0' --clue '12 0 2'", 0, json!({ "secrets": 2, "worst": 1 })),
        ("--lies 1 --clue '12 2 0' --clue '12 0 2' --clue '12 0 0'", 1, json!({ "count": 0 })),
    ] {
        let summary = numball(&format!("solve {SMALL} {flags} --json")).exits(code).json();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&summary[key], value, "{key} with {flags}");
        }
    }
}

#[test]
fn a_stopped_search_against_lies_has_a_tree_and_a_bound() {
    let folder = Folder::new();
    let summary = folder.run("solve --lies 1 --time-limit 0 --out t.json --json").exits(0).json();
    assert_eq!(summary["status"], "bounded");
    assert!(summary["bound"].as_u64().unwrap() < summary["worst"].as_u64().unwrap());
    folder.run("verify t.json").exits(0);
}

#[test]
fn the_setter_lies_and_says_where() {
    let guesses = "12\n13\n14\n23\n24\n34\n".repeat(5);
    let mut most = 0;
    for way in ["--seed 1", "--seed 2", "--seed 3", "--seed 4", "--seed 5", "--adversary"] {
        let run = Folder::new().pipe(&format!("play --lies 2 {SMALL} {way}"), &guesses);
        let run = run.exits(0).prints("up to 2 lies").prints("You found");
        let lies = run.stdout.matches("I lied at turn").count();
        assert_eq!(lies == 0, run.stdout.contains("I told no lie"), "{run:#?}");
        most = most.max(lies);
    }
    assert_eq!(most, 2);
}

#[test]
fn the_player_may_lie_even_about_a_hit() {
    for strategy in ["", "--strategy optimal"] {
        let game = format!("play --reverse --lies 1 --length 1 --alphabet 12 {strategy}");
        let run = Folder::new().pipe(&game, "hit\nout\nout\n").exits(0);
        run.prints("Your secret is 2. I took 3 guesses.").prints("You lied at turn 1");
    }
}
