//! Keeps `--time-limit`, Ctrl-C and SIGTERM for every command.
//!
//! The libraries stop by themselves, with what they have. Reading a file, or listing the codes of a
//! huge game, may not. So a thread ends the process if it is overdue and has no result to lose. The
//! same thread keeps the progress line moving.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;
use crate::terminal::{self, progress};

const TICK: Duration = Duration::from_millis(50);

/// How long a command with no result may go on after the time limit or a signal, beside a tenth of
/// the time that it has searched. It is longer than the solver takes to give up, so that a command
/// mostly ends in its own words.
const GRACE: Duration = Duration::from_millis(1800);

/// A Ctrl-C this long after the first signal ends the process. One that comes sooner may be the
/// same signal again: `timeout`, for example, signals both its child and the child's group.
const SECOND_SIGNAL: Duration = Duration::from_secs(1);

/// The limit of the whole command.
#[derive(Clone, Copy)]
struct Limit {
    start: Instant,
    time: Option<Duration>,
    /// Whether the command was asked for JSON.
    json: bool,
}

static LIMIT: OnceLock<Limit> = OnceLock::new();

/// Whether the command has something to print or to save. It is locked while the process is ended.
static HAS_RESULT: Mutex<bool> = Mutex::new(false);

/// When the input had been read, and the search began.
static SEARCH_BEGAN: OnceLock<Instant> = OnceLock::new();

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether Ctrl-C ends the process at once.
static IMPATIENT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Starts the clock.
pub fn start(time: Option<Duration>, json: bool) {
    if LIMIT.set(Limit { start: Instant::now(), time, json }).is_ok() {
        // If this thread cannot start, the libraries still keep the limit.
        _ = thread::Builder::new().spawn(mind_the_clock);
    }
}

/// What remains of the command's time limit, or `own` if that is less.
pub fn time_left(own: Option<Duration>) -> Option<Duration> {
    let left = LIMIT.get().and_then(|all| Some(all.time?.saturating_sub(all.start.elapsed())));
    own.into_iter().chain(left).min()
}

pub fn deadline(now: Duration) -> Option<Duration> {
    LIMIT
        .get()
        .and_then(|all| Some(now.saturating_add(all.time?).saturating_sub(all.start.elapsed())))
}

pub fn is_up() -> bool {
    is_overrun_by(Duration::ZERO)
}

pub fn is_overrun_by(more: Duration) -> bool {
    let is_past = |all: &Limit| Some(all.start.elapsed().checked_sub(all.time?)? >= more);
    LIMIT.get().and_then(is_past).unwrap_or(false)
}

/// From here on the command has a result, so it is left to end by itself.
pub fn keep_result() {
    *HAS_RESULT.lock().unwrap_or_else(PoisonError::into_inner) = true;
}

/// From here on a signal asks the work to stop, rather than ending the process. SIGHUP is left
/// alone, for the sake of `nohup`.
pub fn listen() -> io::Result<()> {
    if SEARCH_BEGAN.set(Instant::now()).is_ok() {
        let (code, impatient) = (Exit::Interrupted as i32, Arc::clone(&IMPATIENT));
        signal_hook::flag::register_conditional_shutdown(SIGINT, code, impatient)?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
        }
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Tells that the command was stopped before it had a result.
pub fn give_up() -> Exit {
    give_up_before("there was a result")
}

/// Tells that the command was stopped before its `goal`.
pub fn give_up_before(goal: &str) -> Exit {
    let (exit, error) = match is_interrupted() {
        true => (Exit::Interrupted, format!("interrupted before {goal}")),
        false => (Exit::NoAnswer, format!("the time ran out before {goal}")),
    };
    let advice = if exit == Exit::NoAnswer { "; give a longer --time-limit" } else { "" };
    terminal::error(format_args!("{error}{advice}"));
    if LIMIT.get().is_some_and(|limit| limit.json) {
        _ = terminal::json(&serde_json::json!({ "status": "unknown", "error": error }));
    }
    exit
}

fn mind_the_clock() {
    let (mut signalled, mut due) = (None, None);
    loop {
        thread::sleep(TICK);
        progress::tick();
        if is_interrupted() && signalled.get_or_insert_with(Instant::now).elapsed() >= SECOND_SIGNAL
        {
            IMPATIENT.store(true, Relaxed);
        }
        let searched = SEARCH_BEGAN.get().map_or(Duration::ZERO, Instant::elapsed);
        let end = || Instant::now() + GRACE + searched / 10;
        if (is_interrupted() || is_up()) && Instant::now() >= *due.get_or_insert_with(end) {
            let has_result = HAS_RESULT.lock().unwrap_or_else(PoisonError::into_inner);
            if !*has_result {
                std::process::exit(give_up() as i32);
            }
        }
    }
}
