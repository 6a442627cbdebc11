//! The best few guesses of a large game by a heuristic's cost, without a split by every guess.
//!
//! Strikes plus balls depend only on a guess's bag: the symbols that it holds, in any order. So a
//! bag sorts the secrets into *classes* by their matches, once for all of its guesses, and only
//! strikes are left to count. The sizes of the classes rule out whole bags, a sieve rules out most
//! guesses of the others, and the few that are left are costed exactly.

mod contest;
mod prices;
mod shelves;
mod sieve;

pub(crate) use contest::{Contest, Rank};
pub(crate) use prices::Cost;
pub(crate) use shelves::Shelves;

/// The longest word.
const LONGEST: usize = 8;

/// How many values the matches, or the strikes, can take.
const CLASSES: usize = LONGEST + 1;
