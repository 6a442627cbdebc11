//! Why rules or a code are refused.

use crate::alphabet::AlphabetError;
use crate::code::MAX_LENGTH;
use crate::feedback::Feedback;

/// The largest weight of one secret.
pub(crate) const MAX_WEIGHT: u64 = 1_000_000_000;

/// Why some settings make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The length is 0 or over the limit.
    #[error("the length must be from 1 to {MAX_LENGTH}, not {0}")]
    Length(usize),
    /// The named alphabet is at fault.
    #[error("bad {0}: {1}")]
    #[non_exhaustive]
    Alphabet(&'static str, AlphabetError),
    /// A secret could never be guessed.
    #[error("the guess alphabet lacks `{0}`, which secrets may hold; it must include the alphabet")]
    NarrowGuessAlphabet(char),
    /// Codes without repeats need as many symbols as places.
    #[error(
        "no code has {length} different symbols out of {symbols}; \
         use a shorter --length, a larger --alphabet, or --repeats all"
    )]
    #[non_exhaustive]
    TooFewSymbols {
        /// Places in a code.
        length: usize,
        /// Symbols in the alphabet.
        symbols: usize,
    },
    /// The rules leave no secret, for the reason given.
    #[error("there are no secrets: {0}")]
    #[non_exhaustive]
    NoSecrets(&'static str),
    /// Hard mode speaks of greens and yellows.
    #[error(
        "--guesses hard keeps the tiles shown so far, and {0} feedback shows none; \
         use --feedback positional, or --guesses consistent"
    )]
    HardWithoutTiles(Feedback),
    /// A guess list is joined with more generated secrets than can be listed.
    #[error("--guess-list would be joined with {0} generated secrets; give --secrets too")]
    TooManyToList(u128),
    /// One entry of `secrets`, `guess-list` or `weights` is at fault.
    #[error("{list}, entry {}: {cause}", index + 1)]
    #[non_exhaustive]
    Entry {
        /// The setting's key.
        list: &'static str,
        /// The entry's position, from 0.
        index: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Why some text is not a secret, or not a guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` {cause}")]
pub struct CodeError {
    pub(crate) text: String,
    pub(crate) cause: String,
}
