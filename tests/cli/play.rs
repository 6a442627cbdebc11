//! `play`, through pipes.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Write};
use std::process::Stdio;

use numball_core::Rules;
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

fn reply(rules: &Rules, secret: &str, prompt: &str, notation: Notation) -> String {
    let guess =
        rules.guess(prompt.rsplit_once("I guess").unwrap().1.trim_end_matches(": ")).unwrap();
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
