//! Clue logs, in every notation and layout.
//!
//! A log is read in these steps:
//!
//! 1. `records` cuts the text into records, which are lines or the elements of an array.
//! 2. `grammar` finds the guess in a record, and `said` finds the reply. Both look words up in
//!    `words`. A *mark* is a strike, a ball or an out.
//! 3. `reader` pairs each guess with its reply.
//! 4. `entry` works out the notation from the whole log.
//! 5. `meaning` checks each reply against the rules.
//!
//! Text that could be read in two ways is refused, because a silent misreading is worse.
//!
//! Where a formula or a table gives the replies, `named` reads the log instead.

mod codes;
mod entry;
mod grammar;
mod header;
mod meaning;
mod named;
mod reader;
mod records;
mod said;
mod symbols;
mod turns;
mod words;

pub use self::named::quoted;
pub(super) use self::named::spell as spell_named;

use self::reader::Reader;
use super::{Game, InputError, Notation};
use crate::cause::Cause;
use crate::clue::Clue;
use crate::code::Code;
use crate::reply::Reply;

/// The clues of one game, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// The clues.
    pub clues: Vec<Clue>,
    /// The line of each clue's reply, from 1.
    pub lines: Vec<usize>,
    /// The notation in which to answer: the one asked for, else the log's own, else the preset's.
    pub notation: Notation,
    /// What was odd in the log, but did not stop it from being read.
    pub warnings: Vec<InputError>,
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
        let log = match game.rules.built_in_feedback() {
            Some(_) => read(texts, &mut Reader::new(game, None)),
            None => named::read(texts, game).map_err(|(line, cause)| locate(texts, line, cause)),
        };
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
}

/// Some other scorer's replies: a log with the secret before each guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
            let (secrets, log) = named::read_scores(text, game)
                .map_err(|(line, cause)| locate(&[text], line, cause))?;
            return Ok(Self { secrets, log });
        }
        let mut reader = Reader::new(game, Some(Vec::new()));
        let log = read(&[text], &mut reader)?;
        Ok(Self { secrets: reader.secrets.unwrap_or_default(), log })
    }
}

fn read(texts: &[&str], reader: &mut Reader) -> Result<Log, InputError> {
    let mut first_line = 1;
    let all_read = texts.iter().try_for_each(|text| {
        reader.read(text, first_line)?;
        first_line += text.lines().count();
        Ok(())
    });
    // A reply that the rules forbid may stand before the line that stopped the reading.
    let outcome = match (all_read, reader.finish()) {
        (Err(stopped), Err(earlier)) => {
            Err(std::cmp::min_by_key(stopped, earlier, |(line, cause)| (*line, cause.text.clone())))
        }
        (all_read, log) => all_read.and(log),
    };
    let mut log = outcome.map_err(|(line, cause)| locate(texts, line, cause))?;
    log.warnings.extend(reader.turns.sign.map(|(line, sign)| {
        let cause = format!("{sign}, but all clues are taken to be about one secret");
        locate(texts, line, cause.into())
    }));
    Ok(log)
}

fn locate(texts: &[&str], line: usize, cause: Cause) -> InputError {
    let text = texts.iter().flat_map(|text| text.lines()).nth(line - 1);
    InputError::at(line, text.unwrap_or_default(), cause)
}
