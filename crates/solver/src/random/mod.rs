//! The player who guesses any candidate, each as likely as the others: a stand-in for a person.
//!
//! A candidate may be played under every guess rule, so only the candidates matter here.

mod exact;
mod seeded;

use std::time::Duration;

use crate::game::{Game, Id};
use crate::monitor::{Monitor, Watch};
use crate::solver::Solver;

/// What a player who guesses any candidate can expect, as [`Stats`](numball_core::Stats) tells it
/// of a tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomPlay {
    /// Guesses summed over the secrets, each as often as it weighs.
    pub total: f64,
    /// The total over the weight of the secrets.
    pub average: f64,
    /// How many secrets take 1, 2, ... guesses. It ends with the longest game that can happen, or
    /// for a sample the longest that did.
    pub histogram: Vec<f64>,
    /// The share of the weight that takes at most 1, 2, ... guesses.
    pub within: Vec<f64>,
    /// `None` when the figures are exact, but for the rounding of floats.
    pub sample: Option<Sample>,
}

/// The games that an estimate rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The seed of the random choices.
    pub seed: u64,
    /// How many times each secret was played.
    pub rounds: u64,
    /// The standard error of the average. One round does not tell it.
    pub standard_error: Option<f64>,
}

impl Solver {
    /// Plays the player who guesses any candidate: exactly if the positions that can arise are few
    /// enough, and else in games drawn from `seed`. The figures do not depend on the machine or the
    /// threads. When it is stopped early, it gives the rounds so far, of which there is at least one.
    pub fn play_randomly(
        &self,
        seed: u64,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> RandomPlay {
        let game = &self.game;
        let (lengths, sample) = Watch::run(&self.pool, time_limit, monitor, |watch| {
            if self.is_over() {
                return (Lengths::default(), None);
            }
            match exact::lengths(game, self.spare_memory, &watch.control) {
                Some(lengths) => (lengths, None),
                None => {
                    let (lengths, sample) = seeded::lengths(game, seed, &watch.control);
                    (lengths, Some(sample))
                }
            }
        });
        let weight = game.weight_of(&game.secrets).max(1) as f64;
        let played = lengths.0.get(1..).unwrap_or_default();
        // Counted from the end, so that the last share is exactly 1.
        let beyond = |guesses: usize| played[guesses..].iter().map(|mass| mass.weight).sum::<f64>();
        RandomPlay {
            total: lengths.total(),
            average: lengths.total() / weight,
            histogram: played.iter().map(|mass| mass.secrets).collect(),
            within: (1..=played.len()).map(|n| (1.0 - beyond(n) / weight).max(0.0)).collect(),
            sample,
        }
    }
}

/// Some secrets, counted and weighed.
#[derive(Clone, Copy, Default)]
struct Mass {
    secrets: f64,
    weight: f64,
}

/// The secrets that take 0, 1, ... guesses.
#[derive(Clone, Default)]
struct Lengths(Vec<Mass>);

impl Lengths {
    fn add(&mut self, guesses: usize, mass: Mass) {
        if self.0.len() <= guesses {
            self.0.resize(guesses + 1, Mass::default());
        }
        self.0[guesses].secrets += mass.secrets;
        self.0[guesses].weight += mass.weight;
    }

    fn add_secret(&mut self, game: &Game, guesses: usize, secret: Id) {
        self.add(guesses, Mass { secrets: 1.0, weight: game.weight(secret) as f64 });
    }

    /// Adds the only candidate that is left after `guesses`.
    fn add_last(&mut self, game: &Game, guesses: usize, secret: Id) {
        self.add_secret(game, guesses + usize::from(game.must_hit()), secret);
    }

    /// Adds the games of `other`, each longer by `guesses`.
    fn add_all(&mut self, guesses: usize, other: &Self) {
        (guesses..).zip(&other.0).for_each(|(length, &mass)| self.add(length, mass));
    }

    fn divided_by(mut self, ways: usize) -> Self {
        for mass in &mut self.0 {
            mass.secrets /= ways as f64;
            mass.weight /= ways as f64;
        }
        self
    }

    fn total(&self) -> f64 {
        (0..).zip(&self.0).fold(0.0, |sum, (guesses, mass)| sum + f64::from(guesses) * mass.weight)
    }
}

#[cfg(test)]
mod tests;
