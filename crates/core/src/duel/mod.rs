//! Mixed strategies for two players who guess each other's secret in turn.
//!
//! The first to finish wins. Both secrets are drawn evenly, or by weight. Before the game each
//! player draws a tree from a mix, and then follows it: neither adapts to the other's progress. So
//! a tree matters only by how often it takes each number of guesses.

mod verify;

use num_bigint::BigInt;

use crate::equilibrium::{Fraction, MixedTree};
use crate::{Rules, Stats, Status, Ties};

/// Both players' mixes, and what each guarantees. [`verify`](Self::verify) replays them.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    /// The game, which is the same for both.
    pub rules: Rules,
    /// Who wins when both take as many guesses.
    pub ties: Ties,
    /// The first player's mix, and the second's.
    pub mixes: [Vec<MixedTree>; 2],
    /// With the first mix, the first player's chance is at least this against any tree.
    pub lower: Fraction,
    /// Against the second mix, the first player's chance is at most this with any tree.
    pub upper: Fraction,
}

/// What a replay of both mixes finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The first player's chance when the two mixes meet.
    pub chance: Fraction,
    /// The figures of each tree, in the order of the mixes.
    pub stats: [Vec<Stats>; 2],
}

impl Duel {
    /// What the two players are called.
    pub const PLAYERS: [&str; 2] = ["first player", "second player"];

    /// The first player's chance when both play their best, if the bounds meet.
    pub fn value(&self) -> Option<&Fraction> {
        (self.lower == self.upper).then_some(&self.lower)
    }

    /// `Optimal` when the bounds meet, and else `Bounded`.
    pub fn status(&self) -> Status {
        if self.value().is_some() { Status::Optimal } else { Status::Bounded }
    }
}

/// The chance that the tree with the figures `first` beats the one with `second`. A split tie is
/// half a win. It is 0 if every secret weighs 0.
pub fn chance(first: &Stats, second: &Stats, ties: Ties) -> Fraction {
    let mut points = BigInt::ZERO;
    for (own, &own_weight) in first.weight_by_length.iter().enumerate() {
        let against = |(other, &weight): (usize, &u64)| {
            u128::from(weight) * u128::from(ties.score(own, other))
        };
        let each: u128 = second.weight_by_length.iter().enumerate().map(against).sum();
        points += BigInt::from(each) * own_weight;
    }
    Fraction::new(points, BigInt::from(first.weight.max(1)) * second.weight.max(1) * 2u8)
}
