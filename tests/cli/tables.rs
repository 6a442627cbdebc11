//! `compare` and `sweep`, and the ranking of openings.

use serde_json::{Value, json};

use crate::runner::{Folder, numball};

const SMALL: &str = "--length 3 --alphabet 1-5";

pub fn row(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().find(|row| row["name"] == name).expect(name).clone()
}

pub fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn compare_agrees_with_solve_and_measures_from_the_optimum() {
    let rows = numball("compare --json").exits(0).json();
    assert_eq!(rows.as_array().unwrap().len(), 8);
    assert_eq!(row(&rows, "optimal average")["total"], 2337);
    for name in ["minimax", "entropy", "expected-size", "most-parts", "first"] {
        let (row, alone) = (row(&rows, name), numball(&format!("solve --strategy {name} --json")));
        assert_eq!(row["histogram"], alone.json()["histogram"]);
        assert_eq!(row["excess"], row["total"].as_f64().unwrap() - 2337.0);
        assert_eq!(row["excess_over"], "optimum");
    }
}

#[test]
fn the_random_player_is_exact_or_says_that_it_is_not() {
    // With one place, a miss tells nothing else: each length from 1 to 4 is as likely.
    let random = row(&numball("compare --length 1 --alphabet 1-4 --json").json(), "random");
    assert_eq!((&random["method"], &random["total"]), (&json!("exact"), &json!(10.0)));
    assert_eq!(random["within"], json!([0.25, 0.5, 0.75, 1.0]));

    let rows = numball("compare --rules super-mastermind --time-limit 0 --json").exits(0).json();
    assert_eq!(row(&rows, "random")["method"], "seeded");
    let best = row(&rows, "optimal average");
    assert_eq!(best["status"], "bounded");
    assert_ne!(best["excess_over"], "optimum");
}

#[test]
fn compare_takes_saved_trees_of_its_own_game_only() {
    let folder = Folder::new();
    folder.run(&format!("solve {SMALL} --strategy first --out t.json --out t.csv")).exits(0);
    let rows = folder.run("compare t.json t.csv --alphabet 12345 --json --out c.md").json();
    for name in ["t.json", "t.csv"] {
        assert_eq!(row(&rows, name)["within"], row(&rows, "first")["within"]);
    }
    assert!(folder.read("c.md").contains("| t.json | saved | 123 |"));
    assert_eq!(row(&rows, "t.json")["status"], "heuristic");
    folder.run("compare t.json").exits(2).complains("other rules").complains("3 symbols from 1-5");
    folder.run(&format!("compare t.json {SMALL} --clue '123 1 1'")).exits(2);
    folder.run("compare t.csv").exits(1).complains("t.csv: the tree is wrong");
    let fault = folder.run("compare t.csv --json").exits(1).json();
    assert!(fault["error"].as_str().unwrap().starts_with("t.csv") && fault["secret"].is_string());
    folder.run(&format!("compare t.csv {SMALL} --out t.csv")).exits(2).complains("overwrite");
}

#[test]
fn sweep_leaves_out_cells_with_no_codes() {
    let folder = Folder::new();
    let arguments = "sweep --lengths 2..3 --symbols 2..3 --strategy optimal,first --out s.csv";
    let cells = folder.run(&format!("{arguments} --json")).exits(0).json();
    assert_eq!(column(&cells, "length"), json!([2, 2, 2, 2, 3, 3]));
    assert_eq!(column(&cells, "symbols"), json!([2, 2, 3, 3, 3, 3]));
    assert_eq!(cells[4]["total"], numball("solve --alphabet 1-3 --json").json()["total"]);
    assert!(folder.read("s.csv").contains("\n2,2,2,optimal,worst,optimal,12,2,3,1.5000,3,3,2,,"));
}

#[test]
fn sweep_marks_what_it_could_not_finish() {
    let arguments = "sweep --lengths 1,4,15 --symbols 12 --repeats all --time-limit 0";
    numball(arguments).exits(0).prints("* 4 x 12 is bounded").prints("too large");
    let cells = numball(&format!("{arguments} --json")).complains("15 x 12").json();
    assert_eq!((&cells[1]["status"], &cells[2]["status"]), (&json!("bounded"), &json!("unknown")));
}

#[test]
fn sweep_says_what_a_cell_is_and_claims_only_what_is_proved() {
    for (flags, key) in [
        (
            "--objective average",
            "least total number of guesses over all secrets. Each figure is proved",
        ),
        ("--strategy first", "guesses over all secrets. A better strategy may exist."),
        ("--lengths 1,15 --repeats all", "Each figure is proved for this aim."),
        ("--lengths 4 --repeats all --time-limit 0", "unless it is marked *"),
    ] {
        numball(&format!("sweep --symbols 6 {flags}")).exits(0).prints(key);
    }
}

#[test]
fn sweep_refuses_what_makes_no_grid() {
    for (arguments, cause) in [
        ("--lengths 4..2", "backwards"),
        ("--symbols 4..37", "from 1 to 36"),
        ("--lengths 2..3 --length 3", "cannot be used with"),
        ("--symbols 4 --weights w.txt", "one game"),
        ("--symbols 4 --guesses hard", "positional"),
        ("--symbols 4 --objective within", "--max-guesses"),
    ] {
        numball(&format!("sweep {arguments}")).exits(2).complains(cause);
    }
}

#[test]
fn mastermind_has_five_openings() {
    let arguments = "next --rules mastermind --strategy optimal --objective average --top 9 --json";
    let ranking = &numball(arguments).exits(0).json()["ranking"];
    assert_eq!(column(ranking, "guess"), json!(["1123", "1234", "1122", "1112", "1111"]));
    assert_eq!(ranking[0]["total"], 5625);
}
