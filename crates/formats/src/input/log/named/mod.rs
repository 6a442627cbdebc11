//! Clue logs of games whose replies a formula or a table gives.
//!
//! Such a reply may be any text, and so may a table's guess. So nothing is known by its shape:
//! `line` tries each way to cut a line in two, and `vocabulary` says which pieces mean something in
//! the game. `json` and `columns` read the layouts that keep the guess and the reply apart.
//!
//! No text is skipped but a comment, and a line with two readings is refused.

mod columns;
mod json;
mod line;
mod quoting;
mod vocabulary;

use numball_core::{Cause, Clue, Code, Reply};

pub(super) use self::line::spell;
pub use self::quoting::quoted;

use self::columns::Columns;
use self::vocabulary::Vocabulary;
use super::count_line::CountLine;
use super::reading::{LineError, Reading};
use crate::input::settings::Game;

/// A clue and its line.
type Entry = (Clue, usize);

/// Reads texts that make one log.
pub(super) fn read(texts: &[&str], game: &Game) -> Result<Reading, LineError> {
    let mut vocabulary = Vocabulary::new(&game.rules);
    let (mut entries, mut first_line) = (Vec::new(), 1);
    for text in texts {
        entries.extend(read_text(text, first_line, &mut vocabulary)?);
        first_line += text.lines().count();
    }
    Ok(Reading::new(entries, game.notation))
}

/// Reads rows of a secret, a guess and a reply, which need not be one that the game gives.
pub(super) fn read_scores(text: &str, game: &Game) -> Result<(Vec<Code>, Reading), LineError> {
    let (secrets, entries) = columns::scores(text, &game.rules)?.into_iter().unzip();
    Ok((secrets, Reading::new(entries, game.notation)))
}

/// Reads a reply to `guess`, which may be repeated before it.
pub(super) fn read_reply(text: &str, guess: &Code, game: &Game) -> Result<Reply, Cause> {
    let mut vocabulary = Vocabulary::new(&game.rules);
    vocabulary.reply(guess, &quoting::typed(text.trim())).or_else(|cause| {
        let clue = line::read(text.trim(), &mut vocabulary).ok().flatten();
        clue.filter(|clue| clue.guess == *guess).map(|clue| clue.reply).ok_or(cause)
    })
}

fn read_text(
    text: &str,
    first_line: usize,
    vocabulary: &mut Vocabulary,
) -> Result<Vec<Entry>, LineError> {
    let (mut entries, mut count_line, mut rest) = (Vec::new(), None, text);
    for (whole, number) in text.split_inclusive('\n').zip(first_line..) {
        let (own, from_here) = (whole.trim(), rest);
        rest = &rest[whole.len()..];
        let is_first = entries.is_empty();
        let cause = match line::read(own, vocabulary) {
            Ok(clue) => {
                entries.extend(clue.map(|clue| (clue, number)));
                continue;
            }
            Err(cause) => cause,
        };
        if is_first
            && count_line.is_none()
            && let Some(own) = CountLine::read(own, number, vocabulary.rules)
        {
            count_line = Some(own);
        } else if is_first && columns::is_spaced_header(own) {
            // The lines below it are ordinary ones.
        } else if let Some(columns) = Columns::from_header(own).filter(|_| is_first) {
            entries = columns.clues(rest, number + 1, vocabulary)?;
            break;
        } else if own.starts_with(['[', '{']) && !line::has_guess(own, vocabulary) {
            entries.extend(json::clues(from_here, number, vocabulary)?);
            break;
        } else {
            return Err((number, cause));
        }
    }
    count_line.map_or(Ok(()), |own| own.check(entries.len(), vocabulary.rules))?;
    Ok(entries)
}
