//! A whole tree from a heuristic.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_core::Tree;
use rayon::prelude::*;

use super::Rule;
use crate::control::Control;
use crate::error::Error;
use crate::game::{Branch, Game, Id, Position};

/// Smaller sets are grown by one thread.
const SHARED_FROM: usize = 32;

pub(crate) struct Grown {
    pub tree: Tree,
    /// False if it was stopped, and guessed some candidate wherever it had not got to.
    pub is_complete: bool,
}

/// The tree that `rule` plays after `first`, if that is given.
pub(crate) fn grow(
    rule: Rule,
    game: &Game,
    first: Option<Id>,
    control: &Control,
) -> Result<Grown, Error> {
    let grower = Grower { rule, game, control, was_stopped: AtomicBool::new(false) };
    let tree = match first {
        Some(guess) => grower.grow_from(game.root(), guess)?,
        None => grower.grow(game.root())?,
    };
    Ok(Grown { tree, is_complete: !grower.was_stopped.into_inner() })
}

struct Grower<'a> {
    rule: Rule<'a>,
    game: &'a Game,
    control: &'a Control,
    was_stopped: AtomicBool,
}

impl Grower<'_> {
    fn grow(&self, at: Position) -> Result<Tree, Error> {
        if at.depth as usize >= Tree::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        if let [secret] = at.set {
            return Ok(self.game.leaf(*secret));
        }
        let guess = match self.rule {
            Rule::First => Ok(at.set[0]),
            rule => self.control.check().and_then(|()| rule.choose(self.game, at, self.control)),
        };
        let hasty = |_| {
            self.was_stopped.store(true, Relaxed);
            at.set[at.set.len() / 2]
        };
        self.grow_from(at, guess.unwrap_or_else(hasty))
    }

    fn grow_from(&self, at: Position, guess: Id) -> Result<Tree, Error> {
        let branches = if matches!(self.rule, Rule::First) || self.control.check().is_err() {
            self.game.branches_of_candidates(at, guess)
        } else {
            self.game.branches(at, guess)
        };
        let grow = |branch: &Branch| self.grow(branch.position());
        let subtrees: Result<_, _> = if at.set.len() < SHARED_FROM {
            branches.iter().map(grow).collect()
        } else {
            branches.par_iter().with_max_len(1).map(grow).collect()
        };
        Ok(self.game.join(guess, &branches, subtrees?))
    }
}
