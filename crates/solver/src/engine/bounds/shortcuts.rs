//! Small sets, which one good guess settles.
//!
//! A guess *separates* a set when each secret gets a reply of its own. When a heaviest candidate
//! does that, the set costs the least that any set of its weights can: 2n - 1 guesses for n secrets.
//! Any other tree costs more in one of two ways: its first guess separates the set but hits less
//! weight, or some secret needs a third guess.

use std::cmp::Reverse;

use super::counting::Frame;
use crate::engine::game::{NumberedGame, Position};
use crate::engine::memo::Bound;
use crate::engine::partition::Id;
use crate::engine::prices::{Cost, Prices};

/// Raises `ideal`, which is the counting bound of `set`, by trying the candidates.
#[inline]
pub(crate) fn bound(frame: Frame, set: &[Id], ideal: Cost) -> Bound {
    let Frame { game, prices, depth, branching } = frame;
    if set.len() > branching.candidate + 1 || !game.backend.may_separate(set.len()) {
        return Bound::AtLeast(ideal);
    }
    let separating = separating_candidate(game, set);
    if !game.must_hit {
        return separating.map_or(Bound::AtLeast(ideal), |_| Bound::Exact(ideal));
    }
    let (lightest, heaviest) = extremes(game, set);
    let hit = separating.map_or(0, |guess| game.weights.of(guess));
    let lighter_hit = prices.charge(depth + 1, heaviest - hit);
    let third_guess = prices.charge(depth + 2, lightest);
    match separating {
        Some(_) if lighter_hit <= third_guess => Bound::Exact(ideal + lighter_hit),
        _ => Bound::AtLeast(ideal.saturating_add(lighter_hit.min(third_guess))),
    }
}

/// A heaviest candidate that separates the set.
pub(crate) fn ideal_guess(game: &NumberedGame, set: &[Id]) -> Option<Id> {
    let is_heaviest = |&guess: &Id| game.weights.of(guess) == extremes(game, set).1;
    game.backend
        .may_separate(set.len())
        .then(|| separating_candidate(game, set))?
        .filter(is_heaviest)
}

/// The cost after a guess that is no candidate and separates the set.
pub(crate) fn separated(game: &NumberedGame, prices: &Prices, at: Position) -> Cost {
    let weight = game.weights.sum(at.set);
    let second = if game.must_hit { prices.charge(at.depth + 1, weight) } else { 0 };
    prices.charge(at.depth, weight).saturating_add(second)
}

/// The heaviest of the candidates that separate the set.
#[inline]
fn separating_candidate(game: &NumberedGame, set: &[Id]) -> Option<Id> {
    let candidates = game.backend.playable(set);
    if game.weights.are_even() {
        return game.backend.first_to_separate(set, candidates);
    }
    let mut candidates = candidates.to_vec();
    candidates.sort_by_key(|&secret| Reverse(game.weights.of(secret)));
    game.backend.first_to_separate(set, &candidates)
}

/// The least and the greatest weight in a set.
#[inline]
fn extremes(game: &NumberedGame, set: &[Id]) -> (u64, u64) {
    let weights = set.iter().map(|&secret| game.weights.of(secret));
    weights.fold((u64::MAX, 0), |(least, most), own| (least.min(own), most.max(own)))
}
