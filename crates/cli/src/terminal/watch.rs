//! Watches over a search: shows its progress on a terminal, and stops it at Ctrl-C or SIGTERM.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use numball_solver::{Monitor, Progress};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;

/// Work that ends sooner than this shows no progress line.
const QUIET_START: Duration = Duration::from_millis(300);

/// A Ctrl-C this long after the first signal ends the process. One that comes sooner may be the
/// same signal again: `timeout`, for example, signals both its child and the child's group.
const GRACE: Duration = Duration::from_secs(1);

/// The steps of the bar that shows how much of a piece of work is done.
const BAR_STEPS: u64 = 1000;

/// What the process knows of signals. All watches share it, so that none misses a signal.
#[derive(Default)]
struct Signals {
    interrupted: Arc<AtomicBool>,
    /// Whether Ctrl-C ends the process at once.
    impatient: Arc<AtomicBool>,
    /// How many watches listen.
    watches: AtomicUsize,
}

impl Signals {
    /// SIGHUP is left alone, for the sake of `nohup`.
    fn listen() -> std::io::Result<&'static Self> {
        static SIGNALS: OnceLock<Signals> = OnceLock::new();
        let is_first = SIGNALS.get().is_none();
        let signals = SIGNALS.get_or_init(Self::default);
        if is_first {
            let (code, impatient) = (Exit::Interrupted as i32, Arc::clone(&signals.impatient));
            signal_hook::flag::register_conditional_shutdown(SIGINT, code, impatient)?;
            // If this thread cannot start, a second Ctrl-C only asks the search to stop again.
            _ = thread::Builder::new().spawn(|| signals.lose_patience());
            for signal in [SIGINT, SIGTERM] {
                signal_hook::flag::register(signal, Arc::clone(&signals.interrupted))?;
            }
        }
        signals.watches.fetch_add(1, Ordering::Relaxed);
        if !signals.interrupted.load(Ordering::Relaxed) {
            signals.impatient.store(false, Ordering::Relaxed);
        }
        Ok(signals)
    }

    fn lose_patience(&self) {
        while !self.interrupted.load(Ordering::Relaxed) {
            thread::sleep(GRACE / 5);
        }
        thread::sleep(GRACE);
        self.impatient.store(true, Ordering::Relaxed);
    }
}

pub struct Watch {
    signals: Option<&'static Signals>,
    /// Draws on standard error, and only if that is a terminal.
    line: ProgressBar,
    searching: ProgressStyle,
    filling: ProgressStyle,
}

impl Watch {
    /// From here on a signal asks the work to stop, rather than ending the process. So read the
    /// input first.
    pub fn start() -> Result<Self> {
        let mut watch = Self::without_signals()?;
        watch.signals = Some(Signals::listen().context("cannot listen for signals")?);
        Ok(watch)
    }

    /// Only shows the progress, for work that has nothing to save when a signal ends the process.
    pub fn without_signals() -> Result<Self> {
        let style = |rest| {
            ProgressStyle::with_template(&format!(
                "{{spinner}} {{elapsed_precise}} {{prefix}}{rest}"
            ))
        };
        let searching = style("{wide_msg}")?;
        let filling = style("{msg} {wide_bar} {percent:>3}%")?;
        let line = ProgressBar::new(BAR_STEPS).with_style(searching.clone());
        Ok(Self { signals: None, line, searching, filling })
    }

    /// Names the piece of work at hand, when there are several.
    pub fn label(&self, label: &str) {
        self.line.set_prefix(format!("{}  ", super::escaped(label)));
    }

    /// Shows which `share` of some `work` is done, from 0 to 1.
    pub fn bar(&self, work: &'static str, share: f64) {
        if self.line.elapsed() >= QUIET_START {
            self.line.set_style(self.filling.clone());
            self.line.set_message(work);
            self.line.set_position((share * BAR_STEPS as f64) as u64);
            self.line.tick();
        }
    }

    /// Hides the progress line while `say` prints.
    pub fn aside(&self, say: impl FnOnce()) {
        self.line.suspend(say);
    }

    /// Clears the progress line, so that results can be printed.
    pub fn finish(&self) {
        self.line.finish_and_clear();
    }

    /// `exit`, unless a signal came.
    pub fn exit(&self, exit: Exit) -> Exit {
        if self.should_stop() { Exit::Interrupted } else { exit }
    }
}

/// With no search left to stop, Ctrl-C ends the process again.
impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(signals) = self.signals
            && signals.watches.fetch_sub(1, Ordering::Relaxed) == 1
        {
            signals.impatient.store(true, Ordering::Relaxed);
        }
    }
}

impl Monitor for Watch {
    fn should_stop(&self) -> bool {
        self.signals.is_some_and(|signals| signals.interrupted.load(Ordering::Relaxed))
    }

    fn game_value(&self, lower: f64, upper: f64) {
        self.label(&format!("value {lower:.6} to {upper:.6}"));
    }

    fn progress(&self, progress: &Progress) {
        if self.line.elapsed() < QUIET_START {
            return;
        }
        if let Some(share) = progress.tabulated {
            return self.bar("working out the replies", share);
        }
        self.line.set_style(self.searching.clone());
        let parts = [
            progress.value.map(|value| format!("best {value}")),
            progress.bound.map(|bound| format!("bound {bound}")),
            progress.worst.map(|worst| format!("worst {worst}")),
            progress.worst_bound.map(|bound| format!("worst bound {bound}")),
            Some(format!("{} positions", HumanCount(progress.positions))),
        ];
        self.line.set_message(parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
        self.line.tick();
    }
}
