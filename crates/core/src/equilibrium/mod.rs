//! Mixed strategies for the game in which the setter picks the secret, and wants a long game.
//!
//! The setter draws a [`Kind`] of secret, and then any secret of that kind. The guesser draws a
//! [`MixedTree`], and plays it under one of the [`Symmetries`], all equally likely. So every secret
//! of a kind takes the same number of guesses on average.

mod symmetries;
mod verify;

pub use num_rational;
pub use symmetries::Symmetries;
pub(crate) use verify::check_mix;

use crate::{Code, Rules, Status, Tree};

/// An exact number, always in lowest terms. It displays as `560/129`, or as `3` when it is whole.
///
/// It is a type of [`num_rational`], which is re-exported here so that callers get the same
/// version. That version changes only with a major release of this crate.
pub type Fraction = num_rational::BigRational;

/// Both players' mixed strategies, and what each guarantees. [`verify`](Self::verify) checks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Equilibrium {
    /// The game.
    pub rules: Rules,
    /// What the guesser shuffles before a game.
    pub symmetries: Symmetries,
    /// The setter's mix. It lists every kind, even one that is never picked.
    pub setter: Vec<Kind>,
    /// The guesser's mix.
    pub guesser: Vec<MixedTree>,
    /// Against the setter's mix, no tree takes fewer guesses on average.
    pub lower: Fraction,
    /// Against the guesser's mix, no secret takes more guesses on average.
    pub upper: Fraction,
}

/// The secrets that the symmetries turn into each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// One of them.
    pub example: Code,
    /// How many they are.
    pub secrets: u64,
    /// The chance that the setter picks one of them.
    pub probability: Fraction,
}

/// A tree in a guesser's mix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MixedTree {
    /// The strategy, before the shuffle.
    pub tree: Tree,
    /// The chance that the guesser plays it.
    pub probability: Fraction,
}

/// What a replay of the guesser's mix finds. Kinds and trees are in the order of the mixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payoffs {
    /// For each kind, the guesses that it takes on average against the guesser's mix.
    pub of_kinds: Vec<Fraction>,
    /// For each tree, the guesses that it takes on average against the setter's mix.
    pub of_trees: Vec<Fraction>,
    /// For each tree, its longest game.
    pub worst: Vec<u32>,
}

impl Equilibrium {
    /// The secrets of a kind, its example first. The equilibrium must come from the solver, or
    /// have passed [`verify`](Self::verify).
    pub fn members(&self, kind: &Kind) -> Vec<Code> {
        self.symmetries.orbit(kind.example).collect()
    }

    /// `Optimal` when the bounds meet, at the value of the game, and else `Bounded`.
    pub fn status(&self) -> Status {
        if self.lower == self.upper { Status::Optimal } else { Status::Bounded }
    }
}
