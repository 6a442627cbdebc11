//! How long work is stopped, paused and measured.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::counters::{Counter, Counts, Event, Totals};
use crate::monitor::SMALL;

/// The work was told to stop, or used up its turn. What it had proved stays in the memo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Polls the monitor, and stops the work if need be.
type Poll<'a> = &'a (dyn Fn(&Control) + Sync);

/// The flags that all threads of one question watch.
///
/// Work is counted in secrets scored against a block of guesses, or the like, never in seconds,
/// so that one thread takes the same steps on every machine.
pub(crate) struct Control<'a> {
    /// Stopped for good, or until the next turn.
    halted: AtomicBool,
    stopped: AtomicBool,
    /// Whether work that goes on after a stop, to have some result, must give up too.
    is_overdue: AtomicBool,
    threads: usize,
    /// If the work has the caller's thread to itself, nobody else polls the monitor.
    poll: Option<Poll<'a>>,
    /// The work since the last poll.
    unpolled: AtomicUsize,
    clock: Clock,
    totals: Totals,
}

/// In a cache line of their own, as they are written often and the flags are read more often.
#[repr(align(128))]
struct Clock {
    work: AtomicU64,
    turn_ends: AtomicU64,
    positions: AtomicU64,
}

impl Default for Control<'_> {
    /// For work on this thread that nothing stops.
    fn default() -> Self {
        Self::shared(1)
    }
}

impl<'a> Control<'a> {
    /// So much work takes up to a millisecond or so.
    const BETWEEN_POLLS: usize = 1 << 15;

    /// For work in a pool of so many threads.
    pub fn shared(threads: usize) -> Self {
        let clock = Clock { work: 0.into(), turn_ends: u64::MAX.into(), positions: 0.into() };
        let (halted, stopped, is_overdue, unpolled, totals) = Default::default();
        Self { halted, stopped, is_overdue, threads, poll: None, unpolled, clock, totals }
    }

    /// For work on the caller's thread.
    pub fn alone(poll: Poll<'a>) -> Self {
        Self { poll: Some(poll), ..Self::default() }
    }

    #[inline]
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Tells of a step that goes through about so many secrets. All long work must call this or a
    /// method that does, as with one thread the monitor is polled from here alone.
    #[inline(always)]
    pub fn pace(&self, secrets: usize) {
        if let Some(poll) = self.poll {
            let work = self.unpolled.load(Relaxed) + secrets.min(Self::BETWEEN_POLLS) + 32;
            self.unpolled.store(if work < Self::BETWEEN_POLLS { work } else { 0 }, Relaxed);
            if work >= Self::BETWEEN_POLLS {
                poll(self);
            }
        }
    }

    /// Whether a step through about so many secrets may begin.
    #[inline(always)]
    pub fn check(&self, secrets: usize) -> Result<(), Stopped> {
        self.pace(secrets);
        if self.halted.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// The same, for a long step.
    pub fn should_stop(&self) -> bool {
        self.check(usize::MAX).is_err()
    }

    /// Fails once work on so many codes or nodes in all, which goes on after a stop, must give up.
    pub fn check_grace(&self, size: usize) -> Result<(), Stopped> {
        if size > SMALL && self.is_overdue.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// The same, before a long step.
    pub fn must_give_up(&self, size: usize) -> bool {
        self.pace(usize::MAX);
        self.check_grace(size).is_err()
    }

    pub fn end_grace(&self) {
        self.is_overdue.store(true, Relaxed);
    }

    /// Stops all work for good.
    pub fn stop(&self) {
        self.stopped.store(true, std::sync::atomic::Ordering::SeqCst);
        self.halted.store(true, std::sync::atomic::Ordering::SeqCst);
    }

    /// Whether the work is stopped for good, and not just until the next turn.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(std::sync::atomic::Ordering::SeqCst)
    }

    /// Runs `job` for about `quota` of work. `None` when that was not enough.
    pub fn turn<T>(
        &self,
        quota: u64,
        job: impl FnOnce() -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        self.clock.turn_ends.store(self.work().saturating_add(quota), Relaxed);
        let outcome = job();
        self.clock.turn_ends.store(u64::MAX, Relaxed);
        self.halted.store(false, std::sync::atomic::Ordering::SeqCst);
        if self.is_stopped() {
            self.stop();
            return outcome.map(Some);
        }
        Ok(outcome.ok())
    }

    pub fn work(&self) -> u64 {
        self.clock.work.load(Relaxed)
    }

    /// What the searches that have ended did.
    pub fn counters(&self) -> Vec<Counter> {
        self.totals.counters()
    }

    /// How many times all guesses were tried on a set.
    pub fn positions(&self) -> u64 {
        self.clock.positions.load(Relaxed)
    }
}

/// One thread's count of its work, passed on to the [`Control`] now and then.
pub(crate) struct Meter<'a> {
    control: &'a Control<'a>,
    work: u64,
    passed_on: u64,
    positions: u64,
    counts: Counts,
}

impl<'a> Meter<'a> {
    const BATCH: u64 = 1 << 14;

    pub fn new(control: &'a Control<'a>) -> Self {
        Self { control, work: 0, passed_on: 0, positions: 0, counts: Counts::default() }
    }

    /// All that this meter has counted.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn add(&mut self, work: usize) {
        self.work += work as u64;
        if self.work - self.passed_on >= Self::BATCH {
            self.pass_on();
        }
    }

    /// Counts an event at a set of this size.
    #[inline(always)]
    pub fn count(&mut self, event: Event, size: usize) {
        self.counts.add(event, size, 1);
    }

    pub fn count_many(&mut self, event: Event, size: usize, times: u64) {
        self.counts.add(event, size, times);
    }

    pub fn add_position(&mut self) {
        self.positions += 1;
    }

    /// Counts work that another meter has passed on.
    pub fn adopt(&mut self, work: u64) {
        self.work += work;
        self.passed_on += work;
    }

    fn pass_on(&mut self) {
        let clock = &self.control.clock;
        let new = self.work - std::mem::replace(&mut self.passed_on, self.work);
        clock.positions.fetch_add(std::mem::take(&mut self.positions), Relaxed);
        if clock.work.fetch_add(new, Relaxed) + new >= clock.turn_ends.load(Relaxed) {
            self.control.halted.store(true, Relaxed);
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.control.totals.add(&self.counts);
        if self.work > self.passed_on {
            self.pass_on();
        }
    }
}
