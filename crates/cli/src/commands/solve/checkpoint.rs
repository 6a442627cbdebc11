//! `solve --checkpoint`: a proof that survives a crash.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::disk::read_stored;
use anyhow::{Context, Result, bail, ensure};
use numball_report::whole;
use numball_solver::{Error, Monitor, Progress, Question, Solution, Solver, Strategy};

use crate::files::Destinations;
use crate::files::certificate::CertificateFile;
use crate::options::resources;
use crate::terminal;
use crate::terminal::watch::Watch;

/// With less time between saves, little would be left for the search.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Long proofs", about = None, long_about = None)]
pub struct CheckpointArgs {
    /// Save progress in this file, at intervals and on stopping, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// The time between saves
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "checkpoint")]
    #[arg(value_parser = resources::seconds)]
    checkpoint_every: Duration,
}

impl CheckpointArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Makes sure that the file, if one is named, can be written and serves no other purpose.
    pub fn check(
        &self,
        question: &Question,
        inputs: &[PathBuf],
        outputs: &Destinations,
        certificate: Option<&CertificateFile>,
    ) -> Result<Option<Checkpoint>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let strategy = question.strategy;
        ensure!(
            strategy == Strategy::Optimal,
            "--checkpoint is for --strategy optimal, not {strategy}"
        );
        let every = self.checkpoint_every.max(SHORTEST_INTERVAL);
        let open = || {
            let checkpoint = Checkpoint::open(path, every, inputs)?;
            ensure!(!outputs.include(&checkpoint.target), "--out names the same file");
            let is_same = |file: &CertificateFile| whole::is_same(&file.target, &checkpoint.target);
            ensure!(!certificate.is_some_and(is_same), "--certificate names the same file");
            Ok(Some(checkpoint))
        };
        open().with_context(|| format!("--checkpoint {}", path.display()))
    }
}

pub struct Checkpoint {
    /// As the user wrote it.
    path: PathBuf,
    target: PathBuf,
    every: Duration,
    /// What an earlier run left.
    saved: Option<Vec<u8>>,
    /// Whether the last save failed.
    is_failing: AtomicBool,
}

impl Checkpoint {
    fn open(path: &Path, every: Duration, inputs: &[PathBuf]) -> Result<Self> {
        let target = whole::target(path, inputs)?;
        // A full disk does not make the path bad. It gets a warning at the first save.
        let is_full = |kind| matches!(kind, ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        let probed = whole::probe(&target);
        probed
            .or_else(|cause| if is_full(cause.kind()) { Ok(()) } else { Err(cause) })
            .context("cannot write in its folder")?;
        // Unless this signal is caught, going over `ulimit -f` ends the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
        let saved = target.exists().then(|| read_stored(&target)).transpose()?;
        Ok(Self { path: path.to_owned(), target, every, saved, is_failing: AtomicBool::new(false) })
    }

    /// Solves from where the last run stopped, and saves on the way.
    pub fn solve(&self, solver: &Solver, question: &Question, watch: &Watch) -> Result<Solution> {
        let monitor = Announcer { checkpoint: self, watch, once: Once::new() };
        let save = |bytes: &[u8]| self.save(bytes);
        match solver.solve_saving(question, self.saved.as_deref(), self.every, &save, &monitor) {
            Err(Error::File(reason)) => bail!(
                "--checkpoint {}: {reason}. The file is left as it is; to start anew, name another",
                self.path.display()
            ),
            outcome => Ok(outcome?),
        }
    }

    /// Warns at the first save that fails, and says so when one succeeds again.
    fn save(&self, bytes: &[u8]) {
        let (outcome, path) = (whole::write(&self.target, bytes), self.path.display());
        let was_failing = self.is_failing.swap(outcome.is_err(), Ordering::Relaxed);
        match outcome {
            Err(cause) if !was_failing => {
                terminal::warn(format_args!(
                    "cannot save the checkpoint {path}: {cause}; the proof goes on without it"
                ));
            }
            Ok(()) if was_failing => {
                terminal::note(format_args!("saved {path} again"));
            }
            _ => {}
        }
    }
}

/// Says that the proof resumes, at the first sign that the solver has accepted the file.
struct Announcer<'a> {
    checkpoint: &'a Checkpoint,
    watch: &'a Watch,
    once: Once,
}

impl Monitor for Announcer<'_> {
    fn should_stop(&self) -> bool {
        self.watch.should_stop()
    }

    fn warning(&self, text: &str) {
        self.watch.warning(text);
    }

    fn progress(&self, progress: &Progress) {
        if self.checkpoint.saved.is_some() {
            let path = self.checkpoint.path.display();
            self.once.call_once(|| terminal::note(format_args!("resuming from {path}")));
        }
        self.watch.progress(progress);
    }
}
