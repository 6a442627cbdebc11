//! Letters of a played word that are not in the game's alphabet.
//!
//! No secret has such a letter, so under every built-in rule they all score alike, and one symbol
//! stands for them all. What they were matters only for spelling the word. That is stored once, for
//! as long as the program runs, so that a [`Code`] stays small and means the same to equal rules.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::code::{Code, MAX_SYMBOLS};

/// The symbol for any letter outside the alphabet.
pub(crate) const UNLISTED: u8 = MAX_SYMBOLS as u8;

/// For each row of symbols, the unlisted letters of the words that have it. A code's tag is an index.
static LETTERS: Mutex<BTreeMap<Code, Vec<Vec<char>>>> = Mutex::new(BTreeMap::new());

/// The code whose [`UNLISTED`] symbols stand for `letters`, from the left. `None` if the code has no
/// room to tell this word from others with the same symbols, which takes a very long word.
pub(crate) fn code(symbols: &[u8], letters: Vec<char>) -> Option<Code> {
    let code = Code::new(symbols);
    if letters.is_empty() {
        return Some(code);
    }
    let mut all = LETTERS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = all.entry(code).or_default();
    let index = known.iter().position(|own| *own == letters).unwrap_or(known.len());
    let tagged = code.tagged(index)?;
    if index == known.len() {
        known.push(letters);
    }
    Some(tagged)
}

/// The letters that the code's [`UNLISTED`] symbols stand for, from the left.
pub(crate) fn letters(code: &Code) -> impl Iterator<Item = char> + use<> {
    let stored = || {
        let all = LETTERS.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&Code::new(code.symbols()))?.get(code.tag()).cloned()
    };
    code.symbols().contains(&UNLISTED).then(stored).flatten().unwrap_or_default().into_iter()
}
