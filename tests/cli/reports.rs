//! What pages and charts tell a reader who has nothing else.

use crate::runner::{Folder, numball};

const PAGE: &[&str] = &["r.html"];
const CHART: &[&str] = &["r.svg"];
const BOTH: &[&str] = &["r.html", "r.svg"];

/// The elements whose text is not drawn.
const HIDDEN: [&str; 4] = ["desc", "title", "style", "script"];

/// A list in which all secrets that have a symmetric twin are too easy to pick.
const WORDS: &str = "bread break dream cream creak freak steam steal speed sheep sleep sweep geese \
    eerie level lever never fever river liver giver diver mount count";

/// The text that is drawn. A chart's wrapped lines join up again.
fn words(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|part| part.split_once('>'));
    let is_drawn = |tag: &str| !HIDDEN.iter().any(|name| tag.starts_with(name));
    texts.filter(|(tag, _)| is_drawn(tag)).map(|(_, text)| text.trim_matches('\n')).collect()
}

/// Each row is a command, some of its files, and what each of those must say.
fn assert_say(rows: &[(&str, &[&str], &[&str])]) {
    for (command, files, phrases) in rows {
        let folder = Folder::new();
        folder.write("w.txt", "123 50").write("t.csv", "secret,a\na,hit\nb,no\n");
        folder.write("words.txt", WORDS.replace(' ', "\n"));
        folder.write("light.txt", "123 1000000").write("zero.txt", "123 0\n124 1");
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
fn text_that_is_not_drawn_does_not_count() {
    assert_eq!(words("<svg><title>a</title><desc>b</desc><text x='1'>c</text></svg>"), "c");
}

#[test]
fn a_tree_gives_its_result_and_what_that_rests_on() {
    let race = "solve --alphabet 1-4 --objective race --rival 1,0,3";
    let hard =
        "solve --secrets words.txt --feedback positional --guesses hard --clue 'mount BBBBB'";
    let weighted = "solve --alphabet 1-4 --weights w.txt --objective average";
    let weightless = "solve --alphabet 1-4 --weights zero.txt --objective average --clue '132 1 2' \
        --clue '124 2 0'";
    assert_say(&[
        ("solve --lies 1 --length 2 --alphabet 1-4", BOTH, &["at most 4 guesses, despite 1 lie"]),
        (
            race,
            BOTH,
            &["% of the points in a race", "2.5000 guesses on average: 1 guess in 25.00%, 3"],
        ),
        (hard, BOTH, &["A game like Wordle", "keeps the greens in place", "B is grey"]),
        (weighted, BOTH, &["guesses on average, by weight"]),
        (weighted, PAGE, &["each secret is played as often as it weighs"]),
        (weightless, BOTH, &["the one secret left in at most 1 more guess"]),
        (weightless, PAGE, &["Not counting the clues, it takes 1 guess", "of total weight 0."]),
        (
            "solve --alphabet 1-4 --weights light.txt --objective within --max-guesses 1",
            BOTH,
            &["99.99% of games solved"],
        ),
    ]);
}

#[test]
fn a_stopped_heuristic_is_not_called_the_best_so_far() {
    let flags = "--rules bulls-and-cows --strategy entropy --time-limit 0";
    for command in ["solve", "sweep --vary length=4"] {
        let folder = Folder::new();
        folder.run(&format!("{command} {flags} --out r.html --out r.svg")).exits(0);
        for file in BOTH {
            let written = words(&folder.read(file));
            assert!(
                written.contains("a quicker one picked the other guesses"),
                "{command}: {file}"
            );
            assert!(!written.contains("found so far"), "{command}: {file}");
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
        (
            "compare --rules bulls-and-cows --time-limit 0",
            BOTH,
            &["the best rule of thumb here is “first”", "and “most-parts” did not run to the end"],
        ),
        ("compare --rules bulls-and-cows --time-limit 0", PAGE, &["guesses? (unfinished)"]),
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
                "right digit in the right place",
            ],
        ),
        (
            "sweep --lengths 3 --symbols 5,9 --max-guesses 5",
            BOTH,
            &["always within 5 guesses", "no strategy always stays within the guess limit"],
        ),
        (stopped, BOTH, &["1 not proved to be the best", "*: The work was stopped", "worst ≤"]),
        (stopped, PAGE, &["* 4 x 12 is bounded: the best tree so far; it is proved that"]),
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

#[test]
fn sweep_says_what_each_figure_holds_for() {
    let capped = "sweep --lengths 4 --symbols 10 --max-guesses 12 --time-limit 0 --objective";
    let within = "sweep --lengths 2 --symbols 4 --objective within --max-guesses 1 \
        --strategy optimal,entropy";
    assert_say(&[
        (
            &format!("{capped} average"),
            PAGE,
            &["the total is at least", "if no game takes more than 12 guesses"],
        ),
        (
            &format!("{capped} race --rival 1,2,3"),
            PAGE,
            &["can be won if no game takes more than 12 guesses", "% of all points"],
        ),
        (
            "sweep --vary length=3,2 --alphabet 1-3 --repeats all --objective last",
            PAGE,
            &["Games like Mastermind", "statusneed the last guess"],
        ),
        (within, BOTH, &["total 30"]),
        (within, PAGE, &["entropyheuristic1"]),
        (
            "sweep --lengths 2 --symbols 4..5 --objective race --rival 1,2,3",
            BOTH,
            &["The rival takes 2.3333 guesses on average"],
        ),
        (
            "sweep --lengths 1 --symbols 3..4 --objective race --rival random",
            BOTH,
            &["2.0000 in 1 x 3; 2.5000 in 1 x 4"],
        ),
    ]);
    numball(&format!("{capped} average")).prints("if no game takes more than 12 guesses");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_comparison_names_what_is_missing_as_its_table_would() {
    let folder = Folder::new();
    assert_eq!(folder.interrupt("compare --rules super-mastermind --out r.html", "INT"), Some(130));
    assert!(words(&folder.read("r.html")).contains("best worst case, best average."));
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
        (
            small,
            BOTH,
            &["It is proved that the chances", "Within a kind, pick any secret at random"],
        ),
        (small, PAGE, &["in 50.00% of games, pick at random among the", "tree 2 guesses"]),
        ("equilibrium --rules mastermind --time-limit 0", BOTH, &["(not final)", "Not final: "]),
        ("equilibrium --table t.csv --goal identify", BOTH, &["How often to pick each secret"]),
    ]);
}

#[test]
fn the_advice_says_how_to_read_a_reply_after_a_shuffle() {
    let (tiles, yellows) = ("undo the shuffle of the places", "move that symbol’s yellows");
    let (formula, named) =
        ("follow the tree by that secret’s reply", "the secret that the tree names");
    let rows: [(&str, &[&str]); 5] = [
        ("", &[]),
        ("--goal identify", &[named]),
        ("--feedback positional", &[tiles]),
        ("--feedback positional --repeats all", &[tiles, yellows]),
        ("--reply 'secret[0] == guess[0]'", &[formula]),
    ];
    for (flags, expected) in rows {
        let folder = Folder::new();
        folder.run(&format!("equilibrium --length 2 --alphabet 1-3 {flags} --out r.html")).exits(0);
        let page = words(&folder.read("r.html"));
        let said = [tiles, yellows, formula, named].into_iter().filter(|own| page.contains(own));
        assert_eq!(Vec::from_iter(said), expected, "{flags}");
    }
}

#[test]
fn the_setter_is_not_advised_on_a_kind_that_is_never_picked() {
    let command = "equilibrium --secrets words.txt --feedback positional";
    assert_say(&[(command, PAGE, &["secret: draw it by lot", "A game like Wordle"])]);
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
fn markdown_has_the_answer_and_the_tables() {
    let rows = [
        ("solve", "# Number baseball: find any of 24 secrets in at most 4 guesses\n"),
        ("solve", "| guesses | secrets | so far |  |\n|--:|--:|--:|---|\n| 1 | 1 | 4.2% |"),
        ("solve", "```\n123  (24 secrets)\n"),
        ("compare", "| best average | optimal | 123 |"),
        ("sweep --vary length=2,3", "length=3 | optimal | 4 |"),
        ("equilibrium", "- **Status:** optimal: it is proved that no tree takes less than"),
        ("duel", "## The second player’s mix\n"),
    ];
    for (command, expected) in rows {
        let folder = Folder::new();
        folder
            .run(&format!("{command} --alphabet 1-4 --name 'Number baseball' --out r.md"))
            .exits(0);
        let written = folder.read("r.md");
        assert!(written.contains(expected), "{command}: no {expected:?} in {written}");
    }
}

#[test]
fn the_points_of_a_race_come_with_their_scale() {
    numball("solve --length 1 --alphabet 1-3 --objective race --rival random")
        .prints("3000000 points of 6000000 (50.00%)");
    // 503 points of 2 x 24 x 27.
    numball("next --alphabet 1-4 --objective race --rival 1,6,20")
        .prints("38.81%  optimal")
        .prints("value: the share of all points");
}
