//! The solver's answers to a rival, from a bound that takes no time up to a proof.

use numball_core::equilibrium::Fraction;
use numball_core::{Objective, Status, Ties};

use super::rival::Rival;
use crate::anytime::{Aim, Driver, Played};
use crate::error::Error;
use crate::monitor::{Monitor, Timed};
use crate::question::{Question, Strategy};
use crate::solver::{Solver, optimise};

pub(super) struct Responder<'a> {
    pub solver: &'a Solver,
    pub monitor: &'a dyn Monitor,
}

/// How hard an answer is sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// No search, and a bound by counting alone.
    Count,
    /// A small share of the work of a proof.
    Brief,
    /// The exact search, for at most one of so many equal parts of the time left.
    Prove(u32),
}

pub(super) struct Response {
    /// `None` if there was no search, which leaves the known tree.
    pub played: Option<Played>,
    /// No tree has a better chance against the rival.
    pub bound: Fraction,
    /// Whether the tree reaches the bound.
    pub is_best: bool,
}

impl Responder<'_> {
    pub fn heuristic(&self, strategy: Strategy) -> Result<Played, Error> {
        let question = Question { strategy, ..Question::default() };
        let solution = self.solver.solve(&question, self.monitor)?;
        let (tree, stats) = solution.tree.zip(solution.stats).ok_or_else(no_tree)?;
        Ok(Played { tree, stats })
    }

    /// A tree whose total is at most that of `known`, and whether it is proved the least. It takes
    /// one of `parts` of the time left.
    pub fn least_total(&self, known: &Played, parts: u32) -> Result<(Played, bool), Error> {
        let question = Question { objective: Objective::Average, ..Question::default() };
        let trees = std::slice::from_ref(&known.tree);
        let outcome = self
            .solver
            .with_root(&[], &self.share(parts), |root| optimise(root, &question, None, trees))?;
        Ok((outcome.best.ok_or_else(no_tree)?, outcome.status == Status::Optimal))
    }

    /// An answer to `rival` that is no worse than `known`. `None` if it was stopped with nothing.
    pub fn respond(
        &self,
        rival: &Rival,
        ties: Ties,
        known: &Played,
        effort: Effort,
    ) -> Result<Option<Response>, Error> {
        let parts = if let Effort::Prove(parts) = effort { parts } else { 1 };
        let question = Question {
            rival: rival.games.clone(),
            ties,
            objective: Objective::Race,
            ..Question::default()
        };
        let aim = Aim::new(&self.solver.instance.game, &question)?;
        let found = self.solver.with_root(&[], &self.share(parts), |root| {
            let trees = std::slice::from_ref(&known.tree);
            let outcome = match effort {
                Effort::Count => {
                    let bound = aim.value(root.counted(&aim.prices(0)), 0);
                    return Ok(Some((None, Some(bound))));
                }
                Effort::Brief => {
                    let driver = Driver::new(root, &aim, None)?.starting_from(trees)?;
                    Error::unless_stopped(driver.seek_tree())?.map(|own| own.end(Status::Bounded))
                }
                Effort::Prove(_) => Some(optimise(root, &question, None, trees)?),
            };
            let Some(outcome) = outcome else { return Ok(None) };
            Ok(Some((Some(outcome.best.ok_or_else(no_tree)?), outcome.progress.bound)))
        })?;
        let Some((played, bound)) = found else { return Ok(None) };
        let full_marks = aim.value(0, 0);
        let bound = bound.unwrap_or(full_marks);
        let cost = played.as_ref().unwrap_or(known).cost(&aim.prices(0));
        let is_best = aim.value(cost, 0) == bound;
        Ok(Some(Response {
            played,
            bound: Fraction::new(bound.into(), full_marks.into()),
            is_best,
        }))
    }

    /// One of so many equal parts of the time left.
    fn share(&self, parts: u32) -> Timed<'_> {
        Timed::share(self.monitor, 1.0 / f64::from(parts))
    }
}

fn no_tree() -> Error {
    Error::Unsound("there is no tree".into())
}
