//! Plays the strategies that are functions.

use numball_solver::{Error, Monitor, Question, Solution, Solver, Strategy};

use crate::error::{Place, Result};
use crate::position::Position;
use crate::request::{Attached, OwnStrategy};

impl OwnStrategy {
    /// Its tree for `position`, which `solver` holds.
    pub(crate) fn follow(
        &self,
        position: &Position,
        solver: &Solver,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution> {
        let rules = position.rules();
        let ask = |solver: &Solver| match (self.choose)(position.at(solver)) {
            Some(guess) => rules.guess(&guess).within(words!("the strategy's guess")),
            // After a stop, any candidate will do to finish the tree.
            None => {
                let guess = solver.candidate_codes().into_iter().find(|code| rules.is_guess(code));
                Ok(guess.ok_or(Error::Stopped)?)
            }
        };
        solver.play_with(&self.name, ask, question, monitor)
    }
}

impl Attached {
    /// Makes sure that a result tells each strategy by its name.
    pub(crate) fn check_names(&self) -> Result<()> {
        let mut seen = std::collections::BTreeSet::new();
        for OwnStrategy { name, .. } in self.strategy.iter().chain(&self.strategies) {
            require!(!name.trim().is_empty(), "a strategy's name cannot be blank");
            require!(
                name.trim().parse::<Strategy>().is_err(),
                "`{}` is a built-in strategy; give yours another name",
                name
            );
            require!(seen.insert(name), "two strategies are called `{}`; give each a name", name);
        }
        Ok(())
    }
}
