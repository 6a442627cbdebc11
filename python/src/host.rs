//! The surroundings of a request in Python: signals, warnings and the progress callback.
//!
//! The work runs on the caller's thread with the interpreter released, so it never outlives the call.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use numball_api::{
    Disk, ErrorKind, Files, Host, Monitor, Processes, Programs, Progress, Spelling, escaped,
};
use pyo3::prelude::*;

pyo3::import_exception!(numball._errors, Error);
pyo3::import_exception!(numball._errors, Refused);

/// The time between two looks at the signals, and between two calls of the progress callback.
const TICK: Duration = Duration::from_millis(100);

/// The keys of Python's `Progress`.
#[derive(Clone, Default, IntoPyObject)]
struct Shown {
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

struct State {
    shown: Shown,
    warnings: Vec<String>,
    /// What Python has raised. It stops the work.
    exception: Option<PyErr>,
    looked: Instant,
}

pub struct Interpreter {
    progress: Option<Py<PyAny>>,
    state: Mutex<State>,
}

impl Interpreter {
    pub fn new(progress: Option<Py<PyAny>>) -> Arc<Self> {
        let (shown, warnings, looked) = (Shown::default(), Vec::new(), Instant::now());
        Arc::new(Self {
            progress,
            state: Mutex::new(State { shown, warnings, exception: None, looked }),
        })
    }

    /// Does work that has no result after an interrupt.
    pub fn run<T: Send>(
        py: Python,
        work: impl FnOnce(&dyn Host) -> numball_api::Result<T> + Send,
    ) -> PyResult<T> {
        let host = Self::new(None);
        let made = py.detach(|| work(&*host));
        host.finish(py).map_or_else(|| made.map_err(raised), Err)
    }

    /// Gives the last warnings and the last progress, and returns what Python has raised.
    pub fn finish(&self, py: Python) -> Option<PyErr> {
        self.call(|py| self.attend(py));
        // Warnings, such as of a checkpoint that was not saved, matter after an interrupt too.
        _ = self.warn(py);
        self.state().exception.take()
    }

    /// Calls into Python, unless it has raised something. `None` if it has, now or before.
    pub fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.state().exception.is_some() {
            return None;
        }
        Python::attach(call).map_err(|raised| self.state().exception = Some(raised)).ok()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn attend(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        self.warn(py)?;
        let shown = self.state().shown.clone();
        self.progress.as_ref().map_or(Ok(()), |callback| callback.call1(py, (shown,)).map(drop))
    }

    fn warn(&self, py: Python) -> PyResult<()> {
        let texts = std::mem::take(&mut self.state().warnings);
        if !texts.is_empty() {
            py.import("numball._running")?.call_method1("warn", (texts,))?;
        }
        Ok(())
    }
}

/// The exception for an error.
pub fn raised(error: impl Into<numball_api::Error>) -> PyErr {
    let error = error.into();
    let message = escaped(&error.explain(Spelling::Keywords));
    if error.kind() == ErrorKind::Wrong {
        Refused::new_err(message)
    } else {
        Error::new_err(message)
    }
}

impl Monitor for Interpreter {
    fn should_stop(&self) -> bool {
        if self.state().looked.elapsed() >= TICK {
            self.call(|py| self.attend(py));
            self.state().looked = Instant::now();
        }
        self.state().exception.is_some()
    }

    fn progress(&self, progress: &Progress) {
        let Progress { value, worst, bound, worst_bound, positions, proved, tabulated } = *progress;
        let done = tabulated.or(proved);
        let shown = &mut self.state().shown;
        *shown = Shown { value, worst, bound, worst_bound, positions, done, ..shown.clone() };
    }

    fn game_value(&self, lower: f64, upper: f64) {
        let shown = &mut self.state().shown;
        (shown.lower, shown.upper) = (Some(lower), Some(upper));
    }

    fn warning(&self, text: &str) {
        self.state().warnings.push(escaped(text));
    }
}

impl Host for Interpreter {
    fn files(&self) -> &dyn Files {
        &Disk::WITHOUT_STANDARD_INPUT
    }

    fn programs(&self) -> Option<&dyn Programs> {
        Some(&Processes)
    }

    fn spelling(&self) -> Spelling {
        Spelling::Keywords
    }

    fn begin(&self, name: &str) {
        self.state().shown.stage = (!name.is_empty()).then(|| escaped(name));
    }

    fn share_done(&self, _work: &str, share: f64) {
        self.state().shown.done = Some(share);
    }
}
