//! Runs long work on the solver's threads, while the caller's thread minds the clock and the
//! monitor.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::grace;
use super::machine::Deadline;
use crate::engine::Control;
use crate::error::Error;
use crate::monitor::{Monitor, Progress};

/// Work on up to so many codes or nodes is quick, and is always finished. So a small game has a
/// result whatever the limit, and however busy the machine is.
pub(crate) const SMALL: usize = 100_000;

/// What the working threads and the caller's thread share.
#[derive(Default)]
pub(crate) struct Supervisor {
    pub control: Control,
    progress: Mutex<Progress>,
    warnings: Mutex<Vec<String>>,
    /// When the work was stopped, and how long it had run.
    stopped: OnceLock<(Instant, Duration)>,
}

impl Supervisor {
    const TICK: Duration = Duration::from_millis(20);

    /// What the monitor is told next.
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes a warning on to the monitor.
    pub fn warn(&self, text: String) {
        self.warnings().push(text);
    }

    fn warnings(&self) -> MutexGuard<'_, Vec<String>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails once work of this `size`, which goes on after a stop to have some result, must give up.
    pub fn check_grace(&self, size: usize) -> Result<(), Error> {
        let is_overdue = |&(stopped, spent): &(Instant, Duration)| {
            stopped.elapsed() > grace::first_result(spent)
        };
        if size > SMALL && self.stopped.get().is_some_and(is_overdue) {
            return Err(Error::Stopped);
        }
        Ok(())
    }

    /// Runs `job` in the pool, and stops it when the time is up or the monitor asks. If that is so
    /// already, the job finds itself stopped at its first step, whichever thread runs first.
    pub fn run<T: Send>(
        pool: &rayon::ThreadPool,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
        job: impl FnOnce(&Self) -> T + Send,
    ) -> T {
        let (supervisor, deadline) = (&Self::default(), Deadline::after(time_limit));
        let report = || {
            let progress = supervisor.progress().clone();
            monitor.progress(&Progress { positions: supervisor.control.positions(), ..progress });
            supervisor.warnings().drain(..).for_each(|text| monitor.warning(&text));
        };
        let (begun, (sender, receiver)) = (Instant::now(), mpsc::channel());
        let stop_if_due = || {
            if monitor.should_stop() || deadline.has_passed() {
                supervisor.control.stop();
                supervisor.stopped.get_or_init(|| (Instant::now(), begun.elapsed()));
            }
        };
        stop_if_due();
        let outcome = pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(job(supervisor)));
            loop {
                match receiver.recv_timeout(Self::TICK) {
                    Err(RecvTimeoutError::Timeout) => report(),
                    outcome => break outcome,
                }
                stop_if_due();
            }
        });
        report();
        outcome.expect("the scope has passed on the job's panic")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::machine::thread_pool;

    /// Answers late, as on a busy machine.
    struct Slow {
        stops: bool,
    }

    impl Monitor for Slow {
        fn should_stop(&self) -> bool {
            std::thread::sleep(Supervisor::TICK);
            self.stops
        }
    }

    #[test]
    fn a_job_gets_no_head_start_on_a_stop_that_is_already_due() {
        let pool = thread_pool(1).unwrap();
        for (time_limit, stops, goes_on) in
            [(None, false, true), (None, true, false), (Some(Duration::ZERO), false, false)]
        {
            let first_step = |supervisor: &Supervisor| supervisor.control.check().is_ok();
            assert_eq!(Supervisor::run(&pool, time_limit, &Slow { stops }, first_step), goes_on);
        }
    }

    #[test]
    fn only_large_work_gives_up_and_only_after_its_grace() {
        let (second, minute) = (Duration::from_secs(1), Duration::from_secs(60));
        for (since, spent, size, goes_on) in [
            (minute, second, SMALL, true),
            (minute, second, SMALL + 1, false),
            (minute, 100 * minute, SMALL + 1, true),
        ] {
            let supervisor = Supervisor::default();
            assert!(supervisor.check_grace(size).is_ok());
            supervisor.stopped.set((Instant::now() - since, spent)).unwrap();
            assert_eq!(supervisor.check_grace(size).is_ok(), goes_on, "{size}");
        }
    }
}
