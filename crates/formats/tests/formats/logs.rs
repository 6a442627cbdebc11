//! Logs as people write them, and the promise that none is misread.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use numball_core::remedy::Value;
use numball_core::{Clue, Code, Feedback, Reply, Rules};
use numball_formats::input::{Game, InputError, Log, Notation, ScoreTable, Settings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;

/// The game of a rule file, which may name `words.txt`.
fn game(rules: &str) -> Game {
    let words = b"ghost\nmound\nbread\nround\nguess\nlucky\nscore\ngreat\n".to_vec();
    let files = BTreeMap::from([(PathBuf::from("words.txt"), words)]);
    Settings::from_toml(rules).unwrap().load(&files).unwrap()
}

fn played(rules: &Rules, pairs: &[(Index, Index)]) -> Vec<Clue> {
    let codes: Vec<Code> = rules.secrets().collect();
    let clue = |(secret, guess): &(Index, Index)| {
        let guess = *guess.get(&codes);
        Clue { guess, reply: rules.score(secret.get(&codes), &guess).unwrap() }
    };
    pairs.iter().map(clue).collect()
}

fn spelled(clues: &[Clue], rules: &Rules) -> String {
    let spell = |clue: &Clue| format!("{} {}", rules.spell(&clue.guess), clue.reply);
    Vec::from_iter(clues.iter().map(spell)).join("; ")
}

fn refusal(error: &InputError) -> String {
    let changes = error.remedy().into_iter().flat_map(|remedy| remedy.choices).flatten();
    let changes = changes.map(|(setting, value)| match value {
        Value::Text(text) => format!(" --{setting} {text}"),
        Value::Example(text) => format!(" --{setting} '{text}'"),
        Value::Number(number) => format!(" --{setting} {number}"),
        _ => format!(" --{setting}"),
    });
    format!("line {}: {}{}", error.line().unwrap_or(0), error.cause(), String::from_iter(changes))
}

#[test]
fn each_log_is_read_right_or_refused_at_its_line() {
    #[derive(Deserialize)]
    struct Cases {
        rules: String,
        logs: Vec<(String, String)>,
    }
    let file: BTreeMap<String, Vec<Cases>> =
        toml::from_str(include_str!("../data/logs.toml")).unwrap();
    let mut faults = Vec::new();
    for Cases { rules, logs } in &file["game"] {
        let game = game(rules);
        for (text, expected) in logs {
            let log = Log::read(text, &game);
            let found =
                log.map_or_else(|error| refusal(&error), |log| spelled(&log.clues, &game.rules));
            let is_right = match expected.split_once(':').filter(|_| expected.starts_with("line "))
            {
                Some((line, words)) => {
                    found.starts_with(&format!("{line}:")) && found.contains(words.trim())
                }
                None => found == *expected,
            };
            faults.extend(
                (!is_right).then(|| format!("{text:?}\n     is {found}\n    not {expected}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_bad_pattern_or_palette_is_refused() {
    for (setting, words) in [
        ("pattern = '{strikes} {balls}'", "no {guess}"),
        ("pattern = '{guess} {_}'", "no reply"),
        ("pattern = '{guess} {strike}'", "has {strike}; write"),
        ("pattern = '{guess} {?} {?}'", "has {?}; write"),
        ("pattern = '{guess} {balls} {balls}'", "{balls} twice"),
        ("pattern = '{guess} {balls} {reply}'", "the reply twice"),
        ("tiles = 'G,Y'", "three different"),
        ("tiles = 'G,Y,G'", "three different"),
        ("strike-words = 'x'\nball-words = 'X'", "two meanings"),
    ] {
        let error = Settings::from_toml(setting).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
    }
}

#[test]
fn what_was_passed_over_is_listed() {
    let text = "Friday game\n10:15 Ann: 123\nBob: 1S 1B (36 left) # lucky\n356 1 0 // so\n";
    let log = Log::read(text, &game("")).unwrap();
    let expected =
        [(1, "Friday game"), (2, "10:15 Ann:"), (3, "Bob: (36 left) # lucky"), (4, "// so")];
    assert_eq!(log.passed_over, expected.map(|(line, text)| (line, text.into())));
    assert_eq!(log.lines, [3, 4]);
}

#[test]
fn each_other_reading_is_what_its_setting_reads() {
    for (rules, text, expected) in [
        ("", "1. 123: 2/1\n2. 356: 1/1\n3. 489: 3/0", vec!["{_}. {guess}: {matches}/{strikes}"]),
        ("", "123 1 2", vec![]),
        ("", "123 2S 1B", vec![]),
        ("feedback = 'positional'", "123 012", vec!["0,1,2", "1,2,0", "0,2,1", "1,0,2", "2,0,1"]),
        ("feedback = 'positional'", "123 GYB", vec![]),
    ] {
        let readings = Log::other_readings(&[text], &game(rules), &());
        assert_eq!(Vec::from_iter(readings.iter().map(|own| own.value.as_str())), expected);
        for own in readings {
            let game = game(&format!("{rules}\n{} = '{}'", own.setting, own.value));
            assert_eq!(Log::read(text, &game).unwrap().clues, own.clues);
        }
    }
}

#[test]
fn typed_replies_settle_each_other() {
    let game = game("rules = 'bulls-and-cows'");
    let guess = game.rules.guess("1234").unwrap();
    let log = Log::from_replies(&[(guess, "2B"), (guess, "1234 1 bull, 1 cow")], &game, &());
    assert_eq!(spelled(&log.unwrap().clues, &game.rules), "1234 2,0; 1234 1,1");
    for text in ["2B", "5678 1 1", "", "1 1 5678 1 1"] {
        assert_eq!(Log::read_reply(text, &guess, &game).unwrap_err().line(), None);
    }
}

#[test]
fn a_table_of_scores_is_read_with_or_without_its_header() {
    let game = game("");
    for text in [
        "328,123,1,1",
        "328 123 1S 1B",
        "guess;balls;strikes;secret\n123;1;1;328",
        "[[328, 123, 1, 1]]",
    ] {
        let ScoreTable { secrets, log } = ScoreTable::read(text, &game, &()).unwrap();
        assert_eq!(secrets, [game.rules.secret("328").unwrap()]);
        assert_eq!(spelled(&log.clues, &game.rules), "123 1,1");
    }
}

/// With time that grew faster than the text, this would not end.
#[test]
fn long_logs_and_long_lines_are_read_or_refused() {
    let rounds = String::from_iter((1..=1200).map(|round| format!("{round} 356 1 0\n")));
    for (rules, text, clues) in [
        ("", rounds, Some(1200)),
        ("", "123 1S 1B, ".repeat(3000), Some(3000)),
        ("", format!("123 1 1 #{}", "x".repeat(100_000)), Some(1)),
        ("", format!("123 {}", "1 ".repeat(50_000)), None),
        ("", "[".repeat(100_000), None),
        ("pattern = '{_}: {guess} {reply}'", "a: 123 1S ".repeat(3000), Some(3000)),
        ("pattern = '{_} {_} {_} {guess} {_} {_} {reply}!'", "123 1 ".repeat(20_000), None),
    ] {
        assert_eq!(Log::read(&text, &game(rules)).ok().map(|log| log.clues.len()), clues);
    }
}

/// Clues as tokens, with `|` between them. `#G` is the guess, `#S` and `#B` are its strikes and balls,
/// `#P` is its pegs, and `#T` its tiles. A label may come first, up to a `^`.
const STYLES: &[&str] = &[
    "#G| |#S| |#B",
    "#G|,|#S|,|#B",
    "#G| |#S|S| |#B|B",
    "#G| |+#S| |-#B",
    "Guess: ^#G|: |#S| |bulls|, |#B| |cows",
    "#G| |black|: |#S|, |white|: |#B",
    "#G| |#S| |well| |placed|, |#B| |in the| |wrong| |place",
    "> ^#G|\n|#S| |strike| |#B| |ball",
    "숫자 입력 : ^#G|\n|#B|볼| |#S|스트라이크",
    "(^#G|, |#S|, |#B",
    "#G| |#P",
    "#G| |#T",
    "#T| |#G",
    "#G|\n|#T",
];

/// Words, numbers and marks that would change a clue.
const STRAY: &[&str] = &[
    "4215",
    "53142",
    "2",
    "0",
    "17",
    "two",
    "bull",
    "balls",
    "out",
    "볼",
    "⚪",
    "🟩",
    "🔴",
    "XOOX",
    "G",
    "toros",
    "not",
    "or",
    "less than",
    "about",
    "max",
    "correct",
    "hit",
    "nothing",
    "wrong",
    "*",
    "<",
    "~",
    "±",
    "II",
];

/// Words that change nothing, where they are allowed at all.
const FILLERS: &[&str] = &["and", "the", "pegs", "you", "result", "개"];

fn tokens(style: &str, rules: &Rules, clue: &Clue) -> Vec<String> {
    let marks = rules.marks(&clue.guess, clue.reply);
    let (strikes, balls) = match marks {
        Reply::Pegs { strikes, balls } => (strikes.into(), balls.into()),
        _ => (0, 0),
    };
    let pegs = "⚫".repeat(strikes) + &"⚪".repeat(balls);
    let tiles = marks.to_string().replace('G', "🟩").replace('Y', "🟨").replace('B', "⬜");
    let text =
        (style.replace('^', "").replace("#G", &rules.spell(&clue.guess)).replace("#T", &tiles))
            .replace("#S", &strikes.to_string())
            .replace("#B", &balls.to_string())
            .replace("#P", if pegs.is_empty() { "nothing" } else { &pegs });
    text.split('|').map(String::from).collect()
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_printed_in_any_notation_reads_back(
        length in 1..=4,
        alphabet in select(&["1-5", "0-4", "a-e", "RGBYW", "가나다라마", "0-2ab", "🔴🟢🔵"][..]),
        feedback in select(Feedback::ALL),
        notation in select(Notation::ALL),
        pairs in prop::collection::vec(any::<(Index, Index)>(), 0..6),
        separator in select(&[" ", "\t", ",", "; ", ": ", " -> ", " = ", " - "][..]),
        has_count: bool,
    ) {
        let game = game(&format!(
            "length = {length}\nalphabet = '{alphabet}'\nrepeats = 'all'\nfeedback = '{feedback}'"
        ));
        let clues = played(&game.rules, &pairs);
        let line = |clue| notation.spell_clue(&game.rules, clue).replacen(' ', separator, 1) + "\n";
        let count = has_count.then(|| format!("{}\n", clues.len()));
        let text = String::from_iter(count.into_iter().chain(clues.iter().map(line)));
        prop_assert_eq!(Log::read(&text, &game).map(|log| log.clues), Ok(clues), "{}", text);
    }

    #[test]
    fn whatever_is_put_inside_a_clue_is_refused_or_a_filler(
        style in select(STYLES),
        pairs in prop::collection::vec(any::<(Index, Index)>(), 1..4),
        (which, place) in any::<(Index, Index)>(),
        stray in select([STRAY, FILLERS].concat()),
        of_words: bool,
    ) {
        let game = game(match (style.contains("#T"), of_words) {
            (true, true) => "feedback = 'positional'\nsecrets = 'words.txt'",
            (true, false) => "feedback = 'positional'\nlength = 4\nalphabet = '1-5'",
            (false, _) => "length = 4\nalphabet = '1-5'",
        });
        // After a hit, the secret may be told again in any words.
        let (mut clues, mut seen) = (played(&game.rules, &pairs), HashSet::new());
        clues.retain(|clue| seen.insert(clue.guess));
        let mut lines = Vec::from_iter(clues.iter().map(|clue| tokens(style, &game.rules, clue)));
        let text = |lines: &[Vec<String>]| String::from_iter(lines.iter().map(|own| own.concat() + "\n"));
        prop_assert_eq!(Log::read(&text(&lines), &game).map(|log| log.clues), Ok(clues.clone()));

        let line = which.get_mut(&mut lines);
        line.insert(1 + place.index(line.len() - 1), format!(" {stray} "));
        // One more peg makes another good reply.
        prop_assume!(!(style.contains("#P") && ["bull", "볼", "⚪", "2", "0", "two"].contains(&stray)));
        // After `guess`, any word may have been played. One that is in no list gets a warning.
        if let Some(log) = Log::read(&text(&lines), &game).ok().filter(|own| own.warnings.is_empty()) {
            prop_assert!(log.clues == clues && FILLERS.contains(&stray), "{}", text(&lines));
        }
    }
}
