//! `solve --checkpoint`: a proof that survives a crash.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use numball_core::Status;
use numball_formats::input::read_stored;
use numball_solver::{Error, Monitor, Question, Solution, Solver, Strategy};

use super::better::Unhurried;
use crate::error::Result;
use crate::host::Lock;
use crate::options::seconds;
use crate::session::Session;

/// With less time between saves, little would be left for the search.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Long proofs", about = None, long_about = None)]
pub struct CheckpointOptions {
    /// Save progress in this file, at intervals and on stopping, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// The time between saves
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "checkpoint")]
    #[arg(value_parser = seconds)]
    checkpoint_every: Duration,
}

pub struct Checkpoint<'a> {
    path: &'a Path,
    every: Duration,
    /// What an earlier run left.
    pub saved: Option<Vec<u8>>,
    /// Whether the last save failed.
    is_failing: AtomicBool,
    _lock: Lock,
}

impl CheckpointOptions {
    /// Takes the file for this run alone, if one is named, and reads it.
    pub fn open(&self, session: &Session) -> Result<Option<Checkpoint<'_>>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let busy =
            "--checkpoint {}: another run is using it. Wait for that one, or name another file";
        let _lock = session.files().lock(path).ok_or_else(|| words!(busy, path.display()))?;
        let saved = session.files().size(path).map(|_| read_stored(&Unhurried(session), path));
        let every = self.checkpoint_every.max(SHORTEST_INTERVAL);
        Ok(Some(Checkpoint {
            path,
            every,
            saved: saved.transpose()?,
            is_failing: false.into(),
            _lock,
        }))
    }
}

impl Checkpoint<'_> {
    /// Makes sure that the file can be written, and serves no other purpose.
    pub fn claim(&self, strategy: Strategy, session: &Session) -> Result<()> {
        let cause = "--checkpoint is for --strategy=optimal, not {}";
        require!(strategy == Strategy::Optimal, cause, strategy);
        session.claim("--checkpoint", self.path).or_else(|error| {
            // A full disk does not make the path bad. It gets a warning at the first save.
            match error.cause().map(std::io::Error::kind) {
                Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => Ok(()),
                _ => Err(error),
            }
        })
    }

    /// The failure of a run that was stopped, if its last save failed and so its work is lost.
    pub fn lost_work(&self, status: Status) -> Option<crate::Error> {
        let is_lost =
            self.is_failing.load(Relaxed) && matches!(status, Status::Bounded | Status::Unknown);
        let cause = "the proof is not over, and its last state could not be saved in {}";
        is_lost.then(|| words!(cause, self.path.display()).into())
    }

    /// Solves from where the last run stopped, and saves on the way.
    pub fn solve(
        &self,
        solver: &Solver,
        question: &Question,
        monitor: &dyn Monitor,
        session: &Session,
    ) -> Result<Solution> {
        let path = self.path.display();
        let save = |bytes: &[u8]| {
            let outcome = session.files().save(self.path, &|out| out.write_all(bytes));
            match (self.is_failing.swap(outcome.is_err(), Relaxed), outcome) {
                (false, Err(cause)) => session.warn(words!(
                    "cannot save the checkpoint {}: {}; the proof goes on without it",
                    self.path.display(),
                    cause
                )),
                (true, Ok(())) => session.note(words!("saved {} again", self.path.display())),
                _ => {}
            }
        };
        let saved = self.saved.as_deref();
        if saved.is_some_and(|file| solver.can_resume(question, file)) {
            session.note(words!("resuming from {}", path));
        }
        solver.solve_saving(question, saved, self.every, &save, monitor).map_err(|error| match error {
            Error::File(reason) => {
                let cause = "--checkpoint {}: {}. The file is left as it is; to start anew, name another";
                words!(cause, path, reason).into()
            }
            other => other.into(),
        })
    }
}
