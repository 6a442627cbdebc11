//! The surroundings of a request at a terminal: signals, the progress line, and the disk.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use numball_api::{Disk, Files, Host, Monitor, Outcome, Processes, Programs, Progress};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::terminal::{self, progress};

/// A Ctrl-C this long after the first signal ends the process. One that comes sooner may be the
/// same signal again: `timeout`, for example, signals both its child and the child's group.
const SECOND_SIGNAL: Duration = Duration::from_secs(1);

const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Terminal {
    is_interrupted: Arc<AtomicBool>,
    interrupted_at: OnceLock<Instant>,
    /// Whether Ctrl-C ends the process at once.
    is_impatient: Arc<AtomicBool>,
    /// Whether any signal does.
    is_finished: Arc<AtomicBool>,
    /// When the next heartbeat is due, if there are any.
    next_beat: Option<Mutex<Instant>>,
}

impl Terminal {
    pub fn with_heartbeat(self, beats: bool) -> Self {
        Self { next_beat: beats.then(|| Mutex::new(Instant::now())), ..self }
    }

    /// The files are saved, so a signal may end the process again, unless one has just come.
    pub fn finish(&self) {
        self.is_finished.store(!self.is_interrupted.load(Relaxed), Relaxed);
    }

    /// From here on a signal asks the work to stop, rather than ending the process. SIGHUP is left
    /// alone, for the sake of `nohup`.
    fn listen(&self) -> io::Result<()> {
        let (code, impatient) = (Outcome::Interrupted as i32, Arc::clone(&self.is_impatient));
        signal_hook::flag::register_conditional_shutdown(SIGINT, code, impatient)?;
        // Unless this signal is caught, a save that goes over `ulimit -f` ends the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        for signal in [SIGINT, SIGTERM] {
            let finished = Arc::clone(&self.is_finished);
            signal_hook::flag::register_conditional_shutdown(signal, code, finished)?;
            signal_hook::flag::register(signal, Arc::clone(&self.is_interrupted))?;
        }
        Ok(())
    }

    /// A write to a pipe fails once its reader is gone, however that ended and on any system.
    fn beat(&self) {
        let Some(due) = &self.next_beat else { return };
        let mut due = due.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() >= *due {
            *due = Instant::now() + HEARTBEAT;
            self.is_interrupted.fetch_or(writeln!(io::stderr()).is_err(), Relaxed);
        }
    }
}

impl Monitor for Terminal {
    /// All work asks this often, so it is also what keeps the progress line moving.
    fn should_stop(&self) -> bool {
        progress::tick();
        self.beat();
        let is_interrupted = self.is_interrupted.load(Relaxed);
        if is_interrupted
            && self.interrupted_at.get_or_init(Instant::now).elapsed() >= SECOND_SIGNAL
        {
            self.is_impatient.store(true, Relaxed);
        }
        is_interrupted
    }

    fn warning(&self, text: &str) {
        terminal::warn(text);
    }

    fn game_value(&self, lower: f64, upper: f64) {
        progress::show(|work| work.label = format!("value {lower:.6} to {upper:.6}"));
    }

    fn progress(&self, progress: &Progress) {
        if let Some(share) = progress.tabulated {
            return self.share_done("working out the replies", share);
        }
        let positions = Some(progress.positions).filter(|&count| count > 0);
        let parts = [
            progress.value.map(|value| format!("best {value}")),
            progress.bound.map(|bound| format!("bound {bound}")),
            progress.worst.map(|worst| format!("worst {worst}")),
            progress.worst_bound.map(|bound| format!("worst bound {bound}")),
            positions.map(|count| format!("{} positions", HumanCount(count))),
        ];
        let message = Vec::from_iter(parts.into_iter().flatten()).join(", ");
        progress::show(|work| {
            (work.message, work.share, work.proved) = (message, None, progress.proved)
        });
    }
}

impl Host for Terminal {
    fn files(&self) -> &dyn Files {
        &Disk::WITH_STANDARD_INPUT
    }

    fn programs(&self) -> Option<&dyn Programs> {
        Some(&Processes)
    }

    fn random_seed(&self) -> u64 {
        fastrand::u64(..)
    }

    fn begin(&self, name: &str) {
        static LISTENING: Once = Once::new();
        // If the handlers cannot be set, a signal just ends the process.
        LISTENING.call_once(|| _ = self.listen());
        progress::show(|work| work.label = terminal::escaped(name));
    }

    fn share_done(&self, work: &str, share: f64) {
        progress::show(|own| {
            work.clone_into(&mut own.message);
            own.share = Some(share);
        });
    }

    fn note(&self, text: &str) {
        terminal::note(text);
    }

    fn prompt(&self, text: &str) {
        terminal::note(text);
        progress::hide();
    }
}
