//! A whole tree from a heuristic.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_core::{Reply, Tree};

use super::greedy::Greedy;
use crate::engine::{Branch, Control, Id};
use crate::error::Error;
use crate::instance::Instance;

/// Smaller sets are grown by one thread.
const SHARED_FROM: usize = 32;

pub(crate) struct Grown {
    pub tree: Tree,
    /// False if it was stopped, and guessed some candidate wherever it had not got to.
    pub is_complete: bool,
}

/// When a tree that is stopped is finished in haste, rather than given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Haste {
    Always,
    /// Only if the heuristic has chosen its first guess. Before that, all would give the same tree.
    OnceBegun,
}

/// The tree that `greedy` plays after the opening, or [`Error::Stopped`] if it is given up.
pub(crate) fn grow(
    greedy: Greedy,
    instance: &Instance,
    opening: &[Id],
    haste: Haste,
    control: &Control,
) -> Result<Grown, Error> {
    let grower = Grower { greedy, opening, haste, instance, control, was_stopped: false.into() };
    let tree = grower.grow(instance.game.start.clone())?;
    Ok(Grown { tree, is_complete: !grower.was_stopped.into_inner() })
}

struct Grower<'a> {
    greedy: Greedy<'a>,
    opening: &'a [Id],
    haste: Haste,
    instance: &'a Instance,
    control: &'a Control<'a>,
    was_stopped: AtomicBool,
}

impl Grower<'_> {
    fn grow(&self, from: Branch) -> Result<Tree, Error> {
        let (game, at) = (&self.instance.game, from.position());
        if at.depth as usize >= Tree::MAX_DEPTH {
            return Err(Error::TOO_DEEP);
        }
        if let Some(guess) = game.due(at, self.opening) {
            return self.grow_from(from, guess);
        }
        if let [secret] = at.set {
            return Ok(self.instance.leaf(*secret));
        }
        let guess = match self.greedy {
            Greedy::First => Ok(game.obvious_guesses(at.set)[0]),
            greedy => self.control.check(0).and_then(|()| greedy.choose(game, at, self.control)),
        };
        if guess.is_err() && at.depth == 0 && self.haste == Haste::OnceBegun {
            return Err(Error::Stopped);
        }
        let hasty = |_| {
            self.was_stopped.store(true, Relaxed);
            let guesses = game.obvious_guesses(at.set);
            guesses[guesses.len() / 2]
        };
        let guess = guess.unwrap_or_else(hasty);
        self.grow_from(from, guess)
    }

    fn grow_from(&self, from: Branch, guess: Id) -> Result<Tree, Error> {
        let (game, control, at) = (&self.instance.game, self.control, from.position());
        let is_hasty = control.check(at.set.len()).is_err() || matches!(self.greedy, Greedy::First);
        let branches = if is_hasty { game.parts(at, guess) } else { game.branches(at, guess) };
        let is_large = at.set.len() >= SHARED_FROM;
        // Only sets that are still to be split are held, so a deep tree takes no more memory.
        drop(from);
        control.check_grace(game.secrets().len())?;
        let grow = |own: Branch| self.grow_branch(guess, own);
        Ok(self.instance.node(guess, control.map_if(is_large, branches, grow)?))
    }

    fn grow_branch(&self, guess: Id, branch: Branch) -> Result<(Reply, Tree), Error> {
        Ok((self.instance.reply(branch.set[0], guess), self.grow(branch)?))
    }
}
