//! `next`: the guess, its split and the runners-up.

use serde_json::Value;

use crate::runner::numball;

#[test]
fn a_small_position_gets_an_exact_answer() {
    let advice =
        numball("next --clue '123 1 1' --objective average --top 3 --json").exits(0).json();
    assert_eq!((&advice["count"], &advice["strategy"]), (&36.into(), &"optimal".into()));
    let ranking = advice["ranking"].as_array().unwrap();
    assert_eq!((ranking.len(), &ranking[0]["total"]), (3, &117.into()));
    assert_eq!(ranking[0]["guess"], advice["guess"]);
    assert!(ranking.is_sorted_by_key(|entry| entry["total"].as_u64()));
}

#[test]
fn a_large_position_gets_a_heuristic_and_says_so() {
    numball("next --rules super-mastermind").exits(0).prints("entropy, a heuristic");
}

#[test]
fn a_chosen_guess_is_shown_with_its_split() {
    let advice = numball("next --clue '123 1 1' --guess 356 --objective average --json").json();
    let entry = &advice["ranking"][0];
    assert_eq!((&advice["guess"], &entry["total"]), (&"356".into(), &118.into()));
    assert_eq!(entry["split"]["1,0"], 5);
}

#[test]
fn knuths_opening_leaves_256_at_most() {
    let advice = numball("next --rules mastermind --strategy minimax --json").exits(0).json();
    assert_eq!((&advice["guess"], &advice["ranking"][0]["largest"]), (&"1122".into(), &256.into()));
}

#[test]
fn there_may_be_nothing_to_play() {
    numball("next --clue '123 3 0'").exits(0).prints("the secret is 123");
    assert_eq!(numball("next --max-guesses 3 --json").exits(1).json()["guess"], Value::Null);
    numball("next --clue '123 0 0' --clue '123 1 1'").exits(1).complains("should have said");
}

#[test]
fn the_json_says_why_there_is_no_guess() {
    assert_eq!(numball("next --max-guesses 2 --json").exits(1).json()["status"], "infeasible");
}

#[cfg(unix)]
#[test]
fn piped_clues_are_read() {
    for command in ["next", "review"] {
        let run = crate::runner::Folder::new().pipe(&format!("{command} --json"), "123 1 1");
        assert_eq!(run.exits(0).json()["count"], 36, "{command}");
    }
}
