//! Replays a duel, in exact fractions and with the plain scorer.

use num_traits::{One, Signed};

use super::{Duel, Replay, chance};
use crate::equilibrium::{Fraction, MixedTree, check_mix};
use crate::work::Pace;
use crate::{Fault, Stats, Stop, WorkError};

impl Duel {
    /// Confirms that both mixes are probabilities, that every tree finds every secret, and that no
    /// tree of either mix breaks a bound in either seat. Only a search can show that no other tree
    /// does, so this proves neither bound.
    ///
    /// # Errors
    /// At the first claim that fails, when it is stopped, or when the formula fails.
    pub fn verify(&self, stop: Stop) -> Result<Replay, WorkError> {
        let mut stats = [Vec::new(), Vec::new()];
        for ((player, mix), stats) in Self::PLAYERS.iter().zip(&self.mixes).zip(&mut stats) {
            for (number, mixed) in (1..).zip(mix) {
                let replay = mixed.tree.replay(&self.rules, &[], 0, stop);
                stats.push(replay.map_err(|own| own.map_fault(|own| own.in_mix(player, number)))?);
            }
        }
        self.confirm(stats, stop)
    }

    /// The last step of [`verify`](Self::verify), given the figures of each tree in both mixes.
    ///
    /// # Errors
    /// At the first claim that fails, or when it is stopped.
    pub fn confirm(&self, stats: [Vec<Stats>; 2], stop: Stop) -> Result<Replay, WorkError> {
        let Self { lower, upper, ties, .. } = self;
        let refuse = |cause: String| Err(Fault::new(None, cause).into());
        if lower.is_negative() || *upper > Fraction::one() {
            return refuse(format!("the bounds {lower} and {upper} are not both chances"));
        }
        for (player, mix) in Self::PLAYERS.iter().zip(&self.mixes) {
            check_mix(player, mix.iter().map(|mixed| &mixed.probability))?;
        }
        if stats[0].iter().all(|own| own.weight == 0) {
            return refuse("every secret weighs 0, so none can be drawn".into());
        }
        let pace = Pace::slow(stop);
        type Chance<'a> = &'a dyn Fn(&Stats) -> Result<Fraction, WorkError>;
        let mean = |seat: usize, of: Chance| -> Result<Fraction, WorkError> {
            let share = |(own, stats): (&MixedTree, _)| {
                pace.step()?;
                Ok(&own.probability * of(stats)?)
            };
            self.mixes[seat].iter().zip(&stats[seat]).map(share).sum()
        };
        let as_first = |tree: &Stats| mean(1, &|other| Ok(chance(tree, other, *ties)));
        for (player, trees) in Self::PLAYERS.iter().zip(&stats) {
            for (number, tree) in (1..).zip(trees) {
                let least = mean(0, &|other| Ok(chance(other, tree, *ties)))?;
                let most = as_first(tree)?;
                let broken = if least < *lower {
                    format!("holds the first mix to {least}, below the bound {lower}")
                } else if most > *upper {
                    format!("wins {most} against the second mix, above the bound {upper}")
                } else {
                    continue;
                };
                return refuse(format!("the {player}'s tree {number} {broken}"));
            }
        }
        Ok(Replay { chance: mean(0, &as_first)?, stats })
    }
}
