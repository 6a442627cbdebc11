//! The plain scorer: each feedback rule in its simplest form. All faster code is tested against it.

use crate::code::{Code, MAX_LENGTH};
use crate::keywords;
use crate::reply::{Reply, Tile, Tiles};

keywords! {
    /// How a guess is answered. The first four differ only when symbols repeat.
    Feedback "feedback rule" {
        /// A ball is a misplaced symbol, each matched once (Mastermind).
        Multiset = "multiset",
        /// A ball is a symbol of the guess that is no strike, but occurs in the secret.
        PerGuess = "per-guess",
        /// A ball is a symbol of the secret that is no strike, but occurs in the guess.
        PerSecret = "per-secret",
        /// A ball is a pair of different places with the same symbol.
        AllPairs = "all-pairs",
        /// Only the strikes are told.
        ExactOnly = "exact-only",
        /// Only the number of symbols that the codes share is told (Jotto).
        SharedOnly = "shared-only",
        /// A tile for each place, yellows given from the left (Wordle).
        Positional = "positional",
    }
}

impl Feedback {
    /// Whether a reply is strikes and balls.
    pub fn has_pegs(self) -> bool {
        matches!(self, Self::Multiset | Self::PerGuess | Self::PerSecret | Self::AllPairs)
    }

    /// The reply to `guess` when the code is `secret`.
    #[inline]
    pub fn score(self, secret: &Code, guess: &Code) -> Reply {
        if secret == guess { Reply::Hit } else { self.marks(secret, guess) }
    }

    /// The strikes and balls, count or tiles that the rule gives, even when the guess is a hit.
    pub fn marks(self, secret: &Code, guess: &Code) -> Reply {
        let (secret, guess) = (secret.symbols(), guess.symbols());
        let strikes = secret.iter().zip(guess).filter(|(a, b)| a == b).count() as u8;
        let pegs = |matches: usize| Reply::Pegs { strikes, balls: matches as u8 - strikes };
        match self {
            Self::Multiset => pegs(shared(secret, guess)),
            Self::PerGuess => pegs(found_in(secret, guess)),
            Self::PerSecret => pegs(found_in(guess, secret)),
            Self::AllPairs => pegs(equal_pairs(secret, guess)),
            Self::ExactOnly => Reply::Count(strikes),
            Self::SharedOnly => Reply::Count(shared(secret, guess) as u8),
            Self::Positional => Reply::Tiles(tiles(secret, guess)),
        }
    }

    /// The marks as a formula sees them. Greens are strikes and yellows balls. A rule that tells
    /// just one number leaves the other 0.
    pub(crate) fn strikes_and_balls(self, secret: &Code, guess: &Code) -> (u8, u8) {
        match self.marks(secret, guess) {
            Reply::Pegs { strikes, balls } => (strikes, balls),
            Reply::Count(shared) if self == Self::SharedOnly => (0, shared),
            Reply::Count(strikes) => (strikes, 0),
            Reply::Tiles(tiles) => {
                let count = |colour| tiles.as_slice().iter().filter(|&&own| own == colour).count();
                (count(Tile::Green) as u8, count(Tile::Yellow) as u8)
            }
            Reply::Hit | Reply::Named(_) | Reply::Boards(_) => {
                unreachable!("no feedback rule has such marks")
            }
        }
    }
}

/// The size of the intersection of the two multisets.
fn shared(secret: &[u8], guess: &[u8]) -> usize {
    let mut unmatched = [0u8; 256];
    secret.iter().for_each(|&symbol| unmatched[usize::from(symbol)] += 1);
    guess.iter().filter(|&&symbol| take(&mut unmatched, symbol)).count()
}

/// How many places of `needles` hold a symbol of `haystack`.
fn found_in(haystack: &[u8], needles: &[u8]) -> usize {
    needles.iter().filter(|&needle| haystack.iter().any(|symbol| symbol == needle)).count()
}

fn equal_pairs(secret: &[u8], guess: &[u8]) -> usize {
    secret.iter().map(|a| guess.iter().filter(|&b| a == b).count()).sum()
}

fn tiles(secret: &[u8], guess: &[u8]) -> Tiles {
    let mut tiles = [Tile::Black; MAX_LENGTH];
    let mut unmatched = [0u8; 256];
    for (tile, (&hidden, &guessed)) in tiles.iter_mut().zip(secret.iter().zip(guess)) {
        if hidden == guessed {
            *tile = Tile::Green;
        } else {
            unmatched[usize::from(hidden)] += 1;
        }
    }
    for (tile, &guessed) in tiles.iter_mut().zip(guess) {
        if *tile != Tile::Green && take(&mut unmatched, guessed) {
            *tile = Tile::Yellow;
        }
    }
    Tiles::new(tiles, guess.len())
}

/// Uses up one copy of `symbol`, if one is left.
fn take(unmatched: &mut [u8; 256], symbol: u8) -> bool {
    let left = &mut unmatched[usize::from(symbol)];
    let any = *left > 0;
    *left -= u8::from(any);
    any
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_differ_when_symbols_repeat() {
        let pairs = [("1123", "0111"), ("1122", "1211"), ("1234", "1111"), ("1122", "1122")];
        for (feedback, expected) in [
            (Feedback::Multiset, ["1,1", "1,2", "1,0", "hit"]),
            (Feedback::PerGuess, ["1,2", "1,3", "1,3", "hit"]),
            (Feedback::PerSecret, ["1,1", "1,3", "1,0", "hit"]),
            (Feedback::AllPairs, ["1,5", "1,7", "1,3", "hit"]),
            (Feedback::ExactOnly, ["1", "1", "1", "hit"]),
            (Feedback::SharedOnly, ["2", "3", "1", "hit"]),
            (Feedback::Positional, ["BGYB", "GYYB", "GBBB", "hit"]),
        ] {
            let code = |text: &str| Code::new(text.as_bytes());
            let replies = pairs.map(|(secret, guess)| feedback.score(&code(secret), &code(guess)));
            assert_eq!(replies.map(|reply| reply.to_string()), expected, "{feedback}");
            assert_eq!(expected.map(|key| Reply::from_key(key).unwrap()), replies);
        }
    }
}
