//! The counting bound: a tree that branches only so much can finish only so many games early.
//!
//! The branching is measured on a set, and holds for its subsets too: dropping secrets never adds
//! a part, and the guesses allowed never grow.

use crate::engine::game::NumberedGame;
use crate::engine::partition::{Id, Mask, PartCounts};
use crate::engine::prices::{Cost, INFEASIBLE, Prices};

/// The most parts, other than the hit, that a guess makes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branching {
    /// A guess that is a candidate.
    pub candidate: usize,
    /// Any guess.
    pub any: usize,
}

impl Branching {
    /// What holds for any set of the game.
    pub fn of_game(game: &NumberedGame) -> Self {
        let parts = game.backend.most_parts();
        Self { candidate: parts, any: parts }
    }

    /// What a pass over all these guesses has measured.
    pub fn of_counts(counts: &PartCounts, guesses: &Mask) -> Self {
        Self { candidate: counts.most(&counts.hits), any: counts.most(guesses) }
    }

    /// The most secrets that a subset can finish within 0, 1, 2, ... guesses.
    pub fn capacities(self, game: &NumberedGame) -> impl Iterator<Item = usize> + use<> {
        std::iter::successors(Some(usize::from(!game.must_hit)), move |&k| Some(self.widen(k)))
    }

    /// The capacity with one guess more.
    #[inline(always)]
    fn widen(self, capacity: usize) -> usize {
        let with_hit = self.candidate.saturating_mul(capacity).saturating_add(1);
        with_hit.max(self.any.saturating_mul(capacity))
    }

    /// The most secrets that can be told apart by one guess.
    pub fn width(self) -> usize {
        self.any.max(self.candidate + 1)
    }
}

/// The weights of a set. The bound takes those that finish late to be the lightest.
pub(crate) struct Load {
    pub secrets: usize,
    /// Entry k is the weight of the k lightest. Empty when each weighs 1.
    sums: Vec<u64>,
}

impl Load {
    #[inline]
    pub fn of(game: &NumberedGame, set: &[Id]) -> Self {
        let mut sums = Vec::new();
        if !game.weights.are_even() {
            sums.extend(
                std::iter::once(0).chain(set.iter().map(|&secret| game.weights.of(secret))),
            );
            sums.sort_unstable();
            (1..sums.len()).for_each(|k| sums[k] += sums[k - 1]);
        }
        Self { secrets: set.len(), sums }
    }

    /// So many secrets that each weigh 1.
    #[inline]
    pub fn even(secrets: usize) -> Self {
        Self { secrets, sums: Vec::new() }
    }

    #[inline]
    pub fn lightest(&self, count: usize) -> u64 {
        self.sums.get(count).copied().unwrap_or(count as u64)
    }

    #[inline]
    pub fn weight(&self) -> u64 {
        self.lightest(self.secrets)
    }

    /// A lower bound on the cost of the set after a first guess with so many parts. All pay for
    /// that guess; then each part finishes no more than its capacity.
    #[inline]
    pub fn after_guess(&self, frame: Frame, is_hit: bool, parts: usize) -> Cost {
        self.pay(frame, |each| each.saturating_mul(parts).saturating_add(is_hit.into()))
    }

    /// The same after any first guess, when the branching was measured on this very set.
    #[inline]
    pub fn after_best_guess(&self, frame: Frame) -> Cost {
        let Branching { candidate, any } = frame.branching;
        // No part is left after a hit only if no candidate is a guess.
        let after_hit =
            if candidate == 0 { INFEASIBLE } else { self.after_guess(frame, true, candidate) };
        after_hit.min(self.after_guess(frame, false, any))
    }

    /// A lower bound on the cost of the set, which is exact for one or two secrets.
    #[inline(always)]
    pub fn bound(&self, frame: Frame) -> Cost {
        if self.secrets == 1 && !frame.game.must_hit {
            return 0;
        }
        self.pay(frame, |each| frame.branching.widen(each))
    }

    /// The cost when `finished` games are over as each part gets through its capacity.
    #[inline(always)]
    fn pay(&self, frame: Frame, finished: impl Fn(usize) -> usize) -> Cost {
        let mut cost = frame.prices.charge(frame.depth, self.weight());
        let (mut depth, mut capacity) = (frame.depth + 1, usize::from(!frame.game.must_hit));
        while finished(capacity) < self.secrets && cost < INFEASIBLE {
            let late = self.lightest(self.secrets - finished(capacity));
            cost = cost.saturating_add(frame.prices.charge(depth, late));
            (depth, capacity) = (depth + 1, frame.branching.widen(capacity));
        }
        cost
    }
}

/// All that the bound needs besides the set.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub game: &'a NumberedGame,
    pub prices: &'a Prices,
    pub depth: u32,
    pub branching: Branching,
}
