//! House rules and objectives together, from the flags to a saved tree and back.

use crate::runner::Folder;

const GAMES: &[&str] = &[
    "--length 2 --alphabet 1-4 --guess-alphabet 0-5 --goal identify",
    "--length 2 --alphabet 1-4 --weights weights.txt --guesses consistent --clue '13 1 0'",
    "--length 2 --alphabet 1-4 --feedback positional --guesses hard --clue '13 YB'",
    "--secrets long.txt --feedback positional --guesses hard --goal identify",
    "--clue '123 hit'",
    "--length 2 --alphabet 1-4 --goal identify --clue '12 0 2'",
];

const OBJECTIVES: &[&str] =
    &["worst", "depth", "average", "last", "within --max-guesses 2", "race --rival 1,4,7"];

#[test]
fn a_saved_tree_bears_out_its_summary_under_every_objective() {
    let folder = Folder::new();
    folder.write("weights.txt", "12 9\n14 0\n");
    folder.write("long.txt", "baseball\nfastball\nfootball\nsoftball\nhandball\noutfield\n");
    for game in GAMES {
        for objective in OBJECTIVES {
            let solve = format!("solve {game} --objective {objective} --out t.json --out t.csv");
            let summary = folder.run(&format!("{solve} --json")).exits(0).json();
            assert_eq!(summary["status"], "optimal", "{solve}");
            for tree in ["t.json".to_owned(), format!("t.csv {game}")] {
                let replayed = folder.run(&format!("verify {tree} --json")).exits(0).json();
                assert_eq!(replayed["total"], summary["total"], "{solve}");
            }
        }
    }
}

#[test]
fn a_flag_that_a_list_overrules_is_pointed_out() {
    let folder = Folder::new();
    folder.write("s.txt", "ab\nba\n");
    for flag in ["--leading-zero none", "--repeats all"] {
        let run = folder.run(&format!("solve --secrets s.txt {flag}")).exits(0);
        run.complains(&format!("{} is ignored", flag.split(' ').next().unwrap()));
    }
    assert_eq!(folder.run("solve --secrets s.txt --length 2").stderr, "");
}
