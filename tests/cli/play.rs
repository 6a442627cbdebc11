//! `play`, through pipes.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Write};
use std::process::Stdio;

use numball_core::{Code, Reply, Rules};
use numball_formats::input::{Game, Notation, Settings};

use crate::runner::{Folder, repository};

fn game(rules: &str) -> (Game, Folder) {
    let folder = Folder::new();
    folder.write("rules.toml", rules);
    let words = repository("configs/words/secrets.txt");
    let files = BTreeMap::from([(words.clone(), std::fs::read(words).unwrap())]);
    (Settings::from_toml(rules).unwrap().load(&files).unwrap(), folder)
}

/// Plays as another program would: `answer` sees the output since its last line, up to the next
/// prompt. Gives all the output.
fn converse(folder: &Folder, flags: &str, mut answer: impl FnMut(&str) -> String) -> String {
    let mut command = folder.command(&format!("play --rules rules.toml {flags}"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut seen, mut answered) = (Vec::new(), 0);
    for byte in BufReader::new(output).bytes() {
        seen.push(byte.unwrap());
        let new = String::from_utf8_lossy(&seen[answered..]);
        if new.ends_with(": ") && new.lines().last().is_some_and(|line| line.contains(" guess")) {
            writeln!(input, "{}", answer(&new)).unwrap();
            answered = seen.len();
        }
        assert!(seen.len() < 10_000, "no end: {}", String::from_utf8_lossy(&seen));
    }
    assert!(child.wait().unwrap().success());
    String::from_utf8(seen).unwrap()
}

fn follow_hints(new: &str) -> String {
    new.split_once("Try ").map_or("/hint", |(_, rest)| rest.split(' ').next().unwrap()).into()
}

fn variants() -> Vec<String> {
    let words = repository("configs/words/secrets.txt");
    let rows = [
        "",
        "goal = 'identify'",
        "guesses = 'consistent'",
        "rules = 'mastermind'\nlength = 3",
        "length = 1",
        "length = 2\nfeedback = 'shared-only'",
        "length = 2\nfeedback = 'exact-only'",
        "alphabet = 'a-e'\nrepeats = 'all'\nfeedback = 'positional'\nguesses = 'hard'",
        "alphabet = '가나다라'",
        &format!("secrets = '{}'\nfeedback = 'positional'", words.display()),
    ];
    rows.map(String::from).into()
}

/// The guess that a prompt asks about.
fn asked(rules: &Rules, prompt: &str) -> Code {
    rules.guess(prompt.rsplit_once("I guess").unwrap().1.trim_end_matches(": ")).unwrap()
}

fn reply(rules: &Rules, secret: &str, prompt: &str, notation: Notation) -> String {
    let guess = asked(rules, prompt);
    notation
        .spell(rules.marks(&guess, rules.score(&rules.secret(secret).unwrap(), &guess).unwrap()))
}

#[test]
fn numball_finds_the_secret_under_all_rules() {
    for (variant, &notation) in variants().iter().zip(Notation::ALL.iter().cycle()) {
        let (Game { rules, .. }, folder) = game(variant);
        let secret = rules.spell(&rules.secrets().last().unwrap());
        let said = converse(&folder, "--reverse", |new| reply(&rules, &secret, new, notation));
        assert!(said.contains(&format!("Your secret is {secret}.")), "{variant}: {said}");
    }
}

#[test]
fn hints_win_against_both_setters_under_all_rules() {
    for variant in variants() {
        for flags in ["--seed 3", "--adversary --review"] {
            let said = converse(&game(&variant).1, flags, follow_hints);
            assert!(said.contains("You found"), "{variant}: {said}");
        }
    }
}

/// Rules beyond a plain game, each with a folder that holds them.
fn more_games() -> impl Iterator<Item = (Rules, Folder)> {
    let words = repository("configs/words/secrets.txt");
    let wordle = format!("secrets = '{}'\nfeedback = 'positional'", words.display());
    let rows = [
        "alphabet = '1-5'\ncost = 'sum(guess)'",
        "alphabet = '1-5'\nboards = 2\ncost = 'guess[0]'",
        "length = 2\nreply = 'sign(number(secret) - number(guess))'\nboards = 3",
        &format!("{wordle}\nboards = 8"),
        &format!("{wordle}\nfalse-tiles = 1"),
        "alphabet = '1-3'\nfeedback = 'positional'\nfalse-tiles = 2\nguesses = 'consistent'",
    ];
    let games = rows.map(|row| game(&format!("format = 5\n{row}")));
    games.into_iter().map(|(game, folder)| (game.rules, folder))
}

#[test]
fn numball_finds_the_secrets_of_games_that_are_not_plain() {
    for (rules, folder) in more_games() {
        let secrets = Vec::from_iter(rules.secrets().skip(3).take(rules.boards()));
        let (mut open, mut cost) = (Vec::from_iter(secrets.iter().map(Some)), 0);
        let said = converse(&folder, "--reverse", |new| {
            let guess = asked(&rules, new);
            let reply = |secret: &Code| rules.replies(secret, &guess).unwrap().last().unwrap();
            let row = Reply::of_boards(&Vec::from_iter(open.iter().map(|own| own.map(reply))));
            open.iter_mut().for_each(|own| _ = own.take_if(|secret| **secret == guess));
            cost += rules.cost(&guess);
            Notation::StrikesBalls.spell(row)
        });
        let names = Vec::from_iter(secrets.iter().map(|own| rules.spell(own))).join(" | ");
        assert!(said.contains(&format!(" {names}. I took")), "{said}");
        assert_eq!(said.contains(&format!("cost {cost} in all")), rules.has_costs(), "{said}");
        assert_eq!(said.contains(" false at turn 1"), rules.false_tiles() > 0, "{said}");
    }
}

#[test]
fn hints_win_games_that_are_not_plain() {
    for (rules, folder) in more_games() {
        for flags in ["--seed 3", "--adversary"] {
            let said = converse(&folder, flags, follow_hints);
            assert!(said.contains("You found"), "{said}");
        }
        let setting = format!("--{}", rules.beyond_plain().unwrap());
        folder
            .run("play --rules rules.toml --review")
            .exits(2)
            .complains("--review")
            .complains(&setting);
    }
}

#[test]
fn each_kind_of_game_is_told_in_its_own_terms() {
    let (boards, costs) =
        ("--reverse --strategy first --boards 2", "--adversary --cost 'sum(guess)'");
    let fibs =
        "--reverse --strategy first --length 2 --alphabet 12 --feedback positional --false-tiles 1";
    let table = "--reverse --strategy first --table t.csv --several-replies";
    for (flags, typed, printed) in [
        (boards, "1 1 | hit\n", "123    1S 1B    hit\n          36 left  done\n"),
        (boards, "1 1 | 0 3\nleft\n", "2 candidates left on board 2:\n   231 312"),
        (boards, "1 1 | 0 3\nundo\n", "Took back 123 1S 1B | 0S 3B: 504 | 504 candidates left"),
        (boards, "1 1 | 0 3\nfix 1 1 1 | 1 2\n", "1. 123 1S 1B | 1S 2B\n   36 | 3 candidates left"),
        (boards, "hint\n", "possible reply  board 1  board 2"),
        (boards, "2 1 | 1 1\nhit | hit\n", "Your secrets are 123 | 123. I took 1 guess."),
        (costs, "123\n124\n", "; cost 7, 13 so far)"),
        (costs, "123\n124\nundo\nlog\n", "(cost 6)\n   180 candidates left; cost 6 so far"),
        (costs, "123\n124\nquit\n", "The guesses cost 13 in all."),
        (fibs, "YG\nhit\n", "Tile 2 was false at turn 1 (12 YG): the true reply was YY."),
        (table, "y\nhit\n", "Your secret is b. I took 2 guesses.\n"),
    ] {
        let folder = Folder::new();
        folder.write("t.csv", "secret,guess,reply\nb,a,x\nb,a,y\na,b,x\n");
        folder.pipe(&format!("play {flags}"), typed).exits(0).prints(printed);
    }
}

#[test]
fn the_adversary_holds_the_best_play_to_the_worst_case() {
    let said = converse(&game("").1, "--adversary", follow_hints);
    assert!(said.contains("in 6 guesses"), "{said}");
}

#[test]
fn a_seed_repeats_a_game_and_heeds_weights() {
    let secret = |flags: &str| {
        let folder = Folder::new();
        let run = folder.write("w.txt", "1 0\n2 0\n3 5\n4 0\n").run(&format!("play {flags}"));
        run.exits(0).stdout.lines().last().unwrap().to_owned()
    };
    assert_eq!(secret("--seed 7"), secret("--seed 7"));
    assert_ne!(secret("--seed 7"), secret("--seed 8"));
    assert_eq!(secret("--length 1 --alphabet 1-4 --weights w.txt"), "The secret was 3.");
}

#[test]
fn no_slip_ends_a_game() {
    let first = "--reverse --strategy first";
    for (flags, typed, complaint, printed) in [
        ("--adversary", "12\n112\n123\n", "repeats `1`", "180 candidates left"),
        ("--adversary", "undo\n123\nundo\n", "nothing to undo", "504 candidates left"),
        ("--adversary --guesses consistent", "123\n123\nlog\n", "reply of turn 1", "1. 123"),
        (first, "what\n1S 1B\n", "is not understood as a reply", "36 candidates left"),
        (first, "456 1 1\n123: 1 1\n", "`456 1 1` is not understood", "36 candidates left"),
        (first, "9 9\n1볼 1스트라이크\n", "too many marks", "36 candidates left"),
        (first, "2S 1B\n3S\n", "turn 1 (123 2S 1B) should have said", "Your secret is 123"),
        ("--reverse --boards 2", "1 1 | -\nlog\n", "not yet hit", "504 | 504 candidates left"),
        (first, "fix 7 1S\nfix\nhint\n", "no turn 7", "possible reply"),
        // The contradictory third reply counts once the first is put right.
        (
            first,
            "out\nout\nout\nfix 1 3B\n",
            "turn 1 (123 0S 0B) should",
            "3. 789 0S 0B\n   2 cand",
        ),
    ] {
        Folder::new()
            .pipe(&format!("play {flags}"), typed)
            .exits(0)
            .complains(complaint)
            .prints(printed);
    }
}

#[test]
fn a_pipe_may_have_any_encoding() {
    let utf16 = Vec::from_iter("\u{feff}1 1\r\nleft\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for typed in [&utf16[..], b"1S 1\xBA\xBC\r\n", b"\xFF\0\xFF\n1 1"] {
        Folder::new()
            .pipe("play --reverse --encoding cp949", typed)
            .exits(0)
            .prints("36 candidates left");
    }
}

#[test]
fn a_code_comes_before_a_command() {
    let folder = Folder::new();
    let run = folder
        .write("w.txt", "hint\nquit\n")
        .pipe("play --adversary --secrets w.txt", "quit\n/hint\nhint\n");
    run.exits(0).prints("Try hint").prints("You found hint in 2 guesses");
}
