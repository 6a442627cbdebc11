//! The whole distribution of lengths: the mean, over the candidates, of what follows each.

use rustc_hash::FxHashMap;

use super::lengths::Lengths;
use crate::engine::symmetry::Keys;
use crate::engine::{Control, Digest, Id, NumberedGame, Position, deeper};

/// The most pairs of a guess and a secret to score: about a second of work. A count rather than a
/// clock, so that the same games are exact on every machine.
const MAX_PAIRS: u64 = 30_000_000;

/// Smaller sets are quicker to work out than to look up.
const REMEMBERED_FROM: usize = 4;

/// About the bytes of an entry in the memo.
const ENTRY_SIZE: u64 = 256;

/// `None` when the game is too large, or the work was stopped.
pub(super) fn lengths(game: &NumberedGame, memory: u64, control: &Control) -> Option<Lengths> {
    let mut walk = Walk {
        game,
        control,
        keys: Keys::default(),
        memo: FxHashMap::default(),
        room: memory / ENTRY_SIZE,
        pairs_left: MAX_PAIRS,
    };
    let mut lengths = Lengths::default();
    walk.add(&mut lengths, 0, game.secrets())?;
    Some(lengths)
}

struct Walk<'a> {
    game: &'a NumberedGame,
    control: &'a Control<'a>,
    keys: Keys,
    memo: FxHashMap<Digest, Lengths>,
    room: u64,
    pairs_left: u64,
}

impl Walk<'_> {
    /// Adds to `sum` the games of `set`, which is what is left after `guesses`.
    fn add(&mut self, sum: &mut Lengths, guesses: usize, set: &[Id]) -> Option<()> {
        match *set {
            [secret] => sum.add_last(self.game, guesses, secret),
            _ if set.len() < REMEMBERED_FROM => sum.add_all(guesses, &self.mean(set)?),
            _ => {
                let key =
                    self.game.shared_key(&mut self.keys, Position { set, depth: 0, allowed: None });
                if !self.memo.contains_key(&key) {
                    self.room = self.room.checked_sub(1)?;
                    let lengths = self.mean(set)?;
                    self.memo.insert(key, lengths);
                }
                sum.add_all(guesses, &self.memo[&key]);
            }
        }
        Some(())
    }

    fn mean(&mut self, set: &[Id]) -> Option<Lengths> {
        let guesses = self.game.obvious_guesses(set);
        self.pairs_left = self.pairs_left.checked_sub(set.len() as u64 * guesses.len() as u64)?;
        let mut splitter = self.game.backend.splitter(set);
        let mut sum = Lengths::default();
        for &guess in guesses.iter() {
            self.control.check(set.len()).ok()?;
            splitter.split(guess);
            if splitter.is_hit() {
                sum.add_secret(self.game, 1, guess);
            }
            for part in splitter.parts() {
                deeper(|| self.add(&mut sum, 1, part))?;
            }
        }
        Some(sum.divided_by(guesses.len()))
    }
}
