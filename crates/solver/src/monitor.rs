//! How a caller follows long work, and stops it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::control::Control;
use crate::driver::Notes;

/// Called some fifty times a second while the solver works. `()` is the monitor that does nothing.
pub trait Monitor: Sync {
    /// Whether to stop now, with the best tree so far.
    fn should_stop(&self) -> bool {
        false
    }

    /// Where the work stands.
    fn progress(&self, _progress: &Progress) {}

    /// In the search for an equilibrium, after each round: about where the value lies.
    fn game_value(&self, _lower: f64, _upper: f64) {}
}

impl Monitor for () {}

/// Where a search stands. The keys mean what they do in a summary.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What the best tree so far scores.
    pub value: Option<u64>,
    /// Its longest game.
    pub worst: Option<u32>,
    /// The best value still possible.
    pub bound: Option<u64>,
    /// The least worst case still possible.
    pub worst_bound: Option<u32>,
    /// How many passes over all guesses the exact search has made. With one thread, it is the same
    /// on every machine.
    pub positions: u64,
}

/// What the workers and the watching thread share.
#[derive(Default)]
pub(crate) struct Watch {
    pub control: Control,
    progress: Mutex<Progress>,
    notes: Mutex<Option<Notes>>,
}

impl Watch {
    const TICK: Duration = Duration::from_millis(20);

    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// If checkpoints are kept, what the next one says of the top of the search.
    pub fn notes(&self) -> MutexGuard<'_, Option<Notes>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job` in the pool, while this thread minds the clock and the monitor.
    pub fn run<T: Send>(
        pool: &rayon::ThreadPool,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
        job: impl FnOnce(&Self) -> T + Send,
    ) -> T {
        let (watch, start) = (&Self::default(), Instant::now());
        let report = || {
            let progress = watch.progress().clone();
            monitor.progress(&Progress { positions: watch.control.positions(), ..progress });
        };
        let (sender, receiver) = mpsc::channel();
        let outcome = pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(job(watch)));
            loop {
                if monitor.should_stop() || time_limit.is_some_and(|limit| start.elapsed() >= limit)
                {
                    watch.control.stop();
                }
                match receiver.recv_timeout(Self::TICK) {
                    Err(RecvTimeoutError::Timeout) => report(),
                    outcome => break outcome,
                }
            }
        });
        report();
        outcome.expect("the scope has passed on the job's panic")
    }
}
