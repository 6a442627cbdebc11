//! What each guess costs, and what that makes of a bound on the number of guesses.

use super::span::Span;
use crate::engine::{Cost, INFEASIBLE, Id, Weights};
use crate::instance::Instance;

/// What makes one tree better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// The cost of the dearest game.
    Worst,
    /// The cost of each secret's game times its weight, summed.
    Total,
}

/// In a game with no costs, each is 1.
pub(super) struct Costs {
    each: Vec<Cost>,
    /// All guesses, the cheapest first.
    pub rising: Vec<Id>,
    pub cheapest: Cost,
    pub dearest: Cost,
}

impl Costs {
    pub fn new(instance: &Instance) -> Self {
        let guesses = &instance.codes()[..instance.game.backend.guesses()];
        let each = Vec::from_iter(guesses.iter().map(|guess| instance.rules.cost(guess)));
        let mut rising = Vec::from_iter(0..each.len() as Id);
        rising.sort_by_key(|&guess| each[guess as usize]);
        let [cheapest, dearest] = [0, each.len() - 1].map(|rank| each[rising[rank] as usize]);
        Self { each, rising, cheapest, dearest }
    }

    pub fn of(&self, guess: Id) -> Cost {
        self.each[guess as usize]
    }

    pub fn are_even(&self) -> bool {
        self.cheapest == self.dearest
    }

    /// The cost of so many `guesses`. No guess that is of use costs less than `cheapest`, but the last of each
    /// game is its secret, if that is one of those `to_hit`.
    pub fn price(
        &self,
        guesses: Span,
        (measure, cheapest): (Measure, Cost),
        to_hit: &[Id],
        weights: &Weights,
    ) -> Span {
        let (mut low, mut high) = (times(cheapest, guesses.low), times(self.dearest, guesses.high));
        if self.are_even() || to_hit.is_empty() {
            return Span { low, high };
        }
        let extras = to_hit.iter().map(|&secret| (secret, self.of(secret) - cheapest));
        low = match measure {
            Measure::Total => extras
                .map(|(secret, extra)| weights.of(secret) * extra)
                .fold(low, Cost::saturating_add),
            Measure::Worst => {
                let (least, most) = extras.fold((INFEASIBLE, 0), |(least, most), (_, extra)| {
                    (extra.min(least), extra.max(most))
                });
                low.saturating_add(least).max(cheapest + most)
            }
        };
        if to_hit.len() == 1 && guesses.low == guesses.high {
            high = low;
        }
        Span { low, high }
    }
}

/// A multiple of a value. Even games that count for nothing must keep the cap.
pub(super) fn times(factor: u64, value: Cost) -> Cost {
    if value == INFEASIBLE { INFEASIBLE } else { value.saturating_mul(factor) }
}
