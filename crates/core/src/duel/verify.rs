//! Replays a duel, in exact fractions and with the plain scorer.

use num_traits::{One, Signed};

use super::{Duel, Replay, chance};
use crate::equilibrium::{Fraction, check_mix};
use crate::{Fault, Stats};

impl Duel {
    /// Confirms that both mixes are probabilities, that every tree finds every secret, and that no
    /// tree of either mix breaks a bound in either seat. Only a search can show that no other tree
    /// does, so this proves neither bound.
    ///
    /// # Errors
    /// At the first claim that fails.
    pub fn verify(&self) -> Result<Replay, Fault> {
        self.verify_by(|seat, index| self.mixes[seat][index].tree.replay(&self.rules, &[]))
    }

    /// As [`verify`](Self::verify), where `replay` gives the figures of a tree by its seat and its
    /// place in that mix. It is for the solver: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn verify_by(
        &self,
        replay: impl Fn(usize, usize) -> Result<Stats, Fault>,
    ) -> Result<Replay, Fault> {
        let Self { lower, upper, ties, .. } = self;
        if lower.is_negative() || *upper > Fraction::one() {
            return Err(Fault::new(
                None,
                format!("the bounds {lower} and {upper} are not both chances"),
            ));
        }
        let stats = [self.figures(0, &replay)?, self.figures(1, &replay)?];
        if stats[0][0].weight == 0 {
            return Err(Fault::new(None, "every secret weighs 0, so none can be drawn"));
        }
        let mean = |seat: usize, of: &dyn Fn(&Stats) -> Fraction| -> Fraction {
            self.mixes[seat]
                .iter()
                .zip(&stats[seat])
                .map(|(own, stats)| &own.probability * of(stats))
                .sum()
        };
        let as_first = |tree: &Stats| mean(1, &|other| chance(tree, other, *ties));
        for (player, trees) in Self::PLAYERS.iter().zip(&stats) {
            for (number, tree) in (1..).zip(trees) {
                let (least, most) = (mean(0, &|other| chance(other, tree, *ties)), as_first(tree));
                let broken = if least < *lower {
                    format!("holds the first mix to {least}, below the bound {lower}")
                } else if most > *upper {
                    format!("wins {most} against the second mix, above the bound {upper}")
                } else {
                    continue;
                };
                return Err(Fault::new(None, format!("the {player}'s tree {number} {broken}")));
            }
        }
        Ok(Replay { chance: mean(0, &as_first), stats })
    }

    /// The figures of one player's trees, of which there is at least one.
    fn figures(
        &self,
        seat: usize,
        replay: impl Fn(usize, usize) -> Result<Stats, Fault>,
    ) -> Result<Vec<Stats>, Fault> {
        let (player, mix) = (Self::PLAYERS[seat], &self.mixes[seat]);
        check_mix(player, mix.iter().map(|mixed| &mixed.probability))?;
        (0..mix.len())
            .map(|index| replay(seat, index).map_err(|fault| fault.in_mix(player, index + 1)))
            .collect()
    }
}
