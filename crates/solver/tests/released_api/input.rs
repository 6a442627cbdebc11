//! Settings, clue logs and text files.

use std::path::{Path, PathBuf};

use numball_core::{Clue, Code, Preset, Reply, RuleSpec, Rules};
use numball_formats::input::{self, Game, InputError, Log, Notation, ScoreTable, Settings};

use crate::{clue, pegs, with};

const _: fn(&Settings) -> Result<Game, InputError> = Settings::load;
const _: fn(&str, &Game) -> Result<Log, InputError> = Log::read;
const _: fn(&[&str], &Game) -> Result<Log, InputError> = Log::read_all;
const _: fn(&str, &Game) -> Result<ScoreTable, InputError> = ScoreTable::read;
const _: fn(&[u8]) -> Result<String, InputError> = input::decode;
const _: fn(&Path) -> Result<String, InputError> = input::read_file;
const _: fn(Notation, Reply) -> String = Notation::spell;
const _: fn(&InputError) -> Option<usize> = InputError::line;
const _: fn(&InputError) -> &str = InputError::cause;

fn config(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs").join(name)
}

#[test]
fn settings_load_their_files() {
    let own = with(|settings: &mut Settings| {
        settings.preset = Some(Preset::Mastermind);
        settings.spec = RuleSpec::default();
        settings.notation = Some(Notation::Ab);
        settings.secrets = Some(config("words/secrets.txt"));
        settings.guess_list = Some(config("words/guesses.txt"));
        settings.weights = None::<PathBuf>;
    });
    let settings = own.or(Settings::named(config("wordle.toml")).unwrap());
    let Game { rules, notation, warnings, .. } = settings.load().unwrap();
    assert!(Rules::is_listed(&rules) && !rules.feedback().has_pegs());
    assert_eq!((notation, warnings), (Notation::Ab, Vec::<InputError>::new()));
    assert_eq!(notation.spell(pegs(1, 2)), "1A2B");
    assert_eq!(Settings::named("no-such").unwrap_err().line(), None);
}

#[test]
fn logs_and_score_tables_are_read() {
    let game = Settings::named("baseball").unwrap().load().unwrap();
    let log = Log::read("123 1A1B\n356 1A0B\n", &game).unwrap();
    assert_eq!(Log::read_all(&["123 1A1B", "356 1A0B"], &game).as_ref(), Ok(&log));
    let Log { clues, lines, notation, warnings, .. } = log;
    let expected: Vec<Clue> = vec![clue(&game.rules, "123", 1, 1), clue(&game.rules, "356", 1, 0)];
    assert_eq!((&clues, lines, notation), (&expected, vec![1_usize, 2], Notation::Ab));
    assert_eq!(warnings, Vec::<InputError>::new());

    let ScoreTable { secrets, log, .. } = ScoreTable::read("328,123,1,1", &game).unwrap();
    let (secrets, log): (Vec<Code>, Log) = (secrets, log);
    assert_eq!((secrets[0], log.clues[0]), (game.rules.secret("328").unwrap(), clues[0]));

    let error = Log::read("123 1 1\n1234 1 1\n", &game).unwrap_err().in_file(Path::new("log"));
    assert_eq!(error.line(), Some(2));
    assert!(error.cause().contains("1234") && error.to_string().starts_with("log: line 2: "));
}

#[test]
fn text_is_decoded() {
    assert_eq!(input::decode(b"\xFF\xFE1\0\r\0\n\0").unwrap(), "1\n");
    assert_eq!(input::read_text(&b"1\r\n"[..]).unwrap(), "1\n");
    assert!(input::read_file(&config("wordle.toml")).unwrap().contains("positional"));
    assert!(input::read_file(&config("no-such")).unwrap_err().to_string().contains("no-such"));
}
