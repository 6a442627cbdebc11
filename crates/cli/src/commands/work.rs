//! `numball work`: turns a job into its result.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use crate::disk::read_stored;
use anyhow::{Context, Result, bail, ensure};
use numball_report::whole;
use numball_solver::{Error, Monitor};

use crate::exit::Exit;
use crate::options::resources::{self, ResourceArgs};
use crate::terminal::timed::Timed;
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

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
    /// Stop after this long, with exit 3. The jobs that are done by then keep their results
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds)]
    time_limit: Option<Duration>,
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
        let timed = Timed::new(&watch);
        for job in &self.jobs {
            if !self.file(job, &timed).with_context(|| job.display().to_string())? {
                return Ok(limit::give_up_before(&format!("{} was done", job.display())));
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
        let job = read_stored(Path::new("-")).context("cannot read standard input")?;
        let watch = Watch::start()?;
        let timed = Timed::new(&watch);
        let Some(result) = self.work(&job, &timed).context("standard input")? else {
            return Ok(limit::give_up_before("the job was done"));
        };
        watch.finish();
        terminal::stream(|out| out.write_all(&result))?;
        Ok(Exit::Done)
    }

    /// `false` if it was stopped.
    fn file(&self, path: &Path, timed: &Timed) -> Result<bool> {
        let job = read_stored(path)?;
        let beside = path.with_extension("result");
        let unwritable = || format!("cannot write {}", beside.display());
        let target = whole::target(&beside, &[path.to_owned()]).with_context(unwritable)?;
        whole::probe(&target).with_context(unwritable)?;
        timed.watch.label(&path.display().to_string());
        let Some(result) = self.work(&job, timed)? else { return Ok(false) };
        whole::write(&target, &result).with_context(unwritable)?;
        Ok(true)
    }

    /// `None` if it was stopped.
    fn work(&self, job: &[u8], timed: &Timed) -> Result<Option<Vec<u8>>> {
        if timed.should_stop() {
            return Ok(None);
        }
        match numball_solver::work(job, &self.resources.resources(), timed) {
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
