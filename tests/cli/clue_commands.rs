//! `count`, `score` and `puzzle`.

use serde_json::json;

use crate::runner::{Folder, numball};

#[test]
fn a_contradiction_is_explained() {
    for (flags, log, says) in [
        ("", "123 1 1\n356 0 1\n327 2 0\n489 0 1", "line 2 (356 0S 1B) should have said 1S 0B"),
        ("", "123 1S\n123 2S\n123 2B", "At least 2 replies are wrong"),
        ("", "123 2 1\n356 0 0", "No secret fits: line 1"),
        ("", "123 2 1", "with strikes and balls swapped"),
        ("--rules mastermind", "1111 1 3\n2222 1 3", "under --feedback per-guess"),
    ] {
        let run = Folder::new().pipe(&format!("count {flags}"), log).exits(0).complains(says);
        assert_eq!(run.stdout, "0\n");
    }
}

#[test]
fn a_long_log_is_explained_too() {
    let log = "123 1 1\n356 1 0\n".repeat(10_000) + "123 0 0\n";
    let found = Folder::new().pipe("count --json", log).exits(0).json();
    assert_eq!(found["suspects"], json!([{ "line": 20_001, "guess": "123", "replies": ["1,1"] }]));
}

#[test]
fn an_absurd_game_is_sized_but_not_searched() {
    let rules = "--length 15 --alphabet 0-9 --repeats all";
    numball(&format!("count {rules}")).exits(0).prints("1000000000000000");
    numball(&format!("count {rules} --list")).exits(2).complains("limit");
    numball(&format!("score --all {rules}")).exits(2).complains("limit");
    numball(&format!("puzzle {rules}")).exits(2).complains("limit");
}

#[test]
fn one_reply_is_given_in_the_games_notation() {
    for (arguments, reply) in [
        ("328 123", "1S 1B"),
        ("328 328", "3S 0B (hit)"),
        ("0123 0231 --rules bulls-and-cows --notation ab", "1A3B"),
        ("123 132 --notation bagels", "Fermi Pico Pico"),
        ("1122 1211 --rules mastermind --feedback positional", "GYYB"),
    ] {
        assert_eq!(numball(&format!("score {arguments}")).exits(0).stdout.trim_end(), reply);
    }
    assert_eq!(numball("score 328 123 --json").json()["reply"], "1,1");
}

const SMALL: &str = "--alphabet 1-3 --repeats all";

#[test]
fn a_table_of_scores_passes_its_own_check() {
    for feedback in numball_core::Feedback::ALL {
        let rules = format!("{SMALL} --feedback {feedback}");
        let table = numball(&format!("score --all {rules}")).exits(0).stdout;
        for text in [&table, table.split_once('\n').unwrap().1] {
            Folder::new().pipe(&format!("score --check - {rules}"), text).exits(0).prints("729");
        }
    }
}

#[test]
fn a_check_names_the_rule_that_the_table_follows() {
    let check = |table| Folder::new().pipe(&format!("score --check - {SMALL}"), table).exits(1);
    for feedback in ["per-guess", "per-secret", "all-pairs"] {
        check(numball(&format!("score --all {SMALL} --feedback {feedback}")).stdout)
            .prints(feedback);
    }
    let table = numball(&format!("score --all {SMALL}")).stdout;
    check(table.replace("strikes,balls", "balls,strikes")).prints("swapped");
}

#[test]
fn a_puzzle_has_one_solution_and_no_spare_clue() {
    for (seed, rules) in ["", "--rules mastermind", "--feedback shared-only"].iter().enumerate() {
        let puzzle = numball(&format!("puzzle --seed {seed} {rules}")).exits(0).stdout;
        assert_eq!(numball(&format!("puzzle --seed {seed} {rules}")).stdout, puzzle);
        let count = |log: &str| Folder::new().pipe(&format!("count {rules}"), log).exits(0).stdout;
        assert_eq!(count(&puzzle), "1\n");
        let clues = Vec::from_iter(puzzle.lines().skip(1));
        for spare in 0..clues.len() {
            assert_ne!(count(&[&clues[..spare], &clues[spare + 1..]].concat().join("\n")), "1\n");
        }
    }
}

#[test]
fn a_puzzle_of_any_size_is_consistent() {
    for clues in [100, 123, 600] {
        let puzzle = numball(&format!("puzzle --seed 1 --clues {clues}")).exits(0).stdout;
        assert_eq!(puzzle.lines().count(), clues + 1);
        assert_eq!(Folder::new().pipe("count", puzzle).exits(0).stdout, "1\n");
    }
}
