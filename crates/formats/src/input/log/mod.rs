//! Clue logs, in every notation and layout.
//!
//! A log is read in these steps:
//!
//! 1. `records` cuts the text into records, which are lines or the elements of an array.
//! 2. `grammar` finds the guesses in a record, and `hearing` their replies. Both take the words from
//!    `tokens` and `lexicon`. A *mark* is a strike, a ball or an out.
//! 3. `aside` makes sure that the rest of the record holds no code, number, mark or tile.
//! 4. `pairing` gives each guess its reply.
//! 5. `entry` works out the notation from the whole log.
//! 6. `meaning` checks each reply against the rules.
//!
//! A line that is not accounted for, or that could be read in two ways, is refused, because a silent
//! misreading is worse.
//!
//! Where a formula or a table gives the replies, `named` reads the log instead.

mod aside;
mod codes;
mod count_line;
mod entry;
mod grammar;
mod header;
mod hearing;
mod lexicon;
mod meaning;
mod named;
mod pairing;
mod reader;
mod reading;
mod records;
mod said;
mod scene;
mod signs;
mod teaching;
mod tiles;
mod tokens;
mod turns;
mod wording;

use std::collections::{BTreeMap, HashSet};

use numball_core::{Clue, Code, Reply, Rules};

pub use self::named::quoted;

use self::lexicon::Lexicon;
use self::reader::Reader;
use self::reading::{LineError, Reading};
use super::error::InputError;
use super::notation::Notation;
use super::settings::Game;

/// How many played words that are in no list get a warning each.
const MAX_UNLISTED: usize = 10;

/// The clues of one game, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// The clues. In a game of listed words, a guess may be in neither list. Its letters outside the
    /// alphabet are then the symbol 255, so spell it with [`Rules::spell`].
    pub clues: Vec<Clue>,
    /// The line of each clue's reply, from 1.
    pub lines: Vec<usize>,
    /// The notation in which to answer: the one asked for, else the log's own, else the preset's.
    pub notation: Notation,
    /// What was odd in the log, but did not stop it from being read.
    pub warnings: Vec<InputError>,
    /// The text that is no part of a clue, such as titles, prompts and comments, with its line.
    pub passed_over: Vec<(usize, String)>,
}

impl Log {
    /// Reads a log.
    ///
    /// # Errors
    /// At a line that is ambiguous, or that the rules do not allow.
    pub fn read(text: &str, game: &Game) -> Result<Self, InputError> {
        Self::read_all(&[text], game)
    }

    /// Reads texts that make one log, such as a file and some clues typed after it. Each has its
    /// own header and count line; the notation and the numbering of lines run through them all.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_all(texts: &[&str], game: &Game) -> Result<Self, InputError> {
        let texts = Vec::from_iter(texts.iter().map(|text| game.rules.normalised(text)));
        let texts = &Vec::from_iter(texts.iter().map(|text| &**text))[..];
        let reading = match game.rules.built_in_feedback() {
            Some(_) => read(texts, &mut Reader::new(game, &Lexicon::new(game, texts), None)),
            None => named::read(texts, game),
        };
        let log = Self::new(reading, texts, &game.rules);
        let remedy = || texts.iter().copied().find_map(super::table::remedy_if_table);
        log.map_err(|error| error.with_remedy(remedy()))
    }

    /// Reads one reply to `guess`, as a player types it.
    ///
    /// # Errors
    /// When the text is ambiguous, or is no reply to this guess.
    pub fn read_reply(text: &str, guess: &Code, game: &Game) -> Result<Reply, InputError> {
        if game.rules.built_in_feedback().is_none() {
            return named::read_reply(&game.rules.normalised(text), guess, game)
                .map_err(InputError::new);
        }
        match Self::read(&format!("{} {text}", game.rules.spell(guess)), game)?.clues[..] {
            [clue] if clue.guess == *guess => Ok(clue.reply),
            _ => Err(InputError::new("expected one reply")),
        }
    }

    fn new(
        reading: Result<Reading, LineError>,
        texts: &[&str],
        rules: &Rules,
    ) -> Result<Self, InputError> {
        let Reading { clues, notation, mut warnings, asides } =
            reading.map_err(|error| locate(texts, error))?;
        let mut seen = HashSet::new();
        let unlisted = clues
            .iter()
            .filter(|(clue, _)| !rules.is_guess(&clue.guess) && seen.insert(clue.guess));
        warnings.extend(unlisted.take(MAX_UNLISTED).map(|(clue, line)| {
            let word = rules.spell(&clue.guess);
            let cause = format!(
                "`{word}` is in neither list of codes, so it may be a typo; its clue is used"
            );
            (*line, cause.into())
        }));
        let mut by_line: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        asides.into_iter().for_each(|(line, text)| by_line.entry(line).or_default().push(text));
        let (clues, lines) = clues.into_iter().unzip();
        Ok(Self {
            clues,
            lines,
            notation,
            warnings: warnings.into_iter().map(|warning| locate(texts, warning)).collect(),
            passed_over: by_line.into_iter().map(|(line, all)| (line, all.join(" "))).collect(),
        })
    }
}

impl Notation {
    /// A clue as a line of a log. Names and replies get quotes where they need them to read back.
    pub fn spell_clue(self, rules: &Rules, clue: &Clue) -> String {
        match rules.built_in_feedback() {
            Some(_) => format!("{} {}", rules.spell(&clue.guess), self.spell(clue.reply)),
            None => named::spell(rules, clue),
        }
    }
}

/// Some other scorer's replies: a log with the secret before each guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreTable {
    /// The secret of each clue.
    pub secrets: Vec<Code>,
    /// The guesses and the replies.
    pub log: Log,
}

impl ScoreTable {
    /// Reads rows such as `328,123,1,1`, under a header or none.
    ///
    /// # Errors
    /// As for [`Log::read`], except that a reply may have too many marks.
    pub fn read(text: &str, game: &Game) -> Result<Self, InputError> {
        let text = &*game.rules.normalised(text);
        if game.rules.built_in_feedback().is_none() {
            let (secrets, reading) =
                named::read_scores(text, game).map_err(|error| locate(&[text], error))?;
            return Ok(Self { secrets, log: Log::new(Ok(reading), &[text], &game.rules)? });
        }
        let lexicon = Lexicon::new(game, &[text]);
        let mut reader = Reader::new(game, &lexicon, Some(Vec::new()));
        let log = Log::new(read(&[text], &mut reader), &[text], &game.rules)?;
        Ok(Self { secrets: reader.secrets.unwrap_or_default(), log })
    }
}

fn read(texts: &[&str], reader: &mut Reader) -> Result<Reading, LineError> {
    let mut first_line = 1;
    let all_read = texts.iter().try_for_each(|text| {
        reader.read(text, first_line)?;
        first_line += text.lines().count();
        Ok(())
    });
    // A reply that the rules forbid may stand before the line that stopped the reading.
    match (all_read, reader.finish()) {
        (Err(stopped), Err(earlier)) => {
            Err(std::cmp::min_by_key(stopped, earlier, |(line, cause)| (*line, cause.text.clone())))
        }
        (all_read, reading) => all_read.and(reading),
    }
}

fn locate(texts: &[&str], (line, cause): LineError) -> InputError {
    let text = texts.iter().flat_map(|text| text.lines()).nth(line - 1);
    InputError::at(line, text.unwrap_or_default(), cause)
}
