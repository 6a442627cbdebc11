//! The figures that a replay finds.

use crate::code::Code;

/// What a replay finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many secrets were played.
    pub secrets: u64,
    /// Their weights, summed.
    pub weight: u64,
    /// Guesses summed over the secrets, each as often as it weighs.
    pub total: u64,
    /// How many secrets take 1, 2, ... guesses.
    pub histogram: Vec<u64>,
    /// The guess at the root.
    pub first_guess: Option<Code>,
    /// The weight of the secrets that take 0, 1, ... guesses.
    weight_by_length: Vec<u64>,
}

impl Stats {
    pub(crate) fn new(first_guess: Option<Code>) -> Self {
        let (histogram, weight_by_length) = (Vec::new(), vec![0]);
        Self { secrets: 0, weight: 0, total: 0, histogram, first_guess, weight_by_length }
    }

    pub(crate) fn record(&mut self, guesses: usize, weight: u64) {
        if guesses > self.histogram.len() {
            self.histogram.resize(guesses, 0);
            self.weight_by_length.resize(guesses + 1, 0);
        }
        if guesses > 0 {
            self.histogram[guesses - 1] += 1;
        }
        self.weight_by_length[guesses] += weight;
        self.secrets += 1;
        self.weight += weight;
        self.total += weight * guesses as u64;
    }

    /// The length of the longest game.
    pub fn worst(&self) -> u32 {
        self.histogram.len() as u32
    }

    /// The total over the weight; 0 when every secret weighs 0.
    pub fn average(&self) -> f64 {
        self.total as f64 / self.weight.max(1) as f64
    }

    /// The weight of the secrets that take at most `guesses`.
    pub fn within(&self, guesses: u32) -> u64 {
        self.weight_by_length.iter().take(guesses as usize + 1).sum()
    }

    /// The weight of the secrets that take the longest. A game that is over has no last guess.
    pub(crate) fn at_worst(&self) -> u64 {
        self.weight_by_length[1..].last().copied().unwrap_or(0)
    }

    /// Each of our games against each of the rival's: 2 for a shorter one, 1 for an equal one.
    pub(crate) fn points(&self, rival: &[u64]) -> Option<u64> {
        let mut points = 0u64;
        for (ours, &weight) in self.weight_by_length.iter().enumerate() {
            for (theirs, &games) in (1..).zip(rival) {
                let each = u64::from(ours <= theirs) + u64::from(ours < theirs);
                points = points.checked_add(weight.checked_mul(games)?.checked_mul(each)?)?;
            }
        }
        Some(points)
    }
}
