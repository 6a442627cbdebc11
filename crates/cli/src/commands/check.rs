//! `numball check`: confirms a certificate, with no help from the solver.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use numball_check::{Error, Limits, Verdict};
use numball_solver::{Monitor, Resources};
use serde_json::json;

use crate::exit::Exit;
use crate::files::standard_input;
use crate::limit::time_left;
use crate::options::resources::{self, ResourceArgs};
use crate::options::tree_file;
use crate::terminal::watch::Watch;
use crate::terminal::{self, Style};

const EXAMPLES: &str = "\
Examples:
  numball solve --rules mastermind --certificate proof.cert
  numball check proof.cert";

/// How much of a file is kept, to tell what it is if it is no certificate.
const HEAD: u64 = 1 << 20;

const TICK: Duration = Duration::from_millis(20);

/// A tree is replayed by recursion.
const STACK_SIZE: usize = 16 << 20;

/// Confirm what a certificate claims, with no help from the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file that `solve --certificate` wrote; `-` is standard input
    file: PathBuf,
    /// Print what is confirmed, or the error, as JSON
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let file = self.open();
        let watch = Watch::start()?;
        let outcome = match file {
            Ok(file) => {
                confirm(file, &self.resources.resources(), time_left(self.time_limit), &watch)?
            }
            Err(error) => Err(error),
        };
        watch.finish();
        match outcome {
            Ok(verdict) if self.json => terminal::json(&verdict)?,
            Ok(verdict) => terminal::line(verdict)?,
            Err(error) => return self.reject(&error, &watch),
        }
        Ok(Exit::Done)
    }

    fn open(&self) -> Result<Box<dyn Read + Send>, Error> {
        let mut limits = Limits::default();
        limits.memory = self.resources.resources().memory_budget();
        if self.file.as_os_str() == "-" {
            standard_input::as_file()
                .map_or(Ok(()), |file| limits.admit(file.metadata().map_or(0, |own| own.len())))?;
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(&self.file).map_err(unreadable)?;
        limits.admit(file.metadata().map_or(0, |own| own.len()))?;
        Ok(Box::new(file))
    }

    fn reject(&self, error: &Error, watch: &Watch) -> Result<Exit> {
        let file = self.file.display();
        let (exit, error) = match error {
            Error::Refused(cause) => (Exit::No, cause.clone()),
            Error::Stopped if watch.should_stop() => {
                (Exit::Interrupted, "the check was interrupted, so nothing is confirmed".into())
            }
            Error::Stopped => (Exit::NoAnswer, "the time ran out, so nothing is confirmed".into()),
            Error::TooLarge(cause) => {
                (Exit::Refused, format!("{file}: {cause}; a larger --memory may do"))
            }
            other => (Exit::Refused, format!("{file}: {other}")),
        };
        if exit != Exit::No {
            terminal::error(&error);
        }
        if self.json {
            terminal::json(&json!({ "error": error }))?;
        } else if exit == Exit::No {
            terminal::line(format_args!("{} {error}", Style::Bad.paint("Not confirmed:")))?;
        }
        Ok(exit)
    }
}

/// Checks a certificate, while this thread minds the clock, the signals and the progress bar.
///
/// After [`Error::Stopped`] the command should end: the check is left behind, since it may be
/// waiting for input that never comes.
pub fn confirm(
    file: impl Read + Send + 'static,
    resources: &Resources,
    time_limit: Option<Duration>,
    watch: &Watch,
) -> Result<Result<Verdict, Error>> {
    let mut limits = Limits::default();
    (limits.memory, limits.threads) = (resources.memory_budget(), resources.threads);
    let (start, share) = (Instant::now(), Arc::new(AtomicU64::new(0)));
    let (sender, receiver) = mpsc::channel();
    let told = Arc::clone(&share);
    let tell = move |done: f64| {
        // Writing only what is new keeps the threads out of each other's way.
        if told.load(Ordering::Relaxed) < done.to_bits() {
            told.store(done.to_bits(), Ordering::Relaxed);
        }
        true
    };
    thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(move || _ = sender.send(read_and_check(file, &limits, &tell)))
        .context("cannot start a thread")?;
    while !watch.should_stop() && time_limit.is_none_or(|limit| start.elapsed() < limit) {
        match receiver.recv_timeout(TICK) {
            Ok(outcome) => return Ok(outcome),
            Err(RecvTimeoutError::Disconnected) => bail!("the check ended without a verdict"),
            Err(RecvTimeoutError::Timeout) => {
                watch.bar("checking", f64::from_bits(share.load(Ordering::Relaxed)));
            }
        }
    }
    Ok(Err(Error::Stopped))
}

fn read_and_check(
    mut file: impl Read,
    limits: &Limits,
    tell: &(dyn Fn(f64) -> bool + Sync),
) -> Result<Verdict, Error> {
    let mut head = Vec::new();
    file.by_ref().take(HEAD).read_to_end(&mut head).map_err(unreadable)?;
    let outcome =
        numball_check::check(&mut BufReader::new(head.as_slice().chain(file)), limits, tell);
    outcome.map_err(|error| match error {
        Error::Unreadable(cause) => {
            Error::Unreadable(name_the_file(cause, &String::from_utf8_lossy(&head)))
        }
        other => other,
    })
}

/// Points to `verify` if the file that begins with `head` is, or may be, a saved tree.
fn name_the_file(cause: String, head: &str) -> String {
    let head = head.trim_start_matches('\u{feff}').trim_start();
    if head.is_empty() || tree_file::is_certificate(head) {
        cause
    } else if !head.starts_with('{') {
        format!("{cause}; if it is a saved tree, use `numball verify`")
    } else if head.contains("\"tree\":") {
        "this is a saved tree or equilibrium, not a certificate; use `numball verify` for it, or \
         make a certificate with `numball solve --certificate FILE`"
            .into()
    } else {
        cause
    }
}

fn unreadable(cause: io::Error) -> Error {
    Error::Unreadable(format!("cannot read it: {cause}"))
}
