//! Runs long work on another thread, while the caller's minds signals and the progress callback.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use numball_solver::{Monitor, Progress};
use pyo3::prelude::*;

use crate::error::Result;
use crate::keywords::Keywords;

const TICK: Duration = Duration::from_millis(20);

/// The time between two calls of the progress callback.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Work that has not stopped this long after an interrupt is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(1500);

/// Room for the deepest tree. Only the pages that are touched take memory.
const STACK_SIZE: usize = 64 << 20;

/// The keys of Python's `Progress`.
#[derive(Clone, Default, IntoPyObject)]
struct State {
    stage: Option<String>,
    value: Option<u64>,
    bound: Option<u64>,
    worst: Option<u32>,
    worst_bound: Option<u32>,
    positions: u64,
    done: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
}

#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    state: Mutex<State>,
    warnings: Mutex<Vec<String>>,
}

impl Watch {
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the warnings that have come since the last call, as Python's own.
    fn warn(&self, py: Python) -> PyResult<()> {
        let texts =
            std::mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        if !texts.is_empty() {
            py.import("numball._running")?.call_method1("warn", (texts,))?;
        }
        Ok(())
    }

    /// Names the piece of work at hand, when there are several.
    pub fn stage(&self, stage: &str) {
        self.state().stage = Some(stage.to_owned());
    }

    /// Notes which share of the work is done, and says whether to go on.
    pub fn done(&self, share: f64) -> bool {
        if let Ok(mut state) = self.state.try_lock() {
            state.done = state.done.filter(|&done| done > share).or(Some(share));
        }
        !self.should_stop()
    }
}

impl Monitor for Watch {
    fn should_stop(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn progress(&self, progress: &Progress) {
        let Progress { value, worst, bound, worst_bound, positions, tabulated: done, .. } =
            *progress;
        let mut state = self.state();
        *state = State { value, worst, bound, worst_bound, positions, done, ..state.clone() };
    }

    fn game_value(&self, lower: f64, upper: f64) {
        let mut state = self.state();
        (state.lower, state.upper) = (Some(lower), Some(upper));
    }

    fn warning(&self, text: &str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(text.to_owned());
    }
}

/// What `job` makes. If an interrupt or the callback raises an exception, the job is stopped, and
/// what it has by then goes with that exception.
pub fn supervise<T>(
    keywords: &Keywords,
    job: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
) -> Result<T>
where
    T: for<'py> IntoPyObject<'py> + Send + 'static,
{
    let (py, callback) = (keywords.py(), keywords.any("progress")?);
    let (watch, (sender, mut receiver)) = (Arc::new(Watch::default()), mpsc::channel());
    let shared = Arc::clone(&watch);
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
    thread.spawn(move || _ = sender.send(job(&shared)))?;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    let mut reported = Instant::now();
    let exception = loop {
        let outcome = match wait(TICK) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(anyhow!("internal error, please report it: the work panicked").into());
            }
        };
        let is_due = reported.elapsed() >= REPORT_EVERY || matches!(outcome, Some(Ok(_)));
        let minded = py.check_signals().and_then(|()| watch.warn(py));
        let minded = minded.and_then(|()| match callback.as_ref().filter(|_| is_due) {
            Some(callback) => {
                reported = Instant::now();
                let state = watch.state().clone();
                callback.call1((state,)).map(drop)
            }
            None => Ok(()),
        });
        match (minded, outcome) {
            (Ok(()), None) => {}
            (Ok(()), Some(outcome)) => return outcome,
            (Err(exception), Some(outcome)) => {
                return Err(carrying(py, exception, outcome.ok()).into());
            }
            (Err(exception), None) => break exception,
        }
    };
    watch.stop();
    let made = wait(PATIENCE).ok().and_then(Result::ok);
    Err(carrying(py, exception, made).into())
}

/// The exception, with what was made so far as its attribute `_answer`.
pub fn carrying<'py>(
    py: Python<'py>,
    exception: PyErr,
    made: Option<impl IntoPyObject<'py>>,
) -> PyErr {
    // An exception that takes no attributes goes without.
    _ = exception.value(py).setattr("_answer", made);
    exception
}
