//! How a caller follows long work, times it, and stops it.

use std::time::Duration;

use numball_core::Rules;

/// How long work that has no result yet may go on after a deadline or a stop. It counts from the
/// deadline itself, so all pieces of work under one deadline share it.
pub const GRACE: Duration = Duration::from_millis(1400);

/// Work on up to so many codes or nodes is quick, and is always finished. So a small game has a
/// result whatever the limit, and however busy the machine is.
pub(crate) const SMALL: usize = 100_000;

/// The solver's clock, and its way to the caller. `()` is the monitor that never stops it.
///
/// Its methods run only on the thread that called the solver, and often: keep them cheap.
pub trait Monitor: Sync {
    /// Whether to stop now, with the best tree so far.
    fn should_stop(&self) -> bool {
        false
    }

    /// The time since any fixed moment. Work on one thread reads it thousands of times a second.
    /// By default it is the system's, and stands still in WebAssembly, which has no clock.
    fn now(&self) -> Duration {
        static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
        match cfg!(target_family = "wasm") {
            true => Duration::ZERO,
            false => START.get_or_init(std::time::Instant::now).elapsed(),
        }
    }

    /// When to stop with the best tree so far, by [`now`](Self::now). [`Timed`] sets one.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Where the work stands.
    fn progress(&self, _progress: &Progress) {}

    /// In the search for an equilibrium or a duel, after each round: about where the value lies.
    fn game_value(&self, _lower: f64, _upper: f64) {}

    /// Something that leaves the result right but that the user should know, in words.
    fn warning(&self, _text: &str) {}

    /// The time until the deadline.
    fn time_left(&self) -> Option<Duration> {
        self.deadline().map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// Whether the work should stop, or its time is up.
    fn must_end(&self) -> bool {
        self.should_stop() || self.time_left() == Some(Duration::ZERO)
    }
}

impl Monitor for () {}

/// Where a search stands. The keys mean what they do in a summary.
#[derive(Clone, Debug, Default)]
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
    /// In a long proof of a value, a rough estimate of the share of it that is done, from 0 to 1.
    pub proved: Option<f64>,
    /// While a table of replies is filled, the share of it that is done, from 0 to 1.
    pub tabulated: Option<f64>,
}

/// Any monitor, with a time limit.
///
/// ```
/// use std::time::Duration;
///
/// use numball_core::{Preset, Status};
/// use numball_solver::{Solver, Timed};
///
/// let solver = Solver::new(&Preset::Mastermind.into(), &[], &Default::default())?;
/// let hurried = solver.solve(&Default::default(), &Timed::new(&(), Some(Duration::ZERO)))?;
/// assert_eq!(hurried.summary.status, Status::Bounded);
/// # Ok::<(), numball_solver::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Timed<'a> {
    monitor: &'a dyn Monitor,
    deadline: Option<Duration>,
    heeds_stop: bool,
    on_progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
}

impl<'a> Timed<'a> {
    /// Ends `limit` from now, or at the monitor's own deadline if that is sooner.
    pub fn new(monitor: &'a dyn Monitor, limit: Option<Duration>) -> Self {
        let own = limit.map(|limit| monitor.now().saturating_add(limit));
        Self {
            deadline: own.into_iter().chain(monitor.deadline()).min(),
            ..Self::unlimited(monitor)
        }
    }

    /// Takes this share, from 0 to 1, of the time that the monitor has left.
    pub fn share(monitor: &'a dyn Monitor, share: f64) -> Self {
        let part = |left: Duration| Duration::try_from_secs_f64(left.as_secs_f64() * share).ok();
        Self::new(monitor, monitor.time_left().and_then(part))
    }

    /// Ends a [`GRACE`] after the monitor's deadline.
    pub fn grace(monitor: &'a dyn Monitor) -> Self {
        let deadline = monitor.deadline().map(|deadline| deadline.saturating_add(GRACE));
        Self { deadline, ..Self::unlimited(monitor) }
    }

    /// Has no deadline, and still heeds a stop.
    pub fn unlimited(monitor: &'a dyn Monitor) -> Self {
        Self { monitor, deadline: None, heeds_stop: true, on_progress: None }
    }

    /// For work that is of no use unless it is finished, on so many codes or pairs of `rules`. Small
    /// work goes on whatever happens, unless it rests on the user's replies, which may be slow.
    pub(crate) fn finishing(monitor: &'a dyn Monitor, rules: &Rules, size: u128) -> Self {
        match size > SMALL as u128 {
            true => Self::grace(monitor),
            false => Self::unlimited(monitor).heeding_stop(rules.built_in_feedback().is_none()),
        }
    }

    pub(crate) fn heeding_stop(self, heeds_stop: bool) -> Self {
        Self { heeds_stop, ..self }
    }

    /// Also calls `hook` whenever the monitor is told the progress.
    pub(crate) fn on_progress(self, hook: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        Self { on_progress: Some(hook), ..self }
    }
}

impl Monitor for Timed<'_> {
    fn should_stop(&self) -> bool {
        self.monitor.should_stop() && self.heeds_stop
    }

    fn now(&self) -> Duration {
        self.monitor.now()
    }

    fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    fn progress(&self, progress: &Progress) {
        self.monitor.progress(progress);
        self.on_progress.inspect(|hook| hook(progress));
    }

    fn game_value(&self, lower: f64, upper: f64) {
        self.monitor.game_value(lower, upper);
    }

    fn warning(&self, text: &str) {
        self.monitor.warning(text);
    }
}
