//! From a proved cost to a tree: at each position, the first guess in a fixed order that attains
//! it. Threads find costs in any order, but the costs are facts, so the tree is always the same.

use super::context::Search;
use super::one_ply::OnePly;
use super::threads::SHARED_FROM;
use crate::engine::bounds::{Branching, shortcuts};
use crate::engine::control::Stopped;
use crate::engine::game::{Branch, Position};
use crate::engine::moves::Moves;
use crate::engine::partition::Id;
use crate::engine::prices::{Cost, INFEASIBLE};
use crate::engine::threads::deeper;

impl Search<'_> {
    /// A tree of the least cost. Some tree must keep the cap.
    pub fn build(&mut self, at: Position) -> Result<Moves, Stopped> {
        match at.set {
            [secret] => Ok(Moves::leaf(self.game, *secret)),
            _ => self.best_guess(at).and_then(|guess| self.build_from(at, &[guess])),
        }
    }

    /// As [`build`](Self::build), when the game must begin with `opening`.
    pub fn build_from(&mut self, at: Position, opening: &[Id]) -> Result<Moves, Stopped> {
        let next = opening.split_first().filter(|_| !self.game.is_over(at.set));
        let Some((&guess, rest)) = next else { return self.build(at) };
        self.control.pace(at.set.len());
        let branches = self.game.branches(at, guess);
        let subtrees = if at.set.len() < SHARED_FROM {
            let build = |branch: &Branch| self.build_from(branch.position(), rest);
            deeper(|| branches.iter().map(build).collect())
        } else {
            self.control.map(&branches, |branch| self.fork().build_from(branch.position(), rest))
        };
        Ok(Moves::join(Some(guess), &subtrees?))
    }

    /// The cheapest tree that opens with one of `guesses`, if it costs less than `limit`.
    pub fn build_among(
        &mut self,
        at: Position,
        guesses: &[Id],
        limit: Cost,
    ) -> Result<Option<Moves>, Stopped> {
        let Some(mut queue) = self.guesses(at, limit)? else { return Ok(None) };
        queue.restrict(guesses);
        let (branching, cost) = (queue.branching(), self.branch(queue, 0)?);
        if cost >= limit {
            return Ok(None);
        }
        let guess = self.first_to_attain(at, guesses.iter().copied(), branching, cost)?;
        self.build_from(at, &[guess]).map(Some)
    }

    fn best_guess(&mut self, at: Position) -> Result<Id, Stopped> {
        if let Some(guess) = shortcuts::ideal_guess(self.game, at.set) {
            return Ok(guess);
        }
        let cost = self.solve(at, INFEASIBLE)?.cost();
        let queue = match self.one_ply(at, Some(cost), cost + 1, None)? {
            OnePly::Separated(guess) => return Ok(guess),
            OnePly::Open(bounds) => self.queue(bounds, cost + 1)?,
            OnePly::Hopeless(_) => unreachable!("a bound exceeds the exact cost"),
        };
        let branching = queue.branching();
        self.first_to_attain(at, queue, branching, cost)
    }

    fn first_to_attain(
        &mut self,
        at: Position,
        guesses: impl Iterator<Item = Id>,
        branching: Branching,
        cost: Cost,
    ) -> Result<Id, Stopped> {
        let mut parts = self.parts(at, branching);
        for guess in guesses {
            if self.try_guess(&mut parts, guess, cost + 1)?.is_some() {
                return Ok(guess);
            }
        }
        unreachable!("no guess attains the exact cost")
    }
}
