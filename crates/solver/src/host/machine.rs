//! The clock, the threads and the environment.

use std::time::{Duration, Instant};

use crate::engine::partition::{Processor, Simd};
use crate::error::Error;
use crate::monitor::{Monitor, Progress};

/// Room for the deepest tree. Only the pages that are touched take memory.
const STACK_SIZE: usize = 64 << 20;

/// A moment that may never come.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }

    pub fn time_left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// `monitor`, with this deadline.
    pub fn over(self, monitor: &dyn Monitor) -> Timed<'_> {
        Timed(self, monitor)
    }

    pub fn has_passed(self) -> bool {
        self.time_left().is_some_and(|left| left.is_zero())
    }
}

/// A monitor that also stops the work at a deadline.
pub(crate) struct Timed<'a>(Deadline, &'a dyn Monitor);

impl Monitor for Timed<'_> {
    fn should_stop(&self) -> bool {
        self.0.has_passed() || self.1.should_stop()
    }

    fn progress(&self, progress: &Progress) {
        self.1.progress(progress);
    }

    fn game_value(&self, lower: f64, upper: f64) {
        self.1.game_value(lower, upper);
    }

    fn warning(&self, text: &str) {
        self.1.warning(text);
    }
}

/// What `work` gives, and how long it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// One for each core that the process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_SIZE)
        .build()
        .map_err(|cause| Error::Threads(cause.to_string()))
}

/// The widest vectors that the processor has, up to `widest` or else to what `NUMBALL_SIMD` names.
pub(crate) fn processor(widest: Option<Simd>) -> Result<Processor, Error> {
    let named = std::env::var_os("NUMBALL_SIMD").filter(|name| !name.is_empty());
    Ok(Processor::up_to(match (widest, named) {
        (Some(simd), _) => simd,
        (None, Some(name)) => name.to_string_lossy().parse().map_err(Error::Simd)?,
        (None, None) => Simd::detect(),
    }))
}
