//! The surroundings of a request in a browser: one thread, and files that come and go with the call.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use numball_api::{Error, Files, Host, Lock, Monitor, Progress, StandardInput};
use numball_formats::input::Opened;
use numball_solver::Resources;
use serde_json::json;

use crate::worker;

/// The least time between two reports of progress.
const TICK: Duration = Duration::from_millis(100);

pub type Folder = BTreeMap<PathBuf, Vec<u8>>;

pub struct Browser {
    pub folder: Folder,
    memory: u64,
    seed: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    warnings: Vec<String>,
    stage: String,
    positions: u64,
    reported: Duration,
}

impl Browser {
    pub fn new(folder: Folder, memory: u64, seed: u64) -> Self {
        Self { folder, memory, seed, state: Mutex::default() }
    }

    pub fn warn(&self, warning: Error) {
        self.warning(&warning.explain(self.spelling()));
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.state().warnings)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, done: Option<f64>) {
        let (now, State { stage, positions, reported, .. }) = (self.now(), &mut *self.state());
        if now >= *reported + TICK {
            *reported = now;
            let progress = json!({ "stage": stage, "positions": positions, "done": done });
            worker::tell("progress", &progress);
        }
    }

    /// A browser tells no file's folder, so a rule file's `words/list.txt` is an opened `list.txt`.
    fn file(&self, name: &Path) -> Option<&[u8]> {
        let opened = || self.folder.get(Path::new(name.file_name()?));
        self.folder.get(name).or_else(opened).map(Vec::as_slice)
    }
}

impl Monitor for Browser {
    fn now(&self) -> Duration {
        worker::now()
    }

    fn progress(&self, progress: &Progress) {
        self.state().positions = progress.positions;
        self.report(progress.tabulated.or(progress.proved));
    }

    fn warning(&self, text: &str) {
        self.state().warnings.push(text.into());
    }
}

impl Host for Browser {
    fn files(&self) -> &dyn Files {
        self
    }

    fn resources(&self) -> Resources {
        Resources { threads: Some(1), memory: Some(self.memory), ..Resources::default() }
    }

    fn random_seed(&self) -> u64 {
        self.seed
    }

    fn begin(&self, name: &str) {
        self.state().stage = name.into();
    }

    fn share_done(&self, _work: &str, share: f64) {
        self.report(Some(share));
    }
}

impl Files for Browser {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        let bytes = self.file(name).ok_or(ErrorKind::NotFound)?;
        Ok(Opened { reader: Box::new(bytes), size: Some(bytes.len() as u64) })
    }

    fn size(&self, name: &Path) -> Option<u64> {
        self.file(name).map(|bytes| bytes.len() as u64)
    }

    fn standard_input(&self) -> StandardInput {
        StandardInput::Absent
    }

    fn resolve(&self, name: &Path) -> PathBuf {
        name.into()
    }

    fn check_writable(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn save(
        &self,
        name: &Path,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes).map(|()| worker::give(&name.to_string_lossy(), &bytes))
    }

    fn list(&self, _: &Path) -> io::Result<Vec<String>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn lock(&self, _: &Path) -> Option<Lock> {
        Some(Box::new(()))
    }
}
