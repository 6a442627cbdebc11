//! `--time-limit` in every command. A limit of 0 is up at once, so no test depends on a clock.

use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::runner::{Folder, await_child, numball};

/// A billion secrets.
const VAST: &str = "--length 9 --alphabet 0-9 --repeats all --clue '012345678 1 2'";

#[test]
fn a_command_that_waits_for_its_input_gives_up() {
    let folder = Folder::new();
    let children = ["solve", "next", "static", "review", "count"].map(|name| {
        let mut command = folder.command(&format!("{name} - --time-limit 0 --json"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        (name, command.spawn().unwrap())
    });
    for (name, mut child) in children {
        await_child(&mut child, |child| child.try_wait().unwrap().is_some());
        let mut output = String::new();
        child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{name}");
        assert_eq!(serde_json::from_str::<Value>(&output).unwrap()["status"], "unknown", "{name}");
    }
}

#[test]
fn work_that_cannot_fit_says_so() {
    for arguments in [
        &format!("count {VAST}"),
        "review --rules super-mastermind --exact --clue '11223 1 1'",
        // Each guess rules out only itself.
        "static --length 8 --alphabet 1-8 --feedback shared-only",
        "sweep --lengths 12 --symbols 4 --repeats all --memory 100GiB",
    ] {
        numball(&format!("{arguments} --time-limit 0")).exits(3).complains("time ran out");
    }
    numball("count --clue '123 1 1' --time-limit 0").exits(0).prints("36");
    numball("review --clue '123 1 1' --time-limit 600").exits(0).prints("123");
}

#[test]
fn a_ranking_that_is_stopped_still_has_a_guess() {
    for flags in ["", "--lies 1"] {
        let game = "--rules super-mastermind --clue '11223 1 1' --time-limit 0";
        let found = numball(&format!("next {game} {flags} --json")).exits(0).json();
        assert_eq!(
            (found["guess"].as_str().unwrap().len(), &found["status"]),
            (5, &json!("bounded"))
        );
    }
}

#[test]
fn a_heuristic_that_chose_no_guess_has_no_row() {
    let run = numball("compare --rules super-mastermind --time-limit 0").exits(0);
    run.prints("Left out, as the work was stopped: minimax, entropy, expected-size, most-parts.");
}
