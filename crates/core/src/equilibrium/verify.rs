//! Checks an equilibrium, in exact fractions and with the plain scorer.

use std::collections::HashSet;

use num_traits::{One, Signed, Zero};

use super::{Equilibrium, Fraction, Payoffs};
use crate::work::Pace;
use crate::{Code, Fault, Stop, Tree, WorkError};

impl Equilibrium {
    /// Proves the guesser's side: the kinds are the orbits of true symmetries, both mixes are
    /// probabilities, every tree finds every secret, and the hardest secret takes `upper` guesses.
    /// Of the setter's side it can check only that none of these trees takes less than `lower`.
    ///
    /// # Errors
    /// At the first claim that fails, when it is stopped, or when the formula fails.
    pub fn verify(&self, stop: Stop) -> Result<Payoffs, WorkError> {
        if self.rules.is_weighted() {
            return Err(
                fault("the rules have weights, which are for the setter to choose".into()).into()
            );
        }
        check_mix("setter", self.setter.iter().map(|kind| &kind.probability))?;
        check_mix("guesser", self.guesser.iter().map(|mixed| &mixed.probability))?;
        self.symmetries.check(&self.rules, &Pace::of(&self.rules, stop))?;
        let orbits = self.orbits(&Pace::quick(stop))?;
        let replays = (1..).zip(&self.guesser).map(|(number, mixed)| {
            let replay = self.replay(&mixed.tree, &orbits, stop);
            replay.map_err(|error| error.map_fault(|fault| fault.in_tree(number)))
        });
        self.payoffs(&replays.collect::<Result<Vec<_>, _>>()?, stop)
    }

    /// The last step of [`verify`](Self::verify), given each tree's total for each kind, and its
    /// longest game.
    ///
    /// # Errors
    /// When a bound is wrong, or it is stopped.
    pub fn payoffs(&self, replays: &[(Vec<u64>, u32)], stop: Stop) -> Result<Payoffs, WorkError> {
        let pace = Pace::slow(stop);
        let of_kinds = vec![Fraction::zero(); self.setter.len()];
        let mut payoffs = Payoffs { of_kinds, of_trees: Vec::new(), worst: Vec::new() };
        for (mixed, (totals, worst)) in self.guesser.iter().zip(replays) {
            let mut of_tree = Fraction::zero();
            for ((&total, kind), sum) in totals.iter().zip(&self.setter).zip(&mut payoffs.of_kinds)
            {
                pace.step()?;
                let average = Fraction::new(total.into(), kind.secrets.into());
                *sum += &mixed.probability * &average;
                of_tree += &kind.probability * average;
            }
            payoffs.of_trees.push(of_tree);
            payoffs.worst.push(*worst);
        }
        self.check_bounds(&payoffs)?;
        Ok(payoffs)
    }

    /// The secrets of each kind. Every secret is in just one.
    fn orbits(&self, pace: &Pace) -> Result<Vec<Vec<Code>>, WorkError> {
        let (mut orbits, mut seen) = (Vec::new(), HashSet::new());
        for kind in &self.setter {
            if !self.rules.is_secret(&kind.example) {
                return Err(fault("the example of a kind is not a secret".into()).into());
            }
            if seen.contains(&kind.example) {
                return Err(self.blame(&kind.example, "its kind is listed twice".into()).into());
            }
            let mut orbit = Vec::new();
            for secret in self.symmetries.orbit(kind.example) {
                pace.step()?;
                seen.insert(secret);
                orbit.push(secret);
            }
            if orbit.len() as u64 != kind.secrets {
                let cause = format!("its kind has {} secrets, not {}", orbit.len(), kind.secrets);
                return Err(self.blame(&kind.example, cause).into());
            }
            orbits.push(orbit);
        }
        match pace.find(self.rules.secrets(), |secret| !seen.contains(secret))? {
            Some(secret) => Err(self.blame(&secret, "its kind is not listed".into()).into()),
            None => Ok(orbits),
        }
    }

    /// A tree's total for each kind, and its longest game.
    fn replay(
        &self,
        tree: &Tree,
        orbits: &[Vec<Code>],
        stop: Stop,
    ) -> Result<(Vec<u64>, u32), WorkError> {
        let (mut totals, mut worst) = (Vec::new(), 0);
        for orbit in orbits {
            let lengths = tree.lengths(&self.rules, &[], orbit, stop)?;
            totals.push(lengths.iter().map(|&length| length as u64).sum());
            worst = lengths.into_iter().fold(worst, usize::max);
        }
        Ok((totals, worst as u32))
    }

    fn check_bounds(&self, payoffs: &Payoffs) -> Result<(), Fault> {
        let Self { lower, upper, .. } = self;
        let hardest = payoffs.of_kinds.iter().zip(&self.setter).max_by_key(|(takes, _)| *takes);
        if let Some((takes, kind)) = hardest.filter(|(takes, _)| *takes != upper) {
            let cause = format!("it is the hardest, and takes {takes} on average, not {upper}");
            return Err(self.blame(&kind.example, cause));
        }
        match (1..).zip(&payoffs.of_trees).find(|(_, takes)| *takes < lower) {
            Some((number, takes)) => Err(fault(format!(
                "tree {number} takes {takes} against the setter's mix, below the bound {lower}"
            ))),
            None => Ok(()),
        }
    }

    fn blame(&self, secret: &Code, cause: String) -> Fault {
        Fault::new(Some(self.rules.spell(secret)), cause)
    }
}

pub(crate) fn check_mix<'a>(
    player: &str,
    probabilities: impl Iterator<Item = &'a Fraction> + Clone,
) -> Result<(), Fault> {
    if let Some(negative) = probabilities.clone().find(|own| own.is_negative()) {
        return Err(fault(format!("the {player}'s mix has the negative probability {negative}")));
    }
    match probabilities.sum::<Fraction>() {
        sum if sum.is_one() => Ok(()),
        sum => Err(fault(format!("the {player}'s probabilities sum to {sum}, not 1"))),
    }
}

fn fault(cause: String) -> Fault {
    Fault::new(None, cause)
}
