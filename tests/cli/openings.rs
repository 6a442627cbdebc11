//! A repeated `--first`, and following a saved tree.

use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

const OPENING: &str = "solve --alphabet 1-5 --objective average --first 123 --first 345";

#[test]
fn an_opening_is_saved_verified_and_certified() {
    let folder = Folder::new();
    let run = folder.run(&format!("{OPENING} --out t.json --certificate t.cert --checkpoint c"));
    run.exits(0).prints("opening with 123, then 345");
    let saved: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
    assert_eq!(
        (&saved["version"], &saved["summary"]["opening"]),
        (&json!(5), &json!(["123", "345"]))
    );
    folder.run("verify t.json").exits(0);
    folder.run("check t.cert").exits(0).prints(r#"opening with "123", then "345""#);

    let other = |name| folder.read(name).replace(r#"["123","345"]"#, r#"["123","354"]"#);
    folder.write("u.json", other("t.json")).run("verify u.json").exits(1).prints("`opening`");
    folder.write("u.cert", other("t.cert")).run("check u.cert").exits(1);
    let free = folder.read("t.cert").replace(r#","opening":["123","345"]"#, "");
    folder.write("free.cert", free).run("check free.cert").exits(1);
    folder.run(&format!("{OPENING} --first 412 --checkpoint c")).exits(2).complains("its opening");
}

#[test]
fn stored_files_with_an_opening_still_open() {
    let (folder, sample) = (Folder::new(), |name| repository("tests/data/version-3").join(name));
    for name in ["opening.json", "opening.checkpoint"] {
        folder.write(name, std::fs::read(sample(name)).unwrap());
    }
    let total = folder.run("verify opening.json --json").exits(0).json()["total"].clone();
    let resumed = folder.run(&format!("{OPENING} --checkpoint opening.checkpoint --json"));
    assert_eq!(resumed.exits(0).complains("resuming").json()["total"], total);
}

#[test]
fn an_opening_that_cannot_be_played_or_split_is_refused() {
    let run = numball("solve --guesses consistent --first 123 --first 456");
    run.exits(2).complains("after 123 (").complains("456 may not be played");
    numball("split --dir p --first 123 --first 456").exits(2).complains("cannot be split");
}

#[test]
fn next_and_play_follow_a_saved_tree() {
    let folder = Folder::new();
    folder.run(&format!("{OPENING} --out t.json --out t.csv --out t.txt")).exits(0);
    for tree in ["t.json", "t.csv --alphabet 1-5"] {
        let advice =
            folder.run(&format!("next --tree {tree} --clue '123 1 1' --json")).exits(0).json();
        assert_eq!((&advice["guess"], &advice["strategy"]), (&json!("345"), &json!("tree")));
    }
    folder
        .run("next --tree t.json --clue '123 1 1' --clue '123 1 1'")
        .exits(2)
        .complains("plays 345 and not 123");
    folder.run("next --tree t.json --clue '123 0 0'").exits(1);
    folder.run("next --tree t.json --clue '123 3 0'").exits(0).prints("the secret is 123");
    let game = folder.pipe("play --reverse --tree t.json", "0 1\nhit\n").exits(0);
    game.prints("2. I guess 345").prints("Your secret is 345");
    for log in ["t.json", "t.csv", "t.txt"] {
        folder
            .run(&format!("count --alphabet 1-5 {log}"))
            .exits(2)
            .complains("this is a saved tree");
    }
}

#[test]
fn a_tree_that_was_made_with_clues_begins_after_them() {
    let folder = Folder::new();
    folder.run("solve --clue '123 1 1' --first 356 --out t.json").exits(0);
    for clues in ["", "--clue '123 1 1'"] {
        let advice = folder.run(&format!("next --tree t.json {clues} --json")).exits(0).json();
        assert_eq!((&advice["guess"], &advice["count"]), (&json!("356"), &json!(36)));
    }
    assert_eq!(folder.run("next --tree t.json --clue '356 1 0' --json").json()["count"], 5);
    folder.run("next --tree t.json --clue '123 0 1'").exits(2).complains("begins after 123 (1,1)");
    let game = folder.pipe("play --reverse --tree t.json", "fix 1 0 0\n").exits(0);
    game.prints("2. I guess 356").complains("I choose this guess myself");
}
