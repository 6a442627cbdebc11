//! What the pages and charts of `compare`, `sweep`, `equilibrium` and `duel` tell a reader who has
//! nothing else.

use crate::runner::{Folder, numball};

const PAGE: &[&str] = &["r.html"];
const CHART: &[&str] = &["r.svg"];
const BOTH: &[&str] = &["r.html", "r.svg"];

/// The text between the tags. A chart's wrapped lines join up again.
fn words(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|part| part.split_once('>'));
    texts.map(|(_, text)| text.trim_matches('\n')).collect()
}

/// Each row is a command, some of its files, and what each of those must say.
fn assert_say(rows: &[(&str, &[&str], &[&str])]) {
    for (command, files, phrases) in rows {
        let folder = Folder::new();
        folder.write("w.txt", "123 50").write("t.csv", "secret,a\na,hit\nb,no\n");
        folder.run(&format!("{command} --out r.html --out r.svg")).exits(0);
        for file in *files {
            let written = words(&folder.read(file));
            for phrase in *phrases {
                assert!(written.contains(phrase), "{command}: no {phrase:?} in {file}");
            }
        }
    }
}

#[test]
fn compare_gives_the_best_heuristic_and_its_distance() {
    assert_say(&[
        (
            "compare",
            BOTH,
            &[
                "Number baseball",
                "the best rule of thumb is “entropy”, with 4.6905 guesses",
                "0.0536 (1.16%) more than the proved best, 4.6369 guesses",
                "with 6 guesses. It is proved that no strategy does better",
            ],
        ),
        (
            "compare --alphabet 1-4 --weights w.txt",
            BOTH,
            &["24 secrets of total weight 73", "counts each secret once, whatever its weight"],
        ),
        ("compare --clue '123 1 1'", BOTH, &["36 secrets left", "guesses after the clues"]),
        (
            "compare --rules bulls-and-cows --time-limit 0",
            BOTH,
            &["The best of all is not known: it takes at least", "The work was stopped early"],
        ),
    ]);
}

#[test]
fn sweep_gives_its_question_and_a_key_to_its_marks() {
    let stopped = "sweep --lengths 4 --symbols 12 --repeats all --time-limit 0";
    assert_say(&[
        (
            "sweep --lengths 4 --symbols 6 --repeats all --objective average",
            BOTH,
            &[
                "Aim: fewest guesses on average",
                "worst ≤6",
                "≤: The strategy found",
                "The guesses of all games added up",
                "right symbol in the right place",
            ],
        ),
        (
            "sweep --lengths 3 --symbols 5,9 --max-guesses 5",
            BOTH,
            &["always within 5 guesses", "no strategy always stays within the guess limit"],
        ),
        (stopped, BOTH, &["1 not proved to be the best", "*: The work was stopped", "worst ≤"]),
        (stopped, PAGE, &["at least ", "It may be that no strategy reaches them"]),
        (
            "sweep --vary weights=,w.txt --alphabet 1-4",
            CHART,
            &["24 secrets of total weight 73", "weight: Some secrets are likelier"],
        ),
        (
            "sweep --vary length=1 --alphabet 1-3 --objective race --rival random",
            BOTH,
            &["50.00% of the points", "2.0000"],
        ),
    ]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_sweep_says_that_results_are_missing() {
    let folder = Folder::new();
    let sweep = "sweep --lengths 5 --symbols 8..9 --repeats all --out r.html --out r.svg";
    assert_eq!(folder.interrupt(sweep, "INT"), Some(130));
    for file in BOTH {
        let written = words(&folder.read(file));
        assert!(written.contains("The run was interrupted") && written.contains("of 2 results"));
    }
}

#[test]
fn equilibrium_says_what_to_do_and_whether_that_is_final() {
    let small = "equilibrium --length 2 --alphabet 1-3 --repeats all";
    assert_say(&[
        (small, BOTH, &["proved to be the best", "Within a kind, pick any secret at random"]),
        (small, PAGE, &["in 50.00% of games, pick at random among the", "tree 2: guesses"]),
        ("equilibrium --rules mastermind --time-limit 0", BOTH, &["(not final)", "Not final: "]),
        ("equilibrium --table t.csv --goal identify", BOTH, &["How often to pick each secret"]),
    ]);
}

#[test]
fn a_duel_gives_decimals_and_claims_no_loss_that_it_does_not_know() {
    let stopped = "duel --rules mastermind --time-limit 0";
    assert_say(&[
        ("duel --length 2", BOTH, &["It is proved", "wins 62.64% of duels"]),
        ("duel --alphabet 1-4 --weights w.txt", BOTH, &["24 secrets of total weight 73"]),
        (stopped, BOTH, &["(not final)", "% of duels. The plans shown are not final"]),
        (stopped, PAGE, &["%not known"]),
    ]);
    numball(stopped).prints(") and ").prints("not known");
}

#[test]
fn the_points_of_a_race_come_with_their_scale() {
    numball("solve --length 1 --alphabet 1-3 --objective race --rival random")
        .prints("3000000 points of 6000000 (50.00%)");
}
