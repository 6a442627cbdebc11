//! Small sets, which one good guess settles.
//!
//! When a heaviest candidate tells all the others apart, the set costs the least that any set of
//! its weights can: 2n - 1 guesses for n secrets. If no candidate does, some secret takes a guess
//! more, so any other guess that tells all apart is as good as it gets.

use super::counting::Branching;
use super::prices::Cost;
use super::{Bound, Node, Search, Technique};
use crate::game::{Id, Position};

impl Search<'_> {
    /// A heaviest candidate that tells all the others apart.
    pub fn ideal_guess(&self, set: &[Id]) -> Option<Id> {
        let game = self.game;
        if game.is_weighted() {
            let heaviest = set.iter().map(|&secret| game.weight(secret)).max();
            let candidates = set.iter().copied().filter(|&own| Some(game.weight(own)) == heaviest);
            game.deck.first_to_separate(set, candidates)
        } else {
            game.deck.first_to_separate(set, set.iter().copied())
        }
    }

    /// Raises a new node's counting bound by trying its candidates.
    #[inline]
    pub(super) fn shortcut(&self, node: &mut Node, branching: Branching) {
        let (at, counted) = (node.at, node.bound.cost());
        let uses = self.uses(Technique::Shortcuts) && self.uses(Technique::Counting);
        if !uses || node.bound.is_exact() || at.set.len() > branching.candidate + 1 {
            return;
        }
        if self.ideal_guess(at.set).is_some() {
            node.bound = Bound::Exact(counted);
        } else if !self.game.is_weighted() && self.game.must_hit() {
            // Either nobody is hit and one more pays for the second guess, or one needs a third.
            let extra =
                self.prices.charge(at.depth + 1, 1).min(self.prices.charge(at.depth + 2, 1));
            node.bound = Bound::AtLeast(counted.saturating_add(extra));
        }
    }

    /// The cost after a guess that is no candidate and tells all apart.
    pub(super) fn separated(&self, at: Position) -> Cost {
        let weight = self.game.weight_of(at.set);
        let second =
            if self.game.must_hit() { self.prices.charge(at.depth + 1, weight) } else { 0 };
        self.prices.charge(at.depth, weight).saturating_add(second)
    }
}
