//! A time limit for work that has no part result to give: the limit stops it as a signal does.

use std::time::Duration;

use numball_solver::{Monitor, Progress};

use super::watch::Watch;
use crate::limit;

/// A watch that also asks the work to stop when the command's time is up.
pub struct Timed<'a> {
    pub watch: &'a Watch,
    /// How long the work may go on after that.
    pub overrun: Duration,
}

impl<'a> Timed<'a> {
    pub fn new(watch: &'a Watch) -> Self {
        Self { watch, overrun: Duration::ZERO }
    }
}

impl Monitor for Timed<'_> {
    fn should_stop(&self) -> bool {
        self.watch.should_stop() || limit::is_overrun_by(self.overrun)
    }

    fn progress(&self, progress: &Progress) {
        self.watch.progress(progress);
    }

    fn warning(&self, text: &str) {
        self.watch.warning(text);
    }
}
