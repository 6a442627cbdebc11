//! Words outside the lists: one that was played, and one that is the secret.

use serde_json::{Value, json};

use crate::runner::Folder;

const GAME: &str = "--secrets words.txt --feedback positional";
const CLUE: &str = "--clue 'adieu YBBBB'";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("words.txt", "batch\ncatch\nhatch\nmatch\nwatch\nchant\nghost\nmoist\n");
    folder.write("more.txt", "adieu\n").write("patch.txt", "patch\n");
    folder
}

#[test]
fn every_command_takes_the_clue_of_an_unlisted_word() {
    let folder = folder();
    for guesses in ["any", "hard", "consistent"] {
        for command in ["count", "next", "solve", "compare", "static", "review"] {
            if command == "static" && guesses != "any" {
                continue;
            }
            let run = folder.run(&format!("{command} {GAME} {CLUE} --guesses {guesses}")).exits(0);
            assert_eq!(run.stderr.matches("`adieu` is in neither list").count(), 1, "{run:?}");
            assert!(run.stdout.contains(if command == "count" { "6" } else { "adieu" }), "{run:?}");
        }
    }
}

#[test]
fn files_with_such_a_clue_open_again() {
    let folder = folder();
    for game in
        [format!("{GAME} {CLUE}"), "--secrets words.txt --reply balls --clue 'adieu 1'".into()]
    {
        let solve = format!("solve {game} --checkpoint proof.ckpt --json");
        let total = &folder
            .run(&format!("{solve} --out t.json --certificate c.jsonl"))
            .exits(0)
            .json()["total"];
        assert_eq!(&folder.run(&solve).exits(0).json()["total"], total);
        assert_eq!(&folder.run("verify t.json --json").exits(0).json()["total"], total);
        folder.run("check c.jsonl").exits(0).prints("adieu");
        folder.run("next --tree t.json").exits(0).prints("adieu");
        std::fs::remove_file(folder.path("proof.ckpt")).unwrap();
    }
}

#[test]
fn a_review_prices_the_word_as_if_it_were_listed() {
    let folder = folder();
    for flags in ["", "--guesses hard", "--goal identify"] {
        let first_move = |lists| -> Value {
            let run = folder.run(&format!("review {GAME} {CLUE} {flags} {lists} --json"));
            run.exits(0).json()["moves"][0].take()
        };
        let unlisted = first_move("");
        assert!(unlisted["loss"].as_f64().unwrap() > 0.0);
        assert_eq!(unlisted, first_move("--guess-list more.txt"));
    }
}

#[test]
fn a_guess_that_fits_is_named_and_no_reply_is_blamed() {
    let folder = folder();
    folder.write("log.txt", "batch BGGGG\ncatch BGGGG\nhatch BGGGG\nmatch BGGGG\nwatch BGGGG\n");
    for (command, exit) in [("count", 0), ("next", 1), ("solve", 1), ("review", 1)] {
        let run = folder.run(&format!("{command} log.txt {GAME} --guess-list patch.txt --json"));
        let run = run.exits(exit).complains("patch fits every clue");
        assert_eq!(run.json()["fitting_guesses"], json!(["patch"]));
        assert!(!run.stderr.contains("should have said"), "{run:?}");
    }
    let run = folder.run(&format!("count log.txt {GAME} --json")).complains("not in your list");
    assert_eq!(run.json()["fitting_guesses"], json!([]));
    folder.run(&format!("count {GAME} --clue 'latch GGGGG'")).complains("latch fits every clue");
}

#[test]
fn a_code_that_the_rules_keep_from_being_the_secret_is_named() {
    for (flags, code) in [
        ("--alphabet 0-9 --leading-zero guesses --clue '012 3 0'", "012"),
        ("--where 'secret[0] == 1' --clue '234 2 0' --clue '235 2 0' --clue '136 2 0'", "236"),
    ] {
        let run =
            folder().run(&format!("count {flags} --json")).exits(0).complains("only as a guess");
        assert_eq!(run.json()["fitting_guesses"], json!([code]));
    }
}
