//! `review`: what each guess cost.

use serde_json::{Value, json};

use crate::runner::{Folder, numball};

fn review(flags: &str, log: &str) -> Value {
    Folder::new().pipe(&format!("review - --json {flags}"), log).exits(0).json()
}

#[test]
fn a_loss_is_the_difference_of_two_optima() {
    let folder = Folder::new();
    folder.write("w.txt", "328 40\n324 0\n");
    for (flags, weight) in [("", 36.0), ("--goal identify", 36.0), ("--weights w.txt", 74.0)] {
        let total = |first: &str| {
            let solve =
                format!("solve --clue '123 1 1' --objective average --json {flags} {first}");
            folder.run(&solve).exits(0).json()["total"].as_f64().unwrap()
        };
        let log = "123 1 1\n789 0 1\n";
        let own =
            &folder.pipe(&format!("review - --json {flags}"), log).exits(0).json()["moves"][1];
        let loss = (total("--first 789") - total("")) / weight;
        assert!(loss > 0.0 && (own["loss"].as_f64().unwrap() - loss).abs() < 1e-12, "{own}");
        assert_eq!(total(&format!("--first {}", own["best"])), total(""));
    }
}

#[test]
fn the_last_move_of_each_log() {
    for (flags, log, expected) in [
        ("", "987 0 0", json!({"before": 504, "after": 120, "best": "987", "loss": 0.0})),
        ("", "123 1 1\n123 1 1", json!({"before": 36, "after": 36, "loss": 1.0, "exact": true})),
        ("", "123 0 3\n231 0 3\n456 0 0", json!({"before": 1, "best": "312", "loss": 1.0})),
        ("", "123 0 3\n231 0 3\n312 3 0", json!({"best": "312", "loss": 0.0})),
        ("", "123 3 0\n456 0 0", json!({"best": null, "loss": 0.0})),
        ("--goal identify", "123 0 3\n231 0 3\n312 3 0", json!({"best": null, "loss": 0.0})),
        ("--guesses consistent", "123 1 1\n456 0 0", json!({"legal": false, "loss": null})),
        ("--feedback positional --guesses hard", "123 GBB\n456 BBB", json!({"legal": false})),
        ("--rules mastermind --exact", "1123 0 0", json!({"loss": 0.0, "exact": true})),
        ("--rules bulls-and-cows", "5678 0 0", json!({"after": 360, "exact": false})),
    ] {
        let moves = review(flags, log)["moves"].clone();
        let last = moves.as_array().unwrap().last().unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&last[key], value, "{flags} {log}: {last}");
        }
    }
}

#[test]
fn an_estimate_is_marked_and_finds_a_poor_guess() {
    let poor = "review --rules super-mastermind --clue '11111 0 0'";
    numball(poor).exits(0).prints("~0.").prints("marks an estimate").prints("16807 candidates");
    assert!(numball(&format!("{poor} --json")).json()["loss"].as_f64() > Some(0.3));
}

#[test]
fn a_log_may_be_empty_or_contradictory() {
    assert_eq!(review("", "")["moves"], json!([]));
    numball("review --clue '123 0 0' --clue '123 1 1'").exits(1).complains("should have said");
}

#[test]
fn the_losses_of_a_tree_add_up_to_its_total_less_the_least() {
    let folder = crate::runner::Folder::new();
    folder.write("w.txt", "543 40\n215 7\n123 0");
    for game in [
        "",
        "--alphabet 1-6 --weights w.txt",
        "--alphabet 1-7 --guesses consistent",
        "--alphabet 1-5 --repeats all --feedback positional --guesses hard",
        "--alphabet 1-6 --goal identify",
        "--clue '123 0 1'",
    ] {
        let json = |line: String| folder.run(&format!("{line} --json")).exits(0).json();
        let total = |flags| json(format!("solve {game} {flags}"))["total"].as_u64().unwrap();
        let excess = total("--strategy first --out t.json") - total("--objective average");
        let review = json("review --tree t.json".into());
        let positions = review["positions"].as_array().unwrap();
        let losses = Vec::from_iter(positions.iter().map(|own| own["lost"].as_u64().unwrap()));
        assert_eq!(losses.iter().sum::<u64>(), excess, "{game}");
        assert!(losses.is_sorted_by(|a, b| a >= b), "{game}");

        // `solve` confirms the dearest position.
        let clues =
            positions[0]["clues"].as_array().unwrap().iter().skip(game.matches("--clue").count());
        let clues = String::from_iter(clues.map(|own| {
            format!(
                " --clue '{} {}'",
                own["guess"].as_str().unwrap(),
                own["reply"].as_str().unwrap()
            )
        }));
        let opening = |key: &str| {
            let line =
                format!("solve {game}{clues} --objective average --first {}", positions[0][key]);
            json(line)["total"].as_u64().unwrap()
        };
        assert_eq!(opening("guess") - opening("best"), losses[0], "{game}");
    }
}
