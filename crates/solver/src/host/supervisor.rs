//! Runs long work, and keeps the caller's thread in touch with the monitor meanwhile.
//!
//! With several threads, the caller's waits for them and polls the monitor. With one, it does the
//! work itself, and the work's [`Control`] calls back here now and then.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use numball_core::{Rules, Stop};

use super::machine::Threads;
use crate::engine::{Control, Stopped, deeper, lock};
use crate::monitor::{GRACE, Monitor, Progress, Timed};

/// The time between two polls of the monitor.
const TICK: Duration = Duration::from_millis(20);

/// What the working threads and the caller's thread share.
pub(crate) struct Supervisor {
    begun: Duration,
    deadline: Option<Duration>,
    times: Mutex<Times>,
    progress: Mutex<Progress>,
    warnings: Mutex<Vec<String>>,
}

/// Moments on the monitor's clock.
#[derive(Clone, Copy)]
struct Times {
    now: Duration,
    polled: Duration,
    stopped: Option<Duration>,
}

type Job<'a> = &'a mut (dyn FnMut(&Supervisor, &Control) + Send);

impl Threads {
    /// Runs `job`, and stops it when the time is up or the monitor asks. If that is so already, the
    /// job finds itself stopped at its first step.
    pub fn run<T: Send>(
        &self,
        monitor: &dyn Monitor,
        job: impl FnOnce(&Supervisor, &Control) -> T + Send,
    ) -> T {
        let (mut job, mut outcome) = (Some(job), None);
        self.supervise(monitor, &mut |supervisor, control| {
            outcome = job.take().map(|job| job(supervisor, control));
        });
        outcome.expect("the job has run")
    }

    /// It is not generic, so that it is compiled once.
    fn supervise(&self, monitor: &dyn Monitor, job: Job) {
        let supervisor = &Supervisor::new(monitor);
        let poll = &|control: &Control| supervisor.poll(monitor, control);
        let control = &match &self.0 {
            Some(pool) => Control::shared(pool.current_num_threads()),
            None => Control::alone(poll),
        };
        supervisor.heed(monitor.should_stop(), control);
        match &self.0 {
            None => deeper(|| job(supervisor, control)),
            Some(pool) => pool.in_place_scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                scope.spawn(move |_| {
                    job(supervisor, control);
                    drop(running);
                });
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    poll(control);
                }
            }),
        }
        supervisor.report(monitor, control);
    }
}

/// Runs a plain scan of so many codes on the caller's thread. It is told to stop as
/// [`Timed::finishing`] says.
pub(crate) fn scan<T: Send>(
    monitor: &dyn Monitor,
    rules: &Rules,
    size: u128,
    job: impl FnOnce(Stop) -> T + Send,
) -> T {
    let monitor = &Timed::finishing(monitor, rules, size);
    Threads::default().run(monitor, |_, control| job(&|| control.should_stop()))
}

/// The items of a scan, or an error once it is told to stop.
pub(crate) fn heeding<T>(
    stop: Stop,
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = Result<T, Stopped>> {
    let heed = move |(done, item): (usize, T)| match done.is_multiple_of(64) && stop() {
        true => Err(Stopped),
        false => Ok(item),
    };
    items.into_iter().enumerate().map(heed)
}

impl Supervisor {
    fn new(monitor: &dyn Monitor) -> Self {
        let (begun, deadline) = (monitor.now(), monitor.deadline());
        let times = Mutex::new(Times { now: begun, polled: begun, stopped: None });
        Self { begun, deadline, times, progress: Mutex::default(), warnings: Mutex::default() }
    }

    /// What the monitor is told next.
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.progress)
    }

    /// Passes a warning on to the monitor.
    pub fn warn(&self, text: String) {
        lock(&self.warnings).push(text);
    }

    /// Whether this share of the work's time has passed. `None` if it has no deadline.
    pub fn has_used(&self, share: f64) -> Option<bool> {
        let since_begun = |moment: Duration| moment.saturating_sub(self.begun).as_secs_f64();
        Some(since_begun(lock(&self.times).now) >= share * since_begun(self.deadline?))
    }

    fn poll(&self, monitor: &dyn Monitor, control: &Control) {
        let (now, mut times) = (monitor.now(), lock(&self.times));
        // A clock that stands still cannot tell when a poll is due.
        let is_due = now == times.polled || now.saturating_sub(times.polled) >= TICK;
        *times = Times { now, polled: if is_due { now } else { times.polled }, ..*times };
        drop(times);
        if is_due {
            self.report(monitor, control);
        }
        self.heed(is_due && monitor.should_stop(), control);
    }

    fn report(&self, monitor: &dyn Monitor, control: &Control) {
        let progress = Progress { positions: control.positions(), ..self.progress().clone() };
        monitor.progress(&progress);
        let warnings = std::mem::take(&mut *lock(&self.warnings));
        warnings.iter().for_each(|text| monitor.warning(text));
    }

    /// Stops the work if that is asked or its time is up, and later ends its grace.
    fn heed(&self, is_asked: bool, control: &Control) {
        let Times { now, stopped, .. } = &mut *lock(&self.times);
        let passed = self.deadline.filter(|deadline| deadline <= now);
        *stopped = stopped.or(passed).or(is_asked.then_some(*now));
        if let Some(stopped) = *stopped {
            control.stop();
            // A tree that took minutes is worth a longer wait.
            if now.saturating_sub(stopped) > GRACE + stopped.saturating_sub(self.begun) / 10 {
                control.end_grace();
            }
        }
    }
}
