//! The trees found so far, which both players may use, and their best mixes.
//!
//! A *seat* is 0 for the first player and 1 for the second.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use numball_core::duel::chance;
use numball_core::equilibrium::{Fraction, MixedTree};
use numball_core::{NEVER, Stats, Ties};

use crate::anytime::Played;
use crate::games::likeliest_first;
use crate::games::tableau::Tableau;

/// Trees by their numbers in the pool, each with its probability.
pub(super) type Mix = Vec<(usize, Fraction)>;

pub(super) struct Pool {
    pub trees: Vec<Played>,
    ties: Ties,
    /// For each seat, a best mix if both players have only these trees.
    pub mixes: [Mix; 2],
    /// For each seat, its chance when those mixes meet.
    pub values: [Fraction; 2],
}

/// The mix of one tree.
pub(super) fn pure(number: usize) -> Mix {
    vec![(number, Fraction::one())]
}

impl Pool {
    pub fn new(first: &Played, ties: Ties) -> Self {
        let mut pool =
            Self { trees: Vec::new(), ties, mixes: Default::default(), values: Default::default() };
        pool.add(first);
        pool
    }

    /// The rule for ties, as it reads when the player in `seat` is called the first.
    pub fn ties(&self, seat: usize) -> Ties {
        [self.ties, self.ties.reversed()][seat]
    }

    /// The chance of a tree in `seat` against the other player's `mix`.
    pub fn chance(&self, seat: usize, tree: &Stats, mix: &Mix) -> Fraction {
        let against = |other: usize| chance(tree, &self.trees[other].stats, self.ties(seat));
        mix.iter().map(|(other, share)| share * against(*other)).sum()
    }

    /// The best of these trees in `seat` against `mix`, with its chance.
    pub fn best(&self, seat: usize, mix: &Mix) -> (&Played, Fraction) {
        let chances = self.trees.iter().map(|own| (own, self.chance(seat, &own.stats, mix)));
        chances.max_by(|a, b| a.1.cmp(&b.1)).expect("there is a first tree")
    }

    /// Adds a tree, unless one with the same lengths is there. Returns the number of either.
    pub fn add(&mut self, played: &Played) -> usize {
        let is_alike = |own: &Played| {
            let mut lengths = 0..=own.stats.worst().max(played.stats.worst());
            lengths.all(|length| own.stats.within(length) == played.stats.within(length))
        };
        self.trees.iter().position(is_alike).unwrap_or_else(|| {
            self.trees.push(played.clone());
            self.solve();
            self.trees.len() - 1
        })
    }

    /// The second player is the tableau's player, and loses the first player's chance.
    fn solve(&mut self) {
        let size = BigInt::from(self.trees[0].stats.weight).pow(2) * 2u8;
        let totals = |second: &Played| {
            let total = |first: &Played| {
                (chance(&first.stats, &second.stats, self.ties) * &size).to_integer()
            };
            Vec::from_iter(self.trees.iter().map(total))
        };
        let mut tableau =
            Tableau::new(&vec![size.clone(); self.trees.len()], &totals(&self.trees[0]));
        self.trees[1..].iter().for_each(|tree| tableau.add(&totals(tree)));
        tableau.optimise(NEVER);

        let weights = tableau.weights();
        let all: BigInt = weights.iter().sum();
        let used = weights.into_iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        let first = used.map(|(number, weight)| (number, Fraction::new(weight, all.clone())));
        self.mixes = [first.collect(), tableau.mix().collect()];
        self.values = [tableau.value(), Fraction::one() - tableau.value()];
    }

    /// The trees of a mix with their figures, the likeliest first.
    pub fn spell_out(&self, mix: &Mix) -> (Vec<MixedTree>, Vec<Stats>) {
        let mixed = |(number, probability): (usize, _)| {
            let Played { tree, stats } = self.trees[number].clone();
            (MixedTree { tree, probability }, stats)
        };
        likeliest_first(mix.clone()).map(mixed).unzip()
    }
}
