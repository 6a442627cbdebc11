//! An objective in the search's terms: which prices it has, and which of two trees is better.

use numball_core::{Objective, Stats, Tree};

use crate::error::Error;
use crate::game::Game;
use crate::question::Question;
use crate::search::{Cost, INFEASIBLE, Prices};

/// A checked question for the exact search.
#[derive(Clone)]
pub(crate) struct Aim {
    pub objective: Objective,
    /// The cap, if a tree could break it.
    pub cap: Option<u32>,
    /// For `within`, the guesses that count.
    counted: u32,
    rival: Vec<u64>,
    weight: u64,
}

impl Aim {
    pub fn new(game: &Game, question: &Question) -> Result<Self, Error> {
        let Question { objective, max_guesses, ref rival, .. } = *question;
        let refuse = |cause: &str| Err(Error::Question(cause.to_owned()));
        let weight = game.weight_of(&game.secrets);
        let games: u128 = rival.iter().map(|&games| u128::from(games)).sum();
        let is_race = objective == Objective::Race;
        if objective == Objective::Within && max_guesses.is_none() {
            return refuse(
                "the objective `within` needs --max-guesses: the number of guesses that count",
            );
        }
        if is_race && games == 0 {
            return refuse("the objective `race` needs a --rival with at least one game");
        }
        // Costs, and sums of a few of them, must fit in 64 bits.
        let dearest = if is_race { 2 * games } else { Tree::MAX_DEPTH as u128 };
        if dearest.saturating_mul(weight.max(1).into()) >= 1 << 61 {
            return refuse(
                "the weights, or the rival's games, are too large to sum; scale them down",
            );
        }
        let longest = Tree::MAX_DEPTH as u32;
        Ok(Self {
            objective,
            cap: max_guesses.filter(|&cap| cap < longest && objective != Objective::Within),
            counted: max_guesses.unwrap_or(0).min(longest),
            rival: if is_race { rival.clone() } else { Vec::new() },
            weight,
        })
    }

    /// Whether the shortest longest game comes before all else.
    pub fn is_depth_first(&self) -> bool {
        matches!(self.objective, Objective::Worst | Objective::Depth | Objective::Last)
    }

    /// The prices. Where depth comes first, they compare trees of at most `depth`.
    pub fn prices(&self, depth: u32) -> Prices {
        match self.objective {
            Objective::Worst => Prices::total(Some(depth)),
            Objective::Depth => Prices::free(depth),
            Objective::Last => Prices::beyond(depth.saturating_sub(1), Some(depth)),
            Objective::Within => Prices::beyond(self.counted, None),
            Objective::Race => Prices::race(&self.rival, self.cap),
            _ => Prices::total(self.cap),
        }
    }

    /// The objective's value for a tree of this cost and depth.
    pub fn value(&self, cost: Cost, depth: u32) -> u64 {
        match self.objective {
            Objective::Depth => depth.into(),
            Objective::Within => self.weight - cost,
            Objective::Race => 2 * self.rival.iter().sum::<u64>() * self.weight - cost,
            _ => cost,
        }
    }

    /// Better trees sort first. `None` for one that breaks the cap.
    pub fn merit(&self, stats: &Stats) -> Option<(u32, Cost, u64)> {
        let depth = if self.is_depth_first() { stats.worst() } else { 0 };
        let merit = (depth, cost(&self.prices(depth), stats), stats.total);
        self.cap.is_none_or(|cap| stats.worst() <= cap).then_some(merit)
    }
}

/// What a replayed tree costs.
pub(crate) fn cost(prices: &Prices, stats: &Stats) -> Cost {
    if prices.cap().is_some_and(|cap| stats.worst() > cap) {
        return INFEASIBLE;
    }
    (0..stats.worst()).map(|depth| prices.charge(depth, stats.weight - stats.within(depth))).sum()
}
