//! From a proved cost to a tree: at each position, the first guess in a fixed order that attains
//! it. Threads find costs in any order, but the costs are facts, so the tree is always the same.

use numball_core::Tree;
use rayon::prelude::*;

use super::options::Survey;
use super::prices::{Cost, INFEASIBLE};
use super::{Branching, SHARED_FROM, Search};
use crate::control::Stopped;
use crate::game::{Branch, Id, Position};
use crate::kernel::Splitter;

impl Search<'_> {
    /// A tree of the least cost. Some tree must keep the cap.
    pub fn build(&mut self, at: Position) -> Result<Tree, Stopped> {
        match at.set {
            [secret] => Ok(self.game.leaf(*secret)),
            _ => self.best_guess(at).and_then(|guess| self.build_from(at, guess)),
        }
    }

    /// As [`build`](Self::build), when the first guess is given.
    pub fn build_from(&mut self, at: Position, guess: Id) -> Result<Tree, Stopped> {
        let branches = self.game.branches(at, guess);
        let subtrees: Result<_, _> = if at.set.len() < SHARED_FROM {
            branches.iter().map(|branch| self.build(branch.position())).collect()
        } else {
            let build = |branch: &Branch| self.fork().build(branch.position());
            branches.par_iter().with_max_len(1).map(build).collect()
        };
        Ok(self.game.join(guess, &branches, subtrees?))
    }

    /// The cheapest tree that opens with one of `guesses`, if it costs less than `limit`.
    pub fn build_among(
        &mut self,
        at: Position,
        guesses: &[Id],
        limit: Cost,
    ) -> Result<Option<Tree>, Stopped> {
        let Some(mut options) = self.options(at, limit)? else { return Ok(None) };
        options.restrict(guesses);
        let (branching, cost) = (options.branching(), self.contest(at, options, 0, limit)?);
        if cost >= limit {
            return Ok(None);
        }
        let guess = self.first_to_attain(at, guesses.iter().copied(), branching, cost)?;
        self.build_from(at, guess).map(Some)
    }

    fn best_guess(&mut self, at: Position) -> Result<Id, Stopped> {
        if self.game.deck.may_separate(at.set.len())
            && let Some(guess) = self.ideal_guess(at.set)
        {
            return Ok(guess);
        }
        let cost = self.solve(at, INFEASIBLE)?.cost();
        let mut options = match self.survey(at, cost, cost + 1)? {
            Survey::Separated(guess) => return Ok(guess),
            Survey::Open(options) => options,
            Survey::Hopeless(_) => unreachable!("a bound exceeds the exact cost"),
        };
        self.sort(&mut options)?;
        let branching = options.branching();
        self.first_to_attain(at, options, branching, cost)
    }

    fn first_to_attain(
        &mut self,
        at: Position,
        guesses: impl Iterator<Item = Id>,
        branching: Branching,
        cost: Cost,
    ) -> Result<Id, Stopped> {
        let mut splitter = Splitter::new(&self.game.deck, at.set);
        for guess in guesses {
            if self.try_guess(at, &mut splitter, guess, branching, cost + 1)?.is_some() {
                return Ok(guess);
            }
        }
        unreachable!("no guess attains the exact cost")
    }
}
