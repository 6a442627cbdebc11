//! What a tree achieves, and what is claimed of it.

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::keyword::keywords;
use crate::rules::Rules;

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

    /// Each of our games against each of the rival's: 2 for a shorter one, 1 for an equal one.
    fn points(&self, rival: &[u64]) -> Option<u64> {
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

keywords! {
    /// What makes one tree better than another.
    Objective "objective" {
        /// The shortest longest game, and among those the least total.
        Worst = "worst",
        /// The shortest longest game.
        Depth = "depth",
        /// The least total.
        Average = "average",
        /// The shortest longest game, and among those the fewest secrets that need it.
        Last = "last",
        /// The most secrets found within a number of guesses.
        Within = "within",
        /// The most points against a rival's histogram.
        Race = "race",
    }
}

impl Objective {
    /// What a tree scores. `None` when `within` lacks its `max_guesses`, or the points of a race
    /// overflow.
    pub fn value(self, stats: &Stats, max_guesses: Option<u32>, rival: &[u64]) -> Option<u64> {
        match self {
            Self::Worst | Self::Average => Some(stats.total),
            Self::Depth => Some(stats.worst().into()),
            // A game that is already over has no last guess.
            Self::Last if stats.worst() == 0 => Some(0),
            Self::Last => stats.weight_by_length.last().copied(),
            Self::Within => max_guesses.map(|guesses| stats.within(guesses)),
            Self::Race => stats.points(rival),
        }
    }
}

keywords! {
    /// How far a result is proved.
    Status "status" {
        /// No tree is better.
        Optimal = "optimal",
        /// There is no claim.
        Heuristic = "heuristic",
        /// The search stopped early, with the best tree so far.
        Bounded = "bounded",
        /// No tree meets the cap.
        Infeasible = "infeasible",
        /// No tree that meets the cap was found, and none was ruled out.
        Unknown = "unknown",
    }
}

/// A result as it is printed and saved. The keys of the tree are `None` when there is no tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many secrets fit the clues.
    pub secrets: u64,
    /// Guesses summed over the secrets, each as often as it weighs.
    pub total: Option<u64>,
    /// The length of the longest game.
    pub worst: Option<u32>,
    /// The total over the weight of the secrets.
    pub average: Option<f64>,
    /// How many secrets take 1, 2, ... guesses.
    pub histogram: Option<Vec<u64>>,
    /// The guess at the root.
    pub first_guess: Option<String>,
    /// `optimal`, or a heuristic's name.
    pub strategy: String,
    /// How far the result is proved.
    pub status: Status,
    /// What the exact search was asked for, and what it proved.
    #[serde(flatten)]
    pub proof: Option<Proof>,
    /// The cap on a game's length, or the number of guesses that `within` speaks of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_guesses: Option<u32>,
    /// The first guess, if it was fixed rather than chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed_first: Option<String>,
}

/// The part of a [`Summary`] that only the exact search gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// What was asked for.
    pub objective: Objective,
    /// What the tree scores.
    pub value: Option<u64>,
    /// The best value still possible; for `worst` and `last`, among trees no deeper than this one.
    pub bound: Option<u64>,
    /// The least worst case still possible.
    pub worst_bound: Option<u32>,
    /// For `race`, how many of the rival's games take 1, 2, ... guesses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rival: Vec<u64>,
}

impl Proof {
    /// A question with nothing proved yet.
    pub fn new(objective: Objective) -> Self {
        Self { objective, value: None, bound: None, worst_bound: None, rival: Vec::new() }
    }
}

impl Summary {
    /// The summary of a search that gave no tree.
    pub fn without_tree(secrets: u64, strategy: &str, status: Status) -> Self {
        Self {
            secrets,
            total: None,
            worst: None,
            average: None,
            histogram: None,
            first_guess: None,
            strategy: strategy.to_owned(),
            status,
            proof: None,
            max_guesses: None,
            fixed_first: None,
        }
    }

    /// The summary of a replayed tree.
    pub fn new(rules: &Rules, stats: &Stats, strategy: &str, status: Status) -> Self {
        Self {
            total: Some(stats.total),
            worst: Some(stats.worst()),
            average: Some(stats.average()),
            histogram: Some(stats.histogram.clone()),
            first_guess: stats.first_guess.map(|guess| rules.spell(&guess)),
            ..Self::without_tree(stats.secrets, strategy, status)
        }
    }
}
