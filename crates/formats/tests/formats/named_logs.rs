//! Logs of games whose replies a formula or a table gives.

use numball_core::{Clue, ReplyTable, TableError};
use numball_formats::input::{Game, Log, ScoreTable, Settings, decode};

/// A game in which every guess can get every reply.
fn table(guesses: &[&str], replies: &[&str]) -> Game {
    let secrets = Vec::from_iter((0..replies.len()).map(|number| format!("s{number}")));
    let guesses = guesses.iter().map(ToString::to_string).collect();
    let mut settings = Settings::default();
    let reply = |secret: usize, _| Ok::<_, TableError>(replies[secret]);
    settings.spec.table = Some(ReplyTable::try_new(secrets, guesses, reply).unwrap());
    settings.load(&()).unwrap()
}

/// Each clue as `line:guess/reply`, or the error.
fn read(text: &str, game: &Game) -> String {
    let show = |(clue, line): (&Clue, &usize)| {
        format!("{line}:{}/{}", game.rules.spell(&clue.guess), clue.reply)
    };
    match Log::read(text, game) {
        Ok(log) => Vec::from_iter(log.clues.iter().zip(&log.lines).map(show)).join(" "),
        Err(error) => format!("line {}: {}", error.line().unwrap(), error.cause()),
    }
}

fn check(game: &Game, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        let found = read(text, game);
        let is_refusal = expected.starts_with("line") && found.starts_with(expected);
        assert!(is_refusal || found == *expected, "{text:?} gives {found:?}, not {expected:?}");
    }
}

#[test]
fn a_formulas_reply_is_spelled_as_its_values() {
    let mut settings = Settings::default();
    settings.spec.reply = Some("[strikes, balls, sign(number(secret) - number(guess))]".into());
    let game = settings.load(&()).unwrap();
    let spellings = [
        "456 1,1,-1",
        "456 1, 1, -1",
        "456 1 1 -1",
        "4 5 6 1 1 -1",
        "456 [1,1,-1]",
        "456: (+1, 1, −1)",
        "456 -> 1,1,-1  # lower",
        "456,1,1,-1",
        "456,\"1,1,-1\"",
        "1. 456 1,1,-1",
        "[456, 1, 1, -1]",
        r#"[["456", [1, 1, -1]]]"#,
        r#"["456 1,1,-1"]"#,
        r#"{"guess": 456, "reply": "1,1,-1"}"#,
    ];
    check(&game, &spellings.map(|text| (text, "1:456/1,1,-1")));
    let rows = [
        ("2\n# a game\n456 0,0,1\n\n789 HIT", "3:456/0,0,1 5:789/hit"),
        ("turn,guess,reply\n1,456,1,1,-1\n\n2,789,hit\n", "2:456/1,1,-1 4:789/hit"),
        ("{\"clues\": [\n[456, 0, 0, 1],\n[789,\n\"hit\"]]}", "2:456/0,0,1 3:789/hit"),
        ("456 1,1", "line 1: the guess 456 never gets the reply `1,1`; it can get `hit`, `0,0,-1`"),
        ("456 1,1,-1 or so", "line 1: the guess 456 never gets"),
        ("456 1,,1,-1", "line 1: the guess 456 never gets"),
        ("123 1,1,-1", "line 1: the guess 123 never gets"),
        ("456 0,0,1\n789", "line 2: the guess 789 has no reply"),
        ("455 0,0,1", "line 1: the guess `455` repeats"),
        ("2\n456 0,0,1", "line 1: the count line promises 2 clues"),
        ("[[456, 0, 0, 1],\n", "line 1: bad JSON"),
        ("reply,guess\n1,1,-1,456", "line 2: "),
    ];
    check(&game, &rows);
}

#[test]
fn names_are_read_in_one_way_or_refused() {
    let guesses = ["a", "a b", "a<b?", "150", "#1", "#a", "[1,2]"];
    let game = table(&guesses, &["c", "b c", "Yes", "ok", "OK", "-1", "x\ny"]);
    let rows = [
        ("A<B? yes", "1:a<b?/Yes"),
        ("a b ok", "1:a b/ok"),
        ("\"a b\" c\na 'b c'\na: b c", "1:a b/c 2:a/b c 3:a/b c"),
        ("#1 c\n## a c\n[1,2] c", "1:#1/c 3:[1,2]/c"),
        ("Guess;Reply\na;'-1\na;\"x\ny\"\n# note\na b;c", "2:a/-1 3:a/x\ny 6:a b/c"),
        ("a b c", r#"line 1: this can be read in two ways; with quotes it is either `"a" "b c"`"#),
        ("#a c", "line 1: this can be read in two ways"),
        ("#1 d", "line 1: the guess \"#1\" never gets"),
        ("a Ok", "line 1: the reply `Ok` could be `OK` or `ok`"),
        ("1 50 c", "line 1: the guess `1 50` is no name"),
        ("s0 hit", "line 1: the guess `s0` is no guess of the table"),
        ("a hit", "line 1: the guess a never gets"),
        ("My game\na c", "line 1: the guess `My` is no guess"),
    ];
    check(&game, &rows);
}

#[test]
fn every_printed_clue_reads_back() {
    let texts = [
        "a",
        "A",
        "b",
        "a b",
        "a,b",
        "b,a",
        "a b,a",
        "\"a\"",
        "'a'",
        "“a”",
        "\"a b\"",
        "#a",
        "//",
        "a # b",
        "1.",
        "1",
        "-1",
        ":",
        ":a",
        "->",
        "a\nb",
        "a\\nb",
        "a\u{2028}b",
        "[1]",
        "{",
        "hit",
        "guess",
        "reply",
        "<b>é</b>",
    ];
    let game = table(&texts, &texts);
    for secret in game.rules.secrets() {
        for guess in game.rules.guesses() {
            let clue = Clue { guess, reply: game.rules.score(&secret, &guess).unwrap() };
            let line = game.notation.spell_clue(&game.rules, &clue);
            let log = Log::read(&decode(line.as_bytes(), None).unwrap(), &game);
            assert_eq!(log.map(|log| log.clues), Ok(vec![clue]), "{line}");
        }
    }
}

#[test]
fn a_table_of_scores_may_hold_any_reply() {
    let game = table(&["a, b"], &["yes", "no"]);
    let text = "secret,guess,reply\ns0,\"a, b\",YES\ns1,\"a, b\",maybe\n";
    let ScoreTable { secrets, log, .. } = ScoreTable::read(text, &game, &()).unwrap();
    assert_eq!(secrets, Vec::from_iter(game.rules.secrets()));
    assert_eq!(Vec::from_iter(log.clues.iter().map(|own| own.reply.to_string())), ["yes", "maybe"]);
}
