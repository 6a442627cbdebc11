//! One position of a job, named by the way to it.

use serde::{Deserialize, Serialize};

use crate::engine::{Branch, Cost, Id, NumberedGame, Position};

/// From a part to one below: the guess of an account, and which of its parts.
pub(super) type Step = (Option<Id>, usize);

/// Asks for a tree of a position, if it costs less than a limit.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Item {
    /// From the root to the position.
    pub path: Vec<Step>,
    pub limit: Cost,
    /// The tree must open with one of these. `None` allows any guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guesses: Option<Vec<Id>>,
    /// In a survey, a draft of this effort will do. Otherwise the tree must be the cheapest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<u32>,
}

/// Finds the positions of items. That is quickest in the order of their paths.
pub(super) struct Walker<'a> {
    game: &'a NumberedGame,
    /// The steps that were last taken, each with all the parts of its guess.
    trail: Vec<(Step, Vec<Branch>)>,
}

impl<'a> Walker<'a> {
    pub fn new(game: &'a NumberedGame) -> Self {
        Self { game, trail: Vec::new() }
    }

    /// The item's position, if the item fits the game.
    pub fn find(&mut self, item: &Item) -> Option<Position<'_>> {
        let game = self.game;
        let is_known = |&guess: &Id| (guess as usize) < game.backend.guesses();
        for (depth, &step) in item.path.iter().enumerate() {
            match self.trail.get_mut(depth) {
                Some((last, _)) if *last == step => {}
                Some((last, _)) if last.0 == step.0 => {
                    *last = step;
                    self.trail.truncate(depth + 1);
                }
                _ => {
                    self.trail.truncate(depth);
                    let at = self.end().filter(|_| step.0.iter().all(is_known))?;
                    self.trail.push((step, branches(game, at, step.0)));
                }
            }
        }
        self.trail.truncate(item.path.len());
        self.end().filter(|at| at.set.len() > 1 && item.guesses.iter().flatten().all(is_known))
    }

    fn end(&self) -> Option<Position<'_>> {
        match self.trail.last() {
            Some(((_, index), parts)) => parts.get(*index).map(Branch::position),
            None => Some(self.game.root()),
        }
    }
}

/// The positions of an account's parts.
pub(super) fn branches(game: &NumberedGame, at: Position, guess: Option<Id>) -> Vec<Branch> {
    guess.map_or_else(|| vec![at.to_branch()], |guess| game.branches(at, guess))
}
