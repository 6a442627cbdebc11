//! Strategies that look one guess ahead, at the sizes of the parts.

mod entropy;
mod grow;
mod shortlist;

pub(crate) use entropy::entropy_chords;
pub(crate) use grow::grow;

use crate::control::{Control, Stopped};
use crate::game::{Game, Id, Position};
use crate::kernel::{Mask, Splitter};
use crate::question::Strategy;
use crate::symmetry::unlike;

/// A way to pick a guess by how it splits the candidates.
///
/// The guess of the least cost is played. Ties go to a candidate, then to the lowest code. A guess
/// that tells nothing is never played.
pub trait Heuristic: Sync {
    /// The `strategy` of the summary.
    fn name(&self) -> &str;

    /// The cost of a guess with parts of these sizes, the largest first. The hit is a part of its
    /// own, and with weights a size is a sum of weights.
    fn cost(&self, parts: &[u64]) -> u128;
}

/// One of the heuristics.
#[derive(Clone, Copy)]
pub(crate) enum Rule<'a> {
    First,
    Minimax,
    Entropy,
    ExpectedSize,
    MostParts,
    Custom(&'a dyn Heuristic),
}

/// Guesses sort by this, the best first: the cost, whether it is no candidate, and the code.
type Rank = (u128, bool, Id);

impl Rule<'_> {
    /// `None` for the exact search.
    pub fn of(strategy: Strategy) -> Option<Self> {
        match strategy {
            Strategy::Optimal => None,
            Strategy::Minimax => Some(Self::Minimax),
            Strategy::Entropy => Some(Self::Entropy),
            Strategy::ExpectedSize => Some(Self::ExpectedSize),
            Strategy::MostParts => Some(Self::MostParts),
            Strategy::First => Some(Self::First),
        }
    }

    fn cost(self, parts: &mut [u64]) -> u128 {
        match self {
            Self::First => 0,
            Self::Minimax => parts.iter().copied().max().unwrap_or(0).into(),
            Self::Entropy => parts.iter().map(|&k| entropy::k_log_k(k)).sum(),
            Self::ExpectedSize => parts.iter().map(|&k| u128::from(k).pow(2)).sum(),
            Self::MostParts => u128::MAX - parts.len() as u128,
            Self::Custom(heuristic) => {
                parts.sort_unstable_by(|a, b| b.cmp(a));
                heuristic.cost(parts)
            }
        }
    }

    /// The guess to play where there are two candidates or more.
    fn choose(self, game: &Game, at: Position, control: &Control) -> Result<Id, Stopped> {
        let guesses = shortlist::shortlist(self, game, at, control)?;
        let mut best = (u128::MAX, true, Id::MAX);
        self.each_rank(game, at, &guesses, control, |rank| best = best.min(rank))?;
        Ok(best.2)
    }

    /// The `top` best guesses, one of each orbit, the best first.
    pub fn rank(
        self,
        game: &Game,
        at: Position,
        top: usize,
        control: &Control,
    ) -> Result<Vec<Id>, Stopped> {
        let guesses = match self {
            Self::First => Mask::of(game.deck.codes().len(), at.set.iter().copied()),
            _ => game.guesses(at).into_owned(),
        };
        let mut ranks = Vec::new();
        self.each_rank(game, at, &distinct(game, at, &guesses, control)?, control, |rank| {
            ranks.push(rank)
        })?;
        ranks.sort_unstable();
        Ok(ranks.into_iter().take(top).map(|rank| rank.2).collect())
    }

    fn each_rank(
        self,
        game: &Game,
        at: Position,
        guesses: &Mask,
        control: &Control,
        mut take: impl FnMut(Rank),
    ) -> Result<(), Stopped> {
        let mut splitter = Splitter::new(&game.deck, at.set);
        let mut parts = Vec::new();
        for guess in guesses.iter() {
            control.check()?;
            parts.clear();
            let sizes = splitter.split(guess);
            if game.is_weighted() {
                parts.extend(splitter.parts().map(|part| game.weight_of(part)));
            } else {
                parts.extend(sizes.iter().map(|&size| u64::from(size)));
            }
            if splitter.is_hit() {
                parts.push(game.weight(guess));
            }
            if splitter.is_hit() || parts.len() > 1 {
                take((self.cost(&mut parts), !splitter.is_hit(), guess));
            }
        }
        Ok(())
    }
}

/// The lowest guess of each orbit.
fn distinct(game: &Game, at: Position, guesses: &Mask, control: &Control) -> Result<Mask, Stopped> {
    let mut is_new = unlike(game, at, &[]);
    let mut distinct = Mask::none(game.deck.codes().len());
    for guess in guesses.iter() {
        control.check()?;
        if is_new(guess) {
            distinct.insert(guess);
        }
    }
    Ok(distinct)
}
