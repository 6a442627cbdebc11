//! `sweep` over variants of the rules, and `compare` on games of one's own.

use serde_json::{Value, json};

use crate::runner::{Folder, numball};
use crate::tables::{column, row};

/// Three secrets, of which only the first is a guess.
const TABLE: &str = "secret,a,\"x, <y>\"\na,hit,1\nb,no,1\nc,no,2\n";

const HIGHER: &str = "--reply 'sign(number(secret) - number(guess))'";

#[test]
fn every_combination_has_a_row_that_agrees_with_solve() {
    let rows = numball("sweep --vary length=2,3 --vary alphabet=1-2,1-4 --json").exits(0).json();
    assert_eq!(column(&rows, "secrets"), json!([2, 12, null, 24]));
    let (last, alone) = (&rows[3], numball("solve --alphabet 1-4 --json").json());
    assert_eq!((&last["total"], &last["worst"]), (&alone["total"], &alone["worst"]));
    assert_eq!(last["name"], "length=3, alphabet=1-4");
    assert_eq!(last["varied"], json!({ "length": "3", "alphabet": "1-4" }));
    assert_eq!(last["rules"]["feedback"], "multiset");
    assert!(last["seconds"].is_f64() && last["histogram"].is_array());
    assert_eq!(rows[2]["error"], "no code has 3 different symbols out of 2");
    assert_eq!(rows[2]["rules"]["alphabet"], "1-2");
}

#[test]
fn formulas_keep_their_commas_and_one_that_fails_spoils_only_its_row() {
    let vary = "--vary 'reply=,[strikes, balls],1 / (secret[0] - 3)' --vary 'reply=1 +'";
    let arguments = format!("sweep --length 2 --alphabet 1-4 {vary}");
    let rows = numball(&format!("{arguments} --json")).exits(0).json();
    assert_eq!(column(&rows, "total"), json!([30, 30, null, null]));
    assert_eq!(rows[1]["rules"]["reply"], "[strikes, balls]");
    assert!(rows[2]["error"].is_string() && rows[3]["error"].is_string());
    numball(&arguments).exits(0).prints("no game").prints("unchanged");
}

#[test]
fn rule_files_and_presets_are_an_axis_in_every_format() {
    let folder = Folder::new();
    folder.write("t.csv", TABLE).write("t.toml", "name = '<Mine>'\ntable = 't.csv'");
    folder.write("plain.toml", "length = 1");
    let files = "--out s.csv --out s.md --out s.html --out s.svg";
    let arguments = format!("sweep t.toml plain.toml super-mastermind --memory 16M {files} --json");
    let rows = folder.run(&arguments).exits(0).complains("Super Mastermind: this game").json();
    assert_eq!(column(&rows, "name"), json!(["<Mine>", "plain.toml", "Super Mastermind"]));
    assert_eq!(column(&rows, "length"), json!([null, 1, 5]));
    assert_eq!(rows[0]["rules"]["table"]["guesses"], json!(["a", "x, <y>"]));
    assert!(folder.read("s.csv").contains("worst_bound,error,name,histogram,seconds,rules\n"));
    assert!(folder.read("s.md").contains("| Super Mastermind | too large |"));
    for file in ["s.html", "s.svg"] {
        assert!(folder.read(file).contains("Mine") && !folder.read(file).contains("<Mine>"));
    }
    folder.run("sweep t.toml --out t.csv").exits(2).complains("overwrite");

    let rows = numball("sweep baseball mastermind --length 1 --vary goal=hit,identify --json");
    assert_eq!(row(&rows.json(), "Mastermind, goal=hit")["total"], 21);
}

#[test]
fn a_long_list_is_whole_in_json_and_a_checksum_in_csv() {
    let (folder, codes) = (Folder::new(), Vec::from_iter((1000..3000).map(|n| n.to_string())));
    folder.write("long.txt", codes.join("\n"));
    let rows = folder.run("sweep --vary secrets=long.txt --memory 1M --json --out s.csv").json();
    assert_eq!(rows[0]["rules"]["secrets"], Value::from(codes));
    assert!(folder.read("s.csv").contains(r#"{""file"":""long.txt"",""sha256"":"#));
}

#[test]
fn mistakes_in_the_axes_are_refused_before_any_work() {
    numball("sweep --vary max-guesses=five").exits(2).complains("expected a whole number");
    for (arguments, cause) in [
        ("--vary lenght=2", "did you mean `length`"),
        ("--vary repeats=none,some", "unknown scope `some`"),
        ("--vary length", "KEY=A,B"),
        ("--vary length=", "no value"),
        ("--vary 'reply=[1,2'", "not matched"),
        ("missing.toml", "missing.toml"),
        ("mastermind --rules baseball", "cannot be used with"),
        ("--vary alphabet=1-2", "no code has 3"),
    ] {
        numball(&format!("sweep {arguments}")).exits(2).complains(cause);
    }
}

#[test]
fn axes_that_mislead_are_pointed_out() {
    let zero =
        |symbols| numball(&format!("sweep --length 1 --leading-zero none --symbols {symbols}"));
    zero("8..10").exits(2).complains("tenth of --symbols");
    zero("4").exits(2).complains("rule out no secret");
    assert_eq!(zero("10..11").exits(0).stderr, "");

    let folder = Folder::new();
    folder.write("list.txt", "12\n21\n13\n");
    folder.run("sweep --secrets list.txt --vary length=2,3 --json").exits(0).complains("rules out");
    folder.run("sweep --secrets list.txt --vary repeats=none,all").exits(0).complains("no effect");
}

#[test]
fn compare_takes_formulas_and_tables() {
    let folder = Folder::new();
    folder.write("t.csv", TABLE);
    for (game, least) in
        [(format!("--length 1 --alphabet 1-7 {HIGHER}"), 17), ("--table t.csv".into(), 5)]
    {
        folder.run(&format!("solve {game} --out tree.json")).exits(0);
        let rows =
            folder.run(&format!("compare tree.json {game} --json --out c.html")).exits(0).json();
        assert_eq!(row(&rows, "optimal average")["total"], least);
        assert_eq!(row(&rows, "tree.json")["excess"], 0.0);
        assert!(row(&rows, "random")["total"].as_f64().unwrap() >= f64::from(least));
    }
    folder.run("compare --alphabet 1-4 --reply '1 / (secret[0] - 3)'").exits(2);
}

#[test]
fn compare_labels_its_rows_for_people_and_for_programs() {
    let folder = Folder::new();
    folder.run("compare --alphabet 1-3 --out c.csv").prints("best worst case").prints("expected");
    let csv = folder.read("c.csv");
    assert!(csv.contains("\nrandom,exact,") && csv.contains("\noptimal worst,optimal,"));
}
