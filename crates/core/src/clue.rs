//! A guess and its reply, and what they say about the secret and the next guess.

use crate::code::Code;
use crate::formula::FormulaError;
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
            Reply::Pegs { .. } | Reply::Count(_) | Reply::Named(_) | Reply::Boards(_) => {
                return true;
            }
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
    /// Whether `secret` may have given every one of these replies, which are those of one board.
    ///
    /// # Errors
    /// When the formula fails.
    #[inline]
    pub fn fits(&self, secret: &Code, clues: &[Clue]) -> Result<bool, Box<FormulaError>> {
        for clue in clues {
            if !self.may_give(secret, clue)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `guess` may be played after these clues.
    ///
    /// # Errors
    /// When the formula fails.
    pub fn allows(&self, guess: &Code, clues: &[Clue]) -> Result<bool, Box<FormulaError>> {
        Ok(self.is_guess(guess) && self.keeps_guess_rule(guess, clues)?)
    }

    /// As [`allows`](Self::allows), but `word` need not be in a list.
    ///
    /// # Errors
    /// When the formula fails.
    pub fn keeps_guess_rule(&self, word: &Code, clues: &[Clue]) -> Result<bool, Box<FormulaError>> {
        Ok(match self.guess_rule() {
            Guesses::Any => true,
            Guesses::Consistent => self.is_secret(word) && self.fits(word, clues)?,
            Guesses::Hard => clues.iter().all(|clue| clue.is_reused_by(word)),
        })
    }

    /// Names a node of a tree by the clues that lead to it: `after 123 (1,1), 356 (1,0)`.
    pub fn spell_path(&self, path: &[Clue]) -> String {
        let step = |clue: &Clue| format!("{} ({})", self.spell(&clue.guess), clue.reply);
        match path {
            [] => "at the start".into(),
            _ => format!("after {}", Vec::from_iter(path.iter().map(step)).join(", ")),
        }
    }
}
