//! Shares work among threads. With one thread, that is the caller's, and no other is started.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::limits::{Error, Limits, Watch};

#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    pub count: usize,
    /// Only the caller's thread may ask it.
    pub watch: Watch<'a>,
}

/// The numbered tasks that the threads take in order, and what came of each.
pub(crate) struct Tasks<T> {
    next: AtomicUsize,
    outcomes: Vec<Mutex<Option<Result<T, Error>>>>,
}

impl<T> Tasks<T> {
    /// Does one task after another, until none is left or one has failed.
    pub fn each(&self, mut task: impl FnMut(usize) -> Result<T, Error>) {
        loop {
            let number = self.next.fetch_add(1, Relaxed);
            let Some(slot) = self.outcomes.get(number) else { return };
            let outcome = task(number);
            if outcome.is_err() {
                self.next.store(self.outcomes.len(), Relaxed);
            }
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
        }
    }
}

impl<'a> Threads<'a> {
    pub fn new(limits: &Limits, watch: Watch<'a>) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Self { count: limits.threads.filter(|&own| own > 0).unwrap_or_else(cores).min(1024), watch }
    }

    /// The outcomes of so many tasks, or the error of the first that fails. Each thread runs `worker`
    /// once, with a watch that it may ask.
    pub fn map<T: Send>(
        self,
        tasks: usize,
        worker: &(dyn Fn(&Tasks<T>, Watch) + Sync),
    ) -> Result<Vec<T>, Error> {
        let tasks = Tasks { next: 0.into(), outcomes: (0..tasks).map(|_| None.into()).collect() };
        let count = self.count.min(tasks.outcomes.len());
        Self { count, ..self }.run(&|watch| worker(&tasks, watch))?;
        let outcome =
            |slot: Mutex<_>| slot.into_inner().ok().flatten().unwrap_or(Err(Error::Stopped));
        tasks.outcomes.into_iter().map(outcome).collect()
    }

    fn run(self, worker: &(dyn Fn(Watch) + Sync)) -> Result<(), Error> {
        if self.count <= 1 {
            worker(self.watch);
            return Ok(());
        }
        let goes_on = &AtomicBool::new((self.watch)(0.0));
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            for running in std::iter::repeat_n(running, self.count) {
                let work = move || {
                    worker(&|_| goes_on.load(Relaxed));
                    drop(running);
                };
                // A deep formula needs as much stack as a main thread has.
                if let Err(cause) =
                    thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work)
                {
                    goes_on.store(false, Relaxed);
                    return Err(Error::TooLarge(format!("cannot start the threads: {cause}")));
                }
            }
            while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
                goes_on.fetch_and((self.watch)(0.0), Relaxed);
            }
            Ok(())
        })
    }
}
