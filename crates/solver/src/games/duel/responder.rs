//! The solver's answers to a rival, from a bound that takes no time up to a proof.

use numball_core::equilibrium::Fraction;
use numball_core::{Objective, Status, Ties};

use super::rival::Rival;
use crate::anytime::{Aim, Driver, Halt, Played};
use crate::error::Error;
use crate::host::Deadline;
use crate::monitor::Monitor;
use crate::question::{Question, Strategy};
use crate::solver::{Solver, optimise};

pub(super) struct Responder<'a> {
    pub solver: &'a Solver,
    pub monitor: &'a dyn Monitor,
    pub deadline: Deadline,
}

/// How hard an answer is sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// No search, and a bound by counting alone.
    Count,
    /// A small share of the work of a proof.
    Scout,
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
    pub fn should_stop(&self) -> bool {
        self.monitor.should_stop() || self.deadline.has_passed()
    }

    pub fn heuristic(&self, strategy: Strategy) -> Result<Played, Error> {
        let question = Question { strategy, ..self.question(Objective::Average, 1) };
        let solution = self.solver.solve(&question, self.monitor)?;
        let (tree, stats) = solution.tree.zip(solution.stats).ok_or_else(no_tree)?;
        Ok(Played { tree, stats })
    }

    /// A tree whose total is at most that of `known`, and whether it is proved the least. It takes
    /// one of `parts` of the time left.
    pub fn least_total(&self, known: &Played, parts: u32) -> Result<(Played, bool), Error> {
        let (question, known) = (self.question(Objective::Average, parts), [known.tree.clone()]);
        let outcome = self
            .solver
            .with_root(&question, self.monitor, |root| optimise(root, &question, None, &known))?;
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
        let question =
            Question { rival: rival.games.clone(), ties, ..self.question(Objective::Race, parts) };
        let aim = Aim::new(&self.solver.instance.game, &question)?;
        let found = self.solver.with_root(&question, self.monitor, |root| {
            let trees = std::slice::from_ref(&known.tree);
            let outcome = match effort {
                Effort::Count => {
                    let bound = aim.value(root.counted(&aim.prices(0)), 0);
                    return Ok(Some((None, Some(bound))));
                }
                Effort::Scout => Halt::unless(|| {
                    let driver = Driver::new(root, &aim, None, None)?.starting_from(trees)?;
                    Ok(driver.scout(None)?.end(Status::Bounded))
                })?,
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

    fn question(&self, objective: Objective, parts: u32) -> Question {
        let time_limit = self.deadline.time_left().map(|left| left / parts);
        Question { objective, time_limit, ..Question::default() }
    }
}

fn no_tree() -> Error {
    Error::Unsound("there is no tree".into())
}
