//! Files, pages and long proofs of games with a formula or a table.

use std::fs;

use serde_json::{Value, json};

use crate::runner::{Folder, repository};

/// The game of `tests/data/version-2`.
const SAMPLE: &str = "--length 3 --alphabet 1-4 --repeats all --objective average \
    --reply '[strikes, sign(sum(secret) - sum(guess))]' --where 'secret[0] < 4'";

const NAMES: [&str; 7] =
    ["two words", "a,b", "say \"hi\"", "back\\slash", "line\nbreak", "</script><b>", "a&b|c"];

/// A folder with `all.csv`, in which each secret is a guess, and `none.csv`, in which none is.
fn tables() -> Folder {
    let quote = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let table = |ending: &str| {
        let pairs = (0..NAMES.len()).flat_map(|a| (0..NAMES.len()).map(move |b| (a, b)));
        let row = |(secret, guess): (usize, usize)| {
            let reply = match secret == guess && ending.is_empty() {
                true => "hit",
                false => ["<b>\"low\",\nvery", "</script> \\ & |"][usize::from(secret > guess)],
            };
            let cells = [NAMES[secret], &format!("{}{ending}", NAMES[guess]), reply];
            cells.map(quote).join(",") + "\n"
        };
        format!("secret,guess,reply\n{}", pairs.map(row).collect::<String>())
    };
    let folder = Folder::new();
    folder.write("all.csv", table("")).write("none.csv", table("?"));
    folder
}

fn claim(summary: &Value) -> [&Value; 3] {
    ["status", "total", "worst"].map(|key| &summary[key])
}

/// Does all jobs of the folder `proof`, and gives the summary.
fn finish(folder: &Folder) -> Value {
    for _ in 0..100 {
        let missing = folder.run("merge proof --missing").exits(0).stdout;
        if missing.is_empty() {
            return folder.run("merge proof --json --out merged.json").exits(0).json();
        }
        folder.run(&format!("work {}", missing.replace('\n', " "))).exits(0);
    }
    panic!("the rounds do not end");
}

#[test]
fn odd_names_survive_every_format() {
    let folder = tables();
    for game in ["--table all.csv", "--table none.csv"] {
        let files =
            ["json", "csv", "txt", "html", "svg", "dot"].map(|own| format!("--out t.{own}"));
        let solve = format!("solve {game} --name '<b>A & B' --json {}", files.join(" "));
        // Halving 7 secrets takes 17 guesses in all, or 20 if no guess can hit.
        let total = json!(if game.contains("all") { 17 } else { 20 });
        for command in [&solve, "verify t.json --json", &format!("verify t.csv {game} --json")] {
            assert_eq!(folder.run(command).exits(0).json()["total"], total, "{command}");
        }
        folder
            .run("verify t.json")
            .prints("Game:     <b>A & B: a table of 7 secrets and 7 guesses");
        assert!(folder.read("t.txt").contains(r"line\nbreak"));
        assert!(folder.read("t.dot").contains(r"back\\slash"));
        assert!(!folder.read("t.svg").contains("<b>"));
        assert_eq!(folder.read("t.html").matches("</script>").count(), 2);

        let found =
            folder.run(&format!("equilibrium {game} --json --out mix.json")).exits(0).json();
        assert_eq!(found["setter"].as_array().unwrap().len(), NAMES.len());
        assert_eq!(folder.run("verify mix.json --json").exits(0).json()["value"], found["value"]);
    }
}

#[test]
fn a_formula_that_fails_in_the_replay_is_bad_input() {
    let folder = Folder::new();
    folder.run("solve --length 1 --reply 'secret[0] > guess[0]' --out t.json").exits(0);
    let failing = "secret[0] > guess[0] + 0 / (secret[0] - 9)";
    folder.write("t.json", folder.read("t.json").replace("secret[0] > guess[0]", failing));
    folder.run("verify t.json").exits(2).complains("t.json").complains("zero");
}

#[test]
fn long_proofs_agree_with_solve_and_keep_the_name() {
    for game in [SAMPLE, "--table all.csv", "--table none.csv"] {
        let folder = tables();
        let solve = |more: &str| folder.run(&format!("solve {game} --json {more}")).exits(0).json();
        let direct = solve("");
        for name in ["One", "Other"] {
            assert_eq!(claim(&solve(&format!("--checkpoint saved --name {name}"))), claim(&direct));
            folder.run(&format!("split {game} --dir proof --jobs 3 --name {name}")).exits(0);
        }
        assert!(fs::read(folder.path("saved")).unwrap().starts_with(b"numball checkpoint 4 "));
        assert_eq!(claim(&finish(&folder)), claim(&direct));
        folder.run("verify merged.json").exits(0).prints("Game:     One: ");
    }
}

#[test]
fn a_checkpoint_of_another_table_is_refused() {
    let folder = tables();
    folder.run("solve --table all.csv --checkpoint saved").exits(0);
    folder
        .run("solve --table none.csv --checkpoint saved")
        .exits(2)
        .complains("differs in its table");
}

#[test]
fn the_files_of_version_2_still_serve() {
    let folder = Folder::new();
    let sample = |name: &str| fs::read(repository("tests/data/version-2").join(name)).unwrap();
    let direct = folder.run(&format!("solve {SAMPLE} --json")).exits(0).json();
    folder.write("saved", sample("checkpoint"));
    let resumed = folder.run(&format!("solve {SAMPLE} --json --checkpoint saved")).exits(0).json();
    assert_eq!(claim(&resumed), claim(&direct));

    fs::create_dir(folder.path("proof")).unwrap();
    for name in ["round-01.plan", "round-01-0000.result", "round-01-0001.job"] {
        folder.write(&format!("proof/{name}"), sample(name));
    }
    folder.run("work proof/round-01-0001.job").exits(0);
    assert_eq!(claim(&finish(&folder)), claim(&direct));
    folder.run("verify merged.json").exits(0).prints("Game:     Strikes and sum: ");
}
