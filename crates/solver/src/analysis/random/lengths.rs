//! How many secrets take each number of guesses.

use crate::engine::{Id, NumberedGame};

/// Some secrets, counted and weighed.
#[derive(Clone, Copy, Default)]
pub(super) struct Mass {
    pub secrets: f64,
    pub weight: f64,
}

/// The secrets that take 0, 1, ... guesses.
#[derive(Clone, Default)]
pub(super) struct Lengths(pub Vec<Mass>);

impl Lengths {
    pub fn add(&mut self, guesses: usize, mass: Mass) {
        if self.0.len() <= guesses {
            self.0.resize(guesses + 1, Mass::default());
        }
        self.0[guesses].secrets += mass.secrets;
        self.0[guesses].weight += mass.weight;
    }

    pub fn add_secret(&mut self, game: &NumberedGame, guesses: usize, secret: Id) {
        self.add(guesses, Mass { secrets: 1.0, weight: game.weights.of(secret) as f64 });
    }

    /// Adds the only candidate that is left after `guesses`.
    pub fn add_last(&mut self, game: &NumberedGame, guesses: usize, secret: Id) {
        self.add_secret(game, guesses + usize::from(game.must_hit), secret);
    }

    /// Adds the games of `other`, each longer by `guesses`.
    pub fn add_all(&mut self, guesses: usize, other: &Self) {
        (guesses..).zip(&other.0).for_each(|(length, &mass)| self.add(length, mass));
    }

    pub fn divided_by(mut self, ways: usize) -> Self {
        for mass in &mut self.0 {
            mass.secrets /= ways as f64;
            mass.weight /= ways as f64;
        }
        self
    }

    pub fn total(&self) -> f64 {
        (0..).zip(&self.0).fold(0.0, |sum, (guesses, mass)| sum + f64::from(guesses) * mass.weight)
    }
}
