//! The inference, over numbered tables. It reads no file, and knows no code, text or scoring rule.
//!
//! [`replay`] plays a tree, which shows that a cost can be reached. [`Proof::confirm`] confirms a
//! lemma, which shows that no tree costs less. `docs/certificates.md` says why each rule is sound.

// A good order to read in. Each module uses only those above it.
mod bits;

mod game;

mod prices;

mod tree;

mod counting;

mod renaming;

mod lemma;

pub(crate) use bits::Bits;
pub(crate) use game::{Allowed, Game, HIT, Id, Position, Reply, Split, sorted};
pub(crate) use lemma::{Lemma, Proof, Use};
pub(crate) use prices::{Prices, times};
pub(crate) use renaming::{Automorphism, Renaming};
pub(crate) use tree::{Lengths, Moves, replay};

/// Guesses and their replies, from the start on.
pub(crate) type Path = Vec<(Id, Reply)>;

/// Why a tree or a lemma is not confirmed.
pub(crate) enum Fault {
    /// The game is not over there, and the tree has no next move.
    NoMove(Path),
    /// The tree plays this guess there, and may not.
    Forbidden(Path, Id),
    /// No game reaches the move of this number.
    Unreached(usize),
    /// The lemma gives a cost to a game that is over.
    Over,
    /// The evidence shows this cost for the guess, which is below the lemma's bound.
    TooCheap { guess: Id, cost: u64, bound: u64 },
    /// The used lemma of this number is not one guess deeper.
    NotDeeper(usize),
    /// The used lemma of this number has candidates that the position lacks.
    OtherSecrets(usize),
    /// A renaming is applied where a guess is due.
    RenamesOpening,
    /// A renaming gives this code no image of its own.
    NoImage(Id),
    /// The image of this candidate is no candidate of the start, or has another weight.
    OtherWeight(Id),
    /// The image of this guess is no guess, or makes other parts.
    OtherParts(Id),
    /// A symmetry turns the position into another one.
    NoSymmetry,
    /// The caller does not want to go on.
    Stopped,
}

fn ensure(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
