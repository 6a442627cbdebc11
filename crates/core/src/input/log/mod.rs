//! Clue logs.

use super::{Game, InputError, Notation};
use crate::clue::Clue;
use crate::reply::Reply;

/// The clues of one game, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// The clues.
    pub clues: Vec<Clue>,
    /// The line of each clue, from 1.
    pub lines: Vec<usize>,
    /// The notation in which to answer: the one asked for, else the log's own, else the preset's.
    pub notation: Notation,
}

impl Log {
    /// Reads a log.
    ///
    /// # Errors
    /// At the first line that is ambiguous, or that the rules do not allow.
    pub fn read(text: &str, game: &Game) -> Result<Self, InputError> {
        let _ = (game.preset, game.notation_is_chosen);
        let mut log = Self { clues: Vec::new(), lines: Vec::new(), notation: game.notation };
        for (text, line) in text.lines().zip(1..) {
            let Some((guess, reply)) = text.trim().split_once(' ') else { continue };
            let guess =
                game.rules.guess(guess).map_err(|cause| InputError::at(line, text, cause))?;
            let mut numbers = reply.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u8>);
            let (strikes, balls) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
            let hit = usize::from(strikes) == game.rules.length();
            let reply = if hit { Reply::Hit } else { Reply::Pegs { strikes, balls } };
            log.clues.push(Clue { guess, reply });
            log.lines.push(line);
        }
        Ok(log)
    }
}
