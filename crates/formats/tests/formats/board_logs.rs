//! Logs of games with several boards.

use numball_core::{Clue, Feedback, Reply, ReplyTable, TableError};
use numball_formats::input::{Game, Log, Notation, Settings};

fn game(change: impl FnOnce(&mut Settings)) -> Game {
    let mut settings = Settings::default();
    settings.spec.boards = Some(2);
    change(&mut settings);
    settings.load(&()).unwrap()
}

/// Each row has a log, and its clues as `guess/reply` or the start of its error.
fn check(game: &Game, rows: &[(&str, &str)]) {
    let show = |clue: &Clue| format!("{}/{}", game.rules.spell(&clue.guess), clue.reply);
    for (text, expected) in rows {
        let found = match Log::read(text, game) {
            Ok(log) => Vec::from_iter(log.clues.iter().map(show)).join("; "),
            Err(error) => format!("line {}: {}", error.line().unwrap(), error.cause()),
        };
        let is_refusal = expected.starts_with("line") && found.starts_with(expected);
        assert!(is_refusal || found == *expected, "{text:?} gives {found:?}, not {expected:?}");
    }
}

#[test]
fn each_board_takes_any_notation_and_layout() {
    let spellings = [
        "123 1S 1B | hit",
        "123 1 1|3 0",
        "1 2 3 -> 1A1B | 3A0B",
        "1. 123: 1 strike, 1 ball | 3 strikes  # one | down",
        "123 | 1스트라이크 1볼 | hit",
        "# a game\n1\n123,1,1 | hit\n",
        "My game\n123 1 1 | hit",
        "guess,reply\n123,1S 1B | hit",
        r#"[["123", "1,1 | hit"]]"#,
        r#"{"guess": 123, "reply": "1,1 | hit"}"#,
    ];
    check(&game(|_| ()), &spellings.map(|text| (text, "123/1,1 | hit")));
    let tiles = game(|own| own.spec.feedback = Some(Feedback::Positional));
    check(&tiles, &[("123 🟩🟨⬛ | GGG\n145 gbb | -", "123/GYB | hit; 145/GBB | -")]);
}

#[test]
fn just_the_boards_that_are_hit_are_done() {
    check(
        &game(|_| ()),
        &[
            ("123 hit | 1 1\n145 - | 1 0", "123/hit | 1,1; 145/- | 1,0"),
            (
                "123 hit | 1 1\n145 1 0 | 1 0\n136 hit | hit",
                "123/hit | 1,1; 145/- | 1,0; 136/- | hit",
            ),
            ("123 1C 1B | 2B", "123/1,1 | 2,0"),
            ("123 1 1", "line 1: expected 2 replies"),
            ("123 1 1 | 1 1\n124 1 1 | 1 1 | 1 1", "line 2: expected 2 replies"),
            ("guess,strikes,balls\n123,1,1", "line 2: expected 2 replies"),
            ("# guess balls strikes\n123 1 0 | 0 1", "line 2: the header in line 1"),
            ("guess balls strikes\n123 1 0 | 0 1", "line 2:"),
            ("#1 123 1S | 1S", "line 1:"),
            ("123 1 1 |", "line 1: board 2: the cell for a reply is empty"),
            ("123 1 1 | 3 1", "line 1: board 2: too many marks"),
            ("113 1 1 | 1 1", "line 1: the guess `113`"),
            ("123 1 1 | -", "line 1: board 2: `-` is for a board that is done"),
            ("123 hit | 1 1\n145 0 2 | 1 0", "line 2: board 1: it was hit by 123"),
            ("123 hit | hit\n\n145 - | -", "line 3: every board has been hit"),
        ],
    );
}

#[test]
fn a_spelled_clue_reads_back() {
    let reads_back = |game: &Game, notation: Notation| {
        let rules = &game.rules;
        let [first, second] = [0, 1].map(|at| rules.secrets().nth(at).unwrap());
        for guess in rules.guesses().filter(|&own| own != second) {
            let [reply, later] = [guess, first].map(|own| rules.score(&second, &own).ok());
            let rows = [(first, [Some(Reply::Hit), later]), (guess, [None, reply])];
            let clues = rows.map(|(guess, row)| Clue { guess, reply: Reply::of_boards(&row) });
            let text = clues.map(|clue| notation.spell_clue(rules, &clue)).join("\n");
            assert_eq!(Log::read(&text, game).map(|log| log.clues), Ok(clues.to_vec()), "{text}");
        }
    };
    for &notation in Notation::ALL {
        let small = |own: &mut Settings| {
            (own.notation, own.spec.alphabet) = (Some(notation), Some("1-4".into()));
        };
        reads_back(&game(small), notation);
    }
    let names = ["a", "a b", "a | b", "# c", "-"].map(String::from).to_vec();
    let replies = ["b c", "= 1", "x # y", "\"", "--"];
    let reply = |secret: usize, guess: usize| Ok::<_, TableError>(replies[(secret + guess) % 5]);
    let table = ReplyTable::try_new(names.clone(), names, reply).unwrap();
    reads_back(&game(|own| own.spec.table = Some(table)), Notation::Numbers);
}

#[test]
fn a_typed_row_is_checked_against_the_clues_before_it() {
    let game = game(|_| ());
    let (rules, earlier) = (&game.rules, Log::read("123 hit | 1 1", &game).unwrap().clues);
    for text in ["- | 1S", "145 - | 1S"] {
        let log = Log::from_replies(&[(rules.guess("145").unwrap(), text)], &game, &()).unwrap();
        assert!(log.clone().following(&[], rules).is_err());
        assert_eq!(log.following(&earlier, rules).unwrap().clues[0].reply.to_string(), "- | 1,0");
    }
}
