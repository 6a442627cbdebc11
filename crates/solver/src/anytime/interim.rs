//! Results on the way, for a caller who cannot ask the search to stop and can only end it.

use std::sync::Mutex;
use std::time::Duration;

use numball_core::Status;

use super::aim::Aim;
use super::incumbent::{Incumbent, Notebook, Notes};
use crate::engine::lock;
use crate::error::Error;
use crate::host::Threads;
use crate::monitor::{Monitor, Progress, Timed};
use crate::question::{Question, Strategy};
use crate::solution::Solution;
use crate::solver::{Solver, optimise};

/// A proof that is over within this time has no interim result, and no two are closer.
const PAUSE: Duration = Duration::from_millis(250);

/// After an interim result, the search runs at least so many times as long as that took to give.
const SEARCH_SHARE: u32 = 20;

impl Solver {
    /// As [`solve`](Self::solve). Soon after the exact search improves its tree or a bound, `show`
    /// gets the solution that a stop would give, on the caller's thread.
    ///
    /// # Errors
    /// Those of `solve`.
    pub fn solve_showing(
        &self,
        question: &Question,
        show: Option<&(dyn Fn(Solution) + Sync)>,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        let Some(show) = show.filter(|_| question.strategy == Strategy::Optimal) else {
            return self.solve(question, monitor);
        };
        let notebook = &Notebook::default();
        let last = Mutex::new((None, monitor.now() + PAUSE));
        let show_if_better = |now: &Progress| {
            let (shown, due) = &mut *lock(&last);
            let figures = now.value.map(|value| (value, now.worst, now.bound, now.worst_bound));
            let begun = monitor.now();
            if figures != *shown && begun >= *due {
                let notes = lock(notebook).clone();
                // What is wrong with the notes is wrong with the search, which reports it.
                self.interim(question, &notes).into_iter().for_each(show);
                let ended = monitor.now();
                (*shown, *due) = (figures, ended + PAUSE.max((ended - begun) * SEARCH_SHARE));
            }
        };
        let showing = &Timed::new(monitor, None).on_progress(&show_if_better);
        self.with_root(&question.opening, showing, |root| {
            let outcome = optimise(root, question, Some(notebook), &[])?;
            Ok(Solution::proved(&self.instance, question, outcome))
        })
    }

    /// It works on the caller's thread, since the search has the others.
    fn interim(&self, question: &Question, notes: &Notes) -> Result<Solution, Error> {
        self.with_root_on(&Threads::default(), &question.opening, &(), |root| {
            let aim = Aim::new(root.context.game, question)?;
            let mut incumbent = Incumbent::new(root, &aim, None);
            incumbent.restore(notes)?;
            Ok(Solution::proved(&self.instance, question, incumbent.end(Status::Bounded)))
        })
    }
}
