//! A whole tree from a heuristic.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_core::Tree;
use rayon::prelude::*;

use super::greedy::Greedy;
use crate::engine::{Branch, Control, Game, Id};
use crate::error::Error;
use crate::host::Supervisor;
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
    supervisor: &Supervisor,
) -> Result<Grown, Error> {
    let (game, control, was_stopped) = (&instance.game, &supervisor.control, false.into());
    let grower =
        Grower { greedy, opening, haste, instance, game, supervisor, control, was_stopped };
    let tree = grower.grow(game.start.clone())?;
    Ok(Grown { tree, is_complete: !grower.was_stopped.into_inner() })
}

struct Grower<'a> {
    greedy: Greedy<'a>,
    opening: &'a [Id],
    haste: Haste,
    instance: &'a Instance,
    game: &'a Game,
    supervisor: &'a Supervisor,
    control: &'a Control,
    was_stopped: AtomicBool,
}

impl Grower<'_> {
    fn grow(&self, from: Branch) -> Result<Tree, Error> {
        let at = from.position();
        if at.depth as usize >= Tree::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        if let Some(guess) = self.game.due(at, self.opening) {
            return self.grow_from(from, guess);
        }
        if let [secret] = at.set {
            return Ok(self.instance.leaf(*secret));
        }
        let guess = match self.greedy {
            Greedy::First => Ok(self.game.obvious_guesses(at.set)[0]),
            greedy => {
                self.control.check().and_then(|()| greedy.choose(self.game, at, self.control))
            }
        };
        if guess.is_err() && at.depth == 0 && self.haste == Haste::OnceBegun {
            return Err(Error::Stopped);
        }
        let hasty = |_| {
            self.was_stopped.store(true, Relaxed);
            let guesses = self.game.obvious_guesses(at.set);
            guesses[guesses.len() / 2]
        };
        let guess = guess.unwrap_or_else(hasty);
        self.grow_from(from, guess)
    }

    fn grow_from(&self, from: Branch, guess: Id) -> Result<Tree, Error> {
        let at = from.position();
        let branches = if matches!(self.greedy, Greedy::First) || self.control.check().is_err() {
            self.game.parts(at, guess)
        } else {
            self.game.branches(at, guess)
        };
        let is_small = at.set.len() < SHARED_FROM;
        // Only sets that are still to be split are held, so a deep tree takes no more memory.
        drop(from);
        let grow = |own: Branch| Ok((self.instance.reply(own.set[0], guess), self.grow(own)?));
        let replies: Result<_, Error> = if is_small {
            branches.into_iter().map(grow).collect()
        } else {
            self.supervisor.check_grace(self.game.secrets().len())?;
            branches.into_par_iter().with_max_len(1).map(grow).collect()
        };
        Ok(self.instance.node(guess, replies?))
    }
}
