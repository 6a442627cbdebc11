//! Every best guess, trees up to symmetry, tables for a paper, and `reproduce FILE`.

use std::fs;

use numball_core::{Clue, NEVER, Reply};
use numball_formats::saved::Saved;
use serde_json::{Value, json};

use crate::runner::{Folder, numball, repository};
use crate::tables::column;

#[test]
fn all_best_has_the_symmetric_guesses_and_is_never_partial() {
    let found = numball("next --clue '123 1 1' --objective average --all-best --json").json();
    assert_eq!(found["all_best"].as_array().unwrap().len(), 90);
    let stopped = numball("next --rules bulls-and-cows --all-best --time-limit 0 --json").json();
    assert_eq!((&stopped["all_best"], &stopped["status"]), (&Value::Null, &json!("bounded")));
}

#[test]
fn all_best_is_the_openings_that_a_sweep_finds_optimal() {
    let game = "--length 2 --alphabet 1-4 --repeats all --where 'secret[0] != 1'";
    let all =
        Vec::from_iter((11..=44).filter(|n| (1..=4).contains(&(n % 10))).map(|n| n.to_string()));
    for aim in ["worst", "depth", "last", "average", "within --max-guesses 2", "race --rival 1,4,7"]
    {
        let asked = format!("{game} --objective {aim} --json");
        let next = numball(&format!("next --all-best {asked}")).exits(0).json();
        let rows =
            numball(&format!("sweep --vary first={} {asked}", all.join(","))).exits(0).json();
        let (best, counts_depth) = (&next["ranking"][0], ["worst", "last"].contains(&aim));
        let is_best = |row: &&Value| {
            row["value"] == best["value"] && (!counts_depth || row["worst"] == best["worst"])
        };
        let openings = rows.as_array().unwrap().iter().filter(is_best);
        assert_eq!(
            next["all_best"],
            Value::from_iter(openings.map(|row| row["first_guess"].clone())),
            "{aim}"
        );
    }
}

#[test]
fn the_classes_of_a_ranking_add_up_to_the_guesses_that_tell_something() {
    for (position, guesses) in [
        ("--clue '123 1 1'", 504 - 1),
        ("--rules mastermind", 1296),
        ("--rules mastermind --clue '1122 0 0'", 1296 - 16),
        ("--alphabet 1-4 --repeats all --feedback exact-only --clue '111 1'", 64 - 1),
        ("--alphabet 0-4 --leading-zero none", 48),
        ("--clue '123 1 1' --lies 1", 504),
    ] {
        let next = numball(&format!("next {position} --strategy entropy --top 999 --json")).json();
        let sizes =
            next["ranking"].as_array().unwrap().iter().map(|own| own["class_size"].as_u64());
        assert_eq!(sizes.sum::<Option<u64>>(), Some(guesses), "{position}");
    }
}

/// At every move the player takes the last guess that the tree accepts.
#[test]
fn a_player_who_departs_by_symmetries_takes_as_many_guesses() {
    let folder = Folder::new();
    for game in [
        "--alphabet 1-5",
        "--alphabet 0-3 --leading-zero none",
        "--alphabet 1-3 --repeats all --feedback positional --guesses hard",
        "--length 1 --alphabet 1-6 --reply 'sign(number(secret) - number(guess))'",
    ] {
        let total =
            folder.run(&format!("solve {game} --out t.json --json")).json()["total"].clone();
        let saved =
            Saved::read(&folder.read("t.json"), &numball_core::Preset::Baseball.into(), &[], &())
                .unwrap();
        let (rules, mut guesses, mut departures) = (&saved.rules, 0, 0);
        for secret in rules.secrets() {
            let mut clues = Vec::<Clue>::new();
            while let Some(due) = numball_api::follow(&saved, &clues, NEVER).unwrap() {
                let clue = |guess| Clue { guess, reply: rules.score(&secret, &guess).unwrap() };
                let is_accepted = |own: &Clue| {
                    numball_api::follow(&saved, &[&clues[..], &[*own]].concat(), NEVER).is_ok()
                };
                let all = Vec::from_iter(rules.guesses().map(clue));
                let last = all.into_iter().rfind(is_accepted).unwrap();
                assert!(rules.allows(&last.guess, &clues).unwrap(), "{game}");
                departures += usize::from(last.guess != due);
                clues.push(last);
            }
            assert_eq!(clues.last().unwrap().reply, Reply::Hit, "{game}");
            guesses += clues.len();
        }
        assert!(total == guesses && departures > 0, "{game}: {guesses}, {departures}");
    }
}

#[test]
fn a_start_tree_may_be_replaced_only_by_one_that_can_be_read() {
    let folder = Folder::new();
    folder.write("knuth.txt", "2(12)\n");
    let tiny = "solve --length 2 --alphabet 12 --start-from knuth.txt --out knuth.txt";
    folder.run(tiny).exits(2).complains("overwrite an input");
    folder.run("solve --strategy first --out t.json").exits(0);
    folder.run("split --dir proof --start-from t.json --jobs 2").exits(0);
    folder.run("solve --start-from t.json --out t.json").exits(0);
    assert_eq!(folder.run("verify t.json --json").json()["total"], 2337);
}

#[test]
fn a_sweep_of_questions_is_certified_and_each_file_gets_its_verdict() {
    let folder = Folder::new();
    let sweep =
        "sweep --alphabet 1-5 --vary objective=average,last --vary max-guesses=3, --certificates p";
    let rows = folder.run(&format!("{sweep} --json")).exits(0).json();
    assert_eq!(rows[0]["name"], "objective=average, max-guesses=3");
    assert_eq!(column(&rows, "status"), json!(["infeasible", "optimal", "infeasible", "optimal"]));
    let files =
        Vec::from_iter((0..4).map(|row| rows[row]["certificate"]["file"].as_str().unwrap()));
    let check = format!("check missing {} --json", files.join(" "));
    assert_eq!(folder.run(&check).exits(2).json()[2]["value"], 196);
    folder.write(files[1], folder.read(files[1]).replace("196", "195"));
    let verdicts = folder.run(&check).exits(1).json();
    assert!(verdicts[2]["error"].is_string() && verdicts[4]["status"] == "optimal");

    let rows =
        numball("sweep --length 2 --alphabet 1-4 --vary lies=0,1 --vary first=12,99 --json").json();
    assert_eq!(column(&rows, "worst"), json!([2, null, 4, null]));
    numball("sweep --vary objective=average,within").exits(2).complains("needs the number");
    numball("sweep --vary max-guesses=six").exits(2).complains("--vary max-guesses");
}

#[test]
fn a_grid_is_saved_for_a_paper() {
    let folder = Folder::new();
    folder
        .run("sweep --lengths 2..3 --symbols 4..5 --out g.md --out g.tex --out g.bare.svg")
        .exits(0);
    assert!(folder.read("g.md").contains("| symbols | length 2 | length 3 |"));
    assert!(folder.read("g.tex").contains("\n4 & 30 (3) & "));
    let drawn = folder.read("g.bare.svg").split_once("</desc>").unwrap().1.to_owned();
    assert!(drawn.contains(">196<") && !drawn.contains("Aim"));
    folder.run(r"sweep --length 1 --vary 'name=[50%] \a_b' --out n.tex").exits(0);
    assert!(folder.read("n.tex").contains(r"{[}50\%{]} \textbackslash{}a\_b & "));
}

#[test]
fn a_table_for_people_names_its_game_and_holds_no_folder_and_no_time() {
    let folder = Folder::new();
    fs::create_dir(folder.path("private")).unwrap();
    folder.write("private/r.toml", "length = 1").write("private/g.txt", "1\n2");
    folder.run("solve --length 1 --out private/t.json").exits(0);
    for (command, name) in [
        ("sweep private/r.toml --vary guess_list=private/g.txt,private/lost.txt", "g.txt"),
        ("compare --length 1 private/t.json", "t.json"),
        ("sweep --length 1 --vary max-guesses=8,9", "from 1-9"),
    ] {
        folder.run(&format!("{command} --out r.tex --out r.md --out r.html --out r.svg")).exits(0);
        assert!(folder.read("r.tex").contains(name), "{command}");
        for text in ["r.tex", "r.md", "r.html", "r.svg"].map(|file| folder.read(file)) {
            assert!(!text.contains("private/") && !text.contains("seconds"), "{command}");
        }
    }
}

#[test]
fn what_is_saved_is_reproduced_and_only_data_files_hold_its_lists() {
    let folder = Folder::new();
    for (command, files) in [
        ("solve --secrets list.txt --first a- --objective race --rival 1,2", "json html md svg py"),
        ("solve --length 2 --alphabet 1-4 --clue '12 0 1' --lies 1", "json html"),
        (
            "sweep --vary secrets=list.txt --vary max-guesses=1,3 --strategy optimal,first",
            "csv tex md",
        ),
        ("compare --secrets list.txt", "tex html"),
        ("duel --secrets list.txt", "json html"),
        ("equilibrium --secrets list.txt", "json svg"),
    ] {
        folder.write("list.txt", "a-\n--\n-é\nab");
        let outs = String::from_iter(files.split(' ').map(|own| format!(" --out r.{own}")));
        folder.run(&format!("{command}{outs}")).exits(0);
        fs::rename(folder.path("list.txt"), folder.path("moved.txt")).unwrap();
        for file in files.split(' ').map(|own| format!("r.{own}")) {
            let mut again = format!("reproduce {file}");
            if command.contains("list.txt") && !["r.json", "r.csv"].contains(&&*file) {
                folder.run(&again).exits(3).prints("not checked").complains("its --secrets");
                again += " --secrets moved.txt";
            }
            let run = folder.run(&again).exits(0).prints("same");
            assert_eq!(run.stdout.contains(env!("CARGO_PKG_VERSION")), file != "r.csv");
            let text = folder.read(&file);
            assert!(!text.split("numball-record").skip(1).any(|own| own.contains("list.txt")));
        }
    }
}

#[test]
fn a_false_claim_differs_and_a_stopped_result_is_compared_as_bounds() {
    let folder = Folder::new();
    folder.run("solve --objective average --time-limit 0 --out t.json --out t.md").exits(0);
    let mut file: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
    assert_eq!(
        file["made-by"]["request"],
        json!({"do": "solve", "strategy": "optimal", "objective": "average"})
    );
    folder.run("reproduce t.json").exits(0);
    folder.write("t.md", folder.read("t.md").replacen("504", "505", 1));
    folder.run("reproduce t.md").exits(1).prints("edited");

    file = serde_json::from_str(&{
        folder.run("solve --strategy first --out t.json").exits(0);
        folder.read("t.json")
    })
    .unwrap();
    for status in ["bounded", "optimal"] {
        let claim = json!({"strategy": "optimal", "status": status, "objective": "average", "value": 2450, "bound": 2450});
        file["summary"].as_object_mut().unwrap().extend(claim.as_object().unwrap().clone());
        folder.write("t.json", file.to_string()).run("reproduce t.json").exits(1).prints("2337");
    }

    let released = fs::read(repository("crates/formats/tests/data/tree-v1.json")).unwrap();
    folder.pipe("reproduce -", released).exits(0).prints("records no version and no request");
    folder.pipe("reproduce -", "# A table").exits(2).complains("records no request");
}

#[test]
fn the_stored_records_are_reproduced() {
    for name in ["tree.json", "sweep.tex", "compare.md", "tree.cpp"] {
        let file = fs::read(repository(&format!("tests/data/records/{name}"))).unwrap();
        Folder::new().pipe("reproduce -", file).exits(0).prints("Made by numball 0.1.1");
    }
    let folder = Folder::new();
    folder.write("w.svg", fs::read(repository("tests/data/records/weights.bare.svg")).unwrap());
    folder.write("w.txt", "12 5").run("reproduce w.svg --weights w.txt").exits(0);
}

#[test]
fn weights_are_withheld_and_only_the_same_ones_serve() {
    let folder = Folder::new();
    folder.write("w.txt", "12 7654321").write("other.txt", "12 5");
    folder.run("sweep --length 2 --vary alphabet=1-3,1-4 --weights w.txt --out t.tex").exits(0);
    assert!(!folder.read("t.tex").replace("\n% ", "").contains("7654321"));
    folder.run("reproduce t.tex --weights w.txt").exits(0).prints("2 of 2");
    folder.run("reproduce t.tex --weights other.txt").exits(3).prints("2 could not be checked");
    folder.run("reproduce t.tex --weights missing.txt").exits(2);
    folder.run("reproduce --weights w.txt").exits(2);
}

#[test]
fn a_csv_has_its_question_and_no_row_of_it_is_passed_over() {
    let folder = Folder::new();
    let sweep = |flags: &str| {
        folder
            .run(&format!("sweep --length 2 --vary alphabet=0-3,0-4 {flags} --out t.csv"))
            .exits(0);
        folder.read("t.csv")
    };
    for (flags, columns) in [
        ("--lies 1", "lies"),
        ("--max-guesses 3 --strategy optimal,first", "max_guesses"),
        ("--first 01 --first 23 --excel", "first"),
        ("--objective race --rival random", "rival,ties"),
    ] {
        assert!(
            sweep(flags).lines().next().unwrap().ends_with(&format!(",rules,{columns}")),
            "{flags}"
        );
        folder.run("reproduce t.csv").exits(0);
    }
    let table = sweep("");
    for (edited, exit) in [("3x0,2.5000,30", 2), ("30,2.5000,3x0", 2), ("30,2.4000,30", 1)] {
        folder.write("t.csv", table.replace("30,2.5000,30", edited));
        folder.run("reproduce t.csv").exits(exit);
    }
    sweep("--first 04");
    folder.run("reproduce t.csv").exits(3).prints("1 of 2 results agree. 1 could not be checked");
}

#[test]
fn latex_and_source_code_are_replaced_only_as_numball_left_them() {
    let folder = Folder::new();
    for (command, file) in
        [("compare", "a.tex"), ("solve", "a.py"), ("solve", "a.js"), ("solve", "a.cpp")]
    {
        let save = || folder.run(&format!("{command} --length 1 --out {file}"));
        folder.write(file, "");
        save().exits(0);
        save().exits(0);
        let own = folder.read(file);
        for text in ["mine".into(), own.replacen('\n', "\nmine\n", 1), own + "mine"] {
            folder.write(file, &text);
            save().exits(2).complains("did not write");
            assert_eq!(folder.read(file), text);
        }
    }
}
