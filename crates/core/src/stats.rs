//! The figures that a replay finds.

use crate::code::Code;
use crate::ties::Ties;

/// How many guesses a tree needs, as found by playing it against every secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    /// How many secrets were played.
    pub secrets: u64,
    /// Their weights, summed.
    pub weight: u64,
    /// The number of guesses for each secret, times its weight, summed over the secrets.
    pub total: u64,
    /// How many secrets take 1, 2, ... guesses.
    pub histogram: Vec<u64>,
    /// The guess at the root.
    pub first_guess: Option<Code>,
    /// What the games cost, if guesses have costs.
    pub costs: Option<Costs>,
    /// The weight of the secrets that take 0, 1, ... guesses.
    pub(crate) weight_by_length: Vec<u64>,
    /// The longest game with lies, which the figures above leave out.
    worst_with_lies: u32,
}

/// What the games of a tree cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    /// The cost of each secret's game, times its weight, summed over the secrets.
    pub total: u64,
    /// The cost of the dearest game.
    pub worst: u64,
}

impl Stats {
    pub(crate) fn new(first_guess: Option<Code>) -> Self {
        let (histogram, weight_by_length) = (Vec::new(), vec![0]);
        Self {
            secrets: 0,
            weight: 0,
            total: 0,
            histogram,
            first_guess,
            costs: None,
            weight_by_length,
            worst_with_lies: 0,
        }
    }

    pub(crate) fn with_lies(self, worst_with_lies: u32) -> Self {
        Self { worst_with_lies, ..self }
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
        self.worst_with_lies.max(self.histogram.len() as u32)
    }

    /// The total divided by the weight; 0 when every secret weighs 0.
    pub fn average(&self) -> f64 {
        self.total as f64 / self.weight.max(1) as f64
    }

    /// The weight of the secrets that take at most `guesses`.
    pub fn within(&self, guesses: u32) -> u64 {
        self.weight_by_length.iter().take(guesses as usize + 1).sum()
    }

    /// The weight of the secrets that need the most guesses; 0 if the game is already over.
    pub(crate) fn at_worst(&self) -> u64 {
        self.weight_by_length[1..].last().copied().unwrap_or(0)
    }

    /// Compares each of our games with each of the rival's: 2 points if ours is shorter, and
    /// those of `ties` if it is as long. `None` on overflow.
    pub(crate) fn points(&self, rival: &[u64], ties: Ties) -> Option<u64> {
        let mut points = 0u64;
        for (ours, &weight) in self.weight_by_length.iter().enumerate() {
            for (theirs, &games) in (1..).zip(rival) {
                let each = ties.score(ours, theirs);
                points = points.checked_add(weight.checked_mul(games)?.checked_mul(each)?)?;
            }
        }
        Some(points)
    }
}
