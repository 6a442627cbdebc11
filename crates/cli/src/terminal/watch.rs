//! Watches over a search: shows its progress, and stops it at Ctrl-C or SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use indicatif::HumanCount;
use numball_solver::{Monitor, Progress};

use super::progress;
use crate::exit::Exit;
use crate::limit;

pub struct Watch {
    has_begun: AtomicBool,
}

impl Watch {
    /// From here on a signal asks the work to stop, rather than ending the process. So read the
    /// input first.
    pub fn start() -> Result<Self> {
        limit::listen().context("cannot listen for signals")?;
        Ok(Self::without_signals())
    }

    /// Only shows the progress, for work that has nothing to save when a signal ends the process.
    pub fn without_signals() -> Self {
        Self { has_begun: AtomicBool::new(false) }
    }

    /// Names the work at hand.
    pub fn label(&self, label: &str) {
        progress::show(|work| work.label = super::escaped(label));
    }

    /// Begins the next of several pieces of work. Those before it are a result to keep.
    pub fn next_piece(&self, label: &str) {
        if self.has_begun.swap(true, Relaxed) {
            limit::keep_result();
        }
        self.label(label);
    }

    /// Shows which `share` of some `work` is done, from 0 to 1.
    pub fn bar(&self, work: &'static str, share: f64) {
        progress::show(|own| (own.message, own.share) = (work.into(), Some(share)));
    }

    /// Ends the work, so that its result can be printed and saved.
    pub fn finish(&self) {
        limit::keep_result();
        progress::reset();
    }

    /// `exit`, unless a signal came.
    pub fn exit(&self, exit: Exit) -> Exit {
        if self.should_stop() { Exit::Interrupted } else { exit }
    }
}

impl Monitor for Watch {
    fn should_stop(&self) -> bool {
        limit::is_interrupted()
    }

    fn deadline(&self) -> Option<std::time::Duration> {
        limit::deadline(self.now())
    }

    fn warning(&self, text: &str) {
        super::warn(text);
    }

    fn game_value(&self, lower: f64, upper: f64) {
        limit::keep_result();
        self.label(&format!("value {lower:.6} to {upper:.6}"));
    }

    fn progress(&self, progress: &Progress) {
        if let Some(share) = progress.tabulated {
            return self.bar("working out the replies", share);
        }
        let positions = Some(progress.positions).filter(|&count| count > 0);
        if progress.value.or(progress.bound).is_some()
            || progress.worst.or(progress.worst_bound).is_some()
        {
            limit::keep_result();
        }
        let parts = [
            progress.value.map(|value| format!("best {value}")),
            progress.bound.map(|bound| format!("bound {bound}")),
            progress.worst.map(|worst| format!("worst {worst}")),
            progress.worst_bound.map(|bound| format!("worst bound {bound}")),
            positions.map(|count| format!("{} positions", HumanCount(count))),
        ];
        let message = Vec::from_iter(parts.into_iter().flatten()).join(", ");
        progress::show(|work| (work.message, work.share) = (message, None));
    }
}
