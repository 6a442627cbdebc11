//! Tries a position's guesses against the best so far, on several threads where that pays.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::options::Options;
use super::prices::Cost;
use super::{SHARED_FROM, Search};
use crate::control::Stopped;
use crate::game::{Id, Position};
use crate::kernel::Splitter;

/// The guesses left to try, and the cost to beat.
struct Contest<'a> {
    options: Options<'a>,
    /// The least cost found, or the limit.
    best: Cost,
    /// No guess costs less.
    floor: Cost,
}

impl Contest<'_> {
    /// Takes the outcome of a trial, and hands out the next guess with its limit.
    fn next(&mut self, found: Option<Cost>) -> Option<(Id, Cost)> {
        if let Some(cost) = found.filter(|&cost| cost < self.best) {
            self.best = cost;
            if cost > self.floor {
                self.options.tighten(cost);
            }
        }
        (self.best > self.floor).then(|| self.options.next()).flatten().map(|id| (id, self.best))
    }
}

impl Search<'_> {
    /// The least cost of any of the options, or `limit` if that is less. None costs below `known`.
    pub(super) fn contest(
        &mut self,
        at: Position,
        mut options: Options,
        known: Cost,
        limit: Cost,
    ) -> Result<Cost, Stopped> {
        self.sort(&mut options)?;
        let (branching, floor) = (options.branching(), options.floor.max(known));
        let contest = Mutex::new(Contest { options, best: limit, floor });
        let next = |found| contest.lock().unwrap_or_else(PoisonError::into_inner).next(found);
        let mut splitter = Splitter::new(&self.game.deck, at.set);
        let is_shared = at.set.len() >= SHARED_FROM && rayon::current_num_threads() > 1;

        // The first guess mostly sets the limit for the rest, so it is tried alone.
        let mut found = None;
        let mut trial = next(None);
        while let Some((guess, limit)) = trial {
            found = self.try_guess(at, &mut splitter, guess, branching, limit)?;
            trial = if is_shared { None } else { next(found) };
        }
        if is_shared && let Some(second) = next(found) {
            let work =
                (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(|seat| {
                    let Some(mut trial) = (if seat == 0 { Some(second) } else { next(None) })
                    else {
                        return Ok(0);
                    };
                    let mut search = self.fork();
                    let mut splitter = Splitter::new(&self.game.deck, at.set);
                    loop {
                        let found =
                            search.try_guess(at, &mut splitter, trial.0, branching, trial.1)?;
                        let Some(another) = next(found) else { return Ok(search.meter.work()) };
                        trial = another;
                    }
                });
            let work = work.sum::<Result<u64, Stopped>>()?;
            self.meter.adopt(work);
        }
        Ok(contest.into_inner().unwrap_or_else(PoisonError::into_inner).best)
    }
}
