//! The guesser's answers to a mix of the setter's: the solver, run on weighted rules.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use numball_core::equilibrium::Fraction;
use numball_core::{Objective, Rules, Tree};

use super::kinds::Kinds;
use super::weights::Weights;
use crate::error::Error;
use crate::monitor::{Monitor, Progress, SMALL, Timed};
use crate::question::{Question, Strategy};
use crate::solver::Solver;

pub(super) struct Responder<'a> {
    pub rules: &'a Rules,
    pub kinds: &'a Kinds,
    pub unweighted: &'a Solver,
    pub monitor: &'a dyn Monitor,
}

/// A tree, with its total for each kind, and its longest game.
pub(super) struct Response {
    pub tree: Tree,
    pub totals: Vec<u64>,
    pub worst: u32,
    /// The weighted total that no tree beats, as far as that is proved.
    bound: u64,
}

impl Response {
    /// What every tree takes at least, on average, against the weights that this answers.
    pub fn bound(&self, weights: &Weights, sizes: &[u64]) -> Fraction {
        Fraction::new(self.bound.into(), weights.sum(sizes))
    }
}

impl Responder<'_> {
    pub fn solver(&self, weights: &Weights) -> Result<Solver, Error> {
        let kinds = self.kinds.members.iter().zip(&weights.0).filter(|(_, weight)| **weight != 1);
        let entries = kinds.flat_map(|(secrets, &weight)| {
            secrets.iter().map(move |secret| (self.rules.spell(secret), weight))
        });
        let rules = self.rules.clone().with_weights(&Vec::from_iter(entries));
        let rules = rules.map_err(|cause| Error::Unsound(cause.to_string()))?;
        Ok(self.unweighted.reweighted(rules))
    }

    /// The tree of `strategy`, or the best that there is when the run stops.
    pub fn respond(&self, solver: &Solver, strategy: Strategy) -> Result<Response, Error> {
        self.ask(solver, strategy, self.monitor)
    }

    /// What the exact search has once it has proved more than that each secret takes a guess.
    pub fn first_bound(&self, solver: &Solver) -> Result<Response, Error> {
        let secrets = solver.candidates() as u64;
        // A large game needs all of the grace for its tree.
        let is_large = solver.candidates() > SMALL;
        let monitor = if is_large { self.monitor } else { &Timed::grace(self.monitor) };
        self.ask(
            solver,
            Strategy::Optimal,
            &FirstBound { monitor, secrets, has_bound: false.into() },
        )
    }

    fn ask(
        &self,
        solver: &Solver,
        strategy: Strategy,
        monitor: &dyn Monitor,
    ) -> Result<Response, Error> {
        let question = Question { strategy, objective: Objective::Average, ..Question::default() };
        let solution = solver.solve(&question, monitor)?;
        let played = solution.tree.zip(solution.stats);
        let (tree, stats) = played.ok_or_else(|| Error::Unsound("there is no tree".into()))?;
        Ok(Response {
            totals: solver
                .shared
                .threads
                .run(self.monitor, |_, control| self.kinds.totals(self.rules, &tree, control))?,
            tree,
            worst: stats.worst(),
            bound: solution.summary.proof.and_then(|proof| proof.bound).unwrap_or(0),
        })
    }
}

/// Stops a search at its first real bound.
struct FirstBound<'a> {
    monitor: &'a dyn Monitor,
    secrets: u64,
    has_bound: AtomicBool,
}

impl Monitor for FirstBound<'_> {
    fn should_stop(&self) -> bool {
        self.has_bound.load(Relaxed) || self.monitor.should_stop()
    }

    fn now(&self) -> Duration {
        self.monitor.now()
    }

    fn deadline(&self) -> Option<Duration> {
        self.monitor.deadline()
    }

    fn progress(&self, progress: &Progress) {
        self.has_bound.store(progress.bound > Some(self.secrets), Relaxed);
        self.monitor.progress(progress);
    }
}
