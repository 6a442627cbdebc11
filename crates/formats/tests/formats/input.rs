//! Properties of the readers, and of the explanation of wrong clues.

use std::collections::BTreeMap;

use numball_core::{Clue, Code, Feedback, NEVER, Rules, Scope};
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
        Clue { guess, reply: rules.score(secret.get(&codes), &guess).unwrap() }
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
                ScoreTable::read(&text, &game, &()).err(),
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
        let misses = |secret: &Code| clues.iter().filter(|&&clue| !rules.fits(secret, &[clue]).unwrap()).count();
        for lies in 0..3 {
            let expected: Vec<Code> = rules.secrets().filter(|secret| misses(secret) <= lies).collect();
            prop_assert!(rules.counts(&clues, lies, NEVER, &|_| ()).unwrap().games_by_clue().last().is_none_or(|&left| left == expected.len() as u128));
            prop_assert_eq!(rules.candidates(&clues, lies, NEVER).unwrap(), expected);
        }
        let diagnosis = rules.diagnose(&clues, NEVER).unwrap();
        let fewest = rules.secrets().map(|secret| misses(&secret)).min();
        prop_assert_eq!(Some(diagnosis.as_ref().map_or(0, |found| found.fewest_wrong.len())), fewest);
        if let Some(diagnosis) = diagnosis {
            let is_suspect = |&at: &usize| rules.candidates(&[&clues[..at], &clues[at + 1..]].concat(), 0, NEVER).unwrap().into_iter().next().is_some();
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
        let diagnosis =
            game.rules.diagnose(&Log::read(&text, &game).unwrap().clues, NEVER).unwrap().unwrap();
        assert_eq!(diagnosis.fewest_wrong, Vec::from_iter(0..wrong));
    }
}
