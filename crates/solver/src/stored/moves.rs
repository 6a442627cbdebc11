//! A tree in its shortest form: just its guesses. The game supplies the rest.

use numball_core::Tree;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Id, Position};
use crate::search::{Cost, Prices};

/// The number of each guess, depth first, with branches in the order of their lowest candidates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Moves(Vec<Id>);

impl Moves {
    /// `tree` must play the position to its end.
    pub fn of(game: &Game, at: Position, tree: &Tree) -> Self {
        let mut moves = Self::default();
        moves.push_tree(game, at, tree);
        moves
    }

    fn push_tree(&mut self, game: &Game, at: Position, tree: &Tree) {
        let Some(guess) = tree.guess().and_then(|guess| game.id(&guess)) else { return };
        self.0.push(guess);
        for branch in game.branches(at, guess) {
            let subtree = tree.after(game.reply(branch.set[0], guess)).expect("the tree is whole");
            self.push_tree(game, branch.position(), subtree);
        }
    }

    /// The moves that play `first`, if it is given, and then each of `rest`.
    pub fn join<'a>(first: Option<Id>, rest: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(
            first.into_iter().chain(rest.into_iter().flat_map(|moves| &moves.0).copied()).collect(),
        )
    }

    /// The tree and its cost. `None` if the moves make no tree for this position.
    pub fn unfold(&self, game: &Game, at: Position, prices: &Prices) -> Option<(Tree, Cost)> {
        let mut guesses = self.0.iter().copied();
        unfold(&mut guesses, game, at, prices).filter(|_| guesses.next().is_none())
    }
}

fn unfold(
    guesses: &mut impl Iterator<Item = Id>,
    game: &Game,
    at: Position,
    prices: &Prices,
) -> Option<(Tree, Cost)> {
    if at.set.len() == 1 && !game.must_hit() {
        return Some((game.leaf(at.set[0]), 0));
    }
    let is_sane = |&guess: &Id| {
        (guess as usize) < game.deck.codes().len() && (at.depth as usize) < Tree::MAX_DEPTH
    };
    let guess = guesses.next().filter(is_sane)?;
    let branches = game.branches(at, guess);
    let subtrees = branches.iter().map(|branch| unfold(guesses, game, branch.position(), prices));
    let (subtrees, costs): (Vec<Tree>, Vec<Cost>) = subtrees.collect::<Option<_>>()?;
    let own = prices.charge(at.depth, game.weight_of(at.set));
    Some((game.join(guess, &branches, subtrees), costs.into_iter().fold(own, Cost::saturating_add)))
}
