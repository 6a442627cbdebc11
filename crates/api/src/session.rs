//! One request while it runs: its host, its time limit, and the files that it has read and claimed.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind as IoKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use numball_core::wording::translated;
use numball_core::{Rules, say};
use numball_formats::input::{Opened, Source};
use numball_solver::{Monitor, Progress, Timed};
use serde_json::json;

use crate::error::{Error, ErrorKind, Place, Result, explain};
use crate::host::{Files, Host};
use crate::position::require_plain;
use crate::request::{Attached, Common};
use crate::words::Words;

pub struct Session<'a> {
    pub host: &'a dyn Host,
    pub common: Common,
    pub attached: Attached,
    /// The command at hand, if it knows only plain games.
    pub plain_only: Option<String>,
    deadline: Option<Duration>,
    /// Whether some work was told to give up. Its error then means no more than that.
    is_cut_short: AtomicBool,
    has_unnamed_input: AtomicBool,
    /// The resolved name of each file that was read, and of each that a flag is going to write.
    uses: Mutex<BTreeMap<PathBuf, Option<&'static str>>>,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a dyn Host, common: Common, attached: Attached) -> Self {
        let positions = attached.position.iter().chain(&attached.games);
        let inputs = positions.flat_map(|own| own.inputs()).map(|path| (path.clone(), None));
        let uses = Mutex::new(inputs.collect());
        let deadline = Timed::new(host, common.time_limit).deadline();
        Self {
            host,
            common,
            attached,
            plain_only: None,
            deadline,
            is_cut_short: false.into(),
            has_unnamed_input: false.into(),
            uses,
        }
    }

    /// Ends at this time of the host's clock, whatever the time limit is.
    pub fn until(self, deadline: Option<Duration>) -> Self {
        Self { deadline, ..self }
    }

    /// Does some work that is no request of its own.
    pub fn run<T>(host: &'a dyn Host, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let session = Self::new(host, Common::default(), Attached::default());
        work(&session).map_err(|error| session.settle(error))
    }

    /// Refuses a game with costs, several boards or uncertain replies, unless the command takes it.
    pub fn admit(&self, rules: &Rules) -> Result<()> {
        self.plain_only
            .iter()
            .try_for_each(|name| require_plain(rules, &format!("`numball {name}`")))
    }

    pub fn files(&self) -> &'a dyn Files {
        self.host.files()
    }

    pub fn spell(&self, words: &Words) -> String {
        self.host.spelling().spell(words)
    }

    pub fn warn(&self, warning: impl Into<Error>) {
        self.host.warning(&warning.into().explain(self.host.spelling()));
    }

    pub fn note(&self, words: Words) {
        self.host.note(&self.spell(&words));
    }

    pub fn explain(&self, error: &(dyn std::error::Error + 'static)) -> String {
        explain(error, self.host.spelling())
    }

    /// Whether work that is useless unless finished must give up. It may use the grace after the time limit,
    /// so that a small game has a result whatever the limit.
    pub fn is_overdue(&self) -> bool {
        let is_due = Timed::grace(self).must_end();
        self.is_cut_short.fetch_or(is_due, Relaxed) || is_due
    }

    /// The error of a request that was stopped before its `goal`.
    pub fn stopped_before(&self, goal: &str) -> Error {
        let (kind, cause, advice) = match self.should_stop() {
            true => (ErrorKind::Interrupted, "interrupted", "{}"),
            false => (ErrorKind::OutOfTime, "the time ran out", "{}; give a longer --time-limit"),
        };
        let cause =
            say!("{cause} before {goal}", cause = translated(cause), goal = translated(goal));
        Error::from(words!(advice, cause))
            .of_kind(kind, json!({ "status": "unknown", "error": cause }))
    }

    /// Replaces an error that a stop has caused with the stop's own message.
    pub fn settle(&self, error: Error) -> Error {
        let is_stop = self.is_cut_short.load(Relaxed)
            || matches!(error.cause(), Some(numball_solver::Error::Stopped));
        match error.kind() {
            ErrorKind::Refused if is_stop => self.stopped_before("there was a result"),
            _ => error,
        }
    }

    fn uses(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<&'static str>>> {
        self.uses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that were read, and are not the request's own output.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.uses().iter().filter(|own| own.1.is_none()).map(|own| own.0.clone()).collect()
    }

    /// Keeps every output from replacing this file.
    pub fn protect(&self, path: &Path) {
        self.uses().entry(self.files().resolve(path)).or_default();
    }

    /// Notes that some input came from a file whose name is not known, as through a pipe.
    pub fn note_unnamed_input(&self) {
        self.has_unnamed_input.store(true, Relaxed);
    }

    pub fn has_unnamed_input(&self) -> bool {
        self.has_unnamed_input.load(Relaxed)
    }

    /// Makes sure that `flag` may write this file. Read the inputs first.
    pub fn claim(&self, flag: &'static str, path: &Path) -> Result<()> {
        let claim = || -> Result<()> {
            match *self.uses().entry(self.files().resolve(path)).or_insert(Some(flag)) {
                Some(own) if own == flag => Ok(self.files().check_writable(path)?),
                Some(other) => Err(words!(format!("{other} names the same file")).into()),
                None => Err(Error::new("that would overwrite an input; choose another name")),
            }
        };
        claim().within(words!(format!("{flag} {{}}"), path.display()))
    }
}

impl Source for Session<'_> {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        if let Some(bytes) = self.attached.files.get(name) {
            return Ok(Opened { reader: Box::new(&bytes[..]), size: Some(bytes.len() as u64) });
        }
        let Opened { reader, size } = self.files().open(name)?;
        self.protect(name);
        if size.is_none() {
            self.note_unnamed_input();
        }
        Ok(Opened { reader: Box::new(Polling { reader, session: self }), size })
    }

    fn poll(&self) -> io::Result<()> {
        if self.is_overdue() { Err(io::Error::other("the reading was stopped")) } else { Ok(()) }
    }
}

/// Looks at the clock while it reads, and while it waits.
struct Polling<'a> {
    reader: Box<dyn Read + 'a>,
    session: &'a dyn Source,
}

impl Read for Polling<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            self.session.poll()?;
            match self.reader.read(bytes) {
                Err(error) if error.kind() == IoKind::WouldBlock => {}
                outcome => return outcome,
            }
        }
    }
}

impl Monitor for Session<'_> {
    fn should_stop(&self) -> bool {
        self.host.should_stop()
    }

    fn now(&self) -> Duration {
        self.host.now()
    }

    fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    fn progress(&self, progress: &Progress) {
        self.host.progress(progress);
    }

    fn game_value(&self, lower: f64, upper: f64) {
        self.host.game_value(lower, upper);
    }

    fn warning(&self, text: &str) {
        self.host.warning(text);
    }
}
