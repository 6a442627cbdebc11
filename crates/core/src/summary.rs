//! What is asked of a tree, and what is claimed of it.

use serde::{Deserialize, Serialize};

use crate::keyword::keywords;
use crate::rules::Rules;
use crate::stats::Stats;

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
            Self::Last => Some(stats.at_worst()),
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
    #[doc(hidden)]
    pub fn new(objective: Objective) -> Self {
        Self { objective, value: None, bound: None, worst_bound: None, rival: Vec::new() }
    }
}

impl Summary {
    /// The summary of a search that gave no tree.
    #[doc(hidden)]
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
