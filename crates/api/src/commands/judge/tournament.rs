//! Shares the games among threads, while the request's own thread attends to the host.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use numball_solver::Monitor;

use super::game::{Played, Referee, TIMEOUT};
use super::tally::Tally;
use crate::error::Result;
use crate::session::Session;

/// After so many failures, no further game is begun.
const MAX_FAILURES: usize = 10;

const TICK: Duration = Duration::from_millis(10);

/// Between two ticks the clock gains no more than this, so that a program is not blamed for the
/// time in which the judge was suspended.
const LONGEST_TICK: Duration = Duration::from_millis(250);

/// The host's time and its wish to stop, for the threads that may not ask it.
#[derive(Default)]
pub struct Clock {
    microseconds: AtomicU64,
    is_stopped: AtomicBool,
}

impl Clock {
    pub fn now(&self) -> Duration {
        Duration::from_micros(self.microseconds.load(Relaxed))
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

/// Plays the secrets in order. When it returns, no program is left running.
pub fn play<'a>(
    referee: &Referee<'a>,
    threads: Option<usize>,
    keeps_going: bool,
    session: &Session,
) -> Result<Tally<'a>> {
    let secrets = referee.secrets;
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let (clock, next, failed) = (Clock::default(), AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |results: Sender<Result<Option<Played>>>| {
        while let Some(&secret) = secrets.get(next.fetch_add(1, Relaxed))
            && !clock.is_stopped()
        {
            let played = referee.play(secret, &clock);
            if let Ok(Some(Played::Failed(failure))) = &played
                && !keeps_going
                && (failure.kind == TIMEOUT || failed.fetch_add(1, Relaxed) + 1 >= MAX_FAILURES)
            {
                next.store(secrets.len(), Relaxed);
            }
            _ = results.send(played);
        }
    };

    session.host.begin("");
    let mut tally = Tally::new(referee.position);
    thread::scope(|scope| {
        let attend = || -> Result<()> {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; threads.min(secrets.len())] {
                thread::Builder::new().spawn_scoped(scope, || work(sender))?;
            }
            let mut ticked = session.now();
            loop {
                match results.recv_timeout(TICK) {
                    Ok(played) => played?.into_iter().for_each(|own| tally.add(own)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                session.host.share_done("playing", tally.played() as f64 / secrets.len() as f64);
                clock.is_stopped.fetch_or(session.must_end(), Relaxed);
                let before = std::mem::replace(&mut ticked, session.now());
                let tick = ticked.saturating_sub(before).min(LONGEST_TICK);
                clock.microseconds.fetch_add(tick.as_micros() as u64, Relaxed);
            }
        };
        let outcome = { attend }();
        clock.is_stopped.store(true, Relaxed);
        outcome
    })?;
    tally.failures.sort_by_key(|own| own.secret);
    Ok(tally)
}
