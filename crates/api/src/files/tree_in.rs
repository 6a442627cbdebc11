//! A file that is given as a saved tree.

use std::path::Path;

use numball_core::{Clue, Rules, Stats, WorkError};
use numball_formats::input::{Encoding, read_text};
use numball_formats::saved::{ReadError, Saved};

use super::mixed_tree;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::options::RuleOptions;
use crate::position::Position;
use crate::session::Session;

/// The text of a file that should hold a tree of this position.
pub fn text(path: &Path, position: &Position, session: &Session) -> Result<String> {
    text_in(position.game().encoding, path, session)
}

pub fn text_in(encoding: Option<Encoding>, path: &Path, session: &Session) -> Result<String> {
    let text = match read_text(session, path, encoding) {
        Ok(text) => text,
        Err(unread) => return mixed_tree::text(path, unread, encoding, session),
    };
    let cause = "{}: this is a certificate, not a saved tree; use `numball check` for it";
    require!(!is_certificate(&text), cause, path.display());
    Ok(text)
}

/// Whether a line of JSON is followed by one that can begin the evidence of a certificate.
pub fn is_certificate(text: &str) -> bool {
    let is_evidence = |line: &str| {
        let line = serde_json::from_str::<serde_json::Value>(line).unwrap_or_default();
        ["move", "proof", "end"].iter().any(|key| line.get(key).is_some())
    };
    text.starts_with('{') && text.lines().nth(1).is_some_and(is_evidence)
}

/// Tells a file that is understood and wrong from one that cannot be read.
pub fn understood<T>(read: Result<T, ReadError>, path: &Path) -> Result<T> {
    match read {
        Err(ReadError::Wrong(fault)) => Err(Error::wrong(fault)),
        read => read.in_file(path),
    }
}

/// Tells a strategy that is wrong from a replay that could not be finished.
pub fn played<T>(replay: Result<T, WorkError>, path: &Path) -> Result<T> {
    match replay {
        Err(WorkError::Fault(fault)) => Err(Error::wrong(fault)),
        replay => replay.in_file(path),
    }
}

/// Reads and replays a tree for true replies. `position` serves if the file has no rules.
pub fn replay(
    path: &Path,
    text: &str,
    position: &Position,
    session: &Session,
) -> Result<(Saved, Stats)> {
    let replay = || -> Result<_> {
        let read = Saved::read(text, position.rules(), position.clues(), session);
        let saved = understood(read, path)?;
        session.admit(&saved.rules).in_file(path)?;
        require!(
            saved.lies == 0,
            "{}: this tree is for a game with lies, and one for true replies is needed here. To \
             play by it, let `numball verify` save it as a page",
            path.display()
        );
        let stats = played(saved.verify(&|| session.is_overdue()), path)?;
        Ok((saved, stats))
    };
    replay().map_err(|error| match error.kind() {
        ErrorKind::Wrong => error.within(words!("{}: the tree is wrong", path.display())),
        _ => error,
    })
}

/// Refuses a file whose own rules are not those of the game that was stated.
pub fn check_game(path: &Path, own: &Rules, stated: &Rules, session: &Session) -> Result<()> {
    let Some(difference) = own.difference(stated, &|| session.is_overdue())? else { return Ok(()) };
    let cause = "{} is for another game than the one given: {}. State the file's game, or state \
                 none to use it";
    Err(words!(cause, path.display(), difference).into())
}

/// A tree to play by, and the start of its game. That is the file's own, if it has one.
pub fn to_follow(path: &Path, rules: &RuleOptions, session: &Session) -> Result<(Position, Saved)> {
    let text = text_in(rules.encoding(session), path, session)?;
    let given = rules.open_beside(&text, session)?;
    let start = given.with_clues(Vec::new());
    let (saved, _) = replay(path, &text, &start, session).map_err(Error::refused)?;
    if rules.is_given(session) {
        check_game(path, &saved.rules, given.rules(), session)?;
    }
    // The file may state the same game with its codes in another order.
    let clues = given.clues().iter().map(|&clue| restated(clue, given.rules(), &saved.rules));
    let own = given.under(&saved.rules, saved.notation);
    let clues = clues.collect::<Result<Vec<_>>>()?;
    Ok((if clues == own.clues() { own } else { own.with_clues(clues) }, saved))
}

/// The clue that is spelled the same under other rules.
pub fn restated(Clue { guess, reply }: Clue, from: &Rules, to: &Rules) -> Result<Clue> {
    let guess = to.played(&from.spell(&guess))?;
    let own = to.reply_from_key(&guess, &reply.to_string());
    Ok(Clue { guess, reply: own.ok_or_else(|| words!("this game has no reply `{}`", reply))? })
}
