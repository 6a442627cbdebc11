//! The heuristics, each as the cost that it gives a guess.

use super::entropy;
use crate::engine::partition::{Contest, Cost, Mask, Rank};
use crate::engine::{Control, Id, NumberedGame, Position, Stopped};
use crate::question::Strategy;

/// A ranking that is stopped still scores so many pairs of a guess and a secret, which takes a
/// fraction of a second, with at most so many guesses.
const HASTY_PAIRS: usize = 10_000_000;
const HASTY_GUESSES: usize = 1000;

/// A ranking is left to a contest if it has so many guesses, and so many pairs of a guess and a secret
/// for each guess of the game. With fewer, it is done before the guesses are sorted into bags.
const CONTEST_GUESSES: usize = 1000;
const CONTEST_PAIRS: usize = 64;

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
pub(crate) enum Greedy<'a> {
    First,
    Minimax,
    Entropy,
    ExpectedSize,
    MostParts,
    Custom(&'a dyn Heuristic),
}

impl Greedy<'_> {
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

    /// The cost in the form that a contest takes, if it only counts secrets.
    pub(super) fn by_sizes(self, game: &NumberedGame) -> Option<Cost> {
        match self {
            Self::First | Self::Custom(_) => None,
            Self::MostParts => Some(Cost::Sum(|k| k.saturating_sub(1).into())),
            _ if !game.weights.are_even() => None,
            Self::Minimax => Some(Cost::Largest),
            Self::Entropy => Some(Cost::Sum(entropy::k_log_k)),
            Self::ExpectedSize => Some(Cost::Sum(|k| u128::from(k).pow(2))),
        }
    }

    fn cost(self, parts: &mut [u64], secrets: usize) -> u128 {
        match self {
            Self::First => 0,
            Self::Minimax => parts.iter().copied().max().unwrap_or(0).into(),
            Self::Entropy => parts.iter().map(|&k| entropy::k_log_k(k)).sum(),
            Self::ExpectedSize => parts.iter().map(|&k| u128::from(k).pow(2)).sum(),
            Self::MostParts => (secrets - parts.len()) as u128,
            Self::Custom(heuristic) => {
                parts.sort_unstable_by(|a, b| b.cmp(a));
                heuristic.cost(parts)
            }
        }
    }

    /// The `top` best guesses, one of each orbit and the best first, and whether it was stopped. It
    /// then gives the best of the guesses that it had tried, and of a sample of the candidates.
    pub fn rank(
        self,
        game: &NumberedGame,
        at: Position,
        top: usize,
        control: &Control,
    ) -> (Vec<Id>, bool) {
        let mut ranks = Vec::new();
        let was_stopped = self.rank_all(game, at, top, control, &mut ranks).is_err();
        if was_stopped {
            let (obvious, allowed) = (game.obvious_guesses(at.set), game.guesses(at));
            let size = (HASTY_PAIRS / at.set.len()).clamp(1, HASTY_GUESSES);
            // An even step would meet only codes that end alike.
            let mut random = fastrand::Rng::with_seed(0);
            let sample = random.choose_multiple(obvious.iter().copied(), size).into_iter();
            let sample = game.backend.mask(sample.filter(|&guess| allowed.contains(guess)));
            _ = self
                .each_rank(game, at, &sample, &Control::default(), &mut |rank| ranks.push(rank));
            // Guesses of one cost may be the same by symmetry.
            ranks.sort_unstable();
            ranks.dedup_by_key(|rank| rank.0);
        }
        ranks.sort_unstable();
        (ranks.into_iter().take(top).map(|rank| rank.2).collect(), was_stopped)
    }

    fn rank_all(
        self,
        game: &NumberedGame,
        at: Position,
        top: usize,
        control: &Control,
        ranks: &mut Vec<Rank>,
    ) -> Result<(), Stopped> {
        let guesses = match self {
            Self::First => game.backend.mask(game.obvious_guesses(at.set).iter().copied()),
            _ => game.guesses(at).into_owned(),
        };
        let guesses = distinct(game, at, &guesses, control)?;
        let take = &mut |rank| ranks.push(rank);
        let count = guesses.count();
        if count >= CONTEST_GUESSES
            && let Some(cost) = self.by_sizes(game)
            && count.saturating_mul(at.set.len()) / CONTEST_PAIRS >= game.backend.guesses()
            && let Some(contest) = contest(game, at, control)?
        {
            return contest.run(cost, Some(&guesses), top, take);
        }
        self.each_rank(game, at, &guesses, control, take)
    }

    pub(super) fn each_rank(
        self,
        game: &NumberedGame,
        at: Position,
        guesses: &Mask,
        control: &Control,
        take: &mut dyn FnMut(Rank),
    ) -> Result<(), Stopped> {
        let mut splitter = game.backend.splitter(at.set);
        let mut parts = Vec::new();
        for guess in guesses.iter() {
            control.check(at.set.len())?;
            parts.clear();
            let sizes = splitter.split(guess);
            if !game.weights.are_even() {
                parts.extend(splitter.parts().map(|part| game.weights.sum(part)));
            } else {
                parts.extend(sizes.iter().map(|&size| u64::from(size)));
            }
            if splitter.is_hit() {
                parts.push(game.weights.of(guess));
            }
            if splitter.is_hit() || parts.len() > 1 {
                take((self.cost(&mut parts, at.set.len()), !splitter.is_hit(), guess));
            }
        }
        Ok(())
    }
}

/// A contest for the best guesses, if the game suits one.
pub(super) fn contest<'a>(
    game: &'a NumberedGame,
    at: Position<'a>,
    control: &'a Control<'a>,
) -> Result<Option<Contest<'a>>, Stopped> {
    match game.allows_any_guess() && game.backend.suits_contests() {
        true => game.backend.contest(at.set, control),
        false => Ok(None),
    }
}

/// The lowest guess of each orbit.
pub(super) fn distinct(
    game: &NumberedGame,
    at: Position,
    guesses: &Mask,
    control: &Control,
) -> Result<Mask, Stopped> {
    keep(game, guesses, control, game.unlike(at, &[]))
}

/// The guesses that pass the filter, which sees them from the lowest on.
pub(super) fn keep(
    game: &NumberedGame,
    guesses: &Mask,
    control: &Control,
    mut filter: impl FnMut(Id) -> bool,
) -> Result<Mask, Stopped> {
    let mut kept = game.backend.mask([]);
    for guess in guesses.iter() {
        control.check(1)?;
        if filter(guess) {
            kept.insert(guess);
        }
    }
    Ok(kept)
}
