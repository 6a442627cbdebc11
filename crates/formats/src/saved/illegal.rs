//! Tells a guess that breaks the rules, which makes a tree wrong, from text that is no code at all,
//! which means that the file was not understood.

use numball_core::{Cause, Code, CodeError, Reply, Rules};

use super::error::{Place, ReadError, quoted};

/// Whether `text` is written as the game's codes are, even if the rules do not allow it.
pub(super) fn looks_like_code(rules: &Rules, text: &str) -> bool {
    let is_tiles = matches!(Reply::from_key(text), Some(Reply::Tiles(_)));
    let (length, due) = (text.chars().count(), rules.length());
    rules.table().is_some()
        || (!is_tiles
            && length >= due.min(2)
            && length.abs_diff(due) <= 1
            && text.chars().all(|own| rules.is_like_a_symbol(own)))
}

/// Why some text, which was refused with `error`, is taken for no code.
pub(super) fn no_code(rules: &Rules, text: &str, error: &CodeError) -> Cause {
    let example = rules.guesses().next().map(|guess| rules.spell(&guess)).unwrap_or_default();
    let (example, found) = (quoted(&example), quoted(text));
    Cause::new(format!("expected a guess such as {example}, found {found}"), error.remedy())
}

/// Reads a guess of a tree. `secret` gives one whose game has that guess.
pub(super) fn read_guess(
    rules: &Rules,
    text: &str,
    place: impl FnOnce() -> Place,
    secret: impl FnOnce() -> Option<Code>,
) -> Result<Code, ReadError> {
    rules.guess(text).map_err(|error| match looks_like_code(rules, text) {
        true => {
            let secret = secret().map(|secret| rules.spell(&secret));
            place().wrong(secret, Cause::prefixed("illegal guess:", error))
        }
        false => place().malformed(no_code(rules, text, &error)),
    })
}
