//! A guess and its reply, and what they say about the secret and the next guess.

use crate::code::Code;
use crate::reply::{Reply, Tile};
use crate::rules::{Guesses, Rules};

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// The code guessed.
    pub guess: Code,
    /// The reply to it. A hit is always [`Reply::Hit`].
    pub reply: Reply,
}

impl Clue {
    /// Whether `next` is legal in hard mode: it keeps this clue's green symbols in place, and has
    /// each symbol at least as often as the clue marks it green or yellow.
    fn is_reused_by(&self, next: &Code) -> bool {
        let tiles = match &self.reply {
            Reply::Tiles(tiles) => tiles.as_slice(),
            Reply::Hit => return *next == self.guess,
            Reply::Pegs { .. } | Reply::Count(_) | Reply::Named(_) => return true,
        };
        let shown =
            || self.guess.symbols().iter().zip(tiles).filter(|(_, tile)| **tile != Tile::Black);
        let mut places = self.guess.symbols().iter().zip(next.symbols()).zip(tiles);
        places.all(|((old, new), tile)| *tile != Tile::Green || old == new)
            && shown().all(|(&symbol, _)| {
                next.occurrences(symbol) >= shown().filter(|&(&other, _)| other == symbol).count()
            })
    }
}

impl Rules {
    /// Whether `secret` would have given every one of these replies.
    #[inline]
    pub fn fits(&self, secret: &Code, clues: &[Clue]) -> bool {
        clues.iter().all(|clue| self.score(secret, &clue.guess) == clue.reply)
    }

    /// The secrets that fit the clues, in order, found one at a time.
    pub fn candidates<'a>(&'a self, clues: &'a [Clue]) -> impl Iterator<Item = Code> + Send + 'a {
        self.secrets().filter(|secret| self.fits(secret, clues))
    }

    /// Whether `guess` may be played after these clues.
    pub fn allows(&self, guess: &Code, clues: &[Clue]) -> bool {
        self.is_guess(guess) && self.keeps_guess_rule(guess, clues)
    }

    /// As [`allows`](Self::allows), but `word` need not be in a list. It is for the solver: no part
    /// of the API, and it may change.
    #[doc(hidden)]
    pub fn keeps_guess_rule(&self, word: &Code, clues: &[Clue]) -> bool {
        match self.guess_rule() {
            Guesses::Any => true,
            Guesses::Consistent => self.is_secret(word) && self.fits(word, clues),
            Guesses::Hard => clues.iter().all(|clue| clue.is_reused_by(word)),
        }
    }
}
