//! Every guess that attains the optimum.

use std::collections::BTreeMap;

use numball_core::{Code, Status};

use crate::anytime::Aim;
use crate::engine::Search;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solver::{Solver, optimise};

impl Solver {
    /// Every legal guess with which some optimal tree opens, in the order of codes. There is none if
    /// the game is over, or no tree keeps the cap. The question's strategy and opening are not used.
    ///
    /// # Errors
    /// When the question makes no sense for this position, and [`Error::Stopped`] unless the list is
    /// proved to be whole.
    pub fn all_best(&self, question: &Question, monitor: &dyn Monitor) -> Result<Vec<Code>, Error> {
        if self.instance.is_over() {
            return Ok(Vec::new());
        }
        self.with_root(&[], monitor, |root| {
            let (game, outcome) = (root.context.game, optimise(root, question, None, &[])?);
            let best = match (outcome.status, outcome.best) {
                (Status::Optimal, Some(best)) => best,
                (Status::Infeasible, _) => return Ok(Vec::new()),
                _ => return Err(Error::Stopped),
            };
            let (at, prices) = (game.root(), Aim::new(game, question)?.prices(best.stats.worst()));
            let guesses = Vec::from_iter(game.guesses(at).iter());
            let leaders = match game.orbits(at) {
                Some(orbits) => orbits.leaders(guesses.iter().copied()),
                None => guesses.clone(),
            };
            let (mut search, least) = (Search::new(root.context, &prices), best.cost(&prices));
            let (mut is_best, mut all) = (BTreeMap::new(), Vec::new());
            for (guess, leader) in guesses.into_iter().zip(leaders) {
                if guess == leader {
                    let bound = search.solve_opening(at, &[guess], least + 1)?;
                    is_best.insert(guess, bound.cost() <= least);
                }
                all.extend(is_best[&leader].then(|| *self.instance.code(guess)));
            }
            Ok(all)
        })
    }
}
