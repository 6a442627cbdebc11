//! Why the solver refuses.

use numball_core::{Fault, Tree, UnknownWord};

use crate::memory::Bytes;

/// Why a position cannot be set up, or a question not be asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game does not fit in the memory.
    #[error(
        "this game has {guesses} guesses and needs about {}, but {} is allowed; try a shorter \
         code, fewer symbols or a larger --memory, or, once there are clues, --guesses consistent \
         (`count` needs no memory)",
        Bytes(*needed), Bytes((*allowed).into())
    )]
    #[non_exhaustive]
    TooLarge {
        /// How many guesses the rules have.
        guesses: u128,
        /// The estimate, in bytes.
        needed: u128,
        /// The budget, in bytes.
        allowed: u64,
    },
    /// No secret fits the clues.
    #[error("no secret fits the clues")]
    NoCandidates,
    /// The rules or the clues forbid this guess.
    #[error("{0}")]
    IllegalGuess(String),
    /// The question makes no sense.
    #[error("{0}")]
    Question(String),
    /// A game would take more guesses than a tree may hold.
    #[error(
        "these replies tell so little that a game takes more than {} guesses, the limit for a tree",
        Tree::MAX_DEPTH
    )]
    TooDeep,
    /// A checkpoint, plan, job or result is damaged, too new, or from another question.
    #[error("{0}")]
    File(String),
    /// `NUMBALL_SIMD` has an unknown value.
    #[error("NUMBALL_SIMD: {0}")]
    Simd(UnknownWord),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The replay did not bear out the solver's own result. This is a bug in numball.
    #[error("internal error, please report it: the solver's tree fails its check: {0}")]
    Unsound(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Unsound(fault.to_string())
    }
}
