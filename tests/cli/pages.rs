//! Pages and pictures, as far as that needs no browser. `tests/pages` drives and draws them.

use crate::runner::{Folder, repository};

#[test]
fn each_file_says_what_was_found() {
    let rows = [
        ("solve", "html", "Number baseball: find any of 504 secrets in at most 6 guesses"),
        ("solve", "html", "default-src 'none'"),
        ("solve --strategy first", "html", "not proved to be the best"),
        ("solve --clue '123 3 0'", "html", "the secret is 123"),
        ("solve --clue '123 1 1'", "svg", "after 123 1S 1B"),
        ("solve --dot-levels 1", "dot", r"\n120 secrets, worst 6"),
        ("solve --alphabet 1-3 --repeats all --objective last", "html", "1 needs the last guess"),
        (
            "solve --alphabet 1-4 --notation bulls-cows",
            "html",
            "“1B 2C” tells of 1 bull and 2 cows",
        ),
        ("solve --alphabet 1-4 --notation black-white", "html", "1 black peg and 2 white pegs"),
        ("solve --length 1", "html", "“0S 0B” tells of 0 strikes and 0 balls"),
        ("solve --length 2", "html", "“0S 2B” tells of 0 strikes and 2 balls"),
        ("solve --alphabet 1-4", "svg", "Status: proved. It is proved that no strategy"),
        ("solve --alphabet 1-4", "svg", "Aim: fewest guesses in the worst case"),
        ("solve --strategy first", "svg", "Status: not proved. A rule of thumb picks"),
        ("solve --strategy first", "dot", "Aim: follow the strategy “first”"),
        ("solve --alphabet 1-4 --feedback positional", "dot", "Y is yellow and B is grey"),
        ("solve --clue '123 1 1'", "html", " more guesses</h1>"),
        ("solve --rules bulls-and-cows --time-limit 0", "html", "The work was stopped early"),
        ("compare --alphabet 1-4", "html", "best average"),
        ("solve --length 2", "html", "The secret has 2 digits from 1-9. No digit repeats."),
        ("solve --alphabet RGBY", "html", "Each strike is a right colour in the right place"),
        ("solve --alphabet a-d", "svg", "3 letters from a-d"),
        ("solve --alphabet 1-3+", "html", "3 symbols from"),
        ("duel --length 2 --alphabet 1-5", "html", "Two players take turns"),
        ("duel --length 2", "html", "wins only by being a whole guess quicker"),
        ("duel --length 2", "html", ", the second player finds "),
        ("duel --length 2 --alphabet 1-4 --ties second", "html", "only has to keep up"),
        ("sweep --lengths 2 --symbols 3..4", "html", "Games like number baseball"),
        (
            "sweep --lengths 2 --symbols 3..4 --rules bulls-and-cows",
            "html",
            "Games like Bulls and Cows",
        ),
        ("sweep --lengths 2 --symbols 3,9", "html", "guesses at worst</text>"),
        (
            "sweep --lengths 2 --symbols 3,9 --objective average",
            "html",
            "guesses on average</text>",
        ),
        (
            "sweep --lengths 2 --symbols 3,9 --objective within --max-guesses 3",
            "html",
            "100% won</text>",
        ),
        ("sweep --lengths 2 --symbols 3..4", "svg", "length 2"),
        ("equilibrium --alphabet 1-4", "html", "it is proved that no tree takes less than"),
    ];
    for (command, extension, expected) in rows {
        let folder = Folder::new();
        folder.run(&format!("{command} --out result.{extension}")).exits(0);
        let written = folder.read(&format!("result.{extension}"));
        assert!(written.contains(expected), "{command}: no {expected:?} in the .{extension}");
    }
}

#[test]
fn a_converted_tree_does_not_pass_its_files_claim_off_as_a_proof() {
    let folder = Folder::new();
    folder.run("solve --alphabet 1-4 --out tree.json").exits(0);
    folder.run("verify tree.json --out tree.html --out tree.svg").exits(0);
    assert!(folder.read("tree.svg").contains("Status: proof not checked"));
    let page = folder.read("tree.html");
    assert!(page.contains("Its file calls it optimal") && !page.contains("status optimal"));
    assert!(page.contains(">proof not checked<"));
}

#[test]
fn a_strategys_name_stays_text() {
    let folder = Folder::new();
    folder.run("solve --alphabet 1-4 --strategy first --out tree.json").exits(0);
    folder.write("tree.json", folder.read("tree.json").replace("\"first\"", "\"<blink>\""));
    folder.run("verify tree.json --out tree.html").exits(0);
    let page = folder.read("tree.html");
    assert!(page.contains("blink") && !page.contains("<blink"));
}

#[test]
fn the_header_says_the_game_the_question_and_the_status() {
    let rows = [
        ("", "A game like Mastermind: find any of 27 secrets in at most 4 guesses"),
        ("", ">proved<"),
        ("--name Tiny", "<h1>Tiny: find"),
        ("--feedback positional", "A game like Wordle"),
        ("--reply strikes", "A guessing game"),
        ("--objective average", "27 secrets in 2.7037 guesses on average</h1>"),
        ("--objective last", "at most 4 guesses, and that many for 1 of 27 secrets"),
        ("--objective within --max-guesses 1", "1 of 27 secrets solved within 1 guess<"),
        ("--objective race --rival 1,6,20", "Aim: the most points against the rival"),
        ("--objective race --rival 1,6,20", "% of the points in a race"),
        ("--objective average", "figures\">\n<li><b>2.7037</b> on average"),
        ("--objective within --max-guesses 1", "figures\">\n<li><b>1</b> found in time"),
        ("--objective race --rival 0,0,0,0,0,1", "figures\">\n<li><b>100.00%</b> of the points"),
        ("--objective last", "guesses at worst</li>\n<li><b>1</b> needs the last guess"),
        ("--lies 1 --length 2 --clue '12 2 0' --clue '12 0 1'", "2 guesses: 12 2S 0B; 12 0S 1B"),
        ("--reply 'sum(secret)'", "if the secret is 333, the guess 111 gets the reply “9”"),
        ("--goal identify", "identify any of 27 secrets"),
        ("--goal identify", "The game ends once the secret is known"),
        ("--length 1 --lies 1", "in at most 5 guesses, despite 1 lie"),
        ("--length 1 --lies 1", "may tell up to 1 lie."),
        ("--length 1 --goal identify --clue '1 0 0'", "<b>1</b> more guess at worst"),
        ("--clue '112 1 1'", "takes over after 1 guess: 112 1S 1B"),
        ("--first 111", "opening with 111"),
        ("--max-guesses 5", "always within 5 guesses"),
        ("--strategy first", "Aim: follow the strategy “first”"),
        ("--strategy first", ">not proved<"),
    ];
    for (flags, expected) in rows {
        let folder = Folder::new();
        folder.run(&format!("solve --alphabet 1-3 --repeats all {flags} --out t.html")).exits(0);
        let page = folder.read("t.html");
        let header = &page[page.find("<header>").unwrap()..page.find("</header>").unwrap()];
        assert!(header.contains(expected), "{flags}: no {expected:?} in {header}");
    }
}

#[test]
fn a_weighted_total_comes_with_the_weight_that_divides_it() {
    let (folder, expected) = (Folder::new(), "over 24 secrets of total weight 73,");
    folder.write("w.txt", "123 50");
    let solve = "solve --alphabet 1-4 --weights w.txt --out t.html --out t.txt --out t.json";
    folder.run(solve).exits(0).prints(expected);
    folder.run("verify t.json").exits(0).prints(expected);
    assert!(folder.read("t.html").contains(expected) && folder.read("t.txt").contains(expected));
}

fn header(page: &str) -> &str {
    &page[page.find("<header>").unwrap()..page.find("</header>").unwrap()]
}

#[test]
fn a_list_of_words_is_told_in_words_and_letters() {
    let folder = Folder::new();
    folder.write("w.txt", "cat\ncot\ndog").run("solve --secrets w.txt --out t.html").exits(0);
    assert!(header(&folder.read("t.html")).contains("The secret is a word of 3 letters"));
}

#[test]
fn a_description_explains_the_game_and_is_saved_with_its_tree() {
    let folder = Folder::new();
    for (game, english, korean) in [
        ("twelve-coins", "puts A, B and C on the left pan", "왼쪽 접시"),
        ("higher-or-lower", "the secret is higher than your guess", "더 크면"),
    ] {
        let rules = repository(&format!("configs/{game}.toml"));
        let rules = shlex::try_quote(rules.to_str().unwrap()).unwrap();
        folder.run(&format!("solve --rules {rules} --strategy entropy --out {game}.json")).exits(0);
        folder.run(&format!("verify {game}.json --out t.html")).exits(0);
        let page = folder.read("t.html");
        assert!(header(&page).contains(english) && page.contains(korean), "{game}");
        assert!(!header(&page).contains("formula"), "{game}");
        folder.run(&format!("verify {game}.json --rules {rules} --description other")).exits(0);
    }
}

#[test]
fn a_files_description_lasts_while_its_codes_and_replies_do() {
    let folder = Folder::new();
    folder.write("game.toml", "length = 2\nalphabet = \"1-4\"\ndescription = \"Two <b>dice\"");
    for (flags, is_kept) in
        [("", true), ("--goal identify", true), ("--length 3", false), ("--description ''", false)]
    {
        folder.run(&format!("solve --rules game.toml {flags} --out t.html")).exits(0);
        assert_eq!(folder.read("t.html").contains("Two &lt;b&gt;dice"), is_kept, "{flags}");
    }
}

#[test]
fn a_comparison_is_headed_by_the_figures_of_one_strategy() {
    let folder = Folder::new();
    folder.run("compare --rules mastermind --out t.html").exits(0);
    let page = folder.read("t.html");
    let expected = [
        "<b>4.3403</b> on average",
        "<b>6</b> at worst, with that",
        "at most 5 guesses, but takes 4.3410",
    ];
    assert!(expected.iter().all(|own| header(&page).contains(own)), "{}", header(&page));
}

#[test]
fn one_tree_of_a_mix_serves_as_any_saved_tree() {
    let folder = Folder::new();
    let duel = folder.run("duel --length 2 --description Mine --out d.json --json").exits(0).json();
    for seat in ["first", "second"] {
        for (tree, number) in duel[seat].as_array().unwrap().iter().zip(1..) {
            let run = folder.run(&format!("verify 'd.json#{seat}-{number}' --out t.html --json"));
            assert_eq!(run.exits(0).json()["histogram"], tree["histogram"]);
        }
    }
    assert!(header(&folder.read("t.html")).contains("Mine"));
    let mix =
        folder.run("equilibrium --alphabet 1-3 --repeats all --out m.json --json").exits(0).json();
    let next = folder.run("next --tree 'm.json#1' --json").exits(0).json();
    assert_eq!(next["guess"], mix["guesser"][0]["first_guess"]);

    folder.run("verify 'm.json#0'").exits(2).complains("has no tree #0; it has #1 to #");
    folder.run("verify 'd.json#1'").exits(2).complains("it has #first-1 to");
    folder.run("verify d.json --out u.html").exits(2).complains("d.json#first-1");
    folder.run("verify 'm.json#1' --out m.json").exits(2).complains("overwrite an input");
    folder.run("verify 'm.json#1' --out t.json").exits(0);
    folder.run("verify 't.json#1'").exits(2).complains("no saved equilibrium or duel");
}
