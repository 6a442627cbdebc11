//! Costs, several boards and uncertain replies: what the table of cases cannot say.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

const BOARDS: &str = "--length 2 --alphabet 1-4 --boards 2";
const TILES: &str = "--length 3 --alphabet 1-4 --feedback positional --false-tiles 1";

fn with_config(command: &str, name: &str) -> Value {
    let path = repository(&format!("configs/{name}"));
    numball(&format!("{command} '{}' --json", path.display())).exits(0).json()
}

#[test]
fn a_command_that_has_not_opted_in_refuses_by_name() {
    let folder = Folder::new();
    for command in [
        "duel",
        "equilibrium",
        "static",
        "compare",
        "puzzle",
        "review",
        "split --dir jobs",
        "sweep baseball",
    ] {
        let name = command.split(' ').next().unwrap();
        for (rules, flag) in [(BOARDS, "boards"), (TILES, "false-tiles"), ("--cost 2", "cost")] {
            let says = format!("`numball {name}` is not supported for a game with --{flag}");
            folder.run(&format!("{command} {rules}")).exits(2).complains(&says);
        }
    }
    folder.run("sweep --vary boards=1,2").exits(2).complains("--boards");
    folder.run(&format!("solve {BOARDS} --out t.json")).exits(0);
    for command in ["review --tree t.json", "solve --objective race --rival t.json"] {
        folder.run(command).exits(2).complains("not supported for a game with --boards");
    }
}

#[test]
fn each_board_is_counted_and_listed() {
    let count = format!("count {BOARDS} --clue '12 2B | 0S 0B'");
    assert_eq!(numball(&count).complains("On each board: 1 | 2").stdout, "2\n");
    assert_eq!(numball(&format!("{count} --list")).stdout, "# board 1\n21\n# board 2\n34\n43\n");
    numball(&format!("{count} --steps")).prints("12 | 12").prints("1 | 2");
    assert_eq!(
        numball(&format!("{count} --list --json")).json(),
        json!({"count": 2, "boards": [1, 2], "steps": [2], "candidates": [["21"], ["34", "43"]]})
    );
    let beyond_64_bits = format!("\"count\": {},", 504u128.pow(8));
    numball("count --boards 8 --json").prints(&beyond_64_bits);
    numball("count --boards 8 --json --list").prints(&beyond_64_bits);
}

#[test]
fn a_contradiction_mends_the_row_of_its_board() {
    let run = numball(&format!("count {BOARDS} --clue '12 hit | 2B' --clue '34 - | 1S' --json"));
    let found = run.json();
    assert_eq!([&found["board"], &found["emptied_at"]], [2, 2]);
    assert_eq!(found["suspects"][1]["replies"], json!(["- | 0,0"]));
}

#[test]
fn a_score_has_every_reply_and_the_cost() {
    assert_eq!(numball("score '328 | 123' 123 --boards 2").stdout, "1S 1B | hit\n");
    numball("score '328 | 123' 123 --boards 3").exits(2).complains("each of the 3 boards");
    assert_eq!(numball("score 328 123 --cost 'sum(guess)' --json").json()["cost"], 6);
    let replies = &numball(&format!("score 123 124 {TILES} --json")).json()["replies"];
    assert_eq!(*replies, json!(["BGB", "YGB", "GBB", "GYB", "GGY"]));
}

#[test]
fn all_scores_of_false_tiles_are_a_table_of_the_same_game() {
    let folder = Folder::new();
    folder.write("t.csv", folder.run(&format!("score --all {TILES}")).exits(0).stdout);
    folder.run(&format!("score --check t.csv {TILES}")).exits(0);
    assert_eq!(folder.run("solve --table t.csv --several-replies --json").json()["worst"], 5);
    folder.write("true.csv", "secret,guess,reply\n123,124,GGB\n");
    folder.run(&format!("score --check true.csv {TILES}")).exits(1).prints("BGB or YGB");
}

#[test]
fn a_saved_result_is_reproduced_and_a_page_withholds_its_costs() {
    let folder = Folder::new();
    folder.write("c.txt", "12 54321\n13 0\n");
    let costs = "--length 2 --alphabet 1-4 --costs c.txt";
    for rules in [BOARDS, TILES, costs] {
        folder.run(&format!("solve {rules} --out t.json --out t.md")).exits(0);
        folder.run("reproduce t.json").exits(0).prints("1 of 1");
    }
    folder.run("reproduce t.md").exits(3).prints("lacks its costs");
    folder.run("reproduce t.md --costs c.txt").exits(0).prints("1 of 1");
}

#[test]
fn a_stopped_run_keeps_a_cheaper_tree_that_is_longer() {
    let (folder, path) = (Folder::new(), repository("configs/car-diagnosis.toml"));
    let solve = format!("solve --rules '{}' --objective depth --out t.json", path.display());
    folder.run(&solve).exits(0);
    let cheapest = folder.run("verify t.json --json").json()["worst_cost"].clone();
    folder.run(&format!("{solve} --time-limit 0")).exits(0);
    assert_eq!(folder.run("verify t.json --json").json()["worst_cost"], cheapest);
}

#[test]
fn the_cheapest_diagnosis_is_not_the_shortest() {
    let shortest = with_config("solve --table", "tables/car-faults.csv");
    assert_eq!([&shortest["first_guess"], &shortest["worst"]], [&json!("workshop"), &json!(1)]);
    let cheapest = with_config("solve --rules", "car-diagnosis.toml");
    assert!(cheapest["worst"].as_u64() > Some(1) && cheapest["value"].as_u64() < Some(8 * 60));
}

#[test]
fn nerdle_mini_has_every_equation_of_six_symbols() {
    let mut equations = BTreeSet::new();
    for (a, b) in (1..100u32).flat_map(|a| (1..100).map(move |b| (a, b))) {
        let quotient = (a % b == 0).then_some(a / b);
        let results =
            [('+', Some(a + b)), ('-', a.checked_sub(b)), ('*', Some(a * b)), ('/', quotient)];
        let all =
            results.into_iter().filter_map(|(sign, own)| Some(format!("{a}{sign}{b}={}", own?)));
        equations.extend(all.filter(|own| own.len() == 6));
    }
    let listed = with_config("count --list --rules", "nerdle-mini.toml")["candidates"].take();
    assert_eq!(equations.len(), 206);
    assert_eq!(serde_json::from_value::<BTreeSet<String>>(listed).unwrap(), equations);
}

#[test]
fn a_name_and_a_description_hold_as_far_as_they_are_true() {
    let folder = Folder::new();
    folder.write(
        "r.toml",
        "name = 'Pairs'\ndescription = 'Two digits.'\nlength = 2\nalphabet = '1-3'",
    );
    for (flags, has_name, has_description) in [
        ("--boards 1 --false-tiles 0", true, true),
        ("--cost 2", false, true),
        ("--boards 2", false, false),
    ] {
        folder.run(&format!("solve --rules r.toml {flags} --out t.json")).exits(0);
        let has = |text| folder.read("t.json").contains(text);
        assert_eq!([has("Pairs"), has("Two digits.")], [has_name, has_description], "{flags}");
    }
}
