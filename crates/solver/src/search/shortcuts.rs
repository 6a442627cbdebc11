//! Small sets, which one good guess settles.
//!
//! When a heaviest candidate tells all the others apart, the set costs the least that any set of
//! its weights can: 2n - 1 guesses for n secrets. Any other tree costs more in one of two ways:
//! its first guess tells all apart but hits less weight, or some secret needs a third guess.

use std::cmp::Reverse;

use super::counting::Branching;
use super::prices::{Cost, INFEASIBLE};
use super::{Bound, Node, Search, Technique};
use crate::game::{Id, Position};

impl Search<'_> {
    /// The heaviest of the candidates that tell all the others apart.
    #[inline]
    fn separating_candidate(&self, set: &[Id]) -> Option<Id> {
        let game = self.game;
        if !game.is_weighted() {
            return game.deck.first_to_separate(set, set.iter().copied());
        }
        let mut candidates = set.to_vec();
        candidates.sort_by_key(|&secret| Reverse(game.weight(secret)));
        game.deck.first_to_separate(set, candidates)
    }

    /// The least and the greatest weight in a set.
    #[inline]
    fn extremes(&self, set: &[Id]) -> (u64, u64) {
        let weights = set.iter().map(|&secret| self.game.weight(secret));
        weights.fold((u64::MAX, 0), |(least, most), own| (least.min(own), most.max(own)))
    }

    /// A candidate that tells all the others apart, and than which none is heavier.
    pub fn ideal_guess(&self, set: &[Id]) -> Option<Id> {
        self.separating_candidate(set).filter(|&own| self.game.weight(own) == self.extremes(set).1)
    }

    /// Raises a new node's counting bound by trying its candidates.
    #[inline]
    pub(super) fn shortcut(&self, node: &mut Node, branching: Branching) {
        let (Position { set, depth, .. }, ideal) = (node.at, node.bound.cost());
        let uses = self.uses(Technique::Shortcuts) && self.uses(Technique::Counting);
        let is_small =
            set.len() <= branching.candidate + 1 && self.game.deck.may_separate(set.len());
        if !uses || !is_small || node.bound.settles(INFEASIBLE) {
            return;
        }
        let separating = self.separating_candidate(set);
        if !self.game.must_hit() {
            node.bound = separating.map_or(node.bound, |_| Bound::Exact(ideal));
            return;
        }
        let (lightest, heaviest) = self.extremes(set);
        let hit = separating.map_or(0, |guess| self.game.weight(guess));
        let told_apart = self.prices.charge(depth + 1, heaviest - hit);
        let not_told_apart = self.prices.charge(depth + 2, lightest);
        node.bound = match separating {
            Some(_) if told_apart <= not_told_apart => Bound::Exact(ideal + told_apart),
            _ => Bound::AtLeast(ideal.saturating_add(told_apart.min(not_told_apart))),
        };
    }

    /// The cost after a guess that is no candidate and tells all apart.
    pub(super) fn separated(&self, at: Position) -> Cost {
        let weight = self.game.weight_of(at.set);
        let second =
            if self.game.must_hit() { self.prices.charge(at.depth + 1, weight) } else { 0 };
        self.prices.charge(at.depth, weight).saturating_add(second)
    }
}
