//! An objective in the search's terms: which prices it has, and which of two trees is better.

use numball_core::{Objective, Ties, Tree};

use super::played::Played;
use crate::engine::{Cost, NumberedGame, Prices};
use crate::error::{Error, QuestionError};
use crate::heuristic::Greedy;
use crate::question::Question;

/// Costs stay below this, so that sums of a few of them fit in 64 bits.
const MAX_COST: Cost = 1 << 61;

/// An objective, with all that it needs.
#[derive(Clone)]
enum Wanted {
    Worst,
    Depth,
    Last,
    Average,
    /// The guesses that count.
    Within(u32),
    /// How many of the rival's games take 1, 2, ... guesses, and who wins a tie.
    Race(Vec<u64>, Ties),
}

/// A checked question for the exact search.
#[derive(Clone)]
pub(crate) struct Aim {
    wanted: Wanted,
    /// The cap, if a tree could break it.
    pub cap: Option<u32>,
    weight: u64,
}

impl Aim {
    pub fn new(game: &NumberedGame, question: &Question) -> Result<Self, Error> {
        let Question { objective, max_guesses, ref rival, .. } = *question;
        let weight = game.weights.sum(game.secrets());
        let games: u128 = rival.iter().map(|&games| u128::from(games)).sum();
        let is_race = objective == Objective::Race;
        if objective == Objective::Within && max_guesses.is_none() {
            return Err(QuestionError::WithinNeedsLimit.into());
        }
        if is_race && games == 0 {
            return Err(QuestionError::RaceNeedsRival.into());
        }
        let highest = if is_race { 2 * games } else { Tree::MAX_DEPTH as u128 };
        if highest.saturating_mul(weight.max(1).into()) >= MAX_COST.into() {
            return Err(QuestionError::SumTooLarge.into());
        }
        let longest = Tree::MAX_DEPTH as u32;
        let wanted = match objective {
            Objective::Worst => Wanted::Worst,
            Objective::Depth => Wanted::Depth,
            Objective::Last => Wanted::Last,
            Objective::Average => Wanted::Average,
            Objective::Within => Wanted::Within(max_guesses.unwrap_or(0).min(longest)),
            Objective::Race => Wanted::Race(rival.clone(), question.ties),
        };
        let cap = max_guesses.filter(|&cap| cap < longest && objective != Objective::Within);
        Ok(Self { wanted, cap, weight })
    }

    /// The most games that a rival may have. At least 1, even if the weights leave no room for it.
    pub fn most_rival_games(game: &NumberedGame) -> u64 {
        ((MAX_COST - 1) / 2 / game.weights.sum(game.secrets()).max(1)).max(1)
    }

    /// Whether the fewest guesses in the worst case come before all else.
    pub fn is_depth_first(&self) -> bool {
        match self.wanted {
            Wanted::Worst | Wanted::Depth | Wanted::Last => true,
            Wanted::Average | Wanted::Within(_) | Wanted::Race(..) => false,
        }
    }

    /// Whether nothing but the worst case matters.
    pub fn is_depth_alone(&self) -> bool {
        matches!(self.wanted, Wanted::Depth)
    }

    /// The heuristics whose trees the search starts from, the most promising first.
    pub fn heuristics(&self) -> [Greedy<'static>; 4] {
        use Greedy::{Entropy, ExpectedSize, Minimax, MostParts};
        match self.is_depth_first() || self.cap.is_some() {
            true => [Minimax, Entropy, ExpectedSize, MostParts],
            false => [MostParts, Entropy, ExpectedSize, Minimax],
        }
    }

    /// The prices. Where depth comes first, they compare trees of at most `depth`.
    pub fn prices(&self, depth: u32) -> Prices {
        match &self.wanted {
            Wanted::Worst => Prices::total(Some(depth)),
            Wanted::Depth => Prices::free(depth),
            Wanted::Last => Prices::beyond(depth.saturating_sub(1), Some(depth)),
            Wanted::Average => Prices::total(self.cap),
            Wanted::Within(guesses) => Prices::beyond(*guesses, None),
            Wanted::Race(rival, ties) => Prices::race(rival, ties.points(), self.cap),
        }
    }

    /// The objective's value for a tree of this cost and depth.
    pub fn value(&self, cost: Cost, depth: u32) -> u64 {
        match &self.wanted {
            Wanted::Worst | Wanted::Last | Wanted::Average => cost,
            Wanted::Depth => depth.into(),
            Wanted::Within(_) => self.weight - cost,
            Wanted::Race(rival, _) => 2 * rival.iter().sum::<u64>() * self.weight - cost,
        }
    }

    /// The cost of a tree with this value. It says nothing if only the depth matters.
    pub fn cost(&self, value: u64) -> Cost {
        // Where more is better, each is what the other lacks of full marks.
        self.value(value, 0)
    }

    /// Better trees sort first. `None` for one that breaks the cap.
    pub fn merit(&self, played: &Played) -> Option<(u32, Cost, u64)> {
        let stats = &played.stats;
        let depth = if self.is_depth_first() { stats.worst() } else { 0 };
        let merit = (depth, played.cost(&self.prices(depth)), stats.total);
        self.cap.is_none_or(|cap| stats.worst() <= cap).then_some(merit)
    }
}
