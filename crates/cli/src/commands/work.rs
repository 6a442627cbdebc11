//! `numball work`: turns a job into its result.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result, bail, ensure};
use numball_core::input::size_limit::read_stored;
use numball_report::whole;
use numball_solver::Error;

use crate::exit::Exit;
use crate::options::resources::ResourceArgs;
use crate::terminal;
use crate::terminal::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  numball work proof/round-01-0000.job
  numball work proof/*.job
  numball work - < round-01-0000.job > round-01-0000.result";

/// Do a job that `split` or `merge` wrote
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file X.job, whose result is written beside it as X.result; `-` reads the job from
    /// standard input and writes the result to standard output
    #[arg(value_name = "JOB", required = true)]
    jobs: Vec<PathBuf>,
    /// Quit if the program that started this one is gone. To notice that, write an empty line to
    /// standard error every second, and quit when the write fails
    #[arg(long)]
    heartbeat: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if self.heartbeat {
            thread::spawn(beat_while_heard);
        }
        if self.jobs == [Path::new("-")] {
            return self.pipe();
        }
        let watch = Watch::start()?;
        for job in &self.jobs {
            if self.file(job, &watch).with_context(|| job.display().to_string())? != Exit::Done {
                break;
            }
        }
        watch.finish();
        Ok(watch.exit(Exit::Done))
    }

    fn pipe(&self) -> Result<Exit> {
        ensure!(
            !io::stdin().is_terminal(),
            "give the job on standard input: numball work - < X.job"
        );
        let mut job = Vec::new();
        io::stdin().read_to_end(&mut job).context("cannot read standard input")?;
        let watch = Watch::start()?;
        let result = self.work(&job, &watch).context("standard input")?;
        watch.finish();
        let Some(result) = result else { return Ok(Exit::Interrupted) };
        terminal::stream(|out| out.write_all(&result))?;
        Ok(Exit::Done)
    }

    fn file(&self, path: &Path, watch: &Watch) -> Result<Exit> {
        let job = read_stored(path)?;
        let beside = path.with_extension("result");
        let unwritable = || format!("cannot write {}", beside.display());
        let target = whole::target(&beside, &[path.to_owned()]).with_context(unwritable)?;
        whole::probe(&target).with_context(unwritable)?;
        watch.label(&path.display().to_string());
        let Some(result) = self.work(&job, watch)? else { return Ok(Exit::Interrupted) };
        whole::write(&target, &result).with_context(unwritable)?;
        Ok(Exit::Done)
    }

    /// `None` when a signal came.
    fn work(&self, job: &[u8], watch: &Watch) -> Result<Option<Vec<u8>>> {
        match numball_solver::work(job, &self.resources.resources(), watch) {
            Err(Error::File(reason)) => {
                bail!("{reason}. `numball merge` rewrites each job that has no result")
            }
            outcome => Ok(outcome?),
        }
    }
}

/// A write to a pipe fails once its reader is gone, however that ended and on any system.
fn beat_while_heard() {
    while writeln!(io::stderr()).is_ok() {
        thread::sleep(Duration::from_secs(1));
    }
    process::exit(Exit::Interrupted as i32);
}
