//! Games stated by formulas, and their names, as flags and in rule files.

use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};

const SMALL: &str = "--length 2 --alphabet 1-4";

fn with_rules(command: &str, file: &str) -> Value {
    numball(&format!("{command} --json --rules '{}'", repository(file).display())).exits(0).json()
}

#[test]
fn a_rule_file_of_each_version_opens() {
    for (version, name, secrets) in
        [(1, Value::Null, 16), (2, json!("Even pairs"), 4), (3, json!("Toros y vacas"), 12)]
    {
        let game = with_rules("rules", &format!("tests/data/version-{version}/rules.toml"));
        assert_eq!((&game["name"], &game["secrets"]), (&name, &json!(secrets)));
    }
}

#[test]
fn the_configs_give_their_known_results() {
    assert_eq!(with_rules("solve", "configs/twelve-coins.toml")["worst"], 3);
    assert_eq!(with_rules("solve", "configs/higher-or-lower.toml")["total"], 580);
    assert_eq!(with_rules("score 328 129", "configs/digit-sum.toml")["reply"], "1,0,1");
    assert_eq!(with_rules("rules", "configs/numer0n-high-low.toml")["guesses"], 720);
}

#[test]
fn a_name_holds_until_a_flag_changes_the_game() {
    let folder = Folder::new();
    folder.write("own.toml", "name = 'Pairs'\nlength = 2");
    for (flags, name) in [
        ("--rules mastermind --length 4 --alphabet 123456 --notation ab", json!("Mastermind")),
        ("--rules mastermind --length 2", Value::Null),
        ("--rules own.toml --goal hit", json!("Pairs")),
        ("--rules own.toml --where 'secret[0] > 1'", Value::Null),
        ("--rules own.toml --length 1 --name Mine", json!("Mine")),
    ] {
        assert_eq!(folder.run(&format!("rules --json {flags}")).exits(0).json()["name"], name);
    }
}

#[test]
fn a_table_replaces_what_it_overrides_and_takes_no_formula() {
    let folder = Folder::new();
    folder.write("t.csv", ",a,b\na,,x\nb,y,").write("own.toml", "length = 2\nreply = 'strikes'");
    let run = folder.run("count --rules own.toml --table t.csv");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("2\n", ""));
    folder.run("count --table t.csv --length 2").exits(2).complains("--length has no meaning");
    folder.run("count --table t.csv --reply 1").exits(2).complains("takes no `reply`");
    folder.write("own.toml", "table = 't.csv'\nlength = 2");
    folder.run("count --rules own.toml").exits(2).complains("line 2: a table states");
}

#[test]
fn a_mistake_in_a_files_formula_names_the_line() {
    let folder = Folder::new();
    for formula in ["reply = 'strikes + bals'", "where = '1'", "reply = '9 / (secret[0] - 3)'"] {
        folder.write("own.toml", format!("length = 2\n\n{formula}"));
        for command in ["rules", "score --all", "score 31 12", "solve"] {
            let run = folder.run(&format!("{command} --rules own.toml"));
            run.exits(2).complains("own.toml: line 3: the `");
        }
    }
    let run = folder.run("count --rules own.toml --reply bals").exits(2);
    assert!(!run.stderr.contains("own.toml"));
}

#[test]
fn a_formula_scores_and_checks_other_scorers() {
    let (folder, game) = (Folder::new(), format!("{SMALL} --reply '[-strikes, balls > 0]'"));
    assert_eq!(numball("score 328 123 --reply -strikes").stdout, "-1\n");
    let all = folder.run(&format!("score --all {game}")).prints("12,12,hit\n12,13,\"-1,false\"\n");
    let check = |text: &str| folder.pipe(&format!("score --check - {game}"), text);
    check(&all.stdout).exits(0).prints("144 checked");
    check("12,13,-1,False").exits(0);
    check("secret;guess;reply\n12;13;-1,false\n12;21;0,false").exits(1).prints("1 of 2");
}

#[test]
fn rules_describes_a_formula() {
    let game = numball(&format!("rules --json {SMALL} --reply '[strikes, balls]'")).json();
    assert_eq!((&game["reply"], &game["replies"]), (&json!("[strikes, balls]"), &json!(5)));
    assert_eq!(game["symmetries"], 48);
}

#[test]
fn symmetries_are_counted_beyond_128_bits() {
    // 36! renamings of the symbols, times 3! of the places.
    let all = "2231959960739407304807996688905011200000000";
    Folder::new().run("rules --alphabet 0-9a-z").prints(&format!("Symmetries: {all}\n"));
    let game = Folder::new().run("rules --alphabet 0-9a-z --json").json();
    assert_eq!(game["symmetries_digits"], all);
    assert_eq!(game["symmetries_exact"], false);
}
