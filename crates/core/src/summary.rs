//! The objectives of a search, and the summary of its result.

use serde::{Deserialize, Serialize};

use crate::keywords;
use crate::rules::Rules;
use crate::stats::Stats;
use crate::ties::Ties;

keywords! {
    /// What makes one tree better than another.
    Objective "objective" {
        /// The fewest guesses in the worst case, and then on average.
        Worst = "worst",
        /// The fewest guesses in the worst case; with costs, the least cost.
        Depth = "depth",
        /// The fewest guesses on average, which is the least total over all secrets; with costs, the
        /// least cost.
        Average = "average",
        /// The fewest guesses in the worst case, and then the fewest secrets that need that many.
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
    pub fn value(
        self,
        stats: &Stats,
        max_guesses: Option<u32>,
        rival: &[u64],
        ties: Ties,
    ) -> Option<u64> {
        match self {
            Self::Average => Some(stats.costs.map_or(stats.total, |own| own.total)),
            Self::Depth => Some(stats.costs.map_or(stats.worst().into(), |own| own.worst)),
            Self::Worst => Some(stats.total),
            Self::Last => Some(stats.at_worst()),
            Self::Within => max_guesses.map(|guesses| stats.within(guesses)),
            Self::Race => stats.points(rival, ties),
        }
    }
}

keywords! {
    /// How far a result is proved.
    Status "status" {
        /// No tree is better.
        Optimal = "optimal",
        /// A heuristic built the tree, and a better one may exist.
        Heuristic = "heuristic",
        /// The search stopped early, with the best tree so far.
        Bounded = "bounded",
        /// No tree stays within the limit on guesses.
        Infeasible = "infeasible",
        /// No tree within the limit on guesses was found, but one may exist.
        Unknown = "unknown",
    }
}

/// A result as it is printed and saved. The tree's figures are `None` when there is no tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many secrets fit the clues; with several boards, how many ways to choose them do.
    pub secrets: u64,
    /// The number of guesses for each secret, times its weight, summed over the secrets.
    pub total: Option<u64>,
    /// The length of the longest game.
    pub worst: Option<u32>,
    /// The total divided by the weight of the secrets.
    pub average: Option<f64>,
    /// How many secrets take 1, 2, ... guesses.
    pub histogram: Option<Vec<u64>>,
    /// With costs: the cost of each secret's game, times its weight, summed over the secrets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_cost: Option<u64>,
    /// With costs: the cost of the dearest game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worst_cost: Option<u64>,
    /// The guess at the root.
    pub first_guess: Option<String>,
    /// `optimal`, or a heuristic's name.
    pub strategy: String,
    /// How far the result is proved.
    pub status: Status,
    /// What the exact search was asked for, and what it proved.
    #[serde(flatten)]
    pub proof: Option<Proof>,
    /// The limit on the guesses in a game. For `within`, the guesses in which a win counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_guesses: Option<u32>,
    /// How many replies may be false. `worst` then counts every game, while `total`, `average` and
    /// `histogram` count those in which no further lie is told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lies: Option<usize>,
    /// The first guess, if it was fixed rather than chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed_first: Option<String>,
    /// All guesses that were fixed, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
}

/// The part of a [`Summary`] that only the exact search gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// For `race`, who wins when both take as many guesses.
    #[serde(default, skip_serializing_if = "Ties::is_split")]
    pub ties: Ties,
}

impl Proof {
    /// A question with nothing proved yet.
    pub fn new(objective: Objective) -> Self {
        Self {
            objective,
            value: None,
            bound: None,
            worst_bound: None,
            rival: Vec::new(),
            ties: Ties::Split,
        }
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
            total_cost: None,
            worst_cost: None,
            first_guess: None,
            strategy: strategy.to_owned(),
            status,
            proof: None,
            max_guesses: None,
            lies: None,
            fixed_first: None,
            opening: Vec::new(),
        }
    }

    /// The guesses that were fixed rather than chosen, however many they are.
    pub fn fixed_guesses(&self) -> &[String] {
        if self.opening.is_empty() { self.fixed_first.as_slice() } else { &self.opening }
    }

    /// The summary of a replayed tree.
    pub fn new(rules: &Rules, stats: &Stats, strategy: &str, status: Status) -> Self {
        Self {
            total: Some(stats.total),
            worst: Some(stats.worst()),
            average: Some(stats.average()),
            histogram: Some(stats.histogram.clone()),
            total_cost: stats.costs.map(|own| own.total),
            worst_cost: stats.costs.map(|own| own.worst),
            first_guess: stats.first_guess.map(|guess| rules.spell(&guess)),
            ..Self::without_tree(stats.secrets, strategy, status)
        }
    }
}
