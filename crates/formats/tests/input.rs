//! Properties of the readers, and of the explanation of wrong clues.

use std::collections::BTreeMap;

use numball_core::{Clue, Code, Feedback, Reply, Rules, Scope};
use numball_formats::input::{self, Game, Given, Log, Notation, ScoreTable, Settings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

fn games() -> impl Strategy<Value = Game> {
    let alphabets = select(&["1-5", "0-4", "a-e", "RGBYW", "가나다라마", "0-2ab"][..]);
    (1..=4usize, alphabets, select(Feedback::ALL), select(Notation::ALL)).prop_map(
        |(length, alphabet, feedback, notation)| {
            let mut settings = Settings::default();
            settings.spec.length = Some(length);
            settings.spec.alphabet = Some(alphabet.into());
            settings.spec.repeats = Some(Scope::All);
            settings.spec.feedback = Some(feedback);
            settings.notation = Some(notation);
            settings.load(&()).unwrap()
        },
    )
}

/// A clue for each pair of a secret and a guess.
fn clues(rules: &Rules, pairs: impl Iterator<Item = (Index, Index)>) -> Vec<Clue> {
    let codes: Vec<Code> = rules.secrets().collect();
    let clue = |(secret, guess): (Index, Index)| {
        let guess = *guess.get(&codes);
        Clue { guess, reply: rules.score(secret.get(&codes), &guess) }
    };
    pairs.map(clue).collect()
}

fn pairs() -> impl Strategy<Value = Vec<(Index, Index)>> {
    prop::collection::vec(any::<(Index, Index)>(), 0..7)
}

const PIECES: &[&str] = &[
    "123",
    "1",
    "0",
    "2",
    "ab",
    "B",
    "S",
    "볼",
    "가",
    "hit",
    "guess",
    "balls",
    "strikes",
    "out",
    "🟩",
    " ",
    " ",
    "\n",
    "\n",
    ",",
    ":",
    "-",
    "+",
    "[",
    "]",
    "{",
    "(",
    ")",
    "\"",
    "#",
    ">",
    "=",
    ".",
    "İ",
    "99999999999999999999999",
    "length",
    "rules",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_game_reads_back_the_same_in_every_notation(
        game in games(),
        pairs in pairs(),
        separator in select(&[" ", "\t", ",", "; ", ": ", " -> ", " = ", " - "][..]),
    ) {
        let clues = clues(&game.rules, pairs.into_iter());
        let line = |clue: &Clue| {
            format!("{}{separator}{}\n", game.rules.spell(&clue.guess), game.notation.spell(clue.reply))
        };
        let text: String = clues.iter().map(line).collect();
        prop_assert_eq!(Log::read(&text, &game).map(|log| log.clues), Ok(clues), "{}", text);
    }

    #[test]
    fn no_input_makes_a_reader_panic(
        game in games(),
        bytes in prop::collection::vec(any::<u8>(), 0..60),
        pieces in prop::collection::vec(select(PIECES), 0..16),
    ) {
        let (mut listed, mut weighted, mut tabled) = <(Settings, Settings, Settings)>::default();
        (listed.secrets, weighted.weights) = (Some(Given::File("f".into())), Some(Given::File("f".into())));
        tabled.table = Some(Given::File("f".into()));
        for bytes in [bytes, pieces.concat().into_bytes()] {
            let files = BTreeMap::from([("f".into(), bytes.clone())]);
            let text = input::decode(&bytes[..], None).unwrap_or_default();
            let errors = [
                Log::read(&text, &game).err(),
                ScoreTable::read(&text, &game).err(),
                Settings::named("f", None, &files).err(),
                listed.load(&files).err(),
                weighted.load(&files).err(),
                tabled.load(&files).err(),
            ];
            for error in errors.into_iter().flatten() {
                prop_assert!(error.line() <= Some(bytes.len() + 1), "{}", error);
            }
        }
    }

    #[test]
    fn wrong_clues_are_found_as_a_plain_search_finds_them(game in games(), pairs in pairs()) {
        let rules = &game.rules;
        let mut clues = clues(rules, pairs.into_iter());
        clues.extend(clues.first().copied());
        let misses = |secret: &Code| clues.iter().filter(|&&clue| !rules.fits(secret, &[clue])).count();
        for lies in 0..3 {
            let expected: Vec<Code> = rules.secrets().filter(|secret| misses(secret) <= lies).collect();
            prop_assert!(rules.steps(&clues, lies).last().is_none_or(|&left| left == expected.len() as u128));
            prop_assert_eq!(Vec::from_iter(rules.candidates_with_lies(&clues, lies)), expected);
        }
        let diagnosis = rules.diagnose(&clues);
        let fewest = rules.secrets().map(|secret| misses(&secret)).min();
        prop_assert_eq!(Some(diagnosis.as_ref().map_or(0, |found| found.fewest_wrong.len())), fewest);
        if let Some(diagnosis) = diagnosis {
            let is_suspect = |&at: &usize| rules.candidates(&[&clues[..at], &clues[at + 1..]].concat()).next().is_some();
            let suspects = diagnosis.suspects.iter().map(|suspect| suspect.clue);
            prop_assert_eq!(Vec::from_iter(suspects), Vec::from_iter((0..clues.len()).filter(is_suspect)));
        }
    }
}

#[test]
fn any_number_of_wrong_clues_is_found() {
    let game = Settings::default().load(&()).unwrap();
    for wrong in [1, 15, 16, 17, 256, 300] {
        let text = "123 0 0\n".repeat(wrong) + &"983 3 0\n".repeat(wrong + 1);
        let diagnosis = game.rules.diagnose(&Log::read(&text, &game).unwrap().clues).unwrap();
        assert_eq!(diagnosis.fewest_wrong, Vec::from_iter(0..wrong));
    }
}

/// Logs as tokens, with `|` between them. `G` is a guess, `S` and `B` are its strikes and balls,
/// `P` is its pegs, `T` its tiles, and `N` the round.
const STYLES: &[&str] = &[
    "G| |S| |B",
    "G| |S|S| |B|B",
    "N|. |G|: |S| |bulls|, |B| |cows",
    "Try #| |N|: |G| |black|: |S|, |white|: |B",
    "Ann|: |G|\nBob|: |S| |strike| |B| |ball",
    "숫자 입력 : |G|\n|B|볼| |S|스트라이크",
    "[|G|, |S|, |B|]",
    "G| |P",
    "G| |T",
    "T| |G",
    "Guess |N|: |G|\n|T",
];

/// Codes, numbers, marks, tiles, and their spellings in notations that numball does not know.
const STRAY: &[&str] = &[
    "gris gris vert gris",
    "4215",
    "53142",
    "2",
    "0",
    "17",
    "bull",
    "볼",
    "⚪",
    "🟩",
    "🔴",
    "XOOX",
    "toros",
    "**",
    "II",
];

/// A game whose words are also those of prompts and titles.
const WORDS: &[&str] = &["turn", "code", "game", "word", "tree", "wood", "move", "door"];

fn log_tokens(style: &str, rules: &Rules, clues: &[Clue]) -> Vec<String> {
    let line = |(clue, round): (&Clue, usize)| {
        let marks = rules.marks(&clue.guess, clue.reply);
        let (strikes, balls) = match marks {
            Reply::Pegs { strikes, balls } => (strikes.into(), balls.into()),
            _ => (0, 0),
        };
        let mut before = "";
        let token = move |token| match (std::mem::replace(&mut before, token), token) {
            (_, "G") => rules.spell(&clue.guess),
            (_, "N") => round.to_string(),
            ("S" | "B", _) => token.to_owned(),
            (_, "S") => format!("{strikes}"),
            (_, "B") => format!("{balls}"),
            (_, "P") if strikes + balls == 0 => "nothing".into(),
            (_, "P") => "⚫".repeat(strikes) + &"⚪".repeat(balls),
            (_, "T") => marks.to_string().replace('G', "🟩").replace('Y', "🟨").replace('B', "⬜"),
            _ => token.to_owned(),
        };
        Vec::from_iter(style.split('|').map(token).chain(["\n".into()]))
    };
    clues.iter().zip(1..).flat_map(line).collect()
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_log_with_one_wrong_token_is_read_right_or_refused(
        style in select(STYLES),
        pairs in prop::collection::vec(any::<(Index, Index)>(), 2..4),
        place: Index,
        stray in select(STRAY),
        change in 0..3,
        of_words: bool,
    ) {
        let mut settings = Settings::default();
        let has_tiles = style.split('|').any(|token| token == "T");
        settings.spec.feedback = has_tiles.then_some(Feedback::Positional);
        if of_words && has_tiles {
            settings.spec.secrets = Some(WORDS.iter().map(|&word| word.into()).collect());
        } else {
            (settings.spec.length, settings.spec.alphabet) = (Some(4), Some("1-5".into()));
        }
        let game = settings.load(&()).unwrap();
        let mut clues = clues(&game.rules, pairs.into_iter());
        // A guess that lost its reply and is played again looks like a console's echo.
        clues.dedup_by_key(|clue| clue.guess);
        let mut tokens = log_tokens(style, &game.rules, &clues);
        prop_assert_eq!(Log::read(&tokens.concat(), &game).map(|log| log.clues), Ok(clues.clone()));

        let places = Vec::from_iter((0..tokens.len()).filter(|&at| tokens[at].contains(|c: char| c.is_alphanumeric() || !c.is_ascii())));
        let at = *place.get(&places);
        let is_pegs = |text: &str| text.contains(['⚫', '⚪']) || text == "nothing";
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        // A change of like for like, or one more peg, makes another good log.
        let is_alike = |own: &str| {
            is_number(own) && is_number(stray) && own.len() == stray.len() || is_pegs(own) && stray == "0"
        };
        let is_mark = ["bull", "볼", "⚪"].contains(&stray);
        prop_assume!(change == 0 || !(is_mark && (is_pegs(&tokens[at]) || change == 2)));
        prop_assume!(change != 2 || !is_alike(&tokens[at]));
        // So does a guess between two named marks.
        let is_mark_word = |text: &str| ["S", "bulls", "black", "strike", "볼"].contains(&text);
        let follows_a_mark = tokens[at.saturating_sub(4)..at].iter().any(|own| is_mark_word(own));
        prop_assume!(change != 1 || stray != "4215" || !follows_a_mark);
        // Two plain words on the first line are a title.
        prop_assume!(change != 2 || stray != "toros" || !game.rules.is_listed() || at > 2);
        match change {
            0 => tokens[at].clear(),
            1 => tokens.insert(at, format!(" {stray} ")),
            _ => tokens[at] = stray.into(),
        }
        // In a game of words any word may have been played. One that is in no list gets a warning.
        let is_unlisted = |log: &Log| log.warnings.iter().any(|own| own.cause().contains("neither list"));
        if let Some(log) = Log::read(&tokens.concat(), &game).ok().filter(|log| !is_unlisted(log)) {
            prop_assert_eq!(log.clues, clues, "{}", tokens.concat());
        }
    }
}
